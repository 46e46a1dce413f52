"""The buttons on an issue's page that decide on it, leave a note, or undo either."""

from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Form, Response

from app.store.queries.issue_list import Moment
from app.store.tables.decisions import Decision
from app.web.auth.guards import require_same_origin
from app.web.auth.viewer import CurrentViewer
from app.web.deciding import decide_on, undo_decisions
from app.web.dependencies import ISSUE_PATH, Address, CurrentService, FormStr, RowId
from app.web.issues.run_controls import Control

router = APIRouter(prefix=f"{ISSUE_PATH}/decisions", dependencies=[Depends(require_same_origin)])


@router.post("")
def decide(
    service: CurrentService,
    viewer: CurrentViewer,
    address: Address,
    control: Control,
    mark: Annotated[Decision | Literal["note"], Form()] = "note",
    note: FormStr = "",
    original: FormStr = "",
    seen_at: Annotated[Moment | None, Form()] = None,
) -> Response:
    with viewer.read() as session:
        issue = address.load(session)
    decide_on(
        service, viewer, [issue.id], mark if isinstance(mark, Decision) else None, note, original, seen_at
    )
    return control.show()


@router.post("/{decision_id}/undo")
def undo(service: CurrentService, viewer: CurrentViewer, control: Control, decision_id: RowId) -> Response:
    undo_decisions(service, viewer, [decision_id])
    return control.show()
