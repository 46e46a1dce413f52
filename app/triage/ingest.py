"""Stores an issue, or what is new about it."""

from dataclasses import replace

from sqlalchemy import select
from sqlalchemy.orm import Session, defer

from app.failures.clusters import Evidence
from app.reports.formats.merge import merge
from app.reports.issue import Issue
from app.reports.read import read_report
from app.reports.report import Report
from app.settings import Settings
from app.store.base import now
from app.store.issues import CommentRow, IssueRow
from app.store.leases import Priority
from app.store.repositories import RepositoryRow
from app.store.runs import RunRow
from app.triage.identity import digest_of, find_known, free_number, repository_of
from app.triage.refresh import refresh
from app.triage.storable import storable
from app.verdicts.conclusion import Status
from app.verdicts.run import State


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
    issue = storable(issue)
    repository = repository_of(session, issue)
    row, digest = find_known(session, repository, issue), digest_of(repository, issue)
    if row is None:
        row = _create(session, repository, issue)
    else:
        # A comment that came first, or a mail, left the day of its import as the issue's date.
        row.created_at = min(row.created_at, issue.created_at or row.created_at)
        merged = merge(row.as_issue(), replace(issue, number=row.number))
        if (merged.title, merged.body, merged.comments) != (issue.title, issue.body, issue.comments):
            report = None
        issue = merged
    _store_text(row, issue)
    row.digest, row.wants_runs, row.priority = digest, row.wants_runs or run, priority
    refresh(session, row, settings, report or read_report(issue))
    if run:  # its script may already be queued, for an issue deep in a backlog
        own = RunRow.script_hash.in_([candidate.script.hash for candidate in row.report.candidates])
        for queued in session.scalars(select(RunRow).where(own).options(defer(RunRow.outcome))):
            if queued.state in (State.QUEUED, State.WAITING):
                queued.priority = min(queued.priority, priority)
    return row


def _create(session: Session, repository: RepositoryRow, issue: Issue) -> IssueRow:
    row = IssueRow(
        repository=repository,
        number=free_number(session, repository, issue.number),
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
