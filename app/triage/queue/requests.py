"""Tracks which runs each issue and trial has requested. They share a run if they have the same script."""

from collections.abc import Iterable

from sqlalchemy import ColumnElement, Select, delete, select, union
from sqlalchemy.orm import Session, aliased

from app.runs.run import CELL_PURPOSES, Purpose, Run, State
from app.settings import Settings
from app.store.tables.builds import catalogue_of
from app.store.tables.issues import IssueRow
from app.store.tables.queue import Priority
from app.store.tables.runs import NO_TRIAL, UNFINISHED, RequestRow, RunRow
from app.store.tables.scripts import CandidateRow
from app.store.tables.trials import TrialRow
from app.triage.queue.admission import admit


def requested_by(issue: IssueRow, trial_id: int = NO_TRIAL) -> ColumnElement[bool]:
    return RunRow.id.in_(select(RequestRow.run_id).filter_by(issue_id=issue.id, trial_id=trial_id))


def _is_requested(*conditions: ColumnElement[bool]) -> ColumnElement[bool]:
    return select(RequestRow).where(RequestRow.run_id == RunRow.id, *conditions).exists()


def issue_runs(session: Session, issue: IssueRow) -> list[RunRow]:
    """Return the issue's requested runs and other issues' finished runs of the same cells, oldest first."""
    hashes = [candidate.script.hash for candidate in issue.report.candidates]
    if not hashes:
        return []
    is_requested = requested_by(issue)
    own = aliased(RunRow)
    builds = select(own.build_id).join(RequestRow, RequestRow.run_id == own.id)
    on_its_builds = RunRow.build_id.in_(builds.where(RequestRow.issue_id == issue.id))
    query = select(RunRow, is_requested).where(RunRow.script_hash.in_(hashes), on_its_builds)
    is_of_an_issue = _is_requested(RequestRow.trial_id == NO_TRIAL) | ~_is_requested()
    is_shared = (RunRow.state == State.DONE) & is_of_an_issue
    rows = session.execute(query.where(is_requested | is_shared).order_by(RunRow.id)).all()
    not_cancelled = [run for run, requested in rows if requested and run.state is not State.CANCELLED]
    cells = {(run.script_hash, run.build_id) for run in not_cancelled}
    return [
        run
        for run, requested in rows
        if requested or ((run.script_hash, run.build_id) in cells and run.purpose is not Purpose.MINIMIZE)
    ]


def issues_affected_by(runs: Iterable[RunRow]) -> Select[int]:
    """Select the ids of the issues that requested a run of one of these scripts, and still use such a script."""
    hashes = {run.script_hash for run in runs}
    requesting = select(RequestRow.issue_id).join(RunRow).where(RunRow.script_hash.in_(hashes))
    with_script = select(CandidateRow.issue_id).where(CandidateRow.script_hash.in_(hashes))
    users = union(with_script, select(TrialRow.issue_id).where(TrialRow.script_hash.in_(hashes)))
    return select(IssueRow.id).where(IssueRow.id.in_(users), IssueRow.id.in_(requesting))


def request_runs(
    session: Session,
    issue: IssueRow,
    wanted: list[Run],
    known: list[RunRow],
    settings: Settings,
    trial: TrialRow | None = None,
) -> list[RunRow]:
    """Reuse others' runs where possible, and create the rest. `known` are the runs that the requester has.

    A trial reuses only finished runs, so that it cannot start or hasten a run of an issue.
    """
    if trial:
        priority: int = Priority.AGENT if trial.kind.is_by_agent else Priority.AFTER_CLICK
    else:  # Follow-up runs go ahead of other issues' first runs, so that conclusions arrive one by one.
        priority = issue.priority - 1 if known else issue.priority
    is_usable = RunRow.state == State.DONE if trial else RunRow.state != State.CANCELLED
    same = RunRow.script_hash.in_({run.script_hash for run in wanted}) & is_usable
    same &= RunRow.build_id.in_({run.build_id for run in wanted})
    existing = session.scalars(select(RunRow).where(same).order_by(RunRow.id))
    others = [row for row in existing if row not in known]
    asked = []
    for run in wanted:
        fresh = new_run(session, issue, run, priority)
        if trial and run.script_hash == trial.script_hash:
            fresh.author = trial.author if trial.kind.is_by_agent else None
            fresh.needs_approval = trial.kind.is_by_agent and not issue.agent_approved_by
        row = next((row for row in others if _can_reuse(row, run)), fresh)
        if row is not fresh:
            others.remove(row)
        if row.state in (None, State.QUEUED, State.WAITING):
            row.priority = min(row.priority, fresh.priority)
            row.needs_approval = row.needs_approval and fresh.needs_approval
            row.author = fresh.author and row.author  # no hourly limit applies if either request is exempt
            admit(session, row, settings)
        add_request(session, issue, row, trial.id if trial else NO_TRIAL)
        asked.append(row)
    return asked


def _can_reuse(row: RunRow, run: Run) -> bool:
    is_alike = row.purpose is run.purpose or {row.purpose, run.purpose} <= CELL_PURPOSES
    if not is_alike or (row.script_hash, row.build_id, row.mode) != (run.script_hash, run.build_id, run.mode):
        return False
    if run.purpose is not Purpose.REPEAT and row.purpose is Purpose.REPEAT:  # It needs a fresh process.
        return False
    return row.as_run().pins == run.pins and not (row.observation and row.observation.outcome.error)


def new_run(session: Session, issue: IssueRow, run: Run, priority: int) -> RunRow:
    """Make a run that is not admitted yet. A backlog is exempt from the hourly limit, since it delays nobody."""
    row = RunRow(script_hash=run.script_hash, build_id=run.build_id, purpose=run.purpose, mode=run.mode)
    row.pins = run.pins or None
    row.queue = str(catalogue_of(session).find(run.build_id).backend)
    if run.purpose is Purpose.BISECT:
        priority = max(priority, Priority.RECOMPUTE)  # A conclusion does not wait for it.
    row.priority, row.needs_approval, row.observation_row = priority, issue.from_github, None
    if issue.from_github and issue.priority == Priority.NEW and run.purpose is not Purpose.BISECT:
        authors = [author for author, _ in issue.posts_of_script(run.script_hash)]
        row.author = (authors[-1] if authors else None) or "ghost"  # GitHub's name for a deleted account
    return row


def add_request(session: Session, issue: IssueRow, run: RunRow, trial_id: int = NO_TRIAL) -> None:
    if run.id is None:
        session.add(run)
        session.flush()
    elif session.get(RequestRow, (issue.id, run.id, trial_id)):
        return
    session.add(RequestRow(issue_id=issue.id, run_id=run.id, trial_id=trial_id))


def cancel_run(session: Session, issue: IssueRow, run: RunRow, trial_id: int = NO_TRIAL) -> None:
    """If another issue also wants the run, it continues, and this issue gets a cancelled copy instead."""
    is_own = (RequestRow.issue_id == issue.id) & (RequestRow.trial_id == trial_id)
    if session.scalar(select(RequestRow.issue_id).where(RequestRow.run_id == run.id, ~is_own).limit(1)):
        session.execute(delete(RequestRow).where(RequestRow.run_id == run.id, is_own))
        run = new_run(session, issue, run.as_run(), run.priority)
    run.release(State.CANCELLED)
    add_request(session, issue, run, trial_id)


def withdraw(
    session: Session, issue: IssueRow, condition: ColumnElement[bool], trial_id: int = NO_TRIAL
) -> None:
    """Delete the requests for these runs, and each run that nobody else wants. An issue's outcomes stay."""
    ids = session.scalars(select(RunRow.id).where(requested_by(issue, trial_id), condition)).all()
    if ids:
        requests = delete(RequestRow).filter_by(issue_id=issue.id, trial_id=trial_id)
        session.execute(requests.where(RequestRow.run_id.in_(ids)))
        unwanted = delete(RunRow).where(RunRow.id.in_(ids), ~_is_requested())
        has_no_outcome = RunRow.state.in_([*UNFINISHED, State.CANCELLED])
        session.execute(unwanted if trial_id else unwanted.where(has_no_outcome))
