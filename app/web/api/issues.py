"""The routes that list issues and clusters."""

from dataclasses import asdict
from datetime import datetime
from typing import Annotated

from fastapi import APIRouter, HTTPException, Query
from pydantic import BaseModel, Field
from sqlalchemy.orm import Session

from app.builds.build import Backend
from app.reports.kind import ReportKind
from app.store.queries.cluster_list import ListedCluster, combined_cells, list_clusters
from app.store.queries.issue_list import IssueQuery
from app.store.tables.decisions import Decision, ReturnCause
from app.store.tables.issues import IssueRow
from app.triage.trials import proposals_for
from app.verdicts.cells.reasons import Verdict
from app.web.api.paging import Paged, PerPage, next_page
from app.web.api.report import Conclusion
from app.web.auth.viewer import CurrentViewer
from app.web.dependencies import PAGE_SIZE, Page, RowId
from app.web.lists.queries import normalize_search

router = APIRouter(prefix="/api")


class Issue(BaseModel):
    repository: str
    number: int
    path: str = Field(description="The path of the issue's page. Put /api before it to get the report.")
    title: str
    state: str
    labels: list[str]
    created_at: datetime = Field(description="When it was reported, or when it was stored if it has no date.")
    changed_at: datetime = Field(description="When its conclusion or its state last changed.")
    kind: ReportKind
    reported_version: str | None
    conclusion: Conclusion
    decision: Decision | None = Field(description="The maintainer's decision that is in force.")
    return_cause: ReturnCause | None = Field(description="Why it came back to the inbox, if it did.")
    regression: bool
    flaky: bool
    only_backend: Backend | None
    signature: str | None
    cluster: str | None
    matrix: dict[str, Verdict]
    has_proposal: bool = Field(description="A proposed script waits. Only the holder of a token is told.")

    @classmethod
    def from_row(cls, row: IssueRow, has_proposal: bool) -> "Issue":
        copied = ("number", "path", "title", "state", "labels", "created_at", "changed_at", "signature")
        return cls(
            **{name: getattr(row, name) for name in (*copied, "kind", "regression", "flaky", "only_backend")},
            has_proposal=has_proposal,
            decision=row.decision,
            return_cause=row.return_cause,
            repository=row.repository.name,
            reported_version=row.version,
            conclusion=Conclusion(status=row.status, summary=row.summary),
            cluster=str(row.cluster_id) if row.cluster_id else None,
            matrix={cell.build_id: cell.verdict for cell in row.cells},
        )


class Issues(Paged):
    total: int
    counts: dict[str, int] = Field(description="The total of each view, with the same search and filters.")
    issues: list[Issue]


class Cluster(BaseModel):
    id: str = Field(description="Its members are at /api/issues?cluster=ID.")
    name: str | None
    signature: str
    size: int
    open: int
    first: datetime
    last: datetime
    matrix: dict[str, Verdict] = Field(description="The worst verdict among its members.")


class Clusters(Paged):
    clusters: list[Cluster]


class PagedQuery(IssueQuery):
    per_page: int = Field(PAGE_SIZE, ge=1, le=200)


@router.get("/issues")
def list_issues(viewer: CurrentViewer, params: Annotated[PagedQuery, Query()]) -> Issues:
    """List the issues that match a query. The parameters are the same as on the Issues page."""
    query = normalize_search(params)
    with viewer.read() as session:
        counts = query.counts(session)
        total = counts[query.shown_view]
        rows = query.load_page(session, params.per_page, total)
        proposals = proposals_for(session, rows) if viewer.agent or viewer.has_all_rights else {}
    next_path = next_page(viewer.request, query.page, query.page * params.per_page < total)
    issues = [Issue.from_row(row, row.id in proposals) for row in rows]
    return Issues(page=query.page, next=next_path, total=total, counts=counts, issues=issues)


@router.get("/clusters")
def get_clusters(viewer: CurrentViewer, page: Page = 1, per_page: PerPage = PAGE_SIZE) -> Clusters:
    """List the clusters, the largest first."""
    with viewer.read() as session:
        rows = list_clusters(session, limit=per_page + 1, offset=(page - 1) * per_page)
        clusters = _add_matrices(session, rows[:per_page])
    return Clusters(page=page, next=next_page(viewer.request, page, len(rows) > per_page), clusters=clusters)


@router.get("/clusters/{cluster_id}")
def get_cluster(viewer: CurrentViewer, cluster_id: RowId) -> Cluster:
    """Get one cluster."""
    with viewer.read() as session:
        if not (rows := list_clusters(session, limit=1, offset=0, only=cluster_id)):
            raise HTTPException(404, "There is no such cluster, or it has been merged into another.")
        return _add_matrices(session, rows)[0]


def _add_matrices(session: Session, rows: list[ListedCluster]) -> list[Cluster]:
    cells = combined_cells(session, [row.id for row in rows])
    clusters = []
    for row in rows:
        matrix = {build_id: cell.verdict for build_id, cell in cells[row.id].items()}
        clusters.append(Cluster.model_validate(asdict(row) | {"id": str(row.id), "matrix": matrix}))
    return clusters
