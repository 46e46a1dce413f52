"""Queues the search for a smaller script, runs the result on the issue's builds, and offers it as a revision."""

from dataclasses import dataclass, replace

from sqlalchemy import select
from sqlalchemy.orm import Session

from app.builds.build import Backend
from app.errors import InputError
from app.failures.failure import Failure
from app.minimize.comparison import choose_control_build, describe_change
from app.reports.edits import format_failure
from app.reports.origin import OriginKind
from app.reports.script import Script
from app.runs.run import Mode, Purpose, Run, State
from app.settings import Settings
from app.store.tables.issues import IssueRow, load_issue
from app.store.tables.leases import Priority
from app.store.tables.runs import UNFINISHED, MinimizationRow, RunRow
from app.store.tables.scripts import RevisionRow, ScriptRow, ensure_script
from app.triage.actions.edits import save_edit
from app.triage.queue.admission import admit
from app.triage.queue.requests import add_request, issue_runs, new_run, request_runs
from app.triage.refresh import assessment_of
from app.verdicts.assess import Assessment
from app.verdicts.cell import Cell, reproduced_cells
from app.verdicts.expectation import Expectation
from app.verdicts.judge import judge
from app.verdicts.reasons import Judgement, Verdict


@dataclass(frozen=True)
class MinimizeResult:
    script: Script | None  # None if nothing could be removed
    summary: str


@dataclass(frozen=True)
class MinimizedScript:
    run: RunRow  # the search
    summary: str | None
    script: Script | None = None
    is_comparing: bool = False  # the smaller script still has active runs
    compared_builds: int = 0  # the number of builds on which both scripts have run
    differences: tuple[str, ...] = ()

    @property
    def failure(self) -> str | None:
        outcome = self.run.observation.outcome if self.run.observation else None
        return outcome.error or (outcome.lacks and f"it needs {outcome.lacks}") if outcome else None


def cell_to_minimize(assessment: Assessment) -> Cell | None:
    """Return the best cell to minimise on: the newest one that reproduces, and not a flaky one if possible."""
    return max(reversed(reproduced_cells(assessment.cells)), key=lambda cell: not cell.is_flaky, default=None)


def start_minimizing(session: Session, issue: IssueRow, settings: Settings) -> None:
    runs = issue_runs(session, issue)
    assessment = assessment_of(session, issue, settings, runs)
    if not (assessment.candidate and (cell := cell_to_minimize(assessment))):
        raise InputError("This script does not fail as reported on any build, so it has no failure to keep.")
    unfinished = [run.id for run in runs if run.purpose is Purpose.MINIMIZE and run.state in UNFINISHED]
    searches = select(MinimizationRow).filter_by(issue_id=issue.id)
    if session.scalar(searches.where(MinimizationRow.run_id.in_(unfinished))):
        return
    wanted = Run(assessment.candidate.script.hash, cell.build.id, Purpose.MINIMIZE, cell.mode)
    run = new_run(session, issue, wanted, Priority.CLICK)
    run.author = None  # the hourly limit does not apply to a maintainer's request
    admit(session, run, settings)
    add_request(session, issue, run)
    search = MinimizationRow(run_id=run.id, issue_id=issue.id, failure=assessment.expectation.failure)
    search.control_id = (
        control.id if (control := choose_control_build(cell.build, assessment.cells)) else None
    )
    session.add(search)


def store_minimize_result(session: Session, run: RunRow, smaller: MinimizeResult, settings: Settings) -> None:
    search = session.get_one(MinimizationRow, run.id)
    search.summary = smaller.summary
    if not smaller.script:
        return
    ensure_script(session, smaller.script)
    search.result_hash = script_hash = smaller.script.hash
    issue = load_issue(session, search.issue_id)
    known = issue_runs(session, issue, [script_hash])
    tried = {run.build_id for run in known}
    untried = [cell.build_id for cell in issue.cells if cell.runs and cell.build_id not in tried]
    wanted = [Run(script_hash, build_id) for build_id in untried]
    for row in request_runs(session, issue, wanted, known, Priority.AFTER_CLICK, settings):
        if row.state in (State.WAITING, State.QUEUED):
            row.needs_approval, row.author = False, None  # the original script was already allowed to run
            admit(session, row, settings)


def latest_minimized(
    session: Session, issue: IssueRow, assessment: Assessment, runs: list[RunRow]
) -> MinimizedScript | None:
    """Return the issue's latest search, unless that started from a script that the issue no longer has."""
    script_hash = assessment.candidate and assessment.candidate.script.hash
    original_runs = {run.id: run for run in runs if run.script_hash == script_hash}
    searches = select(MinimizationRow).filter_by(issue_id=issue.id).order_by(MinimizationRow.run_id.desc())
    if not (search := session.scalar(searches.limit(1))) or search.run_id not in original_runs:
        return None
    if not search.result_hash:
        return MinimizedScript(original_runs[search.run_id], search.summary)
    smaller_runs, expected = issue_runs(session, issue, [search.result_hash]), assessment.expectation
    expected = replace(expected, failure=_marked_failure(assessment) or expected.failure)
    changes = [
        (cell.build.id, describe_change(old, new))
        for cell in assessment.cells
        if (old := _judge_plain_runs(cell, list(original_runs.values()), expected))
        and (new := _judge_plain_runs(cell, smaller_runs, expected))
    ]
    return MinimizedScript(
        original_runs[search.run_id],
        search.summary,
        session.get_one(ScriptRow, search.result_hash).as_script(),
        is_comparing=any(run.as_run().is_active for run in smaller_runs),
        compared_builds=len(changes),
        differences=tuple(f"{build_id}: {phrase}" for build_id, phrase in changes if phrase),
    )


def adopt_minimized_script(
    session: Session, issue: IssueRow, settings: Settings, *, author: str, base: int
) -> None:
    edit = session.get(RevisionRow, issue.edit_id) if issue.edit_id else None
    results = select(MinimizationRow.result_hash).filter_by(issue_id=issue.id)
    if edit and edit.id != base and edit.script_hash in session.scalars(results).all():
        return  # the form was sent twice
    runs = issue_runs(session, issue)
    assessment = assessment_of(session, issue, settings, runs)
    minimized = latest_minimized(session, issue, assessment, runs)
    if not (minimized and (script := minimized.script)):
        raise InputError("This issue's current script has no minimised version.")
    marked = _marked_failure(assessment)
    expected = format_failure(marked) if marked else edit.expected if edit else None
    save_edit(session, issue, script, expected, settings, author=author, base=base, kind=OriginKind.MINIMIZED)


def _marked_failure(assessment: Assessment) -> Failure | None:
    """A smaller script has no comment that marks its failing line, so it needs the failure itself."""
    observed = cell.observed if (cell := cell_to_minimize(assessment)) else None
    return observed if observed and assessment.expectation.is_marked(observed) else None


def _judge_plain_runs(cell: Cell, runs: list[RunRow], expected: Expectation) -> Judgement | None:
    """The smaller script runs only in plain mode, so runs in other modes are ignored for both scripts."""
    judgements = [
        judge(observation, expected, cell.build.backend is Backend.GPU)
        for run in runs
        if (observation := run.observation)
        and run.build_id == cell.build.id
        and run.purpose is not Purpose.MINIMIZE
        and run.mode is Mode.PLAIN
    ]
    return max(reversed(judgements), key=lambda each: each.verdict is Verdict.REPRODUCED, default=None)
