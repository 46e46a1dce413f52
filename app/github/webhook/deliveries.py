"""Applies a stored delivery. Any delivery may be late, repeated or out of order."""

from dataclasses import replace
from datetime import timedelta

from sqlalchemy import select
from sqlalchemy.orm import Session

from app.github import issues
from app.github.client import Client
from app.github.repositories import store_repository
from app.github.webhook.event_order import comment_after_event, issue_after_event
from app.github.webhook.installation_events import INSTALLATION_EVENTS, apply_installation_event
from app.github.webhook.payloads import Payload, read_issue, read_payload
from app.reports.formats.github import read_comment
from app.settings import Settings
from app.store.tables.base import now
from app.store.tables.github import HANDLED, DeliveryRow
from app.store.tables.issues import GONE_STATES, IssueRow, select_full_issues
from app.store.tables.queue import JobKind, Priority, queue_job
from app.store.tables.repositories import RepositoryRow, find_repository
from app.triage.ingest.reading import READY_TO_READ, read_batch
from app.triage.service import Service

ISSUES_ERASED_PER_STEP = 5


def handle_delivery(service: Service, client: Client, delivery_id: int) -> None:
    app_owner = _app_owner_if_needed(service, client, delivery_id)
    with service.write() as session:
        if not (delivery := session.get(DeliveryRow, delivery_id)):
            return
        moved_id = None
        if delivery.payload is not None:  # an earlier attempt may have erased it, and failed before reading
            if delivery.event in INSTALLATION_EVENTS:
                delivery.result = HANDLED if app_owner else "ignored: no App is set"
                if app_owner:
                    apply_installation_event(session, delivery.payload, app_owner)
                return
            payload, delivery.result = read_payload(delivery.payload, Payload), HANDLED
            if _is_from_stranger(payload, app_owner):
                delivery.result, delivery.payload = "ignored: another account has installed the App", None
                return
            session.flush()
            if delivery.event == "repository":
                _apply_to_repository(session, payload)
                return
            moved_id = _apply_to_issue(session, delivery, payload, service.settings)
    repository = select(RepositoryRow.id).where(RepositoryRow.github_id == delivery.repository_github_id)
    affected = IssueRow.repository_id.in_(repository) & (IssueRow.number == delivery.number)
    read_batch(service, READY_TO_READ & (affected | (IssueRow.id == moved_id) if moved_id else affected))


def _app_owner_if_needed(service: Service, client: Client, delivery_id: int) -> str | None:
    """An event of a known repository needs no request to GitHub, so it is handled even if that would fail."""
    if not client.installations:
        return None
    known = select(DeliveryRow.id).where(DeliveryRow.repository_github_id == RepositoryRow.github_id)
    with service.read() as session:
        is_known = session.scalar(known.where(DeliveryRow.id == delivery_id))
    return None if is_known else client.installations.owner


def _is_from_stranger(payload: Payload, app_owner: str | None) -> bool:
    """Anyone can install a public App, and would then count as a maintainer here. `crashgrid sync` admits them."""
    owner = payload.repository.full_name.partition("/")[0]
    return bool(app_owner and payload.installation and owner.lower() != app_owner.lower())


def _apply_to_repository(session: Session, payload: Payload) -> None:
    received = payload.repository
    if payload.old_name and not session.scalar(select(RepositoryRow.id).filter_by(github_id=received.id)):
        # Its issues may have come from files, under the old name and with no id.
        old_name = f"{received.full_name.partition('/')[0]}/{payload.old_name}"
        if not ((existing := find_repository(session, old_name)) and existing.github_id):
            store_repository(session, received.model_copy(update={"full_name": old_name}))
    repository = store_repository(session, received, wins_tie=True)
    if payload.action == "deleted":
        repository.is_private = True  # this hides it while it is being erased
        repository.described_at = now()
        repository.backfill = repository.issues_since = repository.sync_stage = None
        queue_job(session, JobKind.ERASE_REPOSITORY, Priority.UPKEEP, repository.id, repository.id)


def erase_repository(service: Service, repository_id: int) -> bool:
    with service.write() as session:
        stored = select_full_issues().where(IssueRow.repository_id == repository_id)
        left = stored.where(IssueRow.state.not_in(GONE_STATES))
        rows = session.scalars(left.limit(ISSUES_ERASED_PER_STEP)).all()
        for row in rows:
            issues.erase(session, row, service.settings)
    return bool(rows)


def _apply_to_issue(
    session: Session, delivery: DeliveryRow, payload: Payload, settings: Settings
) -> int | None:
    """If the issue was transferred, return the id of the new issue."""
    repository = store_repository(session, payload.repository)
    if not repository.backfill and not repository.issues_since:
        # From here on, the scheduled sync catches what the webhook misses.
        repository.issues_since = repository.comments_since = delivery.received_at - timedelta(hours=1)
        repository.checked_at = now()  # no deletion can have been missed yet

    row = issues.find_stored(session, repository, delivery.number)
    if row and payload.comment:
        _fill_in_comment_id(row, payload)
    issue = issue_after_event(session, row, delivery, payload)
    if delivery.event == "issue_comment":
        issue = replace(issue, comments=(comment_after_event(session, row, delivery, payload),))
        if payload.action == "deleted" and issue.comment_count:
            issue = replace(issue, comment_count=issue.comment_count - 1)  # it may include this comment
    hidden_at = row.listed_at if row and not row.is_public else None
    row, moved = issues.store_issue(session, repository, row, issue, Priority.NEW, settings), None
    if hidden_at and (issue.updated_at or hidden_at) <= hidden_at:
        row.is_public = False  # a sync has since found that GitHub no longer shows it
    match delivery.event, payload.action:
        case "issues", "opened" if not payload.old_issue:  # a transferred issue keeps its old comment
            issues.enable_comment(session, row, settings)
        case "issues", "deleted" | "transferred" if row.state not in GONE_STATES:
            if payload.action == "transferred" and payload.new_issue and payload.new_repository:
                new_issue = read_issue(payload.new_issue)
                moved = issues.transfer(session, row, payload.new_repository, new_issue, settings)
            else:
                issues.erase(session, row, settings)
    if row.state in GONE_STATES:
        issues.erase_payloads(session, row)
    current = moved or row
    if current.state not in GONE_STATES and (current.missing_comments > 0 or payload.may_hide_comment):
        current.comments_are_due = True
    if current.comments_are_due:
        session.flush()
        queue_job(session, JobKind.FETCH, Priority.NEW, current.id, current.repository_id)
    return moved.id if moved else None


def _fill_in_comment_id(row: IssueRow, payload: Payload) -> None:
    """A comment from a transfer or a file has no id. Without one, an edit or deletion would not reach it."""
    received = read_comment(payload.comment or {})
    if all(comment.github_id != received.github_id for comment in row.comments):
        text = payload.body.before if payload.body else received.body
        if same := next((c for c in row.comments if not c.github_id and c.body == text), None):
            same.github_id = received.github_id
