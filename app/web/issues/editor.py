"""The page that edits an issue's script, and the page that lists its revisions."""

import shlex
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Form, HTTPException, Query, Request, Response
from pydantic import BaseModel
from sqlalchemy import select
from sqlalchemy.orm import Session

from app.errors import HostError, InputError
from app.libraries.registry import library_of
from app.reader_process import reader
from app.reports.edits import parse_typed_failure, parse_typed_script
from app.reports.origin import OriginKind
from app.reports.report import Report
from app.reports.script import Script
from app.store.tables.issues import IssueRow
from app.store.tables.scripts import RevisionRow, ScriptRow
from app.triage.actions import edits
from app.triage.ingest.reading import read_now
from app.web.auth.guards import require_same_origin
from app.web.auth.viewer import CurrentViewer
from app.web.dependencies import ISSUE_PATH, LONG_FORM, Address, CurrentService, Page, RowId
from app.web.rendering.diffs import diff
from app.web.rendering.templating import redirect, render

router = APIRouter(prefix=ISSUE_PATH)
MAX_REVISIONS = 30
FormInt = Annotated[int, Form()]


class Draft(BaseModel):
    code: str = ""
    env: str = ""
    args: str = ""
    expected: str = ""
    base: int = 0  # the id of the revision that the edit started from

    @classmethod
    def from_script(cls, script: Script, expected: str | None, base: int = 0) -> "Draft":
        env = "\n".join(f"{name}={shlex.quote(value)}" for name, value in script.env.items())
        args = shlex.join(script.args)
        return cls(code=script.code, env=env, args=args, expected=expected or "", base=base)

    def as_text(self) -> str:
        """Return all fields as one text, so that a diff shows a change to any of them."""
        parts = {"environment": self.env, "arguments": self.args, "expected": self.expected}
        notes = [f"# {name}: {line}" for name, text in parts.items() for line in text.splitlines()]
        return "\n".join([*notes, self.code])


DraftForm = Annotated[Draft, Form()]


@router.get("/edit")
def show_editor(
    request: Request, viewer: CurrentViewer, address: Address, candidate: Annotated[int, Query(ge=0)] = 0
) -> Response:
    address.require_triage()
    with viewer.read() as session:
        issue = address.load(session)
        draft = _current_draft(session, issue)
    if candidate:
        candidates = _unedited_report(issue).candidates
        if candidate > len(candidates):
            raise HTTPException(404, "The report has no such candidate.")
        draft = Draft.from_script(candidates[candidate - 1].script, draft.expected, draft.base)
    return _render_form(request, issue, draft)


@router.post("/edit", dependencies=[Depends(require_same_origin)], **LONG_FORM)
def save_draft(
    request: Request, service: CurrentService, viewer: CurrentViewer, address: Address, draft: DraftForm
) -> Response:
    """After any error, show the editor again with the submitted text, so that the text is not lost."""
    with viewer.read() as session:
        issue = address.load(session)
    try:
        address.require_triage()
        known_failures = list(filter(None, [_unedited_report(issue).failure, issue.failure]))
        script = parse_typed_script(draft.code, draft.env, draft.args, library_of(issue))
        expected = parse_typed_failure(draft.expected, library_of(issue), known_failures)
        with service.write() as session:
            stored = address.load(session)
            edits.save_edit(
                session, stored, script, expected, service.settings, author=str(viewer.name), base=draft.base
            )
    except HTTPException as error:
        return _render_form(request, issue, draft, error.status_code, problem=error.detail)
    except (InputError, HostError) as error:
        status = 422 if isinstance(error, InputError) else 503
        return _render_form(request, issue, draft, status, problem=f"Not saved: {error}.")
    except edits.EditConflict:
        with viewer.read() as session:
            issue = address.load(session)
            current = _current_draft(session, issue)
            revision = session.get(RevisionRow, current.base)
        changes = diff(current.as_text(), Draft.from_script(script, expected).as_text())
        conflict = {"author": revision and revision.author, "changes": changes}
        rebased = draft.model_copy(update={"base": current.base})
        return _render_form(request, issue, rebased, 409, conflict=conflict)
    read_now(service, [issue.id])
    return redirect(issue.path)


@router.get("/revisions")
def show_revisions(request: Request, viewer: CurrentViewer, address: Address, page: Page = 1) -> Response:
    with viewer.read() as session:
        issue = address.load(session)
        query = select(RevisionRow, ScriptRow).join(ScriptRow).where(RevisionRow.issue_id == issue.id)
        if not viewer.may_triage(issue.repository):  # an earlier revision may contain a secret
            query = query.where(RevisionRow.id == issue.revision_id)
        query = query.order_by(RevisionRow.id.desc()).offset((page - 1) * MAX_REVISIONS)
        rows = session.execute(query.limit(MAX_REVISIONS + 1)).all()
    texts = [Draft.from_script(script.as_script(), revision.expected).as_text() for revision, script in rows]
    texts.append("")  # the first revision is compared with an empty text
    revisions = [(row[0], diff(texts[n + 1], texts[n])) for n, row in enumerate(rows[:MAX_REVISIONS])]
    return render(
        request,
        "revisions.html",
        issue=issue,
        revisions=revisions,
        may_triage=viewer.may_triage(issue.repository),
        page=page,
        has_more=len(rows) > MAX_REVISIONS,
    )


@router.post("/revisions/{revision_id}/restore", dependencies=[Depends(require_same_origin)])
def restore(
    service: CurrentService, viewer: CurrentViewer, address: Address, revision_id: RowId, base: FormInt = 0
) -> Response:
    address.require_triage()
    with service.write() as session:
        issue = address.load(session)
        old = session.get(RevisionRow, revision_id)
        if not old or old.issue_id != issue.id:
            raise HTTPException(404, "This issue has no such revision.")
        script = session.get_one(ScriptRow, old.script_hash).as_script()
        author = str(viewer.name)
        kind = OriginKind.RESTORED
        edits.save_edit(
            session, issue, script, old.expected, service.settings, author=author, base=base, kind=kind
        )
    read_now(service, [issue.id])
    return redirect(issue.path)


@router.post("/follow-report", dependencies=[Depends(require_same_origin)])
def follow_report(
    service: CurrentService, viewer: CurrentViewer, address: Address, base: FormInt = 0
) -> Response:
    address.require_triage()
    with service.write() as session:
        issue = address.load(session)
        edits.drop_edit(issue, base=base)
        viewer.record_action(session, "went back to the report's own script", issue.id)
    read_now(service, [issue.id])
    return redirect(issue.path)


def _current_draft(session: Session, issue: IssueRow) -> Draft:
    if revision := issue.revision_id and session.get(RevisionRow, issue.revision_id):
        script = session.get_one(ScriptRow, revision.script_hash).as_script()
        return Draft.from_script(script, revision.expected, revision.id)
    if issue.report.draft or not issue.report.candidates:
        scripts = library_of(issue).scripts
        return Draft(code=issue.report.draft or f"{scripts.imports[scripts.alias]}\n\n")
    return Draft.from_script(issue.report.candidates[0].script, None)


def _unedited_report(issue: IssueRow) -> Report:
    """After an edit, the stored report contains the edit, so the issue's text must be read again."""
    return reader.read(issue.as_issue()) if issue.edit_id else issue.report


def _render_form(
    request: Request, issue: IssueRow, draft: Draft, status: int = 200, **errors: Any
) -> Response:
    context = {"problem": None, "conflict": None, "report": _unedited_report(issue)} | errors
    return render(request, "edit.html", status, issue=issue, draft=draft, **context)
