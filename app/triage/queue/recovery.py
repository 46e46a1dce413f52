"""The sweeper recovers from dead workers and lost messages: it expires leases and wakes queues that have work."""

import logging

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from app.runs.observation import observe
from app.runs.outcome import Outcome
from app.runs.run import State
from app.store.queries.queues import QUEUES
from app.store.tables.base import now
from app.store.tables.issues import IssueRow
from app.store.tables.queue import MAX_ATTEMPTS, TRIAGE_QUEUE, JobKind, JobRow, Priority, queue_job
from app.store.tables.runs import RunRow
from app.store.tables.workers import WorkerRow
from app.triage.ingest.reading import READY_TO_READ
from app.triage.queue.admission import BATCH, review_waiting_runs
from app.triage.refresh import refresh_for_runs
from app.triage.rules_version import RULES_VERSION
from app.triage.service import Service

logger = logging.getLogger(__name__)


def sweep(service: Service, *, workers_are_up: bool = True) -> None:
    """Pass `workers_are_up=False` just after a start, when a missing worker may only be late."""
    with service.write() as session:
        _expire_jobs(session)
        changed = _expire_runs(session)
        changed += review_waiting_runs(session, service.settings, workers_are_up=workers_are_up)
        if changed:
            refresh_for_runs(session, changed, service.settings)
        # The process that stored an issue may have stopped before it read the issue.
        if session.scalar(select(IssueRow.id).where(READY_TO_READ).limit(1)):
            queue_job(session, JobKind.READ, Priority.BACKLOG)
        session.execute(delete(WorkerRow).where(WorkerRow.alive_until < now()))
        queues_with_work = [queue for queue in QUEUES if _has_work(session, queue)]
    service.broker.wake(queues_with_work)


def _has_work(session: Session, queue: str) -> bool:
    table = JobRow if queue == TRIAGE_QUEUE else RunRow
    queued = select(table.id).where(table.state == State.QUEUED, table.queue == queue)
    return bool(session.scalar(queued.limit(1)))


def _expire_runs(session: Session) -> list[RunRow]:
    runs = list(session.scalars(select(RunRow).where(RunRow.is_expired()).limit(BATCH)))
    for run in runs:
        logger.warning("run %d: %s stopped answering in attempt %d", run.id, run.worker, run.attempts)
        if run.attempts >= MAX_ATTEMPTS:
            outcome = Outcome(error=f"its worker died {run.attempts} times while running it")
            run.finish(observe(outcome), RULES_VERSION)
        else:
            run.release(State.QUEUED)
    return runs


def _expire_jobs(session: Session) -> None:
    for job in session.scalars(select(JobRow).where(JobRow.is_expired())):
        job.release(State.QUEUED if job.attempts < MAX_ATTEMPTS else State.DONE)
        job.note = "its worker died" if job.state is State.DONE else None
    for job in session.scalars(select(JobRow).where(JobRow.state == State.WAITING, JobRow.due_at <= now())):
        job.release(State.QUEUED)
