"""Tracks which runs each issue has requested. Issues with the same script share a run if both want it."""

from collections.abc import Collection, Iterable

from sqlalchemy import ColumnElement, Select, delete, select
from sqlalchemy.orm import Session

from app.runs.run import Purpose, Run, State
from app.settings import Settings
from app.store.tables.builds import catalogue_of
from app.store.tables.issues import IssueRow
from app.store.tables.leases import Priority
from app.store.tables.runs import UNFINISHED, RequestRow, RunRow
from app.store.tables.scripts import CandidateRow
from app.triage.queue.admission import admit

_CELL_PURPOSES = {Purpose.CELL, Purpose.CONFIRM}


def requested_by(issue: IssueRow) -> ColumnElement[bool]:
    return RunRow.id.in_(select(RequestRow.run_id).where(RequestRow.issue_id == issue.id))


def issue_runs(
    session: Session, issue: IssueRow, script_hashes: Collection[str] | None = None
) -> list[RunRow]:
    """Return the issue's requested runs and all other finished runs of the same cells, oldest first."""
    hashes = script_hashes or [candidate.script.hash for candidate in issue.report.candidates]
    if not hashes:
        return []
    is_requested = requested_by(issue)
    query = select(RunRow, is_requested).where(RunRow.script_hash.in_(hashes))
    rows = session.execute(query.where(is_requested | (RunRow.state == State.DONE)).order_by(RunRow.id)).all()
    not_cancelled = [run for run, requested in rows if requested and run.state is not State.CANCELLED]
    cells = {(run.script_hash, run.build_id) for run in not_cancelled}
    return [
        run
        for run, requested in rows
        if requested or ((run.script_hash, run.build_id) in cells and run.purpose is not Purpose.MINIMIZE)
    ]


def issues_affected_by(runs: Iterable[RunRow]) -> Select[int]:
    """Select the ids of the issues that requested a run of one of these scripts, and still have such a script."""
    hashes = {run.script_hash for run in runs}
    requesting = select(RequestRow.issue_id).join(RunRow).where(RunRow.script_hash.in_(hashes))
    with_script = select(CandidateRow.issue_id).where(CandidateRow.script_hash.in_(hashes))
    return select(IssueRow.id).where(IssueRow.id.in_(with_script), IssueRow.id.in_(requesting))


def request_runs(
    session: Session,
    issue: IssueRow,
    wanted: list[Run],
    known: list[RunRow],
    priority: int,
    settings: Settings,
) -> list[RunRow]:
    """Reuse other issues' runs where possible, and create the rest. `known` are the runs that this issue has."""
    same = RunRow.script_hash.in_({run.script_hash for run in wanted}) & (RunRow.state != State.CANCELLED)
    existing = session.scalars(select(RunRow).where(same).order_by(RunRow.id))
    others = [row for row in existing if row not in known]
    asked = []
    for run in wanted:
        fresh = new_run(session, issue, run, priority)
        row = next((row for row in others if _can_reuse(row, run)), fresh)
        if row is not fresh:
            others.remove(row)
        if row.state in (None, State.QUEUED, State.WAITING):
            row.priority = min(row.priority, priority)
            row.needs_approval = row.needs_approval and fresh.needs_approval
            row.author = fresh.author and row.author  # no hourly limit applies if either request is exempt
            admit(session, row, settings)
        add_request(session, issue, row)
        asked.append(row)
    return asked


def _can_reuse(row: RunRow, run: Run) -> bool:
    is_alike = row.purpose is run.purpose or {row.purpose, run.purpose} <= _CELL_PURPOSES
    return is_alike and (row.script_hash, row.build_id, row.mode) == (run.script_hash, run.build_id, run.mode)


def new_run(session: Session, issue: IssueRow, run: Run, priority: int) -> RunRow:
    """Make a run that is not admitted yet. A backlog is exempt from the hourly limit, since it delays nobody."""
    row = RunRow(script_hash=run.script_hash, build_id=run.build_id, purpose=run.purpose, mode=run.mode)
    row.queue = str(catalogue_of(session).find(run.build_id).backend)
    row.priority, row.needs_approval, row.observation_row = priority, issue.from_github, None
    if issue.from_github and issue.priority == Priority.NEW:
        authors = [author for author, _ in issue.posts_of_script(run.script_hash)]
        row.author = (authors[-1] if authors else None) or "ghost"  # GitHub's name for a deleted account
    return row


def add_request(session: Session, issue: IssueRow, run: RunRow) -> None:
    if run.id is None:
        session.add(run)
        session.flush()
    elif session.get(RequestRow, (issue.id, run.id)):
        return
    session.add(RequestRow(issue_id=issue.id, run_id=run.id))


def cancel_run(session: Session, issue: IssueRow, run: RunRow) -> None:
    """If another issue also wants the run, it continues, and this issue gets a cancelled copy instead."""
    others = select(RequestRow.issue_id).where(RequestRow.run_id == run.id, RequestRow.issue_id != issue.id)
    if session.scalar(others.limit(1)):
        session.execute(delete(RequestRow).filter_by(issue_id=issue.id, run_id=run.id))
        run = new_run(session, issue, run.as_run(), run.priority)
    run.release(State.CANCELLED)
    add_request(session, issue, run)


def withdraw(session: Session, issue: IssueRow, condition: ColumnElement[bool]) -> None:
    """Delete the issue's requests for these runs. Also delete each run that has no outcome and no other request."""
    ids = session.scalars(select(RunRow.id).where(requested_by(issue), condition)).all()
    if ids:
        session.execute(delete(RequestRow).where(RequestRow.issue_id == issue.id, RequestRow.run_id.in_(ids)))
        is_wanted = select(RequestRow).where(RequestRow.run_id == RunRow.id).exists()
        has_no_outcome = RunRow.state.in_([*UNFINISHED, State.CANCELLED])
        session.execute(delete(RunRow).where(RunRow.id.in_(ids), has_no_outcome, ~is_wanted))
