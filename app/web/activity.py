"""The activity page, where maintainers see deliveries, failed or waiting jobs, syncs, and who did what."""

import contextlib

from fastapi import APIRouter, HTTPException, Response
from sqlalchemy import ColumnElement, func, select, true
from sqlalchemy.orm import joinedload

from app.errors import CrashgridError
from app.github.rights import Right
from app.github.webhook.installation_events import awaited_repositories
from app.runs.run import State
from app.store.tables.activity import ActionRow
from app.store.tables.github import DeliveryRow
from app.store.tables.issues import IssueRow
from app.store.tables.queue import JobKind, JobRow, Priority, queue_job
from app.store.tables.repositories import RepositoryRow, is_repository_name
from app.store.tables.trials import DraftRow
from app.triage.drafts import tokens_of_last_day
from app.triage.queue.jobs import retry_failed_job
from app.web.auth.viewer import CurrentViewer, Viewer
from app.web.dependencies import RowId
from app.web.rendering.templating import redirect, render

router = APIRouter()
MAX_ROWS = 50
MAX_UNSTORED = 10  # repositories; the rights in each take a request to GitHub
_JOBS_ABOUT_AN_ISSUE = [JobKind.APPROVE, JobKind.COMMENT, JobKind.SUSPECTS, JobKind.FETCH]


@router.get("/activity")
def show_activity(viewer: CurrentViewer) -> Response:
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
    drafts = select(DraftRow, IssueRow).join(IssueRow).options(joinedload(IssueRow.repository))
    drafts = drafts.where(IssueRow.repository_id.in_(viewer.triage_ids), DraftRow.note.is_not(None))
    failed = select(JobRow.subject).where(JobRow.kind == JobKind.DELIVERY, JobRow.state == State.DONE)
    with viewer.read() as session:
        return render(
            viewer,
            "activity.html",
            deliveries=session.execute(deliveries.order_by(DeliveryRow.id.desc()).limit(MAX_ROWS)).all(),
            failed_delivery_ids=set(session.scalars(failed)),
            jobs=session.execute(jobs.order_by(JobRow.id.desc()).limit(MAX_ROWS)).all(),
            repository_names={row.id: row.name for row in repositories},
            queued=session.scalar(select(func.count()).where(job_filter, JobRow.state == State.QUEUED)),
            repositories=[row for row in repositories if row.github_id],
            actions=session.execute(actions.order_by(ActionRow.id.desc()).limit(MAX_ROWS)).all(),
            tokens_today=tokens_of_last_day(session),
            drafts=session.execute(drafts.order_by(DraftRow.id.desc()).limit(MAX_ROWS)).all(),
        )


@router.post("/deliveries/{delivery_id}/replay")
def replay_delivery(viewer: CurrentViewer, delivery_id: RowId) -> Response:
    delivery_filter, _ = _repository_filters(viewer)
    query = select(DeliveryRow).where(delivery_filter, DeliveryRow.id == delivery_id)
    with viewer.service.write() as session:
        if not (delivery := session.scalar(query.where(DeliveryRow.payload.is_not(None)))):
            raise HTTPException(404, "There is no such delivery, or its text is no longer kept.")
        delivery.result = None
        jobs = select(JobRow).where(JobRow.kind == JobKind.DELIVERY, JobRow.subject == delivery.id)
        for job in session.scalars(jobs).all():
            retry_failed_job(session, job)
        queue_job(session, JobKind.DELIVERY, Priority.CLICK, delivery.id)
        viewer.record_action(session, f"replayed delivery {delivery.id}")
    return redirect("/activity")


@router.post("/jobs/{job_id}/retry")
def retry_job(viewer: CurrentViewer, job_id: RowId) -> Response:
    _, job_filter = _repository_filters(viewer)
    failed_job = select(JobRow).where(job_filter, JobRow.id == job_id, JobRow.state == State.DONE)
    with viewer.service.write() as session:
        if not (job := session.scalar(failed_job)):
            return redirect("/activity?gone=1")
        retry_failed_job(session, job)
        viewer.record_action(session, f"retried a {job.kind} job")
    return redirect("/activity")


def _repository_filters(viewer: Viewer) -> tuple[ColumnElement[bool], ColumnElement[bool]]:
    """Return the conditions that limit deliveries and jobs to the repositories that the viewer may triage.

    A delivery about no repository concerns the whole App or organisation, so an admin of any repository sees it.
    """
    if viewer.has_all_rights:
        return true(), true()
    names = [row.name for row in viewer.repositories]
    if viewer.name and not viewer.is_maintainer:
        names += _awaited_names(viewer)
    is_admin = any(viewer.right_in(name) is Right.ADMIN for name in names)
    if not is_admin:
        viewer.require_triage()
    github_ids = [row.github_id for row in viewer.repositories if viewer.may_triage(row)]
    is_of_own_repository = DeliveryRow.repository_github_id.in_(github_ids)
    delivery_filter = _is_of_unstored_repository(viewer) | is_of_own_repository
    if is_admin:
        delivery_filter |= DeliveryRow.repository_github_id.is_(None)
    is_delivery_allowed = JobRow.subject.in_(select(DeliveryRow.id).where(delivery_filter))
    is_shared_job = JobRow.repository_id.is_(None) & ((JobRow.kind != JobKind.DELIVERY) | is_delivery_allowed)
    return delivery_filter, is_shared_job | JobRow.repository_id.in_(viewer.triage_ids)


def _awaited_names(viewer: Viewer) -> list[str]:
    """If the App's first delivery has failed, no repository is stored in which its admin could have rights."""
    if installations := viewer.request.app.state.rights.client.installations:
        with contextlib.suppress(CrashgridError):
            owner = installations.owner
            with viewer.service.read() as session:
                return sorted(awaited_repositories(session, owner))[:MAX_UNSTORED]
    return []


def _is_of_unstored_repository(viewer: Viewer) -> ColumnElement[bool]:
    """A repository is not stored while it has sent only a ping, or only deliveries that failed."""
    stored = select(RepositoryRow.id).where(RepositoryRow.github_id == DeliveryRow.repository_github_id)
    is_unstored = DeliveryRow.repository_github_id.is_not(None) & ~stored.exists()
    latest = select(DeliveryRow.repository).where(is_unstored).group_by(DeliveryRow.repository)
    with viewer.service.read() as session:
        names = session.scalars(latest.order_by(func.max(DeliveryRow.id).desc()).limit(MAX_UNSTORED)).all()
    allowed = [name for name in names if is_repository_name(name) and viewer.right_in(name) >= Right.TRIAGE]
    return is_unstored & DeliveryRow.repository.in_(allowed)
