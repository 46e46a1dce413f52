"""The buttons that ask the language model for the script of one issue, or of a whole list."""

from typing import Annotated

from fastapi import APIRouter, Depends, Form, Query, Request, Response
from sqlalchemy import select
from sqlalchemy.orm import Session

from app.errors import InputError
from app.settings import Settings
from app.store.tables.drafts import DraftRow
from app.store.tables.issues import IssueRow, load_issue
from app.text import quantity
from app.triage import drafts
from app.web.auth.guards import require_same_origin
from app.web.auth.viewer import CurrentViewer, Viewer
from app.web.dependencies import ISSUE_PATH, CurrentService
from app.web.issues.run_controls import Control
from app.web.lists.bulk_rerun import RerunForm, filters_of
from app.web.lists.queries import list_url
from app.web.rendering.templating import redirect, render

router = APIRouter()


@router.post(f"{ISSUE_PATH}/draft", dependencies=[Depends(require_same_origin)])
def draft_one(control: Control) -> Response:
    def action(session: Session, issue: IssueRow) -> None:
        _require_model(control.settings)
        if not session.scalar(
            select(IssueRow.id).filter_by(id=issue.id).where(drafts.may_be_sent(control.settings))
        ):
            raise InputError(
                "The model sees only what visitors see, unless CRASHGRID_MODEL_READS_HIDDEN is set."
            )
        drafts.queue_draft(session, issue, control.actor)

    return control.perform("asked the model for a script", action)


@router.get("/drafts")
def count_drafts(
    request: Request, service: CurrentService, viewer: CurrentViewer, form: Annotated[RerunForm, Query()]
) -> Response:
    count = len(_issues_to_draft(request, service.settings, viewer, form))
    return render(request, "drafts.html", form=form, query=form.query, count=count, settings=service.settings)


@router.post("/drafts", dependencies=[Depends(require_same_origin)])
def draft_all(
    request: Request, service: CurrentService, viewer: CurrentViewer, form: Annotated[RerunForm, Form()]
) -> Response:
    issue_ids = _issues_to_draft(request, service.settings, viewer, form)
    if len(issue_ids) > (form.counted or 0):
        return count_drafts(request, service, viewer, form)
    for issue_id in issue_ids:  # Each has its own transaction, so that no other writer waits long.
        with service.write() as session:
            drafts.queue_draft(session, load_issue(session, issue_id), str(viewer.name))
    with service.write() as session:
        viewer.record_action(
            session, f"asked the model for the scripts of {quantity(len(issue_ids), 'issue')}"
        )
    return redirect(list_url(form.query))


def _issues_to_draft(request: Request, settings: Settings, viewer: Viewer, form: RerunForm) -> list[int]:
    viewer.require_triage()
    _require_model(settings)
    is_not_queued = IssueRow.id.not_in(select(DraftRow.issue_id).where(drafts.IS_UNFINISHED))
    ids = select(IssueRow.id).where(drafts.needs_draft(), drafts.may_be_sent(settings), is_not_queued)
    with viewer.read() as session:
        return list(
            session.scalars(
                ids.where(*filters_of(request, session, viewer, form)).order_by(IssueRow.id.desc())
            )
        )


def _require_model(settings: Settings) -> None:
    if not settings.model:
        raise InputError("No model is set. The operator can set one with CRASHGRID_MODEL.")
