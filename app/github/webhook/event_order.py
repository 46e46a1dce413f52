"""Puts events with the same timestamp in order. GitHub's timestamps have one-second resolution.

Each of these events updates only the field that it reports. An edit names the text that it replaced, which orders
the edits. A change that is undone in the same second has no order, so the last to arrive wins until the next sync.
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
    stored, label = row.as_issue(), payload.label
    match delivery.event, payload.action:
        case "issues", "edited":
            edits = _simultaneous_edits(session, delivery, payload)
            title = _final_text(edits, "title", stored.title)
            return replace(stored, title=title, body=_final_text(edits, "body", stored.body or ""))
        case "issues", "closed" | "reopened":
            return replace(stored, state=issue.state)
        case "issues", "labeled" if label and label not in stored.labels:
            return replace(stored, labels=(*stored.labels, label))
        case "issues", "unlabeled":
            return replace(stored, labels=tuple(name for name in stored.labels if name != label))
    return stored


def comment_after_event(
    session: Session, row: IssueRow | None, delivery: DeliveryRow, payload: Payload
) -> Comment:
    comment = read_comment(payload.comment or {})
    if payload.action == "deleted":
        return replace(comment, body="", author=None, is_deleted=True)
    stored = next((c for c in (row.comments if row else ()) if c.github_id == comment.github_id), None)
    if not stored:
        return comment
    if payload.action != "edited" or not payload.says_if_hidden:
        comment = replace(comment, is_hidden=stored.is_hidden)
    if stored.updated_at != comment.updated_at:
        return comment
    edits = _simultaneous_edits(session, delivery, payload) if payload.action == "edited" else []
    return replace(comment, body=_final_text(edits, "body", stored.body))


def _simultaneous_edits(session: Session, delivery: DeliveryRow, payload: Payload) -> list[Payload]:
    """Return the other edits of this post in this second, in order of arrival, and then this edit."""
    recent = select(DeliveryRow.payload).filter_by(repository_github_id=delivery.repository_github_id)
    recent = recent.filter_by(number=delivery.number, event=delivery.event, action="edited")
    recent = recent.where(DeliveryRow.id != delivery.id)
    edits = [payload]
    for text in filter(None, session.scalars(recent.order_by(DeliveryRow.id.desc()).limit(MAX_EDITS))):
        with contextlib.suppress(InputError):  # the job of that delivery reports the error
            other = read_payload(text, Payload)
            if all(_post_of(other).get(key) == _post_of(payload).get(key) for key in ("id", "updated_at")):
                edits.insert(0, other)
    return edits


def _final_text(edits: list[Payload], field: str, stored: str) -> str:
    """Return the text that no edit replaced."""
    changes = [(getattr(edit, field), _post_of(edit)) for edit in edits]
    steps = [(change.before or "", str(post.get(field) or "")) for change, post in changes if change]
    # Hiding a comment changes no text.
    steps = [(before, after) for before, after in steps if before != after]
    ends = Counter(after for _, after in steps) - Counter(before for before, _ in steps)
    if not steps or stored in ends:
        return stored
    return next(reversed(ends), steps[-1][1])


def _post_of(payload: Payload) -> dict[str, object]:
    return payload.comment or payload.issue or {}
