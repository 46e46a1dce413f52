"""The health check and the Prometheus metrics."""

from fastapi import APIRouter, Request, Response
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, Gauge, generate_latest
from pydantic import BaseModel, Field
from sqlalchemy import exc, func, select

from app.runs.run import State
from app.store.queries.queues import missing_workers, queue_depths
from app.store.tables.base import now
from app.store.tables.issues import IssueRow
from app.store.tables.queue import JobRow
from app.store.tables.workers import live_workers
from app.triage.service import Service
from app.verdicts.conclusions.findings import Status
from app.web.auth.viewer import CurrentViewer

router = APIRouter()


class Health(BaseModel):
    database: bool
    redis: bool
    missing_workers: list[str] | None = Field(description="Needed queues with no worker, or null if unknown.")


@router.get("/healthz")
def health(request: Request, response: Response) -> Health:
    """The status is 200 if the database can write and read and Redis answers. Otherwise it is 503.

    A missing worker does not change the status, because restarting the web host would not bring it back.
    """
    service: Service = request.app.state.service
    try:
        with service.read() as session:
            session.scalar(select(IssueRow.id).limit(1))
            missing = missing_workers(session, service.settings.default_build_ids)
    except exc.DBAPIError:
        missing = None
    is_database_up = missing is not None and request.app.state.health.is_healthy()
    result = Health(database=is_database_up, redis=service.broker.is_up(), missing_workers=missing)
    response.status_code = 200 if result.database and result.redis else 503
    return result


@router.get("/metrics", include_in_schema=False)
def metrics(viewer: CurrentViewer) -> Response:
    """Each scrape reads the values from the database, so that one address reports on all hosts."""
    registry = CollectorRegistry()

    def gauge(name: str, text: str, *labels: str) -> Gauge:
        return Gauge(f"crashgrid_{name}", text, labels, registry=registry)

    depth = gauge("queue_depth", "Unfinished runs, or jobs on the triage queue.", "queue", "state")
    wait = gauge("oldest_wait_seconds", "The age of the oldest run or job that has not started.", "queue")
    workers = gauge("workers", "Workers that accept work.", "queue")
    slots = gauge("worker_slots", "How many runs or jobs the workers can do at once.", "queue")
    issues = gauge("open_issues", "Open issues that the caller may see, by conclusion.", "status")
    with viewer.read() as session:
        working = [row for row in live_workers(session) if not row.problem]
        for queue, backlog in queue_depths(session).items():
            for state, count in backlog.counts.items():
                depth.labels(queue, state).set(count)
            wait.labels(queue).set((now() - backlog.oldest).total_seconds() if backlog.oldest else 0)
            workers.labels(queue).set(sum(queue in row.queues for row in working))
            slots.labels(queue).set(sum(row.slots for row in working if queue in row.queues))
        by_status = select(IssueRow.status, func.count()).group_by(IssueRow.status)
        open_counts = dict(session.execute(by_status.where(IssueRow.state == "open")).all())
        for status in Status:
            issues.labels(status).set(open_counts.get(status, 0))
        failed = session.scalar(select(func.count()).where(JobRow.state == State.DONE))
    gauge("failed_jobs", "Jobs that failed, and wait for a retry on /activity.").set(failed or 0)
    gauge("redis_up", "Whether Redis answers.").set(viewer.service.broker.is_up())
    return Response(generate_latest(registry), media_type=CONTENT_TYPE_LATEST)
