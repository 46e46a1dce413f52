"""Reruns the selected issues, or all issues that match a query, after showing how many runs that needs."""

from typing import Annotated, Literal

from fastapi import APIRouter, Form, Query, Response
from sqlalchemy import ColumnElement, func, select
from sqlalchemy.orm import Session

from app.errors import InputError
from app.libraries.registry import missing_everywhere
from app.store.tables.builds import catalogue_of
from app.store.tables.issues import IssueRow
from app.text import quantity
from app.triage.actions import bulk_rerun
from app.web.auth.viewer import CurrentViewer, Viewer
from app.web.lists.page import list_page
from app.web.lists.queries import Ids, ListForm, list_url, since_last_visit
from app.web.rendering.matrix import without_old_nightlies
from app.web.rendering.templating import redirect, render

router = APIRouter()
_NOTHING_SELECTED = "Tick the issues to rerun first."


class RerunForm(ListForm):
    scope: Literal["selected", "query"] = "query"
    issue: Ids
    build: str | None = None
    action: Literal["rerun", "cancel"] = "rerun"
    counted: int = 0  # the number of runs that the maintainer saw

    def filters(self, session: Session, viewer: Viewer) -> list[ColumnElement[bool]]:
        may_triage = IssueRow.repository_id.in_(viewer.triage_ids)
        if self.scope == "query":
            return [may_triage, *since_last_visit(self.query, viewer.request).conditions(session)]
        if not self.issue:
            raise InputError(_NOTHING_SELECTED)
        return [may_triage, IssueRow.id.in_(self.issue)]


@router.get("/rerun")
def show_plan(viewer: CurrentViewer, form: Annotated[RerunForm, Query()]) -> Response:
    viewer.require_triage()
    if form.scope == "selected" and not form.issue:
        return list_page(viewer, form.query, _NOTHING_SELECTED)
    return _render_confirmation(viewer, form, has_grown=False)


@router.post("/rerun")
def start_plan(viewer: CurrentViewer, form: Annotated[RerunForm, Form()]) -> Response:
    viewer.require_triage()
    is_cancel = form.action == "cancel"
    with viewer.read() as session:
        filters = form.filters(session, viewer)
        build = catalogue_of(session).find(form.build) if form.build else None
        if is_cancel:
            plan = bulk_rerun.plan_cancel(session, filters)
        else:
            plan = bulk_rerun.plan_rerun(session, filters, build, viewer.settings)
    if not plan:  # the reason may be that the viewer has no rights for those issues
        viewer.require_triage(row.name for row in viewer.repositories if row.id in viewer.readable_ids)
        return redirect(list_url(form.query))
    if not is_cancel and len(plan) > form.counted:
        return _render_confirmation(viewer, form, has_grown=True)
    issues = quantity(len({issue_id for issue_id, _ in plan}), "issue")
    with viewer.service.write() as session:
        bulk_rerun.store_plan(session, plan)
        where = f" on {build.id}" if build else ""
        description = f"cancelled the runs of {issues}" if is_cancel else f"reran {issues}{where}"
        viewer.record_action(session, description)
    return redirect(f"/builds/{build.id}" if build and not is_cancel else list_url(form.query))


def _render_confirmation(viewer: Viewer, form: RerunForm, *, has_grown: bool) -> Response:
    with viewer.read() as session:
        filters, catalogue = form.filters(session, viewer), catalogue_of(session)
        build = catalogue.find(form.build) if form.build else None
        plan = bulk_rerun.plan_rerun(session, filters, build, viewer.settings)
        offered = without_old_nightlies(catalogue.builds.values(), [build.id] if build else [])
        return render(
            viewer,
            "rerun.html",
            status_code=409 if has_grown else 200,
            form=form,
            query=form.query,
            has_grown=has_grown,
            matching_issues=session.scalar(select(func.count(IssueRow.id)).where(*filters)),
            planned_issues=len({issue_id for issue_id, _ in plan}),
            runs=len(plan),
            unfinished_issues=len(bulk_rerun.plan_cancel(session, filters)),
            builds=[b.id for b in reversed(offered) if not missing_everywhere(b)],
        )
