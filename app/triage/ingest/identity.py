"""Which stored issue a text is about, and which number a new one gets."""

import hashlib
import itertools
from collections.abc import Container

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from app.reports.issue import Issue
from app.store.tables.issues import IssueRow, select_full_issues
from app.store.tables.repositories import LOCAL, RepositoryRow, ensure_repository

_MAX_COUNTED = 10**9  # counting on from a higher number could run out of them


def repository_of(session: Session, issue: Issue) -> RepositoryRow:
    """A number made up in a real repository would be some real issue's."""
    return ensure_repository(session, (issue.number and issue.repository) or LOCAL)


def digest_of(repository: RepositoryRow, issue: Issue) -> str | None:
    """A local number may be anyone's, so there the title has to agree too; with no number, the whole text."""
    if repository.name != LOCAL:
        return None
    text = f"{issue.number}\n{issue.title}\n{'' if issue.number else issue.body}"
    return hashlib.sha256(text.encode()).hexdigest()


def find_known(
    session: Session, repository: RepositoryRow, issue: Issue, just_stored: Container[int] = ()
) -> IssueRow | None:
    """A local issue with another body is an edit only if it has the same date, or none and the same file."""
    here = select_full_issues().where(IssueRow.repository_id == repository.id)
    numbered = here.where(IssueRow.number == issue.number)
    if not (digest := digest_of(repository, issue)):
        return session.scalar(numbered)
    # Only local issues have a digest. Naming their repository too would make SQLite take the slower index.
    alike = session.scalars(select_full_issues().where(IssueRow.digest == digest).order_by(IssueRow.id)).all()
    same = (row for row in alike if row.body == issue.body or row.created_at == issue.created_at)
    undated = (row for row in alike if not (row.is_dated and issue.created_at) and row.id not in just_stored)
    edited = (row for row in undated if {*row.sources} & {*issue.sources})
    if (row := next(same, None) or next(edited, None)) or not (issue.number and issue.body):
        return row
    return session.scalar(numbered.where(IssueRow.body == issue.body))  # only its title was edited


def free_number(session: Session, repository: RepositoryRow, wish: int | None) -> int:
    here = IssueRow.repository_id == repository.id

    def is_free(number: int) -> bool:
        return not session.scalar(select(IssueRow.id).where(here, IssueRow.number == number))

    if wish and is_free(wish):
        return wish
    highest = session.scalar(select(func.max(IssueRow.number)).where(here, IssueRow.number < _MAX_COUNTED))
    return next(filter(is_free, itertools.count((highest or 0) + 1)))
