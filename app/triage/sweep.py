"""Recovers from whatever died: expires leases, and rings each queue that has work."""

import logging

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from app.mxnet.releases import Backend
from app.store.base import now
from app.store.issues import IssueRow
from app.store.jobs import TRIAGE, JobKind, JobRow, queue_job
from app.store.leases import MAX_ATTEMPTS, Leased, Priority
from app.store.runs import RunRow
from app.store.workers import WorkerRow
from app.triage.holds import BATCH, review_holds
from app.triage.reading import READY
from app.triage.refresh import refresh_for_runs
from app.triage.rules import RULES_VERSION
from app.triage.service import Service
from app.verdicts.observation import observe
from app.verdicts.outcome import Outcome
from app.verdicts.run import State

logger = logging.getLogger(__name__)


def sweep(service: Service, *, workers_are_up: bool = True) -> None:
    """Just after a start, a missing worker may only be late."""
    with service.write() as session:
        _expire_jobs(session)
        changed = _expire_runs(session) + review_holds(
            session, service.settings, workers_are_up=workers_are_up
        )
        if changed:
            refresh_for_runs(session, changed, service.settings)
        # Whoever stored it may have been stopped.
        if session.scalar(select(IssueRow.id).where(READY).limit(1)):
            queue_job(session, JobKind.READ, Priority.BACKLOG)
        session.execute(delete(WorkerRow).where(WorkerRow.alive_until < now()))
        tables: dict[str, type[Leased]] = {**dict.fromkeys(map(str, Backend), RunRow), TRIAGE: JobRow}
        busy = [
            queue
            for queue, table in tables.items()
            if session.scalar(
                select(table.id).where(table.state == State.QUEUED, table.queue == queue).limit(1)
            )
        ]
    service.doorbell.ring(busy)


def _expire_runs(session: Session) -> list[RunRow]:
    runs = list(session.scalars(select(RunRow).where(RunRow.is_expired()).limit(BATCH)))
    for run in runs:
        logger.warning("run %d: %s stopped answering in attempt %d", run.id, run.worker, run.attempts)
        if run.attempts >= MAX_ATTEMPTS:
            run.finish(
                observe(Outcome(error=f"its worker died {run.attempts} times while running it")),
                RULES_VERSION,
            )
        else:
            run.release(State.QUEUED)
    return runs


def _expire_jobs(session: Session) -> None:
    for job in session.scalars(select(JobRow).where(JobRow.is_expired())):
        job.release(State.QUEUED if job.attempts < MAX_ATTEMPTS else State.DONE)
        job.note = "its worker died" if job.state is State.DONE else None
    for job in session.scalars(select(JobRow).where(JobRow.state == State.WAITING, JobRow.due_at <= now())):
        job.release(State.QUEUED)
