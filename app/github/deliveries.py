"""Applies a stored delivery. Any of them may be late, repeated or out of order."""

import hashlib
import json
from dataclasses import replace
from datetime import timedelta
from typing import Any

from pydantic import AliasPath, BaseModel, Field, ValidationError
from sqlalchemy import select
from sqlalchemy.orm import Session

from app.errors import InputError
from app.github.issues import bury, find_stored, forget_payloads, promise_comment, store_issue
from app.github.repositories import Repository, store_repository
from app.reports.formats.github import read_comment, read_github
from app.reports.issue import Issue
from app.settings import Settings
from app.store.github import DeliveryRow
from app.store.issues import GONE, IssueRow
from app.store.leases import Priority
from app.store.repositories import RepositoryRow
from app.triage.reading import read_unread
from app.triage.service import Service


class _Payload(BaseModel):
    action: str
    repository: Repository
    issue: dict[str, Any] | None = None
    comment: dict[str, Any] | None = None
    label: str | None = Field(None, validation_alias=AliasPath("label", "name"))
    old_body: str | None = Field(None, validation_alias=AliasPath("changes", "body", "from"))
    old_name: str | None = Field(None, validation_alias=AliasPath("changes", "repository", "name", "from"))
    new_issue: dict[str, Any] | None = Field(None, validation_alias=AliasPath("changes", "new_issue"))
    new_repository: Repository | None = Field(None, validation_alias=AliasPath("changes", "new_repository"))


def handle_delivery(service: Service, delivery_id: int) -> bool:
    with service.write() as session:
        delivery = session.get(DeliveryRow, delivery_id)
        if not delivery or delivery.payload is None:
            return False
        try:
            payload = _Payload.model_validate(json.loads(delivery.payload))
        except ValidationError as error:
            raise InputError(
                f"the payload's `{'.'.join(map(str, error.errors()[0]['loc']))}` is missing or wrong"
            ) from None
        delivery.result = "handled"
        session.flush()
        issue_ids = [row.id for row in _apply(session, delivery, payload, service.settings)]
    if issue_ids:
        read_unread(service, IssueRow.id.in_(issue_ids))
    return False


def _apply(session: Session, delivery: DeliveryRow, payload: _Payload, settings: Settings) -> list[IssueRow]:
    if delivery.event == "repository":
        if payload.old_name:  # its issues may have come from files, under the old name and with no id
            old_name = f"{payload.repository.full_name.partition('/')[0]}/{payload.old_name}"
            if not session.scalar(
                select(RepositoryRow.id).where(RepositoryRow.github_id == payload.repository.id)
            ):
                store_repository(session, payload.repository.model_copy(update={"full_name": old_name}))
        store_repository(session, payload.repository, is_news=True)
        return []
    repository = store_repository(session, payload.repository)
    # From here on, the scheduled sync catches what the webhook misses.
    repository.issues_since = repository.issues_since or (
        None if repository.backfill else delivery.received_at - timedelta(hours=1)
    )
    repository.comments_since = repository.comments_since or (
        None if repository.backfill else repository.issues_since
    )

    issue = _read(payload.issue)
    row = find_stored(session, repository, issue.number)
    if delivery.event == "issue_comment":
        comment = read_comment(payload.comment or {})
        comment = (
            replace(comment, body="", author=None, is_deleted=True)
            if payload.action == "deleted"
            else comment
        )
        issue = replace(_unless_tied(row, issue, payload, ""), comments=(comment,))
    else:
        issue = _unless_tied(row, issue, payload, payload.action)
    row = store_issue(session, repository, row, issue, Priority.NEW, settings)

    rows = [row]
    match delivery.event, payload.action:
        case "issues", "opened":
            promise_comment(session, row, settings)
        case "issues", "edited" if payload.old_body is not None and row.body == issue.body:
            row.replaced_digest = _digest(payload.old_body)
        case "issues", "transferred" if row.state not in GONE:
            rows += _transfer(session, row, payload, settings)
        case "issues", "deleted":
            bury(session, row)
    if row.state in GONE or any(comment.is_deleted for comment in row.comments):
        forget_payloads(session, row)
    session.flush()
    return rows


def _unless_tied(row: IssueRow | None, issue: Issue, payload: _Payload, action: str) -> Issue:
    """GitHub's dates have whole seconds. Within one, an event is believed only in what it is about."""
    if not row or row.updated_at != issue.updated_at:
        return issue
    known = row.as_issue()
    undone = _digest(issue.body or "") == row.replaced_digest and payload.old_body != row.body
    others = tuple(label for label in known.labels if label != payload.label)
    match action:
        case "edited" if not undone:
            return replace(known, title=issue.title, body=issue.body)
        case "closed" | "reopened":
            return replace(known, state=issue.state)
        case "labeled" | "unlabeled" if payload.label:
            return replace(known, labels=(*others, payload.label) if action == "labeled" else others)
    return known


def _transfer(session: Session, row: IssueRow, payload: _Payload, settings: Settings) -> list[IssueRow]:
    """Its runs follow by themselves, since they belong to its script."""
    if not (payload.new_issue and payload.new_repository):
        bury(session, row)
        return []
    repository, issue = store_repository(session, payload.new_repository), _read(payload.new_issue)
    # The comments get new ids over there, and are told apart by their text until a sync brings those.
    comments = tuple(replace(c, github_id=None) for c in row.as_issue().comments if not c.is_deleted)
    stored = find_stored(session, repository, issue.number)
    moved = store_issue(
        session, repository, stored, replace(issue, comments=comments), Priority.NEW, settings
    )
    bury(session, row, moved.path)
    return [moved]


def _read(item: dict[str, Any] | None) -> Issue:
    issue = read_github({"body": None, "title": "", **(item or {})})
    if not issue or not issue.number:
        raise InputError("the payload has no issue")
    return replace(issue, state=issue.state or "open")


def _digest(body: str) -> str:
    return hashlib.sha256(body.encode(errors="replace")).hexdigest()[:16]
