"""The buttons that ask the language model for the script of one issue, or of a whole list."""

from typing import Annotated

from fastapi import APIRouter, Form, Query, Response
from sqlalchemy import select
from sqlalchemy.orm import Session

from app.errors import InputError
from app.settings import Settings
from app.store.tables.issues import IssueRow, load_issue
from app.store.tables.trials import DraftRow
from app.text import quantity
from app.triage import drafts
from app.web.auth.viewer import CurrentViewer, Viewer
from app.web.dependencies import ISSUE_PATH
from app.web.issues.run_controls import Control
from app.web.lists.bulk_rerun import RerunForm
from app.web.lists.queries import list_url
from app.web.rendering.templating import redirect, render

router = APIRouter()
_ONLY_PUBLIC = "The model sees only what visitors see, unless CRASHGRID_MODEL_READS_HIDDEN is set."


@router.post(f"{ISSUE_PATH}/draft")
def draft_one(control: Control) -> Response:
    settings = control.viewer.settings

    def action(session: Session, issue: IssueRow) -> None:
        _require_model(settings)
        if not session.scalar(select(IssueRow.id).filter_by(id=issue.id).where(drafts.may_be_sent(settings))):
            raise InputError(_ONLY_PUBLIC)
        drafts.queue_draft(session, issue, control.viewer.actor)

    return control.perform("asked the model for a script", action)


@router.get("/drafts")
def count_drafts(viewer: CurrentViewer, form: Annotated[RerunForm, Query()]) -> Response:
    return render(viewer, "drafts.html", query=form.query, count=len(_issues_to_draft(viewer, form)))


@router.post("/drafts")
def draft_all(viewer: CurrentViewer, form: Annotated[RerunForm, Form()]) -> Response:
    issue_ids = _issues_to_draft(viewer, form)
    if len(issue_ids) > form.counted:
        return count_drafts(viewer, form)
    for issue_id in issue_ids:  # Each has its own transaction, so that no other writer waits long.
        with viewer.service.write() as session:
            drafts.queue_draft(session, load_issue(session, issue_id), viewer.actor)
    issues = quantity(len(issue_ids), "issue")
    with viewer.service.write() as session:
        viewer.record_action(session, f"asked the model for the scripts of {issues}")
    return redirect(list_url(form.query))


def _issues_to_draft(viewer: Viewer, form: RerunForm) -> list[int]:
    viewer.require_triage()
    _require_model(viewer.settings)
    is_not_queued = IssueRow.id.not_in(select(DraftRow.issue_id).where(drafts.IS_UNFINISHED))
    ids = select(IssueRow.id).where(drafts.needs_draft(), drafts.may_be_sent(viewer.settings), is_not_queued)
    with viewer.read() as session:
        return list(session.scalars(ids.where(*form.filters(session, viewer)).order_by(IssueRow.id.desc())))


def _require_model(settings: Settings) -> None:
    if not settings.model:
        raise InputError("No model is set. The operator can set one with CRASHGRID_MODEL.")
