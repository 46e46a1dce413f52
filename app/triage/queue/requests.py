"""Which runs an issue has asked for. Issues with the same script share a run where both want it."""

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

_OF_A_CELL = (Purpose.CELL, Purpose.CONFIRM)


def requested_by(issue: IssueRow) -> ColumnElement[bool]:
    return RunRow.id.in_(select(RequestRow.run_id).where(RequestRow.issue_id == issue.id))


def issue_runs(
    session: Session, issue: IssueRow, script_hashes: Collection[str] | None = None
) -> list[RunRow]:
    """Those of its candidates that it has asked for, and all finished ones of the same cells, oldest first."""
    hashes = script_hashes or [candidate.script.hash for candidate in issue.report.candidates]
    if not hashes:
        return []
    is_own = requested_by(issue)
    found = select(RunRow, is_own).where(
        RunRow.script_hash.in_(hashes), is_own | (RunRow.state == State.DONE)
    )
    rows = session.execute(found.order_by(RunRow.id)).all()
    cells = {(run.script_hash, run.build_id) for run, own in rows if own and run.state is not State.CANCELLED}
    return [
        run
        for run, own in rows
        if own or ((run.script_hash, run.build_id) in cells and run.purpose is not Purpose.MINIMIZE)
    ]


def issues_affected_by(runs: Iterable[RunRow]) -> Select[int]:
    """The ids of the issues that have asked for a run of these runs' scripts, and still have that script."""
    hashes = {run.script_hash for run in runs}
    asking = select(RequestRow.issue_id).join(RunRow).where(RunRow.script_hash.in_(hashes))
    having = select(CandidateRow.issue_id).where(CandidateRow.script_hash.in_(hashes))
    return select(IssueRow.id).where(IssueRow.id.in_(having), IssueRow.id.in_(asking))


def request_runs(
    session: Session,
    issue: IssueRow,
    wanted: list[Run],
    known: list[RunRow],
    priority: int,
    settings: Settings,
) -> list[RunRow]:
    """Join other issues' runs where they will do, and make the rest. `known` are the runs that it has."""
    same = RunRow.script_hash.in_({run.script_hash for run in wanted}) & (RunRow.state != State.CANCELLED)
    others = [
        row for row in session.scalars(select(RunRow).where(same).order_by(RunRow.id)) if row not in known
    ]
    asked = []
    for run in wanted:
        fresh = new_run(session, issue, run, priority)
        row = next((row for row in others if _will_do(row, run)), fresh)
        if row is not fresh:
            others.remove(row)
        if row.state in (None, State.QUEUED, State.WAITING):
            row.priority, row.needs_approval = (
                min(row.priority, priority),
                row.needs_approval and fresh.needs_approval,
            )
            row.author = fresh.author and row.author
            admit(session, row, settings)
        request(session, issue, row)
        asked.append(row)
    return asked


def _will_do(row: RunRow, run: Run) -> bool:
    is_alike = row.purpose is run.purpose or (row.purpose in _OF_A_CELL and run.purpose in _OF_A_CELL)
    return is_alike and (row.script_hash, row.build_id, row.mode) == (run.script_hash, run.build_id, run.mode)


def new_run(session: Session, issue: IssueRow, run: Run, priority: int) -> RunRow:
    """Not yet admitted. A backlog is exempt from the cap, since it holds nobody else up."""
    row = RunRow(script_hash=run.script_hash, build_id=run.build_id, purpose=run.purpose, mode=run.mode)
    row.queue = str(catalogue_of(session).find(run.build_id).backend)
    row.priority, row.needs_approval, row.observed = priority, issue.from_github, None
    if issue.from_github and issue.priority == Priority.NEW:
        row.author = (
            next((author for author, _ in reversed(issue.posts_of(run.script_hash))), None) or "ghost"
        )
    return row


def request(session: Session, issue: IssueRow, run: RunRow) -> None:
    if run.id is None:
        session.add(run)
        session.flush()
    elif session.get(RequestRow, (issue.id, run.id)):
        return
    session.add(RequestRow(issue_id=issue.id, run_id=run.id))


def cancel_run(session: Session, issue: IssueRow, run: RunRow) -> None:
    """If another issue wants it too, it goes on, and this issue keeps a cancelled copy in its place."""
    others = select(RequestRow.issue_id).where(RequestRow.run_id == run.id, RequestRow.issue_id != issue.id)
    if session.scalar(others.limit(1)):
        session.execute(delete(RequestRow).filter_by(issue_id=issue.id, run_id=run.id))
        run = new_run(session, issue, run.as_run(), run.priority)
    run.release(State.CANCELLED)
    request(session, issue, run)


def withdraw(session: Session, issue: IssueRow, which: ColumnElement[bool]) -> None:
    """Take back its requests for these runs. One that has no outcome goes too, unless another issue wants it."""
    ids = session.scalars(select(RunRow.id).where(requested_by(issue), which)).all()
    if ids:
        session.execute(delete(RequestRow).where(RequestRow.issue_id == issue.id, RequestRow.run_id.in_(ids)))
        is_wanted = select(RequestRow).where(RequestRow.run_id == RunRow.id).exists()
        has_no_outcome = RunRow.state.in_([*UNFINISHED, State.CANCELLED])
        session.execute(delete(RunRow).where(RunRow.id.in_(ids), has_no_outcome, ~is_wanted))
