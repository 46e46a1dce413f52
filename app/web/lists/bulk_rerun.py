"""Reruns the selected issues, or all issues that match a query, after showing how many runs that needs."""

from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Form, Query, Request, Response
from pydantic import Field
from sqlalchemy import ColumnElement, func, select
from sqlalchemy.orm import Session

from app.errors import InputError
from app.libraries.registry import missing_everywhere
from app.store.queries.issue_list import VIEWS, IssueQuery
from app.store.tables.builds import catalogue_of
from app.store.tables.issues import IssueRow
from app.text import quantity
from app.triage.actions import bulk_rerun
from app.web.auth.guards import require_same_origin
from app.web.auth.viewer import CurrentViewer, Viewer
from app.web.dependencies import CurrentService
from app.web.lists.page import list_page
from app.web.lists.queries import list_url, normalize_search, since_last_visit
from app.web.rendering.templating import redirect, render

router = APIRouter()
_NOTHING_SELECTED = "Tick the issues to rerun first."
Filter = ColumnElement[bool]


class RerunForm(IssueQuery):
    scope: Literal["selected", "query"] = "query"
    issue: list[Annotated[int, Field(ge=1, lt=2**31)]] = Field([], max_length=500)
    build: str | None = None
    action: Literal["rerun", "cancel"] = "rerun"
    counted: int | None = None  # the number of runs that the maintainer saw

    @property
    def query(self) -> IssueQuery:
        return normalize_search(IssueQuery.model_validate(self.model_dump(exclude_none=True)))


@router.get("/rerun")
def show_plan(
    request: Request, service: CurrentService, viewer: CurrentViewer, form: Annotated[RerunForm, Query()]
) -> Response:
    if form.scope == "selected" and not form.issue:
        viewer.require_triage()
        return list_page(request, viewer, form.query, _NOTHING_SELECTED)
    return _render_confirmation(request, service, viewer, form, has_grown=False)


@router.post("/rerun", dependencies=[Depends(require_same_origin)])
def start_plan(
    request: Request, service: CurrentService, viewer: CurrentViewer, form: Annotated[RerunForm, Form()]
) -> Response:
    viewer.require_triage()
    with viewer.read() as session:
        filters = filters_of(request, session, viewer, form)
        build = catalogue_of(session).find(form.build) if form.build else None
        is_cancel = form.action == "cancel"
        if is_cancel:
            plan = bulk_rerun.plan_cancel(session, filters)
        else:
            plan = bulk_rerun.plan_rerun(session, filters, build, service.settings)
    if not plan:  # the reason may be that the viewer has no rights for those issues
        viewer.require_triage(row.name for row in viewer.repositories if row.id in viewer.readable_ids)
        return redirect(list_url(form.query))
    if not is_cancel and len(plan) > (form.counted or 0):
        return _render_confirmation(request, service, viewer, form, has_grown=True)
    issues = quantity(len({issue_id for issue_id, _ in plan}), "issue")
    with service.write() as session:
        bulk_rerun.store_plan(session, plan)
        where = f" on {build.id}" if build else ""
        description = f"cancelled the runs of {issues}" if is_cancel else f"reran {issues}{where}"
        viewer.record_action(session, description)
    return redirect(f"/builds/{build.id}" if build and not is_cancel else list_url(form.query))


def _render_confirmation(
    request: Request, service: CurrentService, viewer: Viewer, form: RerunForm, *, has_grown: bool
) -> Response:
    viewer.require_triage()
    with viewer.read() as session:
        filters = filters_of(request, session, viewer, form)
        catalogue = catalogue_of(session)
        build = catalogue.find(form.build) if form.build else None
        plan = bulk_rerun.plan_rerun(session, filters, build, service.settings)
        return render(
            request,
            "rerun.html",
            status_code=409 if has_grown else 200,
            form=form,
            query=form.query,
            views=VIEWS,
            has_grown=has_grown,
            matching_issues=session.scalar(select(func.count(IssueRow.id)).where(*filters)),
            planned_issues=len({issue_id for issue_id, _ in plan}),
            runs=len(plan),
            unfinished_issues=len(bulk_rerun.plan_cancel(session, filters)),
            builds=[b.id for b in reversed(catalogue.builds.values()) if not missing_everywhere(b)],
        )


def filters_of(request: Request, session: Session, viewer: Viewer, form: RerunForm) -> list[Filter]:
    may_triage = IssueRow.repository_id.in_(viewer.triage_ids)
    if form.scope == "query":
        return [may_triage, *since_last_visit(form.query, request).conditions(session)]
    if not form.issue:
        raise InputError(_NOTHING_SELECTED)
    return [may_triage, IssueRow.id.in_(form.issue)]
