"""Queues the search for a smaller script, and offers the result as a trial."""

from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.orm import Session

from app.errors import InputError
from app.minimize.comparison import choose_control_build
from app.minimize.defect import defect_on
from app.minimize.offer import choose_edit
from app.minimize.target_missing_error import NEEDS_A_CONTROL
from app.reports.edits import Edit
from app.reports.script import Script
from app.runs.outcome import Outcome
from app.runs.run import Purpose, Run
from app.settings import Settings
from app.store.tables.builds import catalogue_of
from app.store.tables.issues import IssueRow, load_issue
from app.store.tables.queue import Priority
from app.store.tables.runs import UNFINISHED, MinimizationRow, RunRow
from app.store.tables.trials import TrialKind
from app.triage.actions.trials import start_trial, with_current_expectation
from app.triage.edited_reports import unedited_report
from app.triage.queue.admission import admit
from app.triage.queue.requests import add_request, issue_runs, new_run
from app.triage.refresh import assessment_of
from app.verdicts.assess import Assessment
from app.verdicts.cells.cell import Cell, reproduced_cells
from app.verdicts.oracles.raises import Raises

_NOT_OFFERED = "It is not offered, because it would not count as showing the same claim."


@dataclass(frozen=True)
class MinimizeResult:
    script: Script | None  # None if nothing could be removed
    summary: str
    control_outcome: Outcome | None = None  # of `script`


def cell_to_minimize(assessment: Assessment) -> Cell | None:
    """Return the best cell to minimise on: the newest that shows the bug, and not a flaky one if possible."""
    failing = reproduced_cells(assessment.cells)
    return max(reversed(failing), key=lambda cell: not cell.is_flaky, default=None)


def start_minimizing(session: Session, issue: IssueRow, settings: Settings) -> bool:
    """Return False if a search has already begun."""
    runs = issue_runs(session, issue)
    assessment = assessment_of(session, issue, settings, runs).without_controls()
    cell = cell_to_minimize(assessment)
    if not (assessment.candidate and cell):
        raise InputError("This script does not fail as reported on any build, so it has no failure to keep.")
    control = choose_control_build(cell.build, assessment.cells)
    if isinstance(assessment.oracle, Raises) and not control:
        raise InputError(NEEDS_A_CONTROL)
    unfinished = [run.id for run in runs if run.purpose is Purpose.MINIMIZE and run.state in UNFINISHED]
    searches = select(MinimizationRow).filter_by(issue_id=issue.id)
    if session.scalar(searches.where(MinimizationRow.run_id.in_(unfinished))):
        return False
    wanted = Run(assessment.candidate.script_on(cell.build).hash, cell.build.id, Purpose.MINIMIZE, cell.mode)
    run = new_run(session, issue, wanted, Priority.CLICK)
    run.author = None  # the hourly limit does not apply to a maintainer's request
    admit(session, run, settings)
    add_request(session, issue, run)
    defect, control_id = defect_on(cell.build, assessment), control.id if control else None
    session.add(MinimizationRow(run_id=run.id, issue_id=issue.id, defect=defect, control_id=control_id))
    return True


def store_minimize_result(
    session: Session, run: RunRow, outcome: Outcome, smaller: MinimizeResult, settings: Settings
) -> None:
    search = session.get_one(MinimizationRow, run.id)
    search.summary = smaller.summary
    issue = load_issue(session, search.issue_id)
    assessment, catalogue = assessment_of(session, issue, settings), catalogue_of(session)
    if not (smaller.script and assessment.candidate and run.script_hash in assessment.candidate.hashes):
        return
    outcomes = {run.build_id: outcome}
    if smaller.control_outcome and search.control_id in catalogue.builds:
        outcomes[search.control_id] = smaller.control_outcome
    plain, report = with_current_expectation(session, issue, Edit(smaller.script)), unedited_report(issue)
    if edit := choose_edit(report, assessment, plain, catalogue.find(run.build_id), outcomes, catalogue):
        build_ids = [cell.build.id for cell in assessment.cells if cell.runs]
        start_trial(session, issue, TrialKind.MINIMIZED, edit, build_ids, None, settings)
    else:
        search.summary = f"{smaller.summary} {_NOT_OFFERED}"


def latest_search(
    session: Session, issue: IssueRow, assessment: Assessment, runs: list[RunRow]
) -> MinimizationRow | None:
    """Return the issue's latest search, unless that started from a script that the issue no longer has."""
    hashes = assessment.candidate.hashes if assessment.candidate else ()
    searches = select(MinimizationRow).filter_by(issue_id=issue.id).order_by(MinimizationRow.run_id.desc())
    search = session.scalar(searches.limit(1))
    return search if search and search.run in runs and search.run.script_hash in hashes else None
