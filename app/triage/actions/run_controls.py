"""Reruns, cancels and approves an issue's runs for a maintainer."""

from collections.abc import Collection

from sqlalchemy import select
from sqlalchemy.orm import Session

from app.builds.build import Build
from app.errors import InputError
from app.runs.run import Purpose, Run, State
from app.settings import Settings
from app.store.tables.builds import catalogue_of
from app.store.tables.issues import IssueRow
from app.store.tables.queue import Priority
from app.store.tables.runs import NO_TRIAL, UNFINISHED, Hold, RequestRow, RunRow
from app.store.tables.scripts import ScriptRow
from app.triage.queue.admission import admit
from app.triage.queue.requests import add_request, cancel_run, issue_runs, new_run, requested_by, withdraw
from app.triage.refresh import assessment_of, queue_automatic_approval, refresh, refresh_for_runs
from app.triage.returns import forget_new_rules
from app.triage.trials import select_trials
from app.verdicts.cells.cell import describe_unmet_needs, is_missing_gpu


def rerun(session: Session, issue: IssueRow, build: Build, settings: Settings) -> RunRow:
    """A second click adds no second run. It only moves the first one to the front of the queue."""
    [run] = rerun_each(session, issue, [build], Priority.CLICK, settings)
    return run


def rerun_each(
    session: Session, issue: IssueRow, builds: list[Build], priority: int, settings: Settings
) -> list[RunRow]:
    candidate = assessment_of(session, issue, settings).candidate
    if candidate is None:
        raise InputError("This issue has no script to run.")
    if foreign := [build.id for build in builds if build.library != issue.library]:
        raise InputError(f"{foreign[0]} is a build of another library than this issue's.")
    if any(is_missing_gpu(candidate, build) for build in builds):
        raise InputError("This script needs a GPU, so a CPU build would give a wrong verdict.")
    # Another issue may have asked for the same run a moment ago.
    same = select(RunRow).where(RunRow.script_hash.in_(candidate.hashes), RunRow.purpose == Purpose.CELL)
    rows = session.scalars(same.where(RunRow.state.in_(UNFINISHED)))
    unfinished = {Run(run.script_hash, run.build_id): run for run in rows}
    wanted = [Run(candidate.script_on(build).hash, build.id) for build in builds]
    asked = [unfinished.get(run) or new_run(session, issue, run, priority) for run in wanted]
    for run in asked:
        run.priority, run.author = min(run.priority, priority), None  # maintainers have no hourly limit
        if run.state is not State.RUNNING:
            admit(session, run, settings)
        add_request(session, issue, run)
    add_asked_builds(issue, builds)
    forget_new_rules(session, issue)
    # A cancelled run still counts as requested, so the assessment would never ask for it again.
    may_run_again = (RunRow.purpose != Purpose.CELL) | RunRow.build_id.in_([build.id for build in builds])
    withdraw(session, issue, (RunRow.state == State.CANCELLED) & may_run_again)
    issue.priority = min(issue.priority, Priority.NEW) if priority < Priority.BACKLOG else priority
    queue_automatic_approval(session, issue, asked)
    refresh(session, issue, settings)
    return asked


def run_all(session: Session, issue: IssueRow, settings: Settings, *, only_stopped: bool = False) -> bool:
    """Go on with the cancelled runs, or else start the usual ones. Return whether any run was added."""
    before = _runs_with_trials(session, issue)
    stopped = [run for run in before if run.state is State.CANCELLED and run.purpose is not Purpose.MINIMIZE]
    known_ids = {run.id for run in before}
    if stopped:
        _resume(session, issue, stopped, settings)
    elif not only_stopped:
        _run_on_usual_builds(session, issue, settings)
    return any(run.id not in known_ids for run in _runs_with_trials(session, issue))


def _resume(session: Session, issue: IssueRow, stopped: list[RunRow], settings: Settings) -> None:
    # Nothing asks again for a rerun of a cell that has its verdict.
    own = [run for run in issue_runs(session, issue) if run in stopped]
    clicked = {run.build_id for run in own if run.purpose is Purpose.CELL and run.priority == Priority.CLICK}
    withdraw(session, issue, RunRow.state == State.CANCELLED)
    for trial in select_trials(session, issue):
        withdraw(session, issue, RunRow.state == State.CANCELLED, trial.id)
        trial.is_active = True
    issue.priority = Priority.AFTER_CLICK
    refresh(session, issue, settings)
    if clicked:
        rerun_each(session, issue, catalogue_of(session).in_order(clicked), Priority.CLICK, settings)


def _run_on_usual_builds(session: Session, issue: IssueRow, settings: Settings) -> None:
    if not issue.report.candidates:
        raise InputError("This issue has no script to run.")
    if not issue.report.is_run:
        raise InputError(
            f"This issue is a {issue.kind.label}. Correct its kind to run it on the usual builds."
        )
    issue.wants_runs, issue.priority = True, Priority.AFTER_CLICK
    refresh(session, issue, settings)
    # Without this, GitHub's next update of a closed issue would stop its runs.
    if issue.state != "open" and (candidate := issue.report.likeliest):
        usual = catalogue_of(session).in_order(issue.build_ids)
        add_asked_builds(issue, [build for build in usual if not describe_unmet_needs(candidate, build)])


def _runs_with_trials(session: Session, issue: IssueRow) -> list[RunRow]:
    requests = select(RequestRow.run_id).filter_by(issue_id=issue.id).where(RequestRow.trial_id != NO_TRIAL)
    return [*issue_runs(session, issue), *session.scalars(select(RunRow).where(RunRow.id.in_(requests)))]


def add_asked_builds(issue: IssueRow, builds: list[Build]) -> None:
    issue.asked_builds = tuple(dict.fromkeys([*issue.asked_builds, *(build.id for build in builds)]))


def cancel(session: Session, issue: IssueRow, settings: Settings) -> int:
    """Cancel the unfinished runs, its trials' too, and any that would replace them. Return how many there were."""
    counts = []
    while count := _cancel_unfinished(session, issue):
        counts.append(count)
        refresh(session, issue, settings)
    return counts[0] if counts else 0


def _cancel_unfinished(session: Session, issue: IssueRow) -> int:
    """A worker stops a run when it finds that its lease is gone."""
    count = 0
    for trial_id in (NO_TRIAL, *(trial.id for trial in select_trials(session, issue))):
        unfinished = select(RunRow).where(requested_by(issue, trial_id), RunRow.state.in_(UNFINISHED))
        for run in session.scalars(unfinished).all():
            cancel_run(session, issue, run, trial_id)
            count += 1
    return count


def approve(
    session: Session, issue: IssueRow, script_hashes: Collection[str], approver: str, settings: Settings
) -> None:
    """Approval is by hash, so that it does not cover an edit made while the maintainer was reading."""
    current = {candidate.script.hash for candidate in issue.report.candidates} & set(script_hashes)
    if not current:
        raise InputError("The script has changed since you read it. Reload the page.")
    approve_scripts(session, current, approver, settings)


def approve_scripts(
    session: Session, script_hashes: Collection[str], approver: str, settings: Settings
) -> None:
    for script in session.scalars(select(ScriptRow).where(ScriptRow.hash.in_(script_hashes))):
        script.approved_by = script.approved_by or approver
    held = select(RunRow).filter_by(state=State.WAITING, hold=Hold.APPROVAL)
    if runs := session.scalars(held.where(RunRow.script_hash.in_(script_hashes))).all():
        for run in runs:
            admit(session, run, settings)
        refresh_for_runs(session, runs, settings)
