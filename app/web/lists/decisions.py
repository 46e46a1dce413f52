"""The buttons on the list of issues that decide on the selected ones, or undo that."""

from collections.abc import Callable
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Form, Request, Response
from pydantic import Field

from app.errors import Conflict, InputError
from app.store.queries.issue_list import IssueQuery, Moment
from app.store.tables.decisions import Decision
from app.web.auth.guards import require_same_origin
from app.web.auth.viewer import CurrentViewer, Viewer
from app.web.deciding import decide_on, undo_decisions
from app.web.dependencies import CurrentService
from app.web.lists.page import list_page
from app.web.lists.queries import list_url, normalize_search
from app.web.rendering.templating import redirect

router = APIRouter(prefix="/decisions", dependencies=[Depends(require_same_origin)])
Ids = Annotated[list[Annotated[int, Field(ge=1, lt=2**31)]], Field(default_factory=list, max_length=500)]


class DecisionForm(IssueQuery):
    issue: Ids
    mark: Decision | Literal["note"] = "note"
    note: str = ""
    original: str = ""
    seen_at: Moment | None = None
    made: Ids  # the decisions to undo


@router.post("")
def decide(
    request: Request, service: CurrentService, viewer: CurrentViewer, form: Annotated[DecisionForm, Form()]
) -> Response:
    decision = form.mark if isinstance(form.mark, Decision) else None
    return _perform(
        request,
        viewer,
        form,
        lambda: decide_on(service, viewer, form.issue, decision, form.note, form.original, form.seen_at),
    )


@router.post("/undo")
def undo(
    request: Request, service: CurrentService, viewer: CurrentViewer, form: Annotated[DecisionForm, Form()]
) -> Response:
    return _perform(request, viewer, form, lambda: undo_decisions(service, viewer, form.made))


def _perform(request: Request, viewer: Viewer, form: DecisionForm, action: Callable[[], object]) -> Response:
    query = normalize_search(IssueQuery.model_validate(form.model_dump(exclude_none=True)))
    is_scripted = "HX-Request" in request.headers
    try:
        action()
    except (InputError, Conflict) as error:
        if is_scripted:
            raise
        return list_page(
            request, viewer, query, str(error), typed=form.model_dump(include={"issue", "note", "original"})
        )
    return list_page(request, viewer, query) if is_scripted else redirect(list_url(query, page=query.page))
