"""Serves an issue's script, its logs and its badge as files."""

import io
import zipfile

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import PlainTextResponse

from app.store.tables.issues import IssueRow
from app.store.tables.scripts import load_files
from app.triage.refresh import assessment_of
from app.triage.service import Service
from app.verdicts.assess import Assessment
from app.web.auth.viewer import CurrentViewer, Viewer
from app.web.dependencies import ISSUE_PATH, Address, CurrentService, RowId, load_run
from app.web.private_output import OutputFilter
from app.web.rendering.markup import strip_terminal_codes
from app.web.rendering.templating import render

router = APIRouter(prefix=ISSUE_PATH)


def script_name(issue: IssueRow) -> str:
    return f"issue_{issue.number}.py"


@router.get("/script.py")
def download_script(service: CurrentService, viewer: CurrentViewer, address: Address) -> Response:
    issue, assessment = _load_assessment(service, viewer, address)
    return attachment(script_name(issue), assessment.candidate.script.code if assessment.candidate else None)


@router.get("/script.zip")
def download_script_and_files(service: CurrentService, viewer: CurrentViewer, address: Address) -> Response:
    issue, assessment = _load_assessment(service, viewer, address)
    if not (candidate := assessment.candidate):
        raise HTTPException(404, "This issue has no script.")
    with service.read() as session:
        hidden = OutputFilter(session, viewer, service.settings).hidden_files(issue, candidate.script)
        files = {
            name: data for name, data in load_files(session, candidate.script).items() if name not in hidden
        }
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, data in {**files, script_name(issue): candidate.script.code.encode()}.items():
            archive.writestr(name, data)
    headers = {"Content-Disposition": f'attachment; filename="issue_{issue.number}.zip"'}
    return Response(buffer.getvalue(), media_type="application/zip", headers=headers)


@router.get("/runs/{run_id}/log")
def show_log(service: CurrentService, viewer: CurrentViewer, address: Address, run_id: RowId) -> Response:
    with viewer.read() as session:
        run = load_run(session, viewer, run_id, address.load(session))
        output = OutputFilter(session, viewer, service.settings)
        if reason := output.why_hidden(run):
            raise HTTPException(403, reason)
        log = output.log(run)
    return PlainTextResponse(strip_terminal_codes(log))


@router.get("/badge.svg")
def show_badge(request: Request, viewer: CurrentViewer, address: Address) -> Response:
    with viewer.read() as session:
        status = address.load(session).status
    return Response(render(request, "badge.svg", status=status).body, media_type="image/svg+xml")


def _load_assessment(service: Service, viewer: Viewer, address: Address) -> tuple[IssueRow, Assessment]:
    with viewer.read() as session:
        issue = address.load(session)
        return issue, assessment_of(session, issue, service.settings)


def attachment(name: str, text: str | None) -> Response:
    if text is None:
        raise HTTPException(404, "This issue has no script.")
    return PlainTextResponse(text, headers={"Content-Disposition": f'attachment; filename="{name}"'})
