"""Queues the search for a smaller script, and offers the result as a trial."""

from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.orm import Session

from app.errors import InputError
from app.failures.failure import Failure
from app.minimize.comparison import choose_control_build
from app.reports.edits import Edit
from app.reports.script import Script
from app.runs.run import Purpose, Run
from app.settings import Settings
from app.store.tables.issues import IssueRow, load_issue
from app.store.tables.leases import Priority
from app.store.tables.runs import UNFINISHED, MinimizationRow, RunRow
from app.store.tables.trials import TrialKind
from app.triage.actions.trials import start_trial, with_current_expectation
from app.triage.queue.admission import admit
from app.triage.queue.requests import add_request, issue_runs, new_run
from app.triage.refresh import assessment_of
from app.verdicts.assess import Assessment
from app.verdicts.cell import Cell, reproduced_cells
from app.verdicts.reasons import Reason


@dataclass(frozen=True)
class MinimizeResult:
    script: Script | None  # None if nothing could be removed
    summary: str


@dataclass(frozen=True)
class Search:
    run: RunRow
    summary: str | None

    @property
    def failure(self) -> str | None:
        outcome = self.run.observation.outcome if self.run.observation else None
        return outcome.error or (outcome.lacks and f"it needs {outcome.lacks}") if outcome else None


def cell_to_minimize(assessment: Assessment) -> Cell | None:
    """Return the best cell to minimise on: the newest with a failure to keep, and not a flaky one if possible."""
    failing = [cell for cell in reproduced_cells(assessment.cells) if cell.observed]
    return max(reversed(failing), key=lambda cell: not cell.is_flaky, default=None)


def start_minimizing(session: Session, issue: IssueRow, settings: Settings) -> bool:
    """Return False if a search has already begun."""
    runs = issue_runs(session, issue)
    assessment = assessment_of(session, issue, settings, runs)
    if not (assessment.candidate and (cell := cell_to_minimize(assessment))):
        raise InputError("This script does not fail as reported on any build, so it has no failure to keep.")
    unfinished = [run.id for run in runs if run.purpose is Purpose.MINIMIZE and run.state in UNFINISHED]
    searches = select(MinimizationRow).filter_by(issue_id=issue.id)
    if session.scalar(searches.where(MinimizationRow.run_id.in_(unfinished))):
        return False
    wanted = Run(assessment.candidate.script_on(cell.build).hash, cell.build.id, Purpose.MINIMIZE, cell.mode)
    run = new_run(session, issue, wanted, Priority.CLICK)
    run.author = None  # the hourly limit does not apply to a maintainer's request
    admit(session, run, settings)
    add_request(session, issue, run)
    search = MinimizationRow(run_id=run.id, issue_id=issue.id, failure=assessment.failure)
    search.control_id = (
        control.id if (control := choose_control_build(cell.build, assessment.cells)) else None
    )
    session.add(search)
    return True


def store_minimize_result(session: Session, run: RunRow, smaller: MinimizeResult, settings: Settings) -> None:
    search = session.get_one(MinimizationRow, run.id)
    search.summary = smaller.summary
    issue = load_issue(session, search.issue_id)
    assessment = assessment_of(session, issue, settings)
    if smaller.script and assessment.candidate and run.script_hash in assessment.candidate.hashes:
        marked = _marked_failure(assessment)
        edit = with_current_expectation(
            session, issue, Edit(smaller.script, marked.headline if marked else None)
        )
        build_ids = [cell.build.id for cell in assessment.cells if cell.runs]
        start_trial(session, issue, TrialKind.MINIMIZED, edit, build_ids, None, settings)


def latest_search(
    session: Session, issue: IssueRow, assessment: Assessment, runs: list[RunRow]
) -> Search | None:
    """Return the issue's latest search, unless that started from a script that the issue no longer has."""
    hashes = assessment.candidate.hashes if assessment.candidate else ()
    original_runs = {run.id: run for run in runs if run.script_hash in hashes}
    searches = select(MinimizationRow).filter_by(issue_id=issue.id).order_by(MinimizationRow.run_id.desc())
    search = session.scalar(searches.limit(1))
    return (
        Search(original_runs[search.run_id], search.summary)
        if search and search.run_id in original_runs
        else None
    )


def _marked_failure(assessment: Assessment) -> Failure | None:
    """A smaller script has no comment that marks its failing line, so it needs the failure itself."""
    cell = cell_to_minimize(assessment)
    return cell.observed if cell and cell.reason is Reason.MARKED_LINE else None
