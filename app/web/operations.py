"""For whoever keeps the service up: its health and its metrics."""

from fastapi import APIRouter, Request, Response
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, Gauge, generate_latest
from pydantic import BaseModel, Field
from sqlalchemy import exc, func, select

from app.store.base import now
from app.store.issues import IssueRow
from app.store.jobs import JobRow
from app.store.queues import depths, missing_workers
from app.store.workers import live_workers
from app.verdicts.conclusion import Status
from app.verdicts.run import State
from app.web.lookups import TheService
from app.web.viewer import TheViewer

router = APIRouter()


class Health(BaseModel):
    database: bool
    redis: bool
    missing_workers: list[str] | None = Field(
        description="Queues that are needed and unserved; null if unknown."
    )


@router.get("/healthz")
def health(request: Request, service: TheService, response: Response) -> Health:
    """200 while the database can store and read and Redis answers, else 503.

    A missing worker leaves it at 200, since restarting the web host would not bring one back.
    """
    try:
        with service.read() as session:
            session.scalar(select(IssueRow.id).limit(1))
            missing = missing_workers(session, service.settings.builds)
    except exc.DBAPIError:
        missing = None
    is_well = missing is not None and request.app.state.health.is_well()
    found = Health(database=is_well, redis=service.doorbell.answers(), missing_workers=missing)
    response.status_code = 200 if found.database and found.redis else 503
    return found


@router.get("/metrics", include_in_schema=False)
def metrics(service: TheService, viewer: TheViewer) -> Response:
    """Read from the database at each scrape, so that one address speaks for all hosts."""
    registry = CollectorRegistry()

    def gauge(name: str, text: str, *labels: str) -> Gauge:
        return Gauge(f"crashgrid_{name}", text, labels, registry=registry)

    depth = gauge("queue_depth", "Unfinished runs, or jobs on the triage queue.", "queue", "state")
    wait = gauge("oldest_wait_seconds", "The age of the oldest one that has not started.", "queue")
    workers = gauge("workers", "Workers that take work.", "queue")
    slots = gauge("worker_slots", "How many they can do at once.", "queue")
    issues = gauge("open_issues", "Open issues that the asker may see, by conclusion.", "status")
    with viewer.read() as session:
        working = [row for row in live_workers(session) if not row.problem]
        for queue, found in depths(session).items():
            for state, count in found.counts.items():
                depth.labels(queue, state).set(count)
            wait.labels(queue).set((now() - found.oldest).total_seconds() if found.oldest else 0)
            workers.labels(queue).set(sum(queue in row.queues for row in working))
            slots.labels(queue).set(sum(row.slots for row in working if queue in row.queues))
        by_status = (
            select(IssueRow.status, func.count()).where(IssueRow.state == "open").group_by(IssueRow.status)
        )
        for status, count in (dict.fromkeys(Status, 0) | dict(session.execute(by_status).all())).items():
            issues.labels(status).set(count)
        failed = session.scalar(select(func.count()).where(JobRow.state == State.DONE))
    gauge("failed_jobs", "Jobs that gave up, and wait for a retry on /activity.").set(failed or 0)
    gauge("redis_up", "Whether Redis answers.").set(service.doorbell.answers())
    return Response(generate_latest(registry), media_type=CONTENT_TYPE_LATEST)
