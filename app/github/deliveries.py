"""Applies a stored delivery. Any of them may be late, repeated or out of order."""

from dataclasses import replace
from datetime import timedelta

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from app.github.issues import (
    bury,
    find_stored,
    forget_payloads,
    forget_revisions_from_comments,
    promise_comment,
    store_issue,
)
from app.github.payloads import Payload, read_issue, read_payload
from app.github.repositories import store_repository
from app.github.ties import untied_comment, untied_issue
from app.reports.formats.github import read_comment
from app.settings import Settings
from app.store.github import DeliveryRow, OwnCommentRow
from app.store.issues import GONE, IssueRow
from app.store.leases import Priority
from app.store.repositories import RepositoryRow, find_repository
from app.store.scripts import RevisionRow
from app.triage.reading import read_unread
from app.triage.service import Service


def handle_delivery(service: Service, delivery_id: int) -> bool:
    with service.write() as session:
        if not (delivery := session.get(DeliveryRow, delivery_id)):
            return False
        moved_id = None
        if delivery.payload is not None:  # else an earlier attempt deleted it, and may not have got to read
            payload, delivery.result = read_payload(delivery.payload), "handled"
            session.flush()
            if delivery.event == "repository":
                _apply_to_repository(session, payload)
                return False
            moved_id = _apply_to_issue(session, delivery, payload, service.settings)
    repository = select(RepositoryRow.id).where(RepositoryRow.github_id == delivery.repository_github_id)
    own = IssueRow.repository_id.in_(repository) & (IssueRow.number == delivery.number)
    read_unread(service, own | (IssueRow.id == moved_id) if moved_id else own)
    return False


def _apply_to_repository(session: Session, payload: Payload) -> None:
    told = payload.repository
    if payload.old_name and not session.scalar(select(RepositoryRow.id).filter_by(github_id=told.id)):
        # Its issues may have come from files, under the old name and with no id.
        old_name = f"{told.full_name.partition('/')[0]}/{payload.old_name}"
        if not ((holder := find_repository(session, old_name)) and holder.github_id):
            store_repository(session, told.model_copy(update={"full_name": old_name}))
    store_repository(session, told, is_news=True)


def _apply_to_issue(
    session: Session, delivery: DeliveryRow, payload: Payload, settings: Settings
) -> int | None:
    """The id of the issue that it was transferred to, if it was."""
    repository = store_repository(session, payload.repository)
    if not repository.backfill and not repository.issues_since:
        # From here on, the scheduled sync catches what the webhook misses.
        repository.issues_since = repository.comments_since = delivery.received_at - timedelta(hours=1)

    row = find_stored(session, repository, delivery.number)
    if row and payload.comment:
        _identify_comment(row, payload)
    issue = untied_issue(session, row, delivery, payload)
    if delivery.event == "issue_comment":
        issue = replace(issue, comments=(untied_comment(session, row, delivery, payload),))
    row, moved_id = store_issue(session, repository, row, issue, Priority.NEW, settings), None

    match delivery.event, payload.action:
        case "issues", "opened" if not payload.old_issue:  # a transferred one brings its comment along
            promise_comment(session, row, settings)
        case "issues", "transferred" if row.state not in GONE:
            moved_id = _transfer(session, row, payload, settings)
        case "issues", "deleted":
            bury(session, row)
        case "issue_comment", "deleted":
            forget_revisions_from_comments(session, row)
    deleted = {comment.github_id for comment in row.comments if comment.is_deleted}
    if row.state in GONE or any(
        comment.github_id in deleted for comment in issue.comments if payload.comment
    ):
        forget_payloads(session, row)
    return moved_id


def _identify_comment(row: IssueRow, payload: Payload) -> None:
    """One that was transferred or came from a file has no id, and would outlive its edit or deletion."""
    told = read_comment(payload.comment or {})
    if all(comment.github_id != told.github_id for comment in row.comments):
        text = payload.body.before if payload.body else told.body
        if same := next((c for c in row.comments if not c.github_id and c.body == text), None):
            same.github_id = told.github_id


def _transfer(session: Session, row: IssueRow, payload: Payload, settings: Settings) -> int | None:
    """Its runs follow by themselves, since they belong to its script."""
    if not (payload.new_issue and payload.new_repository):
        bury(session, row)
        return None
    repository, issue = store_repository(session, payload.new_repository), read_issue(payload.new_issue)
    stored = find_stored(session, repository, issue.number)
    if stored and stored.updated_at == issue.updated_at:
        issue = stored.as_issue()  # the transfer is the first thing that happened over there
    # The comments get new ids over there, and are told apart by their text until we learn those.
    comments = tuple(replace(c, github_id=None) for c in row.as_issue().comments if not c.is_deleted)
    moved = store_issue(
        session, repository, stored, replace(issue, comments=comments), Priority.NEW, settings
    )
    session.flush()
    if (own := session.get(OwnCommentRow, row.id)) and not session.get(OwnCommentRow, moved.id):
        session.add(OwnCommentRow(issue_id=moved.id, nonce=own.nonce))
        moved.is_read = False
    session.execute(update(RevisionRow).filter_by(issue_id=row.id).values(issue_id=moved.id))
    if row.edit_id or row.overruling:
        moved.edit_id, moved.overruling, moved.is_read = row.edit_id, row.overruling, False
    bury(session, row, moved.path)
    return moved.id
