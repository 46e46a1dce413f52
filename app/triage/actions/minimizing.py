"""A search for a smaller script is a run. Its result is run on the issue's builds, and offered as a revision."""

from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.orm import Session

from app.builds.build import Backend
from app.errors import InputError
from app.minimize.comparison import change, control_build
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
from app.triage.queue.requests import issue_runs, new_run, request, request_runs
from app.triage.refresh import assessment_of
from app.verdicts.assess import Assessment
from app.verdicts.cell import Cell, reproduced
from app.verdicts.expectation import Expectation
from app.verdicts.judge import judge
from app.verdicts.reasons import Judgement, Verdict


@dataclass(frozen=True)
class MinimizeResult:
    script: Script | None  # None if nothing could be taken away
    summary: str


@dataclass(frozen=True)
class MinimizedScript:
    run: RunRow
    summary: str | None
    script: Script | None = None
    is_comparing: bool = False
    compared: int = 0
    differences: tuple[str, ...] = ()

    @property
    def failure(self) -> str | None:
        outcome = self.run.observation.outcome if self.run.observation else None
        return outcome.error or (outcome.lacks and f"it needs {outcome.lacks}") if outcome else None


def failing_cell(assessment: Assessment) -> Cell | None:
    """Where a search does best: on the newest build that fails steadily."""
    return max(reversed(reproduced(assessment.cells)), key=lambda cell: not cell.is_flaky, default=None)


def start_minimizing(session: Session, issue: IssueRow, settings: Settings) -> None:
    runs = issue_runs(session, issue)
    assessment = assessment_of(session, issue, settings, runs)
    if not (assessment.candidate and (cell := failing_cell(assessment))):
        raise InputError(
            "This script does not fail as reported on any build, so there is no failure to keep."
        )
    searches = [run.id for run in runs if run.purpose is Purpose.MINIMIZE and run.state in UNFINISHED]
    if session.scalar(
        select(MinimizationRow).filter_by(issue_id=issue.id).where(MinimizationRow.run_id.in_(searches))
    ):
        return
    wish = Run(assessment.candidate.script.hash, cell.build.id, Purpose.MINIMIZE, cell.mode)
    run = new_run(session, issue, wish, Priority.CLICK)
    run.author = None  # no cap holds a click
    admit(session, run, settings)
    request(session, issue, run)
    search = MinimizationRow(run_id=run.id, issue_id=issue.id, failure=issue.report.failure)
    search.control_id = control.id if (control := control_build(cell.build, assessment.cells)) else None
    session.add(search)


def store_minimize_result(session: Session, run: RunRow, smaller: MinimizeResult, settings: Settings) -> None:
    search = session.get_one(MinimizationRow, run.id)
    search.summary = smaller.summary
    if not smaller.script:
        return
    ensure_script(session, smaller.script)
    search.result_hash = key = smaller.script.hash
    issue = load_issue(session, search.issue_id)
    known = issue_runs(session, issue, [key])
    tried = {run.build_id for run in known}
    wanted = [Run(key, cell.build_id) for cell in issue.cells if cell.runs and cell.build_id not in tried]
    for each in request_runs(session, issue, wanted, known, Priority.AFTER_CLICK, settings):
        if each.state is State.WAITING or each.state is State.QUEUED:
            each.needs_approval, each.author = False, None  # it came of a script that was allowed to run
            admit(session, each, settings)


def latest_minimized(
    session: Session, issue: IssueRow, assessment: Assessment, runs: list[RunRow]
) -> MinimizedScript | None:
    """Of the script that the issue has now."""
    key = assessment.candidate and assessment.candidate.script.hash
    own = {run.id: run for run in runs if run.script_hash == key}
    latest = (
        select(MinimizationRow).filter_by(issue_id=issue.id).order_by(MinimizationRow.run_id.desc()).limit(1)
    )
    if not (search := session.scalar(latest)) or search.run_id not in own:
        return None
    if not search.result_hash:
        return MinimizedScript(own[search.run_id], search.summary)
    after, expected = issue_runs(session, issue, [search.result_hash]), assessment.expectation
    pairs = [
        (cell.build.id, change(was, new))
        for cell in assessment.cells
        if (was := _plain_judgement(cell, list(own.values()), expected))
        and (new := _plain_judgement(cell, after, expected))
    ]
    return MinimizedScript(
        own[search.run_id],
        search.summary,
        session.get_one(ScriptRow, search.result_hash).as_script(),
        is_comparing=any(run.as_run().is_active for run in after),
        compared=len(pairs),
        differences=tuple(f"{build_id}: {phrase}" for build_id, phrase in pairs if phrase),
    )


def adopt_minimized_script(
    session: Session, issue: IssueRow, settings: Settings, *, author: str, base: int
) -> None:
    edit = session.get(RevisionRow, issue.edit_id) if issue.edit_id else None
    results = select(MinimizationRow.result_hash).filter_by(issue_id=issue.id)
    if edit and edit.id != base and edit.script_hash in session.scalars(results).all():
        return  # the form was sent twice
    runs = issue_runs(session, issue)
    minimized = latest_minimized(session, issue, assessment_of(session, issue, settings, runs), runs)
    if not (minimized and minimized.script):
        raise InputError("There is no smaller script for the one that this issue has now.")
    expected = edit.expected if edit else None
    save_edit(
        session,
        issue,
        minimized.script,
        expected,
        settings,
        author=author,
        base=base,
        kind=OriginKind.MINIMIZED,
    )


def _plain_judgement(cell: Cell, runs: list[RunRow], expected: Expectation) -> Judgement | None:
    """The result has had no second run in another mode, so neither side counts one."""
    judged = [
        judge(seen, expected, cell.build.backend is Backend.GPU)
        for run in runs
        if (seen := run.observation)
        and run.build_id == cell.build.id
        and run.purpose is not Purpose.MINIMIZE
        and run.mode is Mode.PLAIN
    ]
    return max(reversed(judged), key=lambda found: found.verdict is Verdict.REPRODUCED, default=None)
