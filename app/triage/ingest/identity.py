"""Finds the stored issue that an incoming text belongs to, and chooses the number of a new issue."""

import hashlib
import itertools
from collections.abc import Container

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from app.reports.issue import Issue
from app.store.tables.issues import IssueRow, select_full_issues
from app.store.tables.repositories import LOCAL_REPOSITORY, RepositoryRow

_MAX_COUNTED = 10**9  # new numbers do not continue from a higher one, because they could run out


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
    in_repository = select_full_issues().where(IssueRow.repository_id == repository.id)
    numbered = in_repository.where(IssueRow.number == issue.number)
    if not (digest := local_digest(repository, issue)):
        return session.scalar(numbered)
    # Only local issues have a digest. Naming their repository too would make SQLite use a slower index.
    by_digest = select_full_issues().where(IssueRow.digest == digest).order_by(IssueRow.id)
    rows = session.scalars(by_digest).all()
    same = (row for row in rows if row.body == issue.body or row.created_at == issue.created_at)
    undated = (row for row in rows if not (row.is_dated and issue.created_at) and row.id not in just_stored)
    edited = (row for row in undated if set(row.sources) & set(issue.sources))
    if (row := next(same, None) or next(edited, None)) or not (issue.number and issue.body):
        return row
    return session.scalar(numbered.where(IssueRow.body == issue.body))  # only its title was edited


def free_number(session: Session, repository: RepositoryRow, preferred: int | None) -> int:
    in_repo = IssueRow.repository_id == repository.id

    def is_free(number: int) -> bool:
        return not session.scalar(select(IssueRow.id).where(in_repo, IssueRow.number == number))

    if preferred and is_free(preferred):
        return preferred
    highest = session.scalar(select(func.max(IssueRow.number)).where(in_repo, IssueRow.number < _MAX_COUNTED))
    return next(filter(is_free, itertools.count((highest or 0) + 1)))
