"""An issue's regression test. It runs with no sandbox, so a maintainer must approve its code first."""

from typing import Annotated

from fastapi import APIRouter, Depends, Form, HTTPException, Request, Response
from fastapi.responses import RedirectResponse

from app.export.pytest_file import caveat, regression_test
from app.libraries.registry import library_of
from app.store.tables.issues import IssueRow
from app.store.tables.scripts import ScriptRow
from app.triage.actions.run_controls import approve
from app.triage.service import Service
from app.verdicts.assess import Assessment
from app.web.auth.guards import same_origin
from app.web.auth.viewer import CurrentViewer
from app.web.dependencies import ISSUE_PATH, Address, CurrentService
from app.web.issues.downloads import assessed, attachment, script_name
from app.web.rendering.templating import render

router = APIRouter(prefix=ISSUE_PATH)


@router.get("/test")
def show_test(request: Request, service: CurrentService, viewer: CurrentViewer, address: Address) -> Response:
    issue, assessment = assessed(service, viewer, address)
    test, script = _test_of(service, issue, assessment)
    context = {"caveat": caveat(assessment), "may_triage": viewer.may_triage(issue.repository)}
    return render(request, "test.html", 200, issue=issue, test=test, script=script, **context)


@router.post("/test", dependencies=[Depends(same_origin)])
def approve_test(
    service: CurrentService, viewer: CurrentViewer, address: Address, script: Annotated[str, Form()]
) -> Response:
    address.require_triage()
    with service.write() as session:
        approve(session, issue := address.load(session), [script], str(viewer.name), service.settings)
        viewer.record_action(session, "approved its script", issue.id)
        return RedirectResponse(f"{issue.path}/test", 303)


@router.get("/test.py")
def download_test(service: CurrentService, viewer: CurrentViewer, address: Address) -> Response:
    issue, assessment = assessed(service, viewer, address)
    test, script = _test_of(service, issue, assessment)
    if not script.approved_by:
        raise HTTPException(
            403,
            f"This test runs a stranger's code with no sandbox. A maintainer can approve it at `{issue.path}/test`.",
        )
    return attachment(f"test_{script_name(issue)}", test)


def _test_of(service: Service, issue: IssueRow, assessment: Assessment) -> tuple[str, ScriptRow]:
    test = regression_test(
        assessment, library_of(issue), issue.title, issue.upstream_number, service.settings.timeout
    )
    if not (test and assessment.candidate):
        raise HTTPException(404, "This issue has no script.")
    with service.read() as session:
        return test, session.get_one(ScriptRow, assessment.candidate.script.hash)
