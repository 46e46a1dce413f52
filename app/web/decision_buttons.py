"""The buttons that decide, leave a note, or undo either, on the list and on an issue's page."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Literal

from fastapi import APIRouter, Form, Response

from app.errors import Conflict, InputError
from app.store.queries.issue_list import Moment
from app.store.tables.decisions import Decision
from app.web.auth.viewer import CurrentViewer, Viewer
from app.web.deciding import decide_on, undo_decisions
from app.web.dependencies import ISSUE_PATH, FormStr, RowId
from app.web.issues.run_controls import Control
from app.web.lists.page import list_page
from app.web.lists.queries import Ids, ListForm, list_url
from app.web.rendering.templating import redirect

router = APIRouter()
Mark = Decision | Literal["note"]


class DecisionForm(ListForm):
    issue: Ids
    mark: Mark = "note"
    note: str = ""
    original: str = ""
    seen_at: Moment | None = None
    made: Ids  # the decisions to undo


@router.post("/decisions")
def decide_in_list(viewer: CurrentViewer, form: Annotated[DecisionForm, Form()]) -> Response:
    decision = form.mark if isinstance(form.mark, Decision) else None
    action = partial(decide_on, viewer, form.issue, decision, form.note, form.original, form.seen_at)
    return _perform_in_list(viewer, form, action)


@router.post("/decisions/undo")
def undo_in_list(viewer: CurrentViewer, form: Annotated[DecisionForm, Form()]) -> Response:
    return _perform_in_list(viewer, form, partial(undo_decisions, viewer, form.made))


def _perform_in_list(viewer: Viewer, form: DecisionForm, action: Callable[[], object]) -> Response:
    query, is_scripted = form.query, "HX-Request" in viewer.request.headers
    try:
        action()
    except (InputError, Conflict) as error:
        if is_scripted:
            raise
        return list_page(viewer, query, str(error), form.model_dump(include={"issue", "note", "original"}))
    return list_page(viewer, query) if is_scripted else redirect(list_url(query, page=query.page))


@router.post(f"{ISSUE_PATH}/decisions")
def decide(
    control: Control,
    mark: Annotated[Mark, Form()] = "note",
    note: FormStr = "",
    original: FormStr = "",
    seen_at: Annotated[Moment | None, Form()] = None,
) -> Response:
    decision = mark if isinstance(mark, Decision) else None
    decide_on(control.viewer, [control.load_visible().id], decision, note, original, seen_at)
    return control.show()


@router.post(f"{ISSUE_PATH}/decisions/{{decision_id}}/undo")
def undo(control: Control, decision_id: RowId) -> Response:
    undo_decisions(control.viewer, [decision_id])
    return control.show()
