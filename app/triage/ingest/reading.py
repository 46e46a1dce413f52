"""Reads stored issues into reports, outside any transaction. The service makes reports nowhere else."""

import time
from collections.abc import Collection

from sqlalchemy import ColumnElement, select

from app.reader_process import reader
from app.runs.observation import observe
from app.runs.run import State
from app.settings import Settings
from app.store.tables.issues import IssueRow, select_full_issues
from app.store.tables.libraries import adopt_libraries
from app.store.tables.runs import ObservationRow, RequestRow, RunRow
from app.store.tables.scripts import ScriptRow
from app.triage.maintenance.erasing import erase_leftovers
from app.triage.refresh import store_reports
from app.triage.rules_version import RULES_VERSION, rules_version
from app.triage.service import Service

BATCH, BATCH_SECONDS = 25, 0.3
UNREAD = ~IssueRow.is_read
# The unread issues that a background job may read. IS NOT keeps SQLite on the index of `is_read`.
READY_TO_READ = UNREAD & IssueRow.comments_are_due.is_not(True)


def is_outdated(settings: Settings) -> ColumnElement[bool]:
    return IssueRow.rules_version != rules_version(settings)


def read_now(service: Service, issue_ids: Collection[int]) -> None:
    while read_batch(service, UNREAD & IssueRow.id.in_(issue_ids)):
        pass


def read_batch(service: Service, due: ColumnElement[bool]) -> int:
    """Read a few issues that match `due`, and return how many. An issue must stop matching once it is read."""
    with service.database.as_host_error(), service.read() as session:
        adopt_libraries(session)
        rows = session.scalars(select_full_issues().where(due).order_by(IssueRow.id).limit(BATCH)).all()
        texts = {row.id: row.as_issue() for row in rows}
    read = reader.read_some(list(texts.values()), service.settings.packages, BATCH_SECONDS)
    reports, deadline = {}, time.monotonic() + BATCH_SECONDS
    for row, report in zip(rows, read, strict=False):
        reports[row.id] = report
        if row.rules_version != rules_version(service.settings):
            _update_observations(service, row.id)
            if time.monotonic() > deadline:
                break
    if reports:
        with service.write() as session:
            rows = session.scalars(select_full_issues().where(due, IssueRow.id.in_(reports))).all()
            # An issue whose text has changed again is read later.
            unchanged = {row: reports[row.id] for row in rows if row.as_issue() == texts[row.id]}
            store_reports(session, unchanged, service.settings)
            for row in unchanged:
                erase_leftovers(session, row)
    return len(reports)


def _update_observations(service: Service, issue_id: int) -> None:
    """Recompute the observations of the issue's scripts that were made under older rules."""
    scripts = select(RunRow.script_hash).join(RequestRow).where(RequestRow.issue_id == issue_id)
    has_old_rules = ObservationRow.rules_version.is_distinct_from(RULES_VERSION)
    outdated = select(RunRow.id).outerjoin(ObservationRow)
    outdated = outdated.where(RunRow.script_hash.in_(scripts), RunRow.state == State.DONE, has_old_rules)
    with service.read() as session:
        observations = []
        for run_id in session.scalars(outdated).all():
            query = select(RunRow.outcome, ScriptRow.code).join(ScriptRow).where(RunRow.id == run_id)
            outcome, code = session.execute(query).one()
            found = observe(outcome, code).without_log() if outcome else None
            observations.append(ObservationRow(run_id=run_id, rules_version=RULES_VERSION, found=found))
    if observations:
        with service.write() as session:
            remaining = set(session.scalars(outdated))
            for row in observations:
                if row.run_id in remaining:
                    session.merge(row)
