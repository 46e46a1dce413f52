"""Publishing, hiding and deleting the reports that did not come from GitHub."""

from typing import Annotated

from fastapi import APIRouter, Depends, Form, HTTPException, Response
from fastapi.responses import RedirectResponse

from app.errors import InputError
from app.store.issues import IssueRow, select_whole
from app.triage.erasing import delete_local
from app.web.guards import same_origin
from app.web.lookups import ISSUE_PATH, Address, TheService
from app.web.viewer import TheViewer

router = APIRouter(dependencies=[Depends(same_origin)])


@router.post(f"{ISSUE_PATH}/publish")
def publish(
    service: TheService, viewer: TheViewer, address: Address, public: Annotated[bool, Form()] = True
) -> Response:
    address.require_triage()
    with service.write() as session:
        issue = address.load(session)
        if issue.from_github:
            raise InputError("This issue comes from GitHub, so GitHub decides who sees it.")
        issue.is_public = public
        viewer.did(session, "published it" if public else "hid it from visitors", issue.id)
        return RedirectResponse(issue.path, 303)


@router.post(f"{ISSUE_PATH}/delete")
def delete(service: TheService, viewer: TheViewer, address: Address) -> Response:
    viewer.require_triage()
    try:
        address.require_triage()
    except HTTPException as error:
        if error.status_code != 404:
            raise
        return RedirectResponse("/", 303)  # the form was sent twice
    with service.write() as session:
        delete_local(session, address.load(session), service.settings)
        viewer.did(session, "deleted a report")
    return RedirectResponse("/", 303)


@router.post("/samples/remove")
def remove_samples(service: TheService, viewer: TheViewer) -> Response:
    viewer.require_triage()
    with service.write() as session:
        for issue in (samples := session.scalars(select_whole().where(IssueRow.is_sample)).all()):
            delete_local(session, issue, service.settings)
        if samples:
            viewer.did(session, "removed the samples")
    return RedirectResponse("/", 303)
