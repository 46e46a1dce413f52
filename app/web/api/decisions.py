"""The routes that make, list and undo decisions. All of them need the API token."""

from datetime import datetime

from fastapi import APIRouter, Depends
from pydantic import BaseModel, Field
from sqlalchemy import ColumnElement, select

from app.errors import InputError
from app.store.tables.decisions import Decision, DecisionRow, ReturnCause
from app.store.tables.issues import IssueRow, select_listed_issues
from app.triage.actions.decisions import MAX_ISSUES
from app.web.auth.guards import require_api_token
from app.web.auth.viewer import CurrentViewer, Viewer
from app.web.deciding import decide_on, find_referenced, undo_decisions
from app.web.dependencies import ISSUE_PATH, Address, RowId

router = APIRouter(prefix="/api", dependencies=[Depends(require_api_token)])


class DecisionRequest(BaseModel, extra="forbid"):
    issues: list[str] = Field(min_length=1, max_length=MAX_ISSUES, description="Each is OWNER/NAME#NUMBER.")
    decision: Decision | None = Field(None, description="Without one, only the note is left.")
    note: str = Field("", description="Only maintainers see it.")
    duplicate_of: str = Field("", description="For a duplicate, the issue that it repeats.")


class MadeDecision(BaseModel):
    id: int
    issue: str
    decision: Decision | None
    note: str | None
    duplicate_of: str | None
    author: str
    created_at: datetime
    undone_by: str | None
    return_cause: ReturnCause | None = Field(description="Why the issue came back to the inbox, if it did.")


class Decisions(BaseModel):
    decisions: list[MadeDecision]


@router.post("/decisions", status_code=201)
def post_decisions(viewer: CurrentViewer, body: DecisionRequest) -> Decisions:
    """Decide on issues, or leave a note on them. If one is refused, none is changed."""
    if body.duplicate_of and body.decision is not Decision.DUPLICATE:
        raise InputError("Only a duplicate has `duplicate_of`.")
    with viewer.read() as session:
        ids = [find_referenced(session, reference, None).id for reference in body.issues]
    rows = decide_on(viewer, ids, body.decision, body.note, body.duplicate_of)
    return _list_decisions(viewer, DecisionRow.id.in_([row.id for row in rows]))


@router.get(f"{ISSUE_PATH}/decisions")
def get_decisions(viewer: CurrentViewer, address: Address) -> Decisions:
    """List an issue's decisions and notes, the latest first."""
    return _list_decisions(viewer, DecisionRow.issue_id == address.load_visible().id)


@router.delete("/decisions/{decision_id}")
def delete_decision(viewer: CurrentViewer, decision_id: RowId) -> Decisions:
    """Undo a decision or a note. It stays on record."""
    undo_decisions(viewer, [decision_id])
    return _list_decisions(viewer, DecisionRow.id == decision_id)


def _list_decisions(viewer: Viewer, condition: ColumnElement[bool]) -> Decisions:
    with viewer.read() as session:
        rows = session.scalars(select(DecisionRow).where(condition).order_by(DecisionRow.id.desc())).all()
        ids = {issue_id for row in rows for issue_id in (row.issue_id, row.original_id)}
        issues = session.scalars(select_listed_issues().where(IssueRow.id.in_(ids)))
        references: dict[int | None, str] = {issue.id: issue.reference for issue in issues}
    copied = ("id", "decision", "note", "author", "created_at", "undone_by", "return_cause")
    decisions = []
    for row in rows:
        issue, original = references[row.issue_id], references.get(row.original_id)
        fields = {name: getattr(row, name) for name in copied}
        decisions.append(MadeDecision(issue=issue, duplicate_of=original, **fields))
    return Decisions(decisions=decisions)
