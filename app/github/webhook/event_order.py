"""GitHub's dates have whole seconds. Within one, an event is believed only in what it is about.

Each edit names the text that it replaced, which puts the edits in order. A change that is undone within its
second has no order, so the last to arrive wins until the next sync.
"""

import contextlib
from collections import Counter
from dataclasses import replace

from sqlalchemy import select
from sqlalchemy.orm import Session

from app.errors import InputError
from app.github.webhook.payloads import Payload, read_issue, read_payload
from app.reports.formats.github import read_comment
from app.reports.issue import Comment, Issue
from app.store.tables.github import DeliveryRow
from app.store.tables.issues import IssueRow

MAX_EDITS = 20


def issue_after_event(
    session: Session, row: IssueRow | None, delivery: DeliveryRow, payload: Payload
) -> Issue:
    issue = read_issue(payload.issue)
    if not row or row.updated_at != issue.updated_at:
        return issue
    known, label = row.as_issue(), payload.label
    match delivery.event, payload.action:
        case "issues", "edited":
            edits = [*_other_edits(session, delivery, payload), payload]
            return replace(
                known,
                title=_last_text(edits, "title", known.title),
                body=_last_text(edits, "body", known.body or ""),
            )
        case "issues", "closed" | "reopened":
            return replace(known, state=issue.state)
        case "issues", "labeled" if label and label not in known.labels:
            return replace(known, labels=(*known.labels, label))
        case "issues", "unlabeled":
            return replace(known, labels=tuple(name for name in known.labels if name != label))
    return known


def comment_after_event(
    session: Session, row: IssueRow | None, delivery: DeliveryRow, payload: Payload
) -> Comment:
    comment = read_comment(payload.comment or {})
    if payload.action == "deleted":
        return replace(comment, body="", author=None, is_deleted=True)
    for known in row.comments if row else ():
        if (known.github_id, known.updated_at) == (comment.github_id, comment.updated_at):
            edits = [*_other_edits(session, delivery, payload), payload] if payload.action == "edited" else []
            return replace(comment, body=_last_text(edits, "body", known.body))
    return comment


def _other_edits(session: Session, delivery: DeliveryRow, payload: Payload) -> list[Payload]:
    """Of the same post in the same second, in the order of their arrival."""
    recent = select(DeliveryRow.payload).where(
        DeliveryRow.repository_github_id == delivery.repository_github_id,
        DeliveryRow.number == delivery.number,
        DeliveryRow.event == delivery.event,
        DeliveryRow.action == "edited",
        DeliveryRow.id != delivery.id,
    )
    edits: list[Payload] = []
    for text in filter(None, session.scalars(recent.order_by(DeliveryRow.id.desc()).limit(MAX_EDITS))):
        with contextlib.suppress(InputError):  # its own job tells of that
            other = read_payload(text)
            if all(_post(other).get(key) == _post(payload).get(key) for key in ("id", "updated_at")):
                edits.insert(0, other)
    return edits


def _last_text(edits: list[Payload], field: str, known: str) -> str:
    """The one that no edit replaced."""
    steps = [
        (change.before or "", str(_post(edit).get(field) or ""))
        for edit in edits
        if (change := getattr(edit, field))
    ]
    ends = Counter(after for _, after in steps) - Counter(before for before, _ in steps)
    if not steps or known in ends:
        return known
    return next(reversed(ends), steps[-1][1])


def _post(payload: Payload) -> dict[str, object]:
    return payload.comment or payload.issue or {}
