"""Why a run waits: for approval, for its author's next hour, or for a worker."""

from datetime import timedelta

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from app.builds.build import Backend
from app.runs.run import State
from app.settings import Settings
from app.store.tables.base import now
from app.store.tables.runs import Hold, RunRow
from app.store.tables.scripts import ScriptRow
from app.store.tables.workers import served_queues

BATCH = 200  # rows in one transaction, so that nobody waits long for the database


def admit(session: Session, run: RunRow, settings: Settings) -> None:
    """Queue the run, unless something holds it."""
    is_unapproved = run.needs_approval and not session.get_one(ScriptRow, run.script_hash).approved_by
    if settings.require_approval and is_unapproved:
        return _hold(run, Hold.APPROVAL, "It is waiting for a maintainer's approval.")
    if (
        run.author
        and not run.admitted_at
        and _started_lately(session, run.author) >= settings.author_runs_per_hour
    ):
        return _hold(
            run, Hold.CAP, f"Its author has used the {settings.author_runs_per_hour} runs of this hour."
        )
    run.admitted_at = run.admitted_at or now()
    # CPU workers come with `serve`, so only the sweeper may conclude that they are missing.
    if run.queue == Backend.GPU and run.queue not in served_queues(session):
        return _hold_for_worker(run)
    run.state, run.hold, run.note = State.QUEUED, None, None
    return None


def unapproved(runs: list[RunRow]) -> set[str]:
    return {run.script_hash for run in runs if run.state is State.WAITING and run.hold is Hold.APPROVAL}


def review_waiting_runs(session: Session, settings: Settings, *, workers_are_up: bool) -> list[RunRow]:
    """The runs that have begun or ceased to wait."""
    waiting = select(RunRow).where(RunRow.state == State.WAITING).order_by(RunRow.id).limit(BATCH)
    served = served_queues(session)
    freed = list(session.scalars(waiting.where(RunRow.hold == Hold.WORKER, RunRow.queue.in_(served))))
    if settings.require_approval:  # they were queued by a command that did not know
        unchecked = (
            select(RunRow).join(ScriptRow).where(RunRow.needs_approval, ScriptRow.approved_by.is_(None))
        )
        freed += session.scalars(unchecked.where(RunRow.state == State.QUEUED).limit(BATCH))
    else:
        freed += session.scalars(waiting.where(RunRow.hold == Hold.APPROVAL))
    capped = (RunRow.state == State.WAITING) & (RunRow.hold == Hold.CAP)
    for author in session.scalars(select(RunRow.author).where(capped).distinct()).all():
        room = settings.author_runs_per_hour - _started_lately(session, author or "")
        freed += session.scalars(
            waiting.where(capped, RunRow.author == author).limit(max(0, min(BATCH, room)))
        )
    for run in freed:
        admit(session, run, settings)
    unserved = [str(backend) for backend in Backend if backend not in served and workers_are_up]
    stranded = list(
        session.scalars(
            select(RunRow).where(RunRow.state == State.QUEUED, RunRow.queue.in_(unserved)).limit(BATCH)
        )
    )
    for run in stranded:
        _hold_for_worker(run)
    return freed + stranded


def _started_lately(session: Session, author: str) -> int:
    lately = RunRow.admitted_at > now() - timedelta(hours=1)
    return session.scalar(select(func.count()).where(RunRow.author == author, lately)) or 0


def _hold_for_worker(run: RunRow) -> None:
    _hold(run, Hold.WORKER, f"No {Backend(run.queue).label} worker is connected.")


def _hold(run: RunRow, hold: Hold, note: str) -> None:
    run.state, run.hold, run.note = State.WAITING, hold, note
