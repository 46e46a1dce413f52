"""The activity page, where maintainers see deliveries, failed or waiting jobs, syncs, and who did what."""

from fastapi import APIRouter, Depends, HTTPException, Request, Response
from sqlalchemy import ColumnElement, func, select, true
from sqlalchemy.orm import joinedload

from app.runs.run import State
from app.store.tables.activity import ActionRow
from app.store.tables.github import DeliveryRow
from app.store.tables.issues import IssueRow
from app.store.tables.jobs import JobKind, JobRow, queue_job
from app.store.tables.leases import Priority
from app.triage.queue.jobs import retry_failed_job
from app.web.auth.guards import require_same_origin
from app.web.auth.viewer import CurrentViewer, Viewer
from app.web.dependencies import CurrentService, RowId
from app.web.rendering.templating import redirect, render

router = APIRouter()
MAX_ROWS = 50
_JOBS_ABOUT_AN_ISSUE = [JobKind.APPROVE, JobKind.COMMENT, JobKind.SUSPECTS, JobKind.FETCH]


@router.get("/activity")
def show_activity(request: Request, service: CurrentService, viewer: CurrentViewer) -> Response:
    delivery_filter, job_filter = _repository_filters(viewer)
    repositories = [row for row in viewer.repositories if viewer.may_triage(row)]
    deliveries = select(DeliveryRow, DeliveryRow.payload.is_not(None)).where(delivery_filter)
    is_about_issue = JobRow.kind.in_(_JOBS_ABOUT_AN_ISSUE) & (JobRow.subject == IssueRow.id)
    is_about_delivery = (JobRow.kind == JobKind.DELIVERY) & (JobRow.subject == DeliveryRow.id)
    jobs = select(JobRow, IssueRow, DeliveryRow).select_from(JobRow).outerjoin(IssueRow, is_about_issue)
    jobs = jobs.outerjoin(DeliveryRow, is_about_delivery).options(joinedload(IssueRow.repository))
    jobs = jobs.where(job_filter, JobRow.state.in_([State.DONE, State.WAITING]))  # only failed jobs stay DONE
    actions = select(ActionRow, IssueRow).outerjoin(IssueRow).options(joinedload(IssueRow.repository))
    actions = actions.where(ActionRow.issue_id.is_(None) | IssueRow.id.is_not(None))
    failed = select(JobRow.subject).where(JobRow.kind == JobKind.DELIVERY, JobRow.state == State.DONE)
    with viewer.read() as session:
        return render(
            request,
            "activity.html",
            deliveries=session.execute(deliveries.order_by(DeliveryRow.id.desc()).limit(MAX_ROWS)).all(),
            failed_delivery_ids=set(session.scalars(failed)),
            jobs=session.execute(jobs.order_by(JobRow.id.desc()).limit(MAX_ROWS)).all(),
            repository_names={row.id: row.name for row in repositories},
            queued=session.scalar(select(func.count()).where(job_filter, JobRow.state == State.QUEUED)),
            repositories=[row for row in repositories if row.github_id],
            actions=session.execute(actions.order_by(ActionRow.id.desc()).limit(MAX_ROWS)).all(),
            has_secret=bool(service.settings.webhook_secret),
        )


@router.post("/deliveries/{delivery_id}/replay", dependencies=[Depends(require_same_origin)])
def replay_delivery(service: CurrentService, viewer: CurrentViewer, delivery_id: RowId) -> Response:
    delivery_filter, _ = _repository_filters(viewer)
    query = select(DeliveryRow).where(delivery_filter, DeliveryRow.id == delivery_id)
    with service.write() as session:
        if not (delivery := session.scalar(query.where(DeliveryRow.payload.is_not(None)))):
            raise HTTPException(404, "There is no such delivery, or its text is no longer kept.")
        delivery.result = None
        jobs = select(JobRow).where(JobRow.kind == JobKind.DELIVERY, JobRow.subject == delivery.id)
        for job in session.scalars(jobs).all():
            retry_failed_job(session, job)
        queue_job(session, JobKind.DELIVERY, Priority.CLICK, delivery.id)
        viewer.record_action(session, f"replayed delivery {delivery.id}")
    return redirect("/activity")


@router.post("/jobs/{job_id}/retry", dependencies=[Depends(require_same_origin)])
def retry_job(service: CurrentService, viewer: CurrentViewer, job_id: RowId) -> Response:
    _, job_filter = _repository_filters(viewer)
    failed_job = select(JobRow).where(job_filter, JobRow.id == job_id, JobRow.state == State.DONE)
    with service.write() as session:
        if job := session.scalar(failed_job):  # otherwise it has been retried already
            retry_failed_job(session, job)
            viewer.record_action(session, f"retried a {job.kind} job")
    return redirect("/activity")


def _repository_filters(viewer: Viewer) -> tuple[ColumnElement[bool], ColumnElement[bool]]:
    """Return the conditions that limit deliveries and jobs to the repositories that the viewer may triage."""
    viewer.require_triage()
    if viewer.has_all_rights:
        return true(), true()
    repositories = [row for row in viewer.repositories if viewer.may_triage(row)]
    delivery_filter = DeliveryRow.repository_github_id.in_([row.github_id for row in repositories])
    is_delivery_allowed = JobRow.subject.in_(select(DeliveryRow.id).where(delivery_filter))
    is_shared_job = JobRow.repository_id.is_(None) & ((JobRow.kind != JobKind.DELIVERY) | is_delivery_allowed)
    return delivery_filter, is_shared_job | JobRow.repository_id.in_([row.id for row in repositories])
