"""The list of clusters, and a cluster's page."""

from fastapi import APIRouter, HTTPException, Response
from sqlalchemy import func, select
from sqlalchemy.orm import undefer

from app.errors import InputError
from app.failures.alignment import align
from app.store.queries.cluster_list import cluster_name, combined_cells, list_clusters
from app.store.tables.builds import catalogue_of
from app.store.tables.clusters import ClusterRow
from app.store.tables.issues import IssueRow, select_listed_issues
from app.triage.clusters.membership import cluster_choices, cluster_duplicates, explain_members
from app.web.auth.viewer import CurrentViewer, Viewer
from app.web.dependencies import PAGE_SIZE, Page, RowId
from app.web.rendering.matrix import build_grid, summary_columns
from app.web.rendering.templating import redirect, render

router = APIRouter()
MAX_TRACES = 6


@router.get("/clusters")
def show_clusters(viewer: CurrentViewer, page: Page = 1) -> Response:
    with viewer.read() as session:
        clusters = list_clusters(session, limit=PAGE_SIZE + 1, offset=(page - 1) * PAGE_SIZE)
        shown = clusters[:PAGE_SIZE]
        cells = combined_cells(session, [cluster.id for cluster in shown])
        build_ids = (build_id for row in cells.values() for build_id in row)
        builds = summary_columns(catalogue_of(session), build_ids)
    has_more = len(clusters) > PAGE_SIZE
    return render(
        viewer, "clusters.html", clusters=shown, cells=cells, builds=builds, page=page, has_more=has_more
    )


@router.get("/clusters/{cluster_id}")
def show_cluster(viewer: CurrentViewer, cluster_id: RowId, page: Page = 1) -> Response:
    return cluster_page(viewer, cluster_id, page)


def cluster_page(
    viewer: Viewer, cluster_id: int, page: int = 1, error: InputError | None = None, **typed: object
) -> Response:
    """After an `error`, the forms show again the values that were `typed` into them."""
    with viewer.service.read() as session:
        if not (cluster := session.get(ClusterRow, cluster_id)):
            raise HTTPException(404, "There is no such cluster.")
        # The URL of a cluster that has lost its members leads to wherever its anchor issue is now.
        current_id = session.scalar(select(IssueRow.cluster_id).where(IssueRow.id == cluster.anchor_id))
    with viewer.read() as session:
        is_member = IssueRow.cluster_id == current_id if current_id else IssueRow.id == cluster.anchor_id
        issues = select_listed_issues().where(is_member)
        if not (first := session.scalar(issues.order_by(IssueRow.id).limit(1))):
            raise HTTPException(404, "There is no such cluster.")
        if current_id != cluster.id:
            return redirect(f"/clusters/{current_id}" if current_id else first.path)
        issues = issues.options(*map(undefer, (IssueRow.report, IssueRow.failure, IssueRow.evidence)))
        oldest_first = issues.order_by(IssueRow.created_at, IssueRow.id)
        members = session.scalars(oldest_first.limit(PAGE_SIZE).offset((page - 1) * PAGE_SIZE)).all()
        size = session.scalar(select(func.count(IssueRow.id)).where(is_member)) or 0
        choices = cluster_choices(session, cluster.id)
        cells = combined_cells(session, [cluster.id])[cluster.id]
        traces = {}
        for member in members[:MAX_TRACES]:
            # A pasted trace may have native frames that runs on our stripped wheels do not show.
            if failures := [failure for failure in (member.failure, member.report.failure) if failure]:
                traces[member] = max(failures, key=lambda failure: len(failure.frames))
        build_ids = (cell.build_id for member in members for cell in member.cells)
        return render(
            viewer,
            "cluster.html",
            status_code=422 if error else 200,
            problem=error and str(error),
            typed=typed,
            cluster=cluster,
            name=cluster_name(session, cluster.id),
            first=first,
            may_triage=all(viewer.may_triage(member.repository) for member in members),
            members=members,
            size=size,
            grid=build_grid(catalogue_of(session), cells),
            builds=summary_columns(catalogue_of(session), build_ids),
            reasons=explain_members(session, cluster.id, members, list(choices)),
            traces=traces,
            aligned=align(list(traces.values())),
            choices=choices,
            duplicates=cluster_duplicates(session, members),
            page=page,
            has_more=page * PAGE_SIZE < size,
        )
