"""Checks and stores a webhook delivery. GitHub never retries, so this needs only the database."""

import hashlib
import hmac
import threading
from collections import deque
from collections.abc import Mapping
from concurrent.futures import Future
from typing import Any
from urllib.parse import parse_qs

from sqlalchemy import select
from sqlalchemy.orm import Session

from app.errors import InputError
from app.reports.formats.json_stream import InvalidJson, load_json
from app.store.database.connection import Database
from app.store.tables.github import DeliveryRow
from app.store.tables.queue import JobKind, Priority, new_job, queue_job

MAX_DELIVERY_BYTES = 25 * 1024 * 1024  # GitHub's limit

_HANDLED_ACTIONS = {
    "issues": {"opened", "edited", "closed", "reopened", "labeled", "unlabeled", "transferred", "deleted"},
    "issue_comment": {"created", "edited", "deleted"},
    "repository": {"renamed", "transferred", "privatized", "publicized", "deleted"},
    "installation": {"created", "deleted", "suspend", "unsuspend"},
    "installation_repositories": {"added", "removed"},
}


def is_signed(body: bytes, signature: str, secret: str) -> bool:
    expected = "sha256=" + hmac.new(secret.encode(), body, hashlib.sha256).hexdigest()
    return hmac.compare_digest(expected.encode(), signature.encode())


def read_delivery(body: bytes, content_type: str, event: str, guid: str) -> DeliveryRow:
    try:
        text = body.decode()
        if content_type.startswith("application/x-www-form-urlencoded"):
            text = parse_qs(text, max_num_fields=10)["payload"][0]
        payload = load_json(text)
    except (ValueError, KeyError, InvalidJson) as error:
        cause = f": {error}" if isinstance(error, InvalidJson) else ""
        rule = "The body must be JSON, or a form with JSON as its `payload`, as its Content-Type says"
        raise InputError(f"{rule}{cause}.") from None
    if not isinstance(payload, dict):
        raise InputError("The body is not a JSON object.")
    issue, repository = _object_at(payload, "issue"), _object_at(payload, "repository")
    action = _short_text(payload.get("action"))
    result = None
    if issue.get("pull_request") is not None:
        result = "ignored: a pull request"
    elif action not in _HANDLED_ACTIONS.get(event, ()):
        result = "acknowledged" if event == "ping" else "ignored"
    return DeliveryRow(
        guid=_short_text(guid) or hashlib.sha256(event.encode() + body).hexdigest(),
        event=_short_text(event),
        action=action,
        repository=_short_text(repository.get("full_name")),
        repository_github_id=_positive_int(repository.get("id"), 2**63),
        number=_positive_int(issue.get("number"), 2**31),
        payload=None if result else text,
        result=result,
    )


class DeliveryWriter:
    """Deliveries that arrive together share a transaction, so that a burst waits for the database only once."""

    def __init__(self, database: Database) -> None:
        self._database, self._lock = database, threading.Lock()
        self._waiting: deque[tuple[DeliveryRow, Future[None]]] = deque()

    def store(self, delivery: DeliveryRow) -> bool:
        """Wait until the delivery is committed. Return True only to the caller that committed the batch."""
        self._waiting.append((delivery, stored := Future[None]()))
        with self._lock:
            if is_first := not stored.done():
                self._store_waiting()
        stored.result()
        return is_first

    def _store_waiting(self) -> None:
        batch = [self._waiting.popleft() for _ in range(len(self._waiting))]
        try:
            with self._database.write() as session:
                _store_deliveries(session, [delivery for delivery, _ in batch])
        except Exception as error:
            for _, stored in batch:
                stored.set_exception(error)
        else:
            for _, stored in batch:
                stored.set_result(None)


def _store_deliveries(session: Session, deliveries: list[DeliveryRow]) -> None:
    """A redelivery has the same GUID. It is handled again only if the first was never handled."""
    new = {delivery.guid: delivery for delivery in deliveries}
    for existing in session.scalars(select(DeliveryRow).where(DeliveryRow.guid.in_(new))).all():
        del new[existing.guid]
        if existing.result is None:
            queue_job(session, JobKind.DELIVERY, Priority.NEW, existing.id)
    session.add_all(new.values())
    session.flush()
    unhandled = [row for row in new.values() if row.result is None]
    session.add_all(new_job(JobKind.DELIVERY, Priority.NEW, row.id) for row in unhandled)


def _object_at(payload: Mapping[str, Any], name: str) -> Mapping[str, Any]:
    return part if isinstance(part := payload.get(name), dict) else {}


def _short_text(value: object) -> str:
    return "".join(filter(str.isprintable, value[:210])) if isinstance(value, str) else ""


def _positive_int(value: object, limit: int) -> int | None:
    return value if isinstance(value, int) and 0 < value < limit else None
