"""Serves an issue's regression test. The test runs with no sandbox, so a maintainer must approve it first."""

from fastapi import APIRouter, Depends, HTTPException, Request, Response

from app.export.pytest_file import caveat, write_regression_test
from app.libraries.registry import library_of
from app.store.tables.issues import IssueRow
from app.store.tables.scripts import ScriptRow
from app.triage.actions import run_controls
from app.triage.service import Service
from app.verdicts.assess import Assessment
from app.web.auth.guards import require_same_origin
from app.web.auth.viewer import CurrentViewer
from app.web.dependencies import ISSUE_PATH, Address, CurrentService, FormStr
from app.web.issues.downloads import attachment, load_assessment, script_name
from app.web.rendering.templating import redirect, render

router = APIRouter(prefix=ISSUE_PATH)


@router.get("/test")
def show_test(request: Request, service: CurrentService, viewer: CurrentViewer, address: Address) -> Response:
    issue, assessment = load_assessment(service, viewer, address)
    test, script = _generate_test(service, issue, assessment)
    context = {"caveat": caveat(assessment), "may_triage": viewer.may_triage(issue.repository)}
    return render(request, "test.html", 200, issue=issue, test=test, script=script, **context)


@router.post("/test", dependencies=[Depends(require_same_origin)])
def approve(service: CurrentService, viewer: CurrentViewer, address: Address, script: FormStr) -> Response:
    address.require_triage()
    with service.write() as session:
        issue = address.load(session)
        run_controls.approve(session, issue, [script], str(viewer.name), service.settings)
        viewer.record_action(session, "approved its script", issue.id)
        return redirect(f"{issue.path}/test")


@router.get("/test.py")
def download_test(service: CurrentService, viewer: CurrentViewer, address: Address) -> Response:
    issue, assessment = load_assessment(service, viewer, address)
    test, script = _generate_test(service, issue, assessment)
    if not script.approved_by:
        warning = "This test runs a stranger's code with no sandbox."
        raise HTTPException(403, f"{warning} A maintainer can approve it at `{issue.path}/test`.")
    return attachment(f"test_{script_name(issue)}", test)


def _generate_test(service: Service, issue: IssueRow, assessment: Assessment) -> tuple[str, ScriptRow]:
    timeout = service.settings.timeout
    test = write_regression_test(assessment, library_of(issue), issue.title, issue.upstream_number, timeout)
    if not (test and assessment.candidate):
        raise HTTPException(404, "This issue has no script.")
    with service.read() as session:
        return test, session.get_one(ScriptRow, assessment.candidate.script.hash)
