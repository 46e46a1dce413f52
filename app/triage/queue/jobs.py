"""Runs the triage queue's jobs. Each does one short step, and may be done twice without harm."""

import logging
from collections.abc import Callable, Mapping
from datetime import timedelta

from sqlalchemy.orm import Session

from app.errors import CrashgridError, InputError, RetryLater
from app.runs.run import State
from app.store.tables.base import now
from app.store.tables.libraries import adopt_libraries
from app.store.tables.queue import MAX_ATTEMPTS, TRIAGE_QUEUE, JobKind, JobRow, queue_job
from app.triage.actions.bulk_rerun import run_next_batch
from app.triage.clusters.clustering import cluster_next_batch
from app.triage.ingest.reading import READY_TO_READ, is_outdated, read_batch
from app.triage.libraries import search_for_releases
from app.triage.maintenance.erasing import erase_old_copies
from app.triage.refresh import refresh_stale
from app.triage.service import Service
from app.triage.suspects import rank_suspects, store_commit_ranges

logger = logging.getLogger(__name__)

Step = Callable[[Service, int], bool]  # takes the job's subject, and returns whether more work is left


def _cluster_step(service: Service, subject: int) -> bool:
    with service.write() as session:
        return cluster_next_batch(session)


STEPS: Mapping[JobKind, Step] = {
    JobKind.CLUSTER: _cluster_step,
    JobKind.READ: lambda service, subject: bool(read_batch(service, READY_TO_READ)),
    JobKind.RECOMPUTE: lambda service, subject: bool(read_batch(service, is_outdated(service.settings))),
    JobKind.REFRESH: lambda service, subject: refresh_stale(service),
    JobKind.ERASE: erase_old_copies,
    JobKind.RERUN: run_next_batch,
    JobKind.COMMITS: store_commit_ranges,
    JobKind.RELEASES: search_for_releases,
    JobKind.SUSPECTS: rank_suspects,
}


def do_next_job(
    service: Service,
    worker: str,
    steps: Mapping[JobKind, Step],
    on_claim: Callable[[JobRow], None] = lambda job: None,
) -> bool:
    """Return False if no job is queued."""
    with service.write() as session:
        if not (claimed := JobRow.next_in_queue(session, [TRIAGE_QUEUE])):
            return False
        adopt_libraries(session)
        claimed.claim(worker, service.settings.lease_seconds)
    on_claim(claimed)
    has_more, failure = False, None
    try:
        has_more = steps[claimed.kind](service, claimed.subject)
    except Exception as error:
        failure = error
        if not isinstance(error, RetryLater):
            is_unexpected = not isinstance(error, CrashgridError)
            logger.warning("job %d (%s): %s", claimed.id, claimed.kind, error, exc_info=is_unexpected)
    with service.write() as session:
        if not (job := JobRow.find_by_lease(session, claimed.id, claimed.lease)):
            return True
        if failure:
            _retry_later_or_give_up(job, failure, service.settings.lease_seconds)
        else:
            session.delete(job)
            if has_more:
                queue_job(session, job.kind, job.priority, job.subject, job.repository_id)
    return True


def renew_job(service: Service, claimed: JobRow) -> None:
    with service.write() as session:
        if job := JobRow.find_by_lease(session, claimed.id, claimed.lease):
            job.renew(service.settings.lease_seconds)


def retry_failed_job(session: Session, job: JobRow) -> None:
    if job.state is State.DONE:
        session.delete(job)
        queue_job(session, job.kind, job.priority, job.subject, job.repository_id)


def _retry_later_or_give_up(job: JobRow, failure: Exception, pause: float) -> None:
    """`RetryLater` does not count as an attempt. Bad input is not retried, because it would fail again."""
    if isinstance(failure, RetryLater):
        job.attempts -= 1
    gives_up = job.attempts >= MAX_ATTEMPTS or isinstance(failure, InputError)
    job.release(State.DONE if gives_up else State.WAITING)
    seconds = failure.seconds if isinstance(failure, RetryLater) else pause * job.attempts**2
    job.due_at = now() + timedelta(seconds=seconds)
    job.note = (str(failure) if isinstance(failure, CrashgridError) else repr(failure))[:500]
