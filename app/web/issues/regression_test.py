"""Serves an issue's regression test. The test runs with no sandbox, so a maintainer must approve it first."""

from fastapi import APIRouter, Depends, HTTPException, Request, Response

from app.export.pytest_file import caveat, write_regression_test
from app.libraries.registry import library_of
from app.store.tables.issues import IssueRow
from app.store.tables.scripts import ScriptRow, load_files
from app.triage.actions import run_controls
from app.triage.queue.requests import issue_runs
from app.triage.refresh import assessment_of
from app.triage.service import Service
from app.verdicts.assess import Assessment
from app.web.auth.guards import require_same_origin
from app.web.auth.viewer import CurrentViewer, Viewer
from app.web.dependencies import ISSUE_PATH, Address, CurrentService, FormStr
from app.web.issues.downloads import attachment, script_name
from app.web.private_output import OutputFilter
from app.web.rendering.templating import redirect, render

router = APIRouter(prefix=ISSUE_PATH)


@router.get("/test")
def show_test(request: Request, service: CurrentService, viewer: CurrentViewer, address: Address) -> Response:
    issue, assessment, script = _load_script(service, viewer, address)
    test = _write_test(service, issue, assessment, None)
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
    issue, assessment, script = _load_script(service, viewer, address)
    if not script.approved_by:
        warning = "This test runs a stranger's code with no sandbox."
        raise HTTPException(403, f"{warning} A maintainer can approve it at `{issue.path}/test`.")
    with service.read() as session:
        files = load_files(session, script.as_script())
    return attachment(f"test_{script_name(issue)}", _write_test(service, issue, assessment, files))


def _load_script(
    service: Service, viewer: Viewer, address: Address
) -> tuple[IssueRow, Assessment, ScriptRow]:
    """A test carries the script's files and quotes its runs, so the viewer must be allowed to see both."""
    with viewer.read() as session:
        issue = address.load(session)
        runs = issue_runs(session, issue)
        assessment = assessment_of(session, issue, service.settings, runs)
        if not assessment.candidate:
            raise HTTPException(404, "This issue has no script.")
        output, script = OutputFilter(session, viewer, service.settings), assessment.candidate.script
        if output.hidden_files(issue, script):
            raise HTTPException(403, "Only maintainers get this test, because its files are not published.")
        if any(output.why_hidden(run) for run in runs):
            raise HTTPException(
                403, "Only maintainers get this test, because it quotes logs that are not public."
            )
        return issue, assessment, session.get_one(ScriptRow, script.hash)


def _write_test(
    service: Service, issue: IssueRow, assessment: Assessment, files: dict[str, bytes] | None
) -> str | None:
    number, timeout = issue.upstream_number, service.settings.timeout
    return write_regression_test(assessment, library_of(issue), issue.title, number, timeout, files)
