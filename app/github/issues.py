"""Stores what GitHub says of an issue. The reading follows later."""

import secrets
from dataclasses import replace

from sqlalchemy import delete, func, update
from sqlalchemy.orm import Session

from app.reports.issue import Issue
from app.settings import Settings
from app.store.github import DeliveryRow, OwnCommentRow
from app.store.issues import DELETED, GONE, MOVED, UNSEEN, IssueRow, select_whole
from app.store.repositories import RepositoryRow
from app.store.scripts import RevisionRow
from app.triage.ingest import create_issue, update_text


def find_stored(session: Session, repository: RepositoryRow, number: int | None) -> IssueRow | None:
    return session.scalar(
        select_whole().where(IssueRow.repository_id == repository.id, IssueRow.number == number)
    )


def store_issue(
    session: Session,
    repository: RepositoryRow,
    row: IssueRow | None,
    issue: Issue,
    priority: int,
    settings: Settings,
) -> IssueRow:
    """Open issues are run. A closed one keeps what it has, and runs again only on request."""
    if row and row.state in GONE:
        return row  # whatever comes after its deletion is late
    issue = replace(issue, repository=repository.name, state=issue.state or (None if row else UNSEEN))
    row = row or create_issue(session, repository, issue, settings)
    before = _posts(row)
    if update_text(row, issue):
        row.from_github, row.wants_runs = True, row.state == "open"
        row.build_ids = row.build_ids if row.wants_runs else ()
        if _posts(row) != before:  # labelling a backlog does not make it new
            row.priority = priority
    return row


def _posts(row: IssueRow) -> list[str | None]:
    return [row.body, *(comment.body for comment in row.comments)]


def bury(session: Session, row: IssueRow, moved_to: str | None = None) -> None:
    """Forget its text. The row stays, so that a late delivery cannot bring the issue back."""
    row.state, row.moved_to = MOVED if moved_to else DELETED, moved_to
    row.title, row.body, row.author, row.labels, row.comments = "", "", None, (), []
    row.wants_runs, row.build_ids, row.is_read, row.edit_id, row.overruling = False, (), False, None, None
    forget_payloads(session, row)


def forget_payloads(session: Session, row: IssueRow) -> None:
    """All of an issue that is gone; else the handled ones of its comments, one of which was deleted."""
    about = update(DeliveryRow).filter_by(repository_github_id=row.repository.github_id, number=row.number)
    if row.state not in GONE:
        about = about.where(DeliveryRow.event == "issue_comment", DeliveryRow.result.is_not(None))
    session.execute(
        about.values(payload=None, result=func.coalesce(DeliveryRow.result, "ignored: it is gone"))
    )


def forget_revisions_from_comments(session: Session, row: IssueRow) -> None:
    """A revision shows its script and its logs. The next reading makes the current one again, if it still can."""
    taken = (
        delete(RevisionRow)
        .filter_by(issue_id=row.id, author=None)
        .where(RevisionRow.origin.contains("comment"))
    )
    if row.revision_id in session.scalars(taken.returning(RevisionRow.id)).all():
        row.revision_id, row.is_read = None, False


def promise_comment(session: Session, row: IssueRow, settings: Settings) -> None:
    """Only while commenting is on, so that turning it on does not write to every issue ever seen."""
    session.flush()
    if settings.github_comment and row.state == "open" and not session.get(OwnCommentRow, row.id):
        session.add(OwnCommentRow(issue_id=row.id, nonce=secrets.token_hex(8)))
        row.is_read = False  # reading it is what queues the comment
