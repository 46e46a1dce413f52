"""Decides whether a run is queued, or waits for approval, for its author's hourly limit, or for a worker."""

from datetime import timedelta

from sqlalchemy import func, select, tuple_
from sqlalchemy.orm import Session

from app.builds.build import Backend
from app.runs.run import State
from app.settings import Settings
from app.store.tables.activity import AGENTS
from app.store.tables.base import now
from app.store.tables.runs import Hold, RunRow
from app.store.tables.scripts import ScriptRow
from app.store.tables.workers import builds_without_fit_gpu, served_queues

BATCH = 200  # rows per transaction, so that other writers do not wait long


def admit(session: Session, run: RunRow, settings: Settings) -> None:
    """Queue the run, or put it on hold if it must wait."""
    is_unapproved = run.needs_approval and not session.get_one(ScriptRow, run.script_hash).approved_by
    if settings.require_approval and is_unapproved:
        return _hold(run, Hold.APPROVAL, "It is waiting for a maintainer's approval.")
    limit = _hourly_limit(run.author, settings)
    if run.author and not run.admitted_at and _runs_in_last_hour(session, run.author) >= limit:
        return _hold(run, Hold.HOURLY_LIMIT, f"Its author has reached the hourly limit of {limit} runs.")
    run.admitted_at = run.admitted_at or now()
    # `serve` starts the CPU workers itself, so only the sweeper may decide that they are missing.
    if run.queue == Backend.GPU and run.queue not in served_queues(session):
        return _hold_for_worker(run)
    if run.queue == Backend.GPU and (reason := builds_without_fit_gpu(session).get(run.build_id)):
        return _hold(run, Hold.WORKER, reason)
    run.state, run.hold, run.note = State.QUEUED, None, None
    return None


def unapproved_hashes(runs: list[RunRow]) -> set[str]:
    return {run.script_hash for run in runs if run.state is State.WAITING and run.hold is Hold.APPROVAL}


def review_waiting_runs(session: Session, settings: Settings, *, workers_are_up: bool) -> list[RunRow]:
    """Check again which runs must wait. Return the runs that may have started or stopped waiting."""
    waiting = select(RunRow).where(RunRow.state == State.WAITING).order_by(RunRow.id).limit(BATCH)
    served, unfit = served_queues(session), builds_without_fit_gpu(session)
    has_worker = (RunRow.hold == Hold.WORKER) & RunRow.queue.in_(served)
    if unfit:
        has_worker &= tuple_(RunRow.build_id, RunRow.note).not_in(list(unfit.items()))
    to_admit = list(session.scalars(waiting.where(has_worker)))
    if unfit:
        on_gpu = select(RunRow).where(RunRow.state == State.QUEUED, RunRow.queue == Backend.GPU)
        to_admit += session.scalars(on_gpu.where(RunRow.build_id.in_(unfit)).limit(BATCH))
    if settings.require_approval:  # a command may have queued runs without knowing this setting
        unchecked = select(RunRow).join(ScriptRow).where(RunRow.needs_approval)
        unchecked = unchecked.where(ScriptRow.approved_by.is_(None), RunRow.state == State.QUEUED)
        to_admit += session.scalars(unchecked.limit(BATCH))
    else:
        to_admit += session.scalars(waiting.where(RunRow.hold == Hold.APPROVAL))
    capped = (RunRow.state == State.WAITING) & (RunRow.hold == Hold.HOURLY_LIMIT)
    for author in session.scalars(select(RunRow.author).where(capped).distinct()).all():
        runs_left = _hourly_limit(author, settings) - _runs_in_last_hour(session, author or "")
        of_author = waiting.where(capped, RunRow.author == author)
        to_admit += session.scalars(of_author.limit(max(0, min(BATCH, runs_left))))
    for run in to_admit:
        admit(session, run, settings)
    unserved = [str(backend) for backend in Backend if backend not in served and workers_are_up]
    queued = select(RunRow).where(RunRow.state == State.QUEUED, RunRow.queue.in_(unserved))
    without_worker = list(session.scalars(queued.limit(BATCH)))
    for run in without_worker:
        _hold_for_worker(run)
    return to_admit + without_worker


def _hourly_limit(author: str | None, settings: Settings) -> int:
    return settings.agent_runs_per_hour if author in AGENTS else settings.author_runs_per_hour


def _runs_in_last_hour(session: Session, author: str) -> int:
    is_recent = RunRow.admitted_at > now() - timedelta(hours=1)
    return session.scalar(select(func.count()).where(RunRow.author == author, is_recent)) or 0


def _hold_for_worker(run: RunRow) -> None:
    _hold(run, Hold.WORKER, f"No {Backend(run.queue).label} worker is connected.")


def _hold(run: RunRow, hold: Hold, note: str) -> None:
    run.state, run.hold, run.note = State.WAITING, hold, note
