"""The forms that publish, hide and delete the reports that did not come from GitHub, and publish files."""

from functools import partial

from fastapi import APIRouter, HTTPException, Response

from app.store.tables.issues import IssueRow, select_full_issues
from app.triage.actions.publishing import publish_file, publish_report
from app.triage.maintenance.erasing import delete_local
from app.web.auth.viewer import CurrentViewer
from app.web.dependencies import ISSUE_PATH, Address, FormBool, FormStr
from app.web.issues.run_controls import Control
from app.web.rendering.templating import redirect, render

router = APIRouter()


@router.post(f"{ISSUE_PATH}/publish")
def publish(control: Control, public: FormBool = True, digest: FormStr = "") -> Response:
    description = "published it" if public else "hid it from visitors"
    return control.perform(description, lambda session, issue: publish_report(issue, public, digest))


@router.post(f"{ISSUE_PATH}/publish-file")
def publish_attached_file(control: Control, digest: FormStr = "", public: FormBool = True) -> Response:
    description = "published an attached file" if public else "hid an attached file from visitors"
    return control.perform(description, partial(publish_file, digest=digest, is_public=public))


@router.post(f"{ISSUE_PATH}/delete")
def delete(viewer: CurrentViewer, address: Address, confirmed: FormBool = False) -> Response:
    viewer.require_triage()
    try:
        issue = address.require_triage()
    except HTTPException as error:
        if error.status_code != 404:
            raise
        return redirect("/")  # the form was sent twice
    if not confirmed:
        return render(viewer, "delete.html", issue=issue)
    with viewer.service.write() as session:
        delete_local(session, address.load(session), viewer.settings)
        viewer.record_action(session, "deleted a report")
    return redirect("/")


@router.post("/samples/remove")
def remove_samples(viewer: CurrentViewer) -> Response:
    viewer.require_triage()
    with viewer.service.write() as session:
        samples = session.scalars(select_full_issues().where(IssueRow.is_sample)).all()
        for issue in samples:
            delete_local(session, issue, viewer.settings)
        if samples:
            viewer.record_action(session, "removed the samples")
    return redirect("/")
