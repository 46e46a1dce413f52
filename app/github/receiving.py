"""Checks and stores a webhook delivery. GitHub never retries, so this needs only the database."""

import hashlib
import hmac
import json
from collections.abc import Mapping
from typing import Any
from urllib.parse import parse_qs

from sqlalchemy import select
from sqlalchemy.orm import Session

from app.errors import InputError
from app.store.github import DeliveryRow
from app.store.jobs import JobKind, queue_job
from app.store.leases import Priority

MAX_DELIVERY_BYTES = 25 * 1024 * 1024  # GitHub's own cap

_HANDLED = {
    "issues": {"opened", "edited", "closed", "reopened", "labeled", "unlabeled", "transferred", "deleted"},
    "issue_comment": {"created", "edited", "deleted"},
    "repository": {"renamed", "transferred", "privatized", "publicized"},
}


def is_signed(body: bytes, signature: str, secret: str) -> bool:
    expected = "sha256=" + hmac.new(secret.encode(), body, hashlib.sha256).hexdigest()
    return hmac.compare_digest(expected.encode(), signature.encode())


def read_delivery(body: bytes, event: str, guid: str) -> DeliveryRow:
    try:
        text = parse_qs(body.decode())["payload"][0] if body.startswith(b"payload=") else body.decode()
        payload = json.loads(text)
    except (ValueError, KeyError, RecursionError):
        raise InputError("The body is not JSON, or a form whose `payload` is.") from None
    if not isinstance(payload, dict):
        raise InputError("The body is not a JSON object.")
    issue, repository, action = (
        _part(payload, "issue"),
        _part(payload, "repository"),
        _label(payload.get("action")),
    )
    result = None
    if issue.get("pull_request") is not None:
        result = "ignored: a pull request"
    elif action not in _HANDLED.get(event, ()):
        result = "acknowledged" if event == "ping" else "ignored"
    return DeliveryRow(
        guid=_label(guid) or hashlib.sha256(event.encode() + body).hexdigest(),
        event=_label(event),
        action=action,
        repository=_label(repository.get("full_name")),
        repository_github_id=_number(repository.get("id"), 2**63),
        number=_number(issue.get("number"), 2**31),
        payload=None if result else text,
        result=result,
    )


def store_delivery(session: Session, delivery: DeliveryRow) -> None:
    """A redelivery has the same GUID. It is handled again only if the first was never handled."""
    known = session.scalar(select(DeliveryRow).where(DeliveryRow.guid == delivery.guid))
    if known is None:
        session.add(known := delivery)
        session.flush()
    if known.result is None:
        queue_job(session, JobKind.DELIVERY, Priority.NEW, known.id)


def _part(payload: Mapping[str, Any], name: str) -> Mapping[str, Any]:
    return part if isinstance(part := payload.get(name), dict) else {}


def _label(value: object) -> str:
    return "".join(filter(str.isprintable, value[:210])) if isinstance(value, str) else ""


def _number(value: object, limit: int) -> int | None:
    return value if isinstance(value, int) and 0 < value < limit else None
