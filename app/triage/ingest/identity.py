"""Finds the stored issue that an incoming text belongs to, and chooses the number of a new issue."""

import hashlib
from collections.abc import Container

from sqlalchemy import bindparam, func, select
from sqlalchemy.orm import Session

from app.reports.issue import Issue
from app.store.tables.issues import IssueRow, load_issue, select_full_issues
from app.store.tables.repositories import LOCAL_REPOSITORY, RepositoryRow

_MAX_COUNTED = 10**9  # new numbers do not continue from a higher one, because they could run out
_BY_NUMBER = select(IssueRow.id).filter_by(repository_id=bindparam("repository"), number=bindparam("number"))


def local_digest(repository: RepositoryRow, issue: Issue) -> str | None:
    """Identify a local issue by number and title, since numbers can collide. With no number, use title and body."""
    if repository.name != LOCAL_REPOSITORY:
        return None
    text = f"{issue.number}\n{issue.title}\n{'' if issue.number else issue.body}"
    return hashlib.sha256(text.encode()).hexdigest()


def find_same_issue(
    session: Session, repository: RepositoryRow, issue: Issue, just_stored: Container[int] = ()
) -> IssueRow | None:
    """A local issue with a new body is an edit only if its date is the same, or it has no date and the same file."""
    numbered_id = _id_of(session, repository, issue.number)
    if not (digest := local_digest(repository, issue)):
        return load_issue(session, numbered_id) if numbered_id else None
    # Only local issues have a digest. Naming their repository too would make SQLite use a slower index.
    by_digest = select_full_issues().where(IssueRow.digest == digest).order_by(IssueRow.id)
    rows = session.scalars(by_digest).all()
    same = (row for row in rows if row.body == issue.body or row.created_at == issue.created_at)
    undated = (row for row in rows if not (row.is_dated and issue.created_at) and row.id not in just_stored)
    edited = (row for row in undated if set(row.sources) & set(issue.sources))
    row = next(same, None) or next(edited, None)
    if row or not (issue.number and issue.body):
        return row
    # Only its title may have been edited.
    return session.scalar(select_full_issues().filter_by(id=numbered_id, body=issue.body))


def _id_of(session: Session, repository: RepositoryRow, number: int | None) -> int | None:
    session.flush()
    return session.connection().scalar(_BY_NUMBER, {"repository": repository.id, "number": number})


def free_number(session: Session, repository: RepositoryRow, preferred: int | None) -> int:
    if preferred and not _id_of(session, repository, preferred):
        return preferred
    is_counted = (IssueRow.repository_id == repository.id) & (IssueRow.number < _MAX_COUNTED)
    number = (session.scalar(select(func.max(IssueRow.number)).where(is_counted)) or 0) + 1
    while _id_of(session, repository, number):
        number += 1
    return number
