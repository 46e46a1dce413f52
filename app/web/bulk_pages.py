"""Reruns the selected issues, or all that a query finds. The number of runs is shown first."""

from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Form, Query, Request, Response
from fastapi.responses import RedirectResponse
from pydantic import Field
from sqlalchemy import ColumnElement, func, select
from sqlalchemy.orm import Session

from app.errors import InputError
from app.mxnet.cuda import lacks_toolkit
from app.store.builds import catalogue_of
from app.store.issues import IssueRow
from app.store.listing import VIEWS, IssueQuery
from app.triage import bulk
from app.verdicts.phrases import count
from app.web.guards import same_origin
from app.web.list_page import list_page
from app.web.lookups import TheService
from app.web.queries import address, condensed, since_last_visit
from app.web.templating import render
from app.web.viewer import TheViewer, Viewer

router = APIRouter()
_NOTHING_TICKED = "Tick the issues to rerun first."


class Wish(IssueQuery):
    scope: Literal["selected", "query"] = "query"
    issue: list[Annotated[int, Field(ge=1, lt=2**31)]] = Field([], max_length=500)
    build: str | None = None
    action: Literal["rerun", "cancel"] = "rerun"
    counted: int | None = None  # the number that the maintainer saw

    @property
    def query(self) -> IssueQuery:
        return condensed(IssueQuery.model_validate(self.model_dump(exclude_none=True)))


@router.get("/rerun")
def show_plan(
    request: Request, service: TheService, viewer: TheViewer, wish: Annotated[Wish, Query()]
) -> Response:
    if wish.scope == "selected" and not wish.issue:
        viewer.require_triage()
        return list_page(request, viewer, wish.query, _NOTHING_TICKED)
    return _confirm(request, service, viewer, wish, has_grown=False)


@router.post("/rerun", dependencies=[Depends(same_origin)])
def start_plan(
    request: Request, service: TheService, viewer: TheViewer, wish: Annotated[Wish, Form()]
) -> Response:
    viewer.require_triage()
    with viewer.read() as session:
        among = _among(request, session, viewer, wish)
        build = catalogue_of(session).find(wish.build) if wish.build else None
        is_cancel = wish.action == "cancel"
        plan = (
            bulk.plan_cancel(session, among)
            if is_cancel
            else bulk.plan_rerun(session, among, build, service.settings)
        )
    if not plan:  # perhaps because none of those issues is theirs
        viewer.require_triage(row.name for row in viewer.repositories if row.id in viewer.readable)
        return RedirectResponse(address(wish.query), 303)
    if not is_cancel and len(plan) > (wish.counted or 0):
        return _confirm(request, service, viewer, wish, has_grown=True)
    issues = count(len({issue_id for issue_id, _ in plan}), "issue")
    with service.write() as session:
        bulk.start(session, plan)
        where = f" on {build.id}" if build else ""
        viewer.did(session, f"cancelled the runs of {issues}" if is_cancel else f"reran {issues}{where}")
    return RedirectResponse(f"/builds/{build.id}" if build and not is_cancel else address(wish.query), 303)


def _confirm(
    request: Request, service: TheService, viewer: Viewer, wish: Wish, *, has_grown: bool
) -> Response:
    viewer.require_triage()
    with viewer.read() as session:
        among, catalogue = _among(request, session, viewer, wish), catalogue_of(session)
        plan = bulk.plan_rerun(
            session, among, catalogue.find(wish.build) if wish.build else None, service.settings
        )
        return render(
            request,
            "rerun.html",
            status_code=409 if has_grown else 200,
            wish=wish,
            query=wish.query,
            views=VIEWS,
            has_grown=has_grown,
            found=session.scalar(select(func.count(IssueRow.id)).where(*among)),
            issues=len({issue_id for issue_id, _ in plan}),
            runs=len(plan),
            busy=len(bulk.plan_cancel(session, among)),
            builds=[b.id for b in reversed(catalogue.builds.values()) if not lacks_toolkit(b)],
        )


def _among(request: Request, session: Session, viewer: Viewer, wish: Wish) -> list[ColumnElement[bool]]:
    own = IssueRow.repository_id.in_(viewer.triaged)
    if wish.scope == "query":
        return [own, *since_last_visit(wish.query, request).conditions(session)]
    if not wish.issue:
        raise InputError(_NOTHING_TICKED)
    return [own, IssueRow.id.in_(wish.issue)]
