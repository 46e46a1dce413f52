"""Does the triage queue's jobs. Each takes one batch, and queues itself again if more is left."""

import logging
from collections.abc import Callable

from sqlalchemy.orm import Session

from app.settings import Settings
from app.store.jobs import TRIAGE, JobKind, JobRow, queue_job
from app.store.leases import MAX_ATTEMPTS, Priority
from app.triage.placing import place_unplaced
from app.triage.recompute import outdated_issues, recompute_issues
from app.triage.service import Service
from app.verdicts.run import State

logger = logging.getLogger(__name__)
RECOMPUTE_BATCH = 20


def _cluster(session: Session, settings: Settings) -> None:
    if place_unplaced(session):
        queue_job(session, JobKind.CLUSTER, Priority.NEW)


def _recompute(session: Session, settings: Settings) -> None:
    if issue_ids := outdated_issues(session, settings, RECOMPUTE_BATCH):
        recompute_issues(session, issue_ids, settings)
        queue_job(session, JobKind.RECOMPUTE, Priority.RECOMPUTE)


_WORK: dict[JobKind, Callable[[Session, Settings], None]] = {
    JobKind.CLUSTER: _cluster,
    JobKind.RECOMPUTE: _recompute,
}


def do_next_job(service: Service, worker: str) -> bool:
    """False when there is none. A job's work commits together with its end, so it happens once."""
    with service.write() as session:
        claimed = JobRow.claim(session, [TRIAGE], worker, service.settings.lease_seconds)
    if claimed is None:
        return False
    try:
        with service.write() as session:
            if job := JobRow.held(session, claimed.id, claimed.lease):
                _WORK[job.kind](session, service.settings)
                session.delete(job)
    except Exception as error:
        logger.exception("job %d (%s) failed", claimed.id, claimed.kind)
        with service.write() as session:
            if job := JobRow.held(session, claimed.id, claimed.lease):
                job.release(State.QUEUED if job.attempts < MAX_ATTEMPTS else State.DONE)
                job.note = repr(error)[:500]
    return True
