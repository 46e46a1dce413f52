"""The list of clusters, and a cluster's page."""

from typing import Any

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import RedirectResponse
from sqlalchemy import func, select
from sqlalchemy.orm import undefer

from app.failures.alignment import align
from app.store.queries.cluster_list import cluster_name, combined_cells, list_clusters
from app.store.tables.builds import catalogue_of
from app.store.tables.clusters import ClusterRow
from app.store.tables.issues import IssueRow, select_listed_issues
from app.triage.clusters.membership import cluster_choices, reasons
from app.triage.service import Service
from app.web.auth.viewer import CurrentViewer, Viewer
from app.web.dependencies import PAGE_SIZE, CurrentService, Page, RowId
from app.web.rendering.matrix import build_grid, summary_columns
from app.web.rendering.templating import render

router = APIRouter()
MAX_TRACES = 6


@router.get("/clusters")
def show_clusters(request: Request, viewer: CurrentViewer, page: Page = 1) -> Response:
    with viewer.read() as session:
        found = list_clusters(session, limit=PAGE_SIZE + 1, offset=(page - 1) * PAGE_SIZE)
        cells = combined_cells(session, [cluster.id for cluster in found[:PAGE_SIZE]])
        builds = summary_columns(
            catalogue_of(session), (build_id for row in cells.values() for build_id in row)
        )
    has_more = len(found) > PAGE_SIZE
    return render(
        request,
        "clusters.html",
        clusters=found[:PAGE_SIZE],
        cells=cells,
        builds=builds,
        page=page,
        has_more=has_more,
    )


@router.get("/clusters/{cluster_id}")
def show_cluster(
    request: Request, service: CurrentService, viewer: CurrentViewer, cluster_id: RowId, page: Page = 1
) -> Response:
    return cluster_page(request, service, viewer, cluster_id, page)


def cluster_page(
    request: Request,
    service: Service,
    viewer: Viewer,
    cluster_id: int,
    page: int = 1,
    *,
    problem: str | None = None,
    typed: dict[str, Any] | None = None,
) -> Response:
    """With a `problem`, its forms hold what was `typed` into them."""
    with service.read() as session:
        cluster = session.get(ClusterRow, cluster_id)
        successor = cluster and session.scalar(
            select(IssueRow.cluster_id).where(IssueRow.id == cluster.anchor_id)
        )
    with viewer.read() as session:
        inside = (
            IssueRow.cluster_id == successor if successor else IssueRow.id == (cluster and cluster.anchor_id)
        )
        first = session.scalar(select_listed_issues().where(inside).order_by(IssueRow.id).limit(1))
        if not cluster or not first:
            raise HTTPException(404, "There is no such cluster.")
        if successor != cluster.id:
            return RedirectResponse(f"/clusters/{successor}" if successor else first.path, 303)
        whole = select_listed_issues().options(
            *map(undefer, (IssueRow.report, IssueRow.failure, IssueRow.evidence))
        )
        members = session.scalars(
            whole.where(inside)
            .order_by(IssueRow.created_at, IssueRow.id)
            .limit(PAGE_SIZE)
            .offset((page - 1) * PAGE_SIZE)
        ).all()
        size = session.scalar(select(func.count(IssueRow.id)).where(inside)) or 0
        made, cells = cluster_choices(session, cluster.id), combined_cells(session, [cluster.id])[cluster.id]
        # A pasted trace may have native frames that our stripped wheels lack.
        accounts = {m: [f for f in (m.failure, m.report.failure) if f] for m in members[:MAX_TRACES]}
        traces = {
            m: max(found, key=lambda failure: len(failure.frames)) for m, found in accounts.items() if found
        }
        return render(
            request,
            "cluster.html",
            status_code=422 if problem else 200,
            problem=problem,
            typed=typed or {},
            cluster=cluster,
            name=cluster_name(session, cluster.id),
            first=first,
            may_triage=all(viewer.may_triage(member.repository) for member in members),
            members=members,
            size=size,
            grid=build_grid(catalogue_of(session), cells),
            builds=summary_columns(
                catalogue_of(session), (cell.build_id for m in members for cell in m.cells)
            ),
            reasons=reasons(session, cluster.id, members, list(made)),
            traces=traces,
            aligned=align(list(traces.values())),
            choices=made,
            page=page,
            has_more=page * PAGE_SIZE < size,
        )
