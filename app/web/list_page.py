"""The list of issues."""

from fastapi import APIRouter, HTTPException, Request, Response
from sqlalchemy import ColumnElement, func, select, true

from app.mxnet.releases import in_order
from app.store.issues import IssueRow, select_listed
from app.verdicts.conclusion import Status
from app.web.lookups import PAGE_SIZE, Page
from app.web.templating import render
from app.web.viewer import TheViewer

router = APIRouter()

_OPEN = IssueRow.state == "open"
VIEWS: dict[str, tuple[str, ColumnElement[bool]]] = {
    "open": ("Open crashes", _OPEN & (IssueRow.status != Status.NOT_A_CRASH)),
    "still-broken": ("Still broken", _OPEN & (IssueRow.status == Status.STILL_BROKEN)),
    "open-but-fixed": ("Open but fixed", _OPEN & (IssueRow.status == Status.FIXED)),
    "closed-but-broken": ("Closed but still broken", ~_OPEN & (IssueRow.status == Status.STILL_BROKEN)),
    "needs-a-script": ("Needs a script", _OPEN & (IssueRow.status == Status.NO_SCRIPT)),
    "all": ("All", true()),
}


@router.get("/")
def list_issues(request: Request, viewer: TheViewer, view: str = "open", page: Page = 1) -> Response:
    if view not in VIEWS:
        raise HTTPException(404, "There is no such view.")
    with viewer.read() as session:
        totals = session.execute(
            select(*(func.count().filter(rule) for _, rule in VIEWS.values())).select_from(IssueRow)
        ).one()
        counts = dict(zip(VIEWS, totals, strict=True))
        newest = (
            select_listed().where(VIEWS[view][1]).order_by(IssueRow.created_at.desc(), IssueRow.id.desc())
        )
        issues = session.scalars(newest.limit(PAGE_SIZE).offset((page - 1) * PAGE_SIZE)).all()
        clusters = select(IssueRow.cluster_id, func.count()).where(
            IssueRow.cluster_id.in_({i.cluster_id for i in issues})
        )
        return render(
            request,
            "list.html",
            views={name: label for name, (label, _) in VIEWS.items()},
            view=view,
            counts=counts,
            issues=issues,
            builds=in_order(cell.build_id for issue in issues for cell in issue.cells),
            sizes=dict(session.execute(clusters.group_by(IssueRow.cluster_id)).all()),
            page=page,
            has_more=page * PAGE_SIZE < counts[view],
            live=session.scalar(select(IssueRow.id).where(_OPEN, IssueRow.status == Status.PENDING).limit(1))
            or any(cell.verdict in ("queued", "running") for issue in issues for cell in issue.cells),
        )
