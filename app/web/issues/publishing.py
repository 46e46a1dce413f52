"""The forms that publish, hide and delete the reports that did not come from GitHub."""

from typing import Annotated

from fastapi import APIRouter, Depends, Form, HTTPException, Response

from app.errors import InputError
from app.store.tables.issues import IssueRow, select_full_issues
from app.triage.maintenance.erasing import delete_local
from app.web.auth.guards import require_same_origin
from app.web.auth.viewer import CurrentViewer
from app.web.dependencies import ISSUE_PATH, Address, CurrentService
from app.web.rendering.templating import redirect

router = APIRouter(dependencies=[Depends(require_same_origin)])


@router.post(f"{ISSUE_PATH}/publish")
def publish(
    service: CurrentService, viewer: CurrentViewer, address: Address, public: Annotated[bool, Form()] = True
) -> Response:
    address.require_triage()
    with service.write() as session:
        issue = address.load(session)
        if issue.from_github:
            raise InputError("This issue comes from GitHub, so GitHub decides who sees it.")
        issue.is_public = public
        viewer.record_action(session, "published it" if public else "hid it from visitors", issue.id)
        return redirect(issue.path)


@router.post(f"{ISSUE_PATH}/delete")
def delete(service: CurrentService, viewer: CurrentViewer, address: Address) -> Response:
    viewer.require_triage()
    try:
        address.require_triage()
    except HTTPException as error:
        if error.status_code != 404:
            raise
        return redirect("/")  # the form was sent twice
    with service.write() as session:
        delete_local(session, address.load(session), service.settings)
        viewer.record_action(session, "deleted a report")
    return redirect("/")


@router.post("/samples/remove")
def remove_samples(service: CurrentService, viewer: CurrentViewer) -> Response:
    viewer.require_triage()
    with service.write() as session:
        samples = session.scalars(select_full_issues().where(IssueRow.is_sample)).all()
        for issue in samples:
            delete_local(session, issue, service.settings)
        if samples:
            viewer.record_action(session, "removed the samples")
    return redirect("/")
