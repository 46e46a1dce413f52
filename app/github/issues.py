"""Stores, transfers and erases issues as GitHub reports them. Their reports are read later."""

import secrets
from dataclasses import replace

from sqlalchemy import func, insert, literal, select, update
from sqlalchemy.orm import Session

from app.github.repositories import Repository, store_repository
from app.reports.issue import Issue
from app.settings import Settings
from app.store.tables.clusters import CorrectedIssueRow
from app.store.tables.decisions import DecisionRow
from app.store.tables.github import BotCommentRow, DeliveryRow
from app.store.tables.issues import DELETED, GONE_STATES, MOVED, UNSEEN, IssueRow, select_full_issues
from app.store.tables.queue import JobKind, Priority, queue_job
from app.store.tables.repositories import RepositoryRow
from app.store.tables.runs import MinimizationRow, RequestRow
from app.store.tables.scripts import RevisionRow
from app.triage.ingest.storing import create_issue, update_text
from app.triage.maintenance.erasing import erase_issue
from app.triage.returns import copy_to_issue, latest_decision


def find_stored(session: Session, repository: RepositoryRow, number: int | None) -> IssueRow | None:
    issues = select_full_issues().where(IssueRow.repository_id == repository.id)
    return session.scalar(issues.where(IssueRow.number == number))


def store_issue(
    session: Session,
    repository: RepositoryRow,
    row: IssueRow | None,
    issue: Issue,
    priority: int,
    settings: Settings,
) -> IssueRow:
    """Open issues are run. A closed issue keeps its results, and runs again only on request."""
    if row and row.state in GONE_STATES:
        return row  # any update after its deletion or transfer arrived late
    issue = replace(issue, repository=repository.name, state=issue.state or (None if row else UNSEEN))
    row = row or create_issue(session, repository, issue, settings)
    if issue.created_at and row.body is not None and not row.is_public and row.created_at != issue.created_at:
        # The stored text came from an unpublished file, and may not be GitHub's. Fetch the real comments again.
        row.comments, row.updated_at, row.must_erase = [], None, True
    old_posts = row.as_issue().posts
    if update_text(row, issue):
        row.from_github, row.wants_runs = True, row.state == "open"
        if row.as_issue().posts != old_posts:  # a new label must not raise an old issue's priority
            row.priority = priority
        row.must_erase = row.must_erase or any(comment.is_deleted for comment in issue.comments)
    if issue.body is not None:  # a comment alone does not show that the stored text is GitHub's
        row.from_github = row.is_public = True
    received_ids = {comment.github_id for comment in issue.comments}
    if any(comment.is_deleted and comment.github_id in received_ids for comment in row.comments):
        erase_payloads(session, row)  # a late delivery may contain the deleted text again
    return row


def erase(session: Session, row: IssueRow, settings: Settings, moved_to: str | None = None) -> None:
    row.moved_to = moved_to
    erase_issue(session, row, MOVED if moved_to else DELETED, settings)
    erase_payloads(session, row)


def transfer(
    session: Session, row: IssueRow, target: Repository, issue: Issue, settings: Settings
) -> IssueRow:
    """Return the issue at its new address, which takes over the revisions, the runs and our comment."""
    repository = store_repository(session, target)
    stored = find_stored(session, repository, issue.number)
    if stored and stored.updated_at == issue.updated_at:
        issue = stored.as_issue()  # this copy already includes the transfer
    # The comments get new ids in the target repository. Until those arrive, their text identifies them.
    comments = tuple(replace(c, github_id=None) for c in row.as_issue().comments if not c.is_deleted)
    issue = replace(issue, comments=comments)
    moved = store_issue(session, repository, stored, issue, Priority.NEW, settings)
    session.flush()
    if (posted := session.get(BotCommentRow, row.id)) and not session.get(BotCommentRow, moved.id):
        session.add(BotCommentRow(issue_id=moved.id, nonce=posted.nonce, text=posted.text))
    for table in (RevisionRow, MinimizationRow, DecisionRow):
        session.execute(update(table).filter_by(issue_id=row.id).values(issue_id=moved.id))
    session.execute(update(DecisionRow).filter_by(original_id=row.id).values(original_id=moved.id))
    if not session.scalar(select(CorrectedIssueRow.choice_id).filter_by(issue_id=moved.id).limit(1)):
        session.execute(update(CorrectedIssueRow).filter_by(issue_id=row.id).values(issue_id=moved.id))
        moved.is_clustered = False
        queue_job(session, JobKind.CLUSTER, Priority.NEW)
    copy_to_issue(moved, latest_decision(session, moved))
    is_new = RequestRow.run_id.not_in(select(RequestRow.run_id).filter_by(issue_id=moved.id))
    requests = select(literal(moved.id), RequestRow.run_id).where(RequestRow.issue_id == row.id, is_new)
    session.execute(insert(RequestRow).from_select(["issue_id", "run_id"], requests))
    if row.edit_id or row.overruling:
        moved.edit_id, moved.overruling = row.edit_id, row.overruling
    moved.kind_correction = row.kind_correction or moved.kind_correction
    moved.dismissals = moved.dismissals | row.dismissals
    moved.asked_builds, moved.is_read = row.asked_builds or moved.asked_builds, False
    moved.comments_are_due = moved.missing_comments > 0
    erase(session, row, settings, moved.path)
    return moved


def erase_payloads(session: Session, row: IssueRow) -> None:
    """Erase all payloads of an issue that is gone. Otherwise a comment was deleted: erase handled comment events."""
    query = update(DeliveryRow).filter_by(repository_github_id=row.repository.github_id, number=row.number)
    if row.state not in GONE_STATES:
        query = query.where(DeliveryRow.event == "issue_comment", DeliveryRow.result.is_not(None))
    result = func.coalesce(DeliveryRow.result, "ignored: it is gone")
    session.execute(query.values(payload=None, result=result))


def enable_comment(session: Session, row: IssueRow, settings: Settings) -> None:
    """Commenting must have been on when the issue first arrived, so that a replay comments on no old issue."""
    session.flush()
    is_wanted = settings.github_comment and row.may_get_comment and row.state == "open"
    if is_wanted and not session.get(BotCommentRow, row.id):
        session.add(BotCommentRow(issue_id=row.id, nonce=secrets.token_hex(8)))
        row.is_read = False  # reading the issue queues the comment
