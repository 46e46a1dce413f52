"""Stores an issue, or what is new about it."""

import hashlib
from dataclasses import replace

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from app.failures.clusters import Evidence
from app.reports.formats.merge import merge
from app.reports.issue import Issue
from app.reports.read import read_report
from app.reports.report import Report
from app.settings import Settings
from app.store.base import now
from app.store.issues import CommentRow, IssueRow, select_whole
from app.store.leases import Priority
from app.store.repositories import LOCAL, RepositoryRow, ensure_repository
from app.triage.refresh import refresh, set_report
from app.verdicts.conclusion import Status


def ingest(
    session: Session,
    issue: Issue,
    settings: Settings,
    *,
    run: bool,
    priority: Priority,
    report: Report | None = None,
) -> IssueRow:
    """A caller may read the `report` beforehand, so as not to hold the database meanwhile."""
    repository = ensure_repository(session, issue.repository or LOCAL)
    digest = hashlib.sha256(f"{issue.title}\n{issue.body}".encode()).hexdigest()
    row = _find(session, repository, issue, digest)
    if row is None:
        row = _create(session, repository, issue, digest)
    else:
        known = row.as_issue()
        merged = merge(known, replace(issue, number=row.number))
        report = (
            report
            if (merged.title, merged.body, merged.comments) == (issue.title, issue.body, issue.comments)
            else None
        )
        issue = merged
    _store_text(row, issue)
    row.wants_runs, row.priority = row.wants_runs or run, priority
    set_report(session, row, report or read_report(issue))
    refresh(session, row, settings)
    return row


def _find(session: Session, repository: RepositoryRow, issue: Issue, digest: str) -> IssueRow | None:
    """Local numbers belong to nobody, so there the same number may be another issue's."""
    here = select_whole().where(IssueRow.repository_id == repository.id)
    row = session.scalar(here.where(IssueRow.number == issue.number)) if issue.number else None
    if row and (repository.name != LOCAL or row.digest is None or row.digest == digest):
        return row
    return session.scalar(here.where(IssueRow.digest == digest).limit(1)) if row or not issue.number else None


def _create(session: Session, repository: RepositoryRow, issue: Issue, digest: str) -> IssueRow:
    here = IssueRow.repository_id == repository.id
    is_free = issue.number and not session.scalar(
        select(IssueRow.id).where(here, IssueRow.number == issue.number)
    )
    row = IssueRow(
        repository=repository,
        number=issue.number
        if is_free
        else (session.scalar(select(func.max(IssueRow.number)).where(here)) or 0) + 1,
        digest=None if is_free else digest,
        created_at=issue.created_at or now(),
        wants_runs=False,
        build_ids=(),
        status=Status.NOT_RUN,
        summary="",
        regression=False,
        flaky=False,
        failure=None,
        evidence=Evidence(),
        is_placed=True,
        comments=[],
        cells=[],
    )
    session.add(row)
    return row


def _store_text(row: IssueRow, issue: Issue) -> None:
    row.title, row.body, row.is_script, row.author = issue.title, issue.body, issue.is_script, issue.author
    row.state, row.labels, row.sources, row.updated_at = (
        issue.state or "open",
        issue.labels,
        issue.sources,
        issue.updated_at,
    )
    if [(c.body, c.github_id) for c in row.comments] != [(c.body, c.github_id) for c in issue.comments]:
        row.comments = [
            CommentRow(body=c.body, author=c.author, github_id=c.github_id, created_at=c.created_at)
            for c in issue.comments
        ]
