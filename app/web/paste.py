"""The form in which a maintainer pastes a report."""

from dataclasses import replace

from fastapi import APIRouter, HTTPException, Response
from sqlalchemy import func, select

from app.errors import HostError, InputError
from app.reports.formats.files import read_paste
from app.reports.formats.merge import merge_all
from app.store.tables.issues import IssueRow
from app.store.tables.queue import Priority
from app.store.tables.repositories import find_repository, validate_repository_name
from app.triage.ingest.reading import read_now
from app.triage.ingest.storing import ingest
from app.web.auth.viewer import CurrentViewer
from app.web.dependencies import LONG_FORM, FormStr
from app.web.rendering.templating import redirect, render

router = APIRouter()
MAX_TITLE, MAX_ISSUES = 256, 20


@router.get("/new")
def show_form(viewer: CurrentViewer) -> Response:
    viewer.require_triage()
    return render(viewer, "paste.html", title="", body="", problem=None)


@router.post("/new", **LONG_FORM)
def store_report(viewer: CurrentViewer, title: FormStr = "", body: FormStr = "") -> Response:
    viewer.require_triage()
    try:
        issues = merge_all(read_paste(body))
        if len(issues) > MAX_ISSUES:
            raise InputError(f"it contains more than {MAX_ISSUES} issues; use `crashgrid import` instead")
        if len(title) > MAX_TITLE:
            raise InputError(f"its title is longer than {MAX_TITLE} characters")
        issues[0] = replace(issues[0], title=title.strip() or issues[0].title)
        # JSON or a mail can name an issue of a real repository. Storing that issue needs rights there.
        named = {validate_repository_name(new.repository) for new in issues if new.repository and new.number}
        with viewer.service.read() as session:
            names = [known.name if (known := find_repository(session, name)) else name for name in named]
        viewer.require_triage(names)
        with viewer.service.write() as session:
            highest_old_id = session.scalar(select(func.max(IssueRow.id))) or 0
            rows = [ingest(session, new, viewer.settings, run=True, priority=Priority.NEW) for new in issues]
            for row in rows:
                viewer.record_action(session, "pasted it", row.id)
        read_now(viewer.service, [row.id for row in rows])
        return redirect(rows[0].path + ("?again" if rows[0].id <= highest_old_id else ""))
    except HTTPException as error:
        status, problem = error.status_code, error.detail
    except InputError as error:
        status, problem = 422, f"This cannot be read: {error}."
    except HostError as error:
        status, problem = 503, f"This was not stored: {error}."
    return render(viewer, "paste.html", status, title=title, body=body, problem=problem)
