"""Serves an issue's script, its regression test, its logs and its badge as files."""

import io
import zipfile

from fastapi import APIRouter, HTTPException, Response
from fastapi.responses import PlainTextResponse

from app.export.pytest_file import caveat, write_regression_test
from app.libraries.registry import library_of
from app.reports.script import Script
from app.store.tables.issues import IssueRow
from app.store.tables.scripts import ScriptRow, load_files
from app.web.dependencies import ISSUE_PATH, Address, RowId, ViewedIssue
from app.web.rendering.markup import strip_terminal_codes
from app.web.rendering.templating import render, render_text

router = APIRouter(prefix=ISSUE_PATH)


def script_name(issue: IssueRow) -> str:
    return f"issue_{issue.number}.py"


@router.get("/script.py")
def download_script(address: Address) -> Response:
    with address.read() as viewed:
        return _attachment(script_name(viewed.issue), _script_of(viewed).code)


@router.get("/script.zip")
def download_script_and_files(address: Address) -> Response:
    with address.read() as viewed:
        script = _script_of(viewed)
        hidden = viewed.output.hidden_files(viewed.issue, script)
        files = {
            name: data for name, data in load_files(viewed.session, script).items() if name not in hidden
        }
    files[script_name(viewed.issue)] = script.code.encode()
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return _attachment(f"issue_{viewed.issue.number}.zip", buffer.getvalue(), "application/zip")


@router.get("/test")
def show_test(address: Address) -> Response:
    with address.read() as viewed:
        return render(
            viewed.viewer,
            "test.html",
            issue=viewed.issue,
            script=_script_for_test(viewed),
            test=_write_test(viewed, None),
            caveat=caveat(viewed.unfiltered_assessment),
            may_triage=viewed.may_triage,
        )


@router.get("/test.py")
def download_test(address: Address) -> Response:
    with address.read() as viewed:
        script = _script_for_test(viewed)
        if not script.approved_by:
            warning = "This test runs a stranger's code with no sandbox."
            raise HTTPException(403, f"{warning} A maintainer can approve it at `{viewed.issue.path}/test`.")
        test = _write_test(viewed, load_files(viewed.session, script.as_script()))
    return _attachment(f"test_{script_name(viewed.issue)}", test)


@router.get("/runs/{run_id}/log")
def show_log(address: Address, run_id: RowId) -> Response:
    with address.read() as viewed:
        run = viewed.output.load_readable_run(run_id, viewed.issue)
        return PlainTextResponse(strip_terminal_codes(viewed.output.log(run)))


@router.get("/badge.svg")
def show_badge(address: Address) -> Response:
    badge = render_text("badge.svg", status=address.load_visible().status)
    return Response(badge, media_type="image/svg+xml")


def _script_of(viewed: ViewedIssue) -> Script:
    if not viewed.unfiltered_assessment.candidate:
        raise HTTPException(404, "This issue has no script.")
    return viewed.unfiltered_assessment.candidate.script


def _script_for_test(viewed: ViewedIssue) -> ScriptRow:
    """A test carries the script's files and quotes its runs, so the viewer must be allowed to see both."""
    script = _script_of(viewed)
    if viewed.output.hidden_files(viewed.issue, script):
        raise HTTPException(403, "Only maintainers get this test, because its files are not published.")
    if any(map(viewed.output.why_hidden, viewed.runs)):
        raise HTTPException(
            403, "Only maintainers get this test, because it quotes logs that are not public."
        )
    return viewed.session.get_one(ScriptRow, script.hash)


def _write_test(viewed: ViewedIssue, files: dict[str, bytes] | None) -> str | None:
    issue, timeout = viewed.issue, viewed.viewer.settings.timeout
    library, number = library_of(issue), issue.upstream_number
    return write_regression_test(viewed.unfiltered_assessment, library, issue.title, number, timeout, files)


def _attachment(name: str, content: str | bytes | None, media_type: str = "text/plain") -> Response:
    if content is None:
        raise HTTPException(404, "This issue has no script.")
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(content, headers=headers, media_type=media_type)
