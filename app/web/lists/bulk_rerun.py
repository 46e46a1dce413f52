"""Reruns the selected issues, or all that a query finds. The number of runs is shown first."""

from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Form, Query, Request, Response
from fastapi.responses import RedirectResponse
from pydantic import Field
from sqlalchemy import ColumnElement, func, select
from sqlalchemy.orm import Session

from app.errors import InputError
from app.libraries.registry import missing_toolkit
from app.store.queries.issue_list import VIEWS, IssueQuery
from app.store.tables.builds import catalogue_of
from app.store.tables.issues import IssueRow
from app.text import quantity
from app.triage.actions import bulk_rerun
from app.web.auth.guards import same_origin
from app.web.auth.viewer import CurrentViewer, Viewer
from app.web.dependencies import CurrentService
from app.web.lists.page import list_page
from app.web.lists.queries import address, since_last_visit, with_trace_as_key
from app.web.rendering.templating import render

router = APIRouter()
_NOTHING_TICKED = "Tick the issues to rerun first."


class RerunForm(IssueQuery):
    scope: Literal["selected", "query"] = "query"
    issue: list[Annotated[int, Field(ge=1, lt=2**31)]] = Field([], max_length=500)
    build: str | None = None
    action: Literal["rerun", "cancel"] = "rerun"
    counted: int | None = None  # the number that the maintainer saw

    @property
    def query(self) -> IssueQuery:
        return with_trace_as_key(IssueQuery.model_validate(self.model_dump(exclude_none=True)))


@router.get("/rerun")
def show_plan(
    request: Request, service: CurrentService, viewer: CurrentViewer, form: Annotated[RerunForm, Query()]
) -> Response:
    if form.scope == "selected" and not form.issue:
        viewer.require_triage()
        return list_page(request, viewer, form.query, _NOTHING_TICKED)
    return _confirm(request, service, viewer, form, has_grown=False)


@router.post("/rerun", dependencies=[Depends(same_origin)])
def start_plan(
    request: Request, service: CurrentService, viewer: CurrentViewer, form: Annotated[RerunForm, Form()]
) -> Response:
    viewer.require_triage()
    with viewer.read() as session:
        among = _among(request, session, viewer, form)
        build = catalogue_of(session).find(form.build) if form.build else None
        is_cancel = form.action == "cancel"
        plan = (
            bulk_rerun.plan_cancel(session, among)
            if is_cancel
            else bulk_rerun.plan_rerun(session, among, build, service.settings)
        )
    if not plan:  # perhaps because none of those issues is theirs
        viewer.require_triage(row.name for row in viewer.repositories if row.id in viewer.readable)
        return RedirectResponse(address(form.query), 303)
    if not is_cancel and len(plan) > (form.counted or 0):
        return _confirm(request, service, viewer, form, has_grown=True)
    issues = quantity(len({issue_id for issue_id, _ in plan}), "issue")
    with service.write() as session:
        bulk_rerun.start(session, plan)
        where = f" on {build.id}" if build else ""
        viewer.record_action(
            session, f"cancelled the runs of {issues}" if is_cancel else f"reran {issues}{where}"
        )
    return RedirectResponse(f"/builds/{build.id}" if build and not is_cancel else address(form.query), 303)


def _confirm(
    request: Request, service: CurrentService, viewer: Viewer, form: RerunForm, *, has_grown: bool
) -> Response:
    viewer.require_triage()
    with viewer.read() as session:
        among, catalogue = _among(request, session, viewer, form), catalogue_of(session)
        plan = bulk_rerun.plan_rerun(
            session, among, catalogue.find(form.build) if form.build else None, service.settings
        )
        return render(
            request,
            "rerun.html",
            status_code=409 if has_grown else 200,
            form=form,
            query=form.query,
            views=VIEWS,
            has_grown=has_grown,
            found=session.scalar(select(func.count(IssueRow.id)).where(*among)),
            issues=len({issue_id for issue_id, _ in plan}),
            runs=len(plan),
            busy=len(bulk_rerun.plan_cancel(session, among)),
            builds=[b.id for b in reversed(catalogue.builds.values()) if not missing_toolkit(b)],
        )


def _among(request: Request, session: Session, viewer: Viewer, form: RerunForm) -> list[ColumnElement[bool]]:
    own = IssueRow.repository_id.in_(viewer.triaged)
    if form.scope == "query":
        return [own, *since_last_visit(form.query, request).conditions(session)]
    if not form.issue:
        raise InputError(_NOTHING_TICKED)
    return [own, IssueRow.id.in_(form.issue)]
