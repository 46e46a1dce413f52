"""For maintainers: deliveries, jobs that failed or wait, syncs, and who did what."""

from fastapi import APIRouter, Depends, HTTPException, Request, Response
from fastapi.responses import RedirectResponse
from sqlalchemy import ColumnElement, func, select, true
from sqlalchemy.orm import joinedload

from app.runs.run import State
from app.store.tables.activity import ActionRow
from app.store.tables.github import DeliveryRow
from app.store.tables.issues import IssueRow
from app.store.tables.jobs import JobKind, JobRow, queue_job
from app.store.tables.leases import Priority
from app.triage.queue.jobs import retry
from app.web.auth.guards import same_origin
from app.web.auth.viewer import CurrentViewer, Viewer
from app.web.dependencies import CurrentService, RowId
from app.web.rendering.templating import render

router = APIRouter()
_WRITES = [Depends(same_origin)]
MAX_ROWS = 50


@router.get("/activity")
def show_activity(request: Request, service: CurrentService, viewer: CurrentViewer) -> Response:
    deliveries, jobs = _own(viewer)
    own = [row for row in viewer.repositories if viewer.may_triage(row)]
    recent = (
        select(DeliveryRow, DeliveryRow.payload.is_not(None))
        .where(deliveries)
        .order_by(DeliveryRow.id.desc())
    )
    about = JobRow.kind.in_([JobKind.APPROVE, JobKind.COMMENT, JobKind.SUSPECTS, JobKind.FETCH]) & (
        JobRow.subject == IssueRow.id
    )
    delivered = (JobRow.kind == JobKind.DELIVERY) & (JobRow.subject == DeliveryRow.id)
    stuck = select(JobRow, IssueRow, DeliveryRow).select_from(JobRow).outerjoin(IssueRow, about)
    stuck = stuck.outerjoin(DeliveryRow, delivered).options(joinedload(IssueRow.repository))
    stuck = stuck.where(jobs, JobRow.state.in_([State.DONE, State.WAITING])).order_by(JobRow.id.desc())
    actions = select(ActionRow, IssueRow).outerjoin(IssueRow).options(joinedload(IssueRow.repository))
    actions = actions.where(ActionRow.issue_id.is_(None) | IssueRow.id.is_not(None)).order_by(
        ActionRow.id.desc()
    )
    failed = select(JobRow.subject).where(JobRow.kind == JobKind.DELIVERY, JobRow.state == State.DONE)
    with viewer.read() as session:
        return render(
            request,
            "activity.html",
            deliveries=session.execute(recent.limit(MAX_ROWS)).all(),
            failed=set(session.scalars(failed)),
            jobs=session.execute(stuck.limit(MAX_ROWS)).all(),
            names={row.id: row.name for row in own},
            queued=session.scalar(select(func.count()).where(jobs, JobRow.state == State.QUEUED)),
            repositories=[row for row in own if row.github_id],
            actions=session.execute(actions.limit(MAX_ROWS)).all(),
            has_secret=bool(service.settings.webhook_secret),
        )


@router.post("/deliveries/{delivery_id}/replay", dependencies=_WRITES)
def replay(service: CurrentService, viewer: CurrentViewer, delivery_id: RowId) -> Response:
    own = select(DeliveryRow).where(
        _own(viewer)[0], DeliveryRow.id == delivery_id, DeliveryRow.payload.is_not(None)
    )
    with service.write() as session:
        if not (delivery := session.scalar(own)):
            raise HTTPException(404, "There is no such delivery, or its text is no longer kept.")
        delivery.result = None
        for job in session.scalars(
            select(JobRow).where(JobRow.kind == JobKind.DELIVERY, JobRow.subject == delivery.id)
        ).all():
            retry(session, job)
        queue_job(session, JobKind.DELIVERY, Priority.CLICK, delivery.id)
        viewer.record_action(session, f"replayed delivery {delivery.id}")
    return RedirectResponse("/activity", 303)


@router.post("/jobs/{job_id}/retry", dependencies=_WRITES)
def retry_job(service: CurrentService, viewer: CurrentViewer, job_id: RowId) -> Response:
    own = select(JobRow).where(_own(viewer)[1], JobRow.id == job_id, JobRow.state == State.DONE)
    with service.write() as session:
        if job := session.scalar(own):  # else it has been retried already
            retry(session, job)
            viewer.record_action(session, f"retried a {job.kind} job")
    return RedirectResponse("/activity", 303)


def _own(viewer: Viewer) -> tuple[ColumnElement[bool], ColumnElement[bool]]:
    """The deliveries and the jobs of the repositories that this maintainer may triage."""
    viewer.require_triage()
    if viewer.has_all_rights:
        return true(), true()
    own = [row for row in viewer.repositories if viewer.may_triage(row)]
    deliveries = DeliveryRow.repository_github_id.in_([row.github_id for row in own])
    of_delivery = JobRow.subject.in_(select(DeliveryRow.id).where(deliveries))
    of_nobody = JobRow.repository_id.is_(None) & ((JobRow.kind != JobKind.DELIVERY) | of_delivery)
    return deliveries, of_nobody | JobRow.repository_id.in_([row.id for row in own])
