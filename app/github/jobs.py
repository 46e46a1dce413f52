"""The triage worker's jobs that concern GitHub."""

from collections.abc import Callable
from datetime import timedelta

from sqlalchemy import delete, select

from app.github.client import Client
from app.github.comment import update_comment
from app.github.rights import approve_if_trusted
from app.github.sync.single_issue import fetch_and_read
from app.github.sync.stages import run_scheduled_step, schedule_syncs
from app.github.webhook.deliveries import erase_repository, handle_delivery
from app.github.webhook.installation_events import follow_installation
from app.github.writes.sending import send_write
from app.store.tables.base import now
from app.store.tables.github import DeliveryRow
from app.store.tables.queue import JobKind, JobRow
from app.triage.queue.jobs import STEPS, Step
from app.triage.service import Service

KEEP_DELIVERIES = timedelta(days=30)


def job_steps(client: Client) -> dict[JobKind, Step]:
    def with_client(step: Callable[[Service, Client, int], bool | None]) -> Step:
        """A step that returns nothing leaves no more work."""
        return lambda service, subject: bool(step(service, client, subject))

    return {
        **STEPS,
        JobKind.DELIVERY: with_client(handle_delivery),
        JobKind.INSTALLATION: with_client(follow_installation),
        JobKind.WRITE: with_client(send_write),
        JobKind.FETCH: with_client(fetch_and_read),
        JobKind.ERASE_REPOSITORY: erase_repository,
        JobKind.SYNC: with_client(run_scheduled_step),
        JobKind.APPROVE: with_client(approve_if_trusted),
        JobKind.COMMENT: with_client(update_comment),
    }


def run_periodic_tasks(service: Service) -> None:
    schedule_syncs(service)
    with service.write() as session:
        is_old = DeliveryRow.received_at < now() - KEEP_DELIVERIES
        # Delete their failed jobs too. If an id were used again, such a job would refer to another delivery.
        old_ids = select(DeliveryRow.id).where(is_old)
        session.execute(delete(JobRow).where(JobRow.kind == JobKind.DELIVERY, JobRow.subject.in_(old_ids)))
        session.execute(delete(DeliveryRow).where(is_old))
