"""The forms that publish, hide and delete the reports that did not come from GitHub, and publish files."""

from fastapi import APIRouter, Depends, HTTPException, Request, Response

from app.store.tables.issues import IssueRow, select_full_issues
from app.triage.actions.publishing import publish_file, publish_report
from app.triage.maintenance.erasing import delete_local
from app.web.auth.guards import require_same_origin
from app.web.auth.viewer import CurrentViewer
from app.web.dependencies import ISSUE_PATH, Address, CurrentService, FormBool, FormStr
from app.web.issues.run_controls import Control
from app.web.rendering.templating import redirect, render

router = APIRouter(dependencies=[Depends(require_same_origin)])


@router.post(f"{ISSUE_PATH}/publish")
def publish(
    service: CurrentService,
    viewer: CurrentViewer,
    address: Address,
    public: FormBool = True,
    digest: FormStr = "",
) -> Response:
    address.require_triage()
    with service.write() as session:
        issue = address.load(session)
        publish_report(issue, public, digest)
        viewer.record_action(session, "published it" if public else "hid it from visitors", issue.id)
        return redirect(issue.path)


@router.post(f"{ISSUE_PATH}/publish-file")
def publish_attached_file(control: Control, digest: FormStr = "", public: FormBool = True) -> Response:
    return control.perform(
        "published an attached file" if public else "hid an attached file from visitors",
        lambda session, issue: publish_file(session, issue, digest, public),
    )


@router.post(f"{ISSUE_PATH}/delete")
def delete(
    request: Request,
    service: CurrentService,
    viewer: CurrentViewer,
    address: Address,
    confirmed: FormBool = False,
) -> Response:
    viewer.require_triage()
    try:
        address.require_triage()
    except HTTPException as error:
        if error.status_code != 404:
            raise
        return redirect("/")  # the form was sent twice
    if not confirmed:
        with viewer.read() as session:
            return render(request, "delete.html", issue=address.load(session))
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
