"""For whoever keeps the service up: its health and its metrics."""

from fastapi import APIRouter, Request, Response
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, Gauge, generate_latest
from pydantic import BaseModel, Field
from sqlalchemy import exc, func, select

from app.runs.run import State
from app.store.queries.queues import missing_workers, queue_depths
from app.store.tables.base import now
from app.store.tables.issues import IssueRow
from app.store.tables.jobs import JobRow
from app.store.tables.workers import live_workers
from app.verdicts.findings import Status
from app.web.auth.viewer import CurrentViewer
from app.web.dependencies import CurrentService

router = APIRouter()


class Health(BaseModel):
    database: bool
    redis: bool
    missing_workers: list[str] | None = Field(
        description="Queues that are needed and unserved; null if unknown."
    )


@router.get("/healthz")
def health(request: Request, service: CurrentService, response: Response) -> Health:
    """200 while the database can store and read and Redis answers, else 503.

    A missing worker leaves it at 200, since restarting the web host would not bring one back.
    """
    try:
        with service.read() as session:
            session.scalar(select(IssueRow.id).limit(1))
            missing = missing_workers(session, service.settings.default_builds)
    except exc.DBAPIError:
        missing = None
    is_well = missing is not None and request.app.state.health.is_well()
    found = Health(database=is_well, redis=service.broker.is_up(), missing_workers=missing)
    response.status_code = 200 if found.database and found.redis else 503
    return found


@router.get("/metrics", include_in_schema=False)
def metrics(service: CurrentService, viewer: CurrentViewer) -> Response:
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
        for queue, found in queue_depths(session).items():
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
    gauge("redis_up", "Whether Redis answers.").set(service.broker.is_up())
    return Response(generate_latest(registry), media_type=CONTENT_TYPE_LATEST)
