"""Judges an issue's trials with the same `assess` as its own script, and queues the runs that they need."""

from collections.abc import Iterable
from dataclasses import dataclass

from sqlalchemy import select, true
from sqlalchemy.orm import Session

from app.reports.edits import Edit, apply_kind
from app.runs.run import Run
from app.settings import Settings
from app.store.tables.builds import catalogue_of
from app.store.tables.issues import IssueRow
from app.store.tables.queue import JobKind, Priority, queue_job
from app.store.tables.runs import UNFINISHED, RunRow
from app.store.tables.scripts import ScriptRow
from app.store.tables.trials import TrialKind, TrialRow
from app.triage.edited_reports import report_with_edit, unedited_report
from app.triage.queue.requests import request_runs, requested_by, withdraw
from app.verdicts.assess import Assessment, assess
from app.verdicts.cells.cell import Cell
from app.verdicts.proposals import summarize_proposal


@dataclass(frozen=True)
class Trial:
    row: TrialRow
    edit: Edit
    runs: list[RunRow]
    assessment: Assessment
    before: dict[str, Cell]  # the cells of the issue's own script, by build id
    wanted_runs: list[Run]


def select_trials(session: Session, issue: IssueRow, **values: object) -> list[TrialRow]:
    """The latest comes first."""
    trials = select(TrialRow).filter_by(issue_id=issue.id, **values)
    return list(session.scalars(trials.order_by(TrialRow.id.desc())))


def proposals_for(session: Session, issues: Iterable[IssueRow]) -> dict[int, TrialRow]:
    """Return the proposal that waits, by the id of each issue that has one."""
    is_listed = TrialRow.issue_id.in_([issue.id for issue in issues])
    rows = session.scalars(select(TrialRow).where(is_listed, TrialRow.kind == TrialKind.PROPOSAL))
    return {row.issue_id: row for row in rows}


def judge_trial(
    session: Session, issue: IssueRow, row: TrialRow, own: Assessment, own_runs: list[RunRow]
) -> Trial:
    """`own` and `own_runs` are those of the issue."""
    catalogue, edit = catalogue_of(session), row.load_edit(session)
    build_ids = [build_id for build_id in row.build_ids if build_id in catalogue.builds]
    rows = list(session.scalars(select(RunRow).where(requested_by(issue, row.id)).order_by(RunRow.id)))
    runs = [run.as_run() for run in rows]
    # The trial is judged as it would be if it were kept, but no other script runs for it.
    report = report_with_edit(issue, edit)
    report = report.with_only(report.candidates[0].hashes)
    if issue.kind_correction and issue.kind_correction.kind.is_defect:
        report = apply_kind(report, issue.kind_correction.kind)
    assessment = assess(report, build_ids, runs, catalogue=catalogue)
    before, wanted = {cell.build.id: cell for cell in own.cells}, assessment.wanted_runs
    added = set(build_ids) - set(before)
    # It needs something to be compared with.
    if added and own.candidate and row.kind is TrialKind.EXPERIMENT:
        only_own = issue.report.with_only(own.candidate.hashes)
        runs += [run.as_run() for run in own_runs if run not in rows]
        wider = assess(only_own, before, runs, asked_for=added, catalogue=catalogue)
        before |= {cell.build.id: cell for cell in wider.cells if cell.build.id in added}
        wanted = wanted or [run for run in wider.wanted_runs if run.build_id in added]
    return Trial(row, edit, rows, assessment, before, wanted)


def refresh_trial(
    session: Session, issue: IssueRow, row: TrialRow, own: Assessment, runs: list[RunRow], settings: Settings
) -> None:
    """`own` and `runs` are those of the issue."""
    trial = judge_trial(session, issue, row, own, runs)
    while trial.wanted_runs:
        request_runs(session, issue, trial.wanted_runs, trial.runs, settings, row)
        trial = judge_trial(session, issue, row, own, runs)
    row.is_active = any(run.state in UNFINISHED for run in trial.runs)
    if row.kind is TrialKind.PROPOSAL:
        report = unedited_report(issue)
        row.summary = summarize_proposal(report, trial.edit, trial.assessment.cells, row.control)


def delete_trial(session: Session, issue: IssueRow, row: TrialRow) -> None:
    withdraw(session, issue, true(), row.id)
    session.delete(row)
    if session.get_one(ScriptRow, row.script_hash).files:  # Nothing else may use them now.
        queue_job(session, JobKind.ERASE, Priority.UPKEEP)
