"""The list of issues."""

from typing import Annotated

from fastapi import APIRouter, Form, HTTPException, Request, Response
from fastapi.responses import RedirectResponse
from sqlalchemy import func, select
from sqlalchemy.orm import Session

from app.mxnet.releases import Backend
from app.store.builds import catalogue_of
from app.store.issues import IssueRow
from app.store.listing import VIEWS, IssueQuery
from app.store.search import LabelRow, label_names
from app.verdicts.conclusion import Status
from app.verdicts.judge import Verdict
from app.web.grid import strip_builds
from app.web.lookups import PAGE_SIZE
from app.web.pacing import poll_interval
from app.web.queries import TheQuery, address, condensed, since_last_visit
from app.web.templating import render
from app.web.viewer import TheViewer, Viewer
from app.web.visits import Visit

router = APIRouter()
MAX_LABELS = 300


class Search(IssueQuery):
    asked: str = ""  # the words that stood in the box; `crash` belongs to those


@router.get("/")
def list_issues(request: Request, viewer: TheViewer, query: TheQuery) -> Response:
    if query.view and query.view not in VIEWS:
        raise HTTPException(404, "There is no such view.")
    dated, is_poll = since_last_visit(query, request), request.headers.get("HX-Request-Type") == "partial"
    with viewer.read() as session:
        counts = dated.counts(session)
        issues = dated.page_of(session, PAGE_SIZE, counts[query.shown_view])
        sizes = select(IssueRow.cluster_id, func.count()).group_by(IssueRow.cluster_id)
        sizes = sizes.where(IssueRow.cluster_id.in_({issue.cluster_id for issue in issues}))
        catalogue, cells = catalogue_of(session), [cell for issue in issues for cell in issue.cells]
        pending = (
            select(IssueRow.id).where(IssueRow.state == "open", IssueRow.status == Status.PENDING).limit(1)
        )
        is_live = any(cell.verdict.is_active for cell in cells)
        response = render(
            request,
            "list/results.html" if is_poll else "list.html",
            query=query,
            views=VIEWS,
            counts=counts,
            since=dated.since,
            issues=issues,
            builds=strip_builds(catalogue, (cell.build_id for cell in cells)),
            verdicts={cell.verdict for cell in cells},
            sizes=dict(session.execute(sizes).all()),
            is_empty=not counts["all"] and not session.scalar(select(IssueRow.id).limit(1)),
            has_more=query.page * PAGE_SIZE < counts[query.shown_view],
            poll=poll_interval(request, 2) if session.scalar(pending) or is_live else None,
            choices={} if is_poll else _choices(session, viewer),
        )
    if not is_poll:
        Visit.of(request).remember(response)
    return response


@router.post("/search")
def search(form: Annotated[Search, Form()]) -> Response:
    """A trace is too long for a URL, so the form is posted, and the answer is the address of what it asks."""
    query = IssueQuery.model_validate(form.model_dump(exclude_none=True))
    query.crash = query.crash if query.q == form.asked else None
    return RedirectResponse(address(condensed(query)), 303)


def _choices(session: Session, viewer: Viewer) -> dict[str, dict[str, str]]:
    """For each filter, its values with their names."""
    labels = label_names(MAX_LABELS)
    if len(viewer.readable) < len(viewer.repositories):  # a label's name may be a secret too
        labels = select(LabelRow.name).join(IssueRow).distinct().order_by(LabelRow.name).limit(MAX_LABELS)
    return {
        "repo": {row.name: row.name for row in viewer.repositories if row.id in viewer.readable},
        "label": {name: name for name in session.scalars(labels)},
        "version": {build.label: build.label for build in reversed(catalogue_of(session).builds.values())},
        "backend": {backend: backend.label for backend in Backend},
        "verdict": {verdict: verdict.label for verdict in Verdict},
    }
