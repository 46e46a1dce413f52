"""The editor of an issue's script, and its revisions."""

import shlex
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Form, HTTPException, Query, Request, Response
from fastapi.responses import RedirectResponse
from pydantic import BaseModel
from sqlalchemy import select
from sqlalchemy.orm import Session

from app.errors import HostError, InputError
from app.libraries.registry import library_of
from app.reader_process import reader
from app.reports.edits import typed_failure, typed_script
from app.reports.origin import OriginKind
from app.reports.report import Report
from app.reports.script import Script
from app.store.tables.issues import IssueRow
from app.store.tables.scripts import RevisionRow, ScriptRow
from app.triage.actions import edits
from app.triage.ingest.reading import read_now
from app.web.auth.guards import same_origin
from app.web.auth.viewer import CurrentViewer
from app.web.dependencies import ISSUE_PATH, LONG_FORM, Address, CurrentService, Page, RowId
from app.web.rendering.diffs import diff
from app.web.rendering.templating import render

router = APIRouter(prefix=ISSUE_PATH)
_WRITES = [Depends(same_origin)]
MAX_REVISIONS = 30
Base = Annotated[int, Form()]


class Draft(BaseModel):
    code: str = ""
    env: str = ""
    args: str = ""
    expected: str = ""
    base: int = 0  # the revision that it started from

    @classmethod
    def of(cls, script: Script, expected: str | None, base: int | None = 0) -> "Draft":
        env = "\n".join(f"{name}={shlex.quote(value)}" for name, value in script.env.items())
        return cls(
            code=script.code, env=env, args=shlex.join(script.args), expected=expected or "", base=base or 0
        )

    def as_text(self) -> str:
        """All that a revision holds, for a diff."""
        parts = {"environment": self.env, "arguments": self.args, "expected": self.expected}
        notes = [f"# {name}: {line}" for name, text in parts.items() for line in text.splitlines()]
        return "\n".join([*notes, self.code])


@router.get("/edit")
def show_editor(
    request: Request, viewer: CurrentViewer, address: Address, candidate: Annotated[int, Query(ge=0)] = 0
) -> Response:
    address.require_triage()
    with viewer.read() as session:
        issue = address.load(session)
        draft = _current(session, issue)
    if candidate:
        blocks = _own_report(issue).candidates
        if candidate > len(blocks):
            raise HTTPException(404, "The report has no such candidate.")
        draft = Draft.of(blocks[candidate - 1].script, draft.expected, draft.base)
    return _editor(request, issue, draft)


@router.post("/edit", dependencies=_WRITES, **LONG_FORM)
def save(
    request: Request,
    service: CurrentService,
    viewer: CurrentViewer,
    address: Address,
    draft: Annotated[Draft, Form()],
) -> Response:
    """Whatever goes wrong, the answer is the editor with the text that was sent."""
    with viewer.read() as session:
        issue = address.load(session)
    try:
        address.require_triage()
        shown = list(filter(None, [_own_report(issue).failure, issue.failure]))
        script = typed_script(draft.code, draft.env, draft.args, library_of(issue))
        expected = typed_failure(draft.expected, library_of(issue), shown)
        with service.write() as session:
            stored = address.load(session)
            edits.save_edit(
                session, stored, script, expected, service.settings, author=str(viewer.name), base=draft.base
            )
    except HTTPException as error:
        return _editor(request, issue, draft, error.status_code, problem=error.detail)
    except (InputError, HostError) as error:
        status = 422 if isinstance(error, InputError) else 503
        return _editor(request, issue, draft, status, problem=f"Not saved: {error}.")
    except edits.EditConflict:
        with viewer.read() as session:
            theirs = _current(session, issue := address.load(session))
            revision = session.get(RevisionRow, theirs.base)
        changes = diff(theirs.as_text(), Draft.of(script, expected).as_text())
        overtaken = {"author": revision and revision.author, "changes": changes}
        return _editor(
            request, issue, draft.model_copy(update={"base": theirs.base}), 409, overtaken=overtaken
        )
    read_now(service, [issue.id])
    return RedirectResponse(issue.path, 303)


@router.get("/revisions")
def show_revisions(request: Request, viewer: CurrentViewer, address: Address, page: Page = 1) -> Response:
    with viewer.read() as session:
        issue = address.load(session)
        latest = select(RevisionRow, ScriptRow).join(ScriptRow).where(RevisionRow.issue_id == issue.id)
        if not viewer.may_triage(issue.repository):  # a secret may have been edited out of an earlier one
            latest = latest.where(RevisionRow.id == issue.revision_id)
        latest = (
            latest.order_by(RevisionRow.id.desc()).offset((page - 1) * MAX_REVISIONS).limit(MAX_REVISIONS + 1)
        )
        rows = session.execute(latest).all()
    texts = [Draft.of(script.as_script(), revision.expected).as_text() for revision, script in rows] + [""]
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


@router.post("/revisions/{revision_id}/restore", dependencies=_WRITES)
def restore(
    service: CurrentService, viewer: CurrentViewer, address: Address, revision_id: RowId, base: Base = 0
) -> Response:
    address.require_triage()
    with service.write() as session:
        issue, old = address.load(session), session.get(RevisionRow, revision_id)
        if not old or old.issue_id != issue.id:
            raise HTTPException(404, "This issue has no such revision.")
        script, author = session.get_one(ScriptRow, old.script_hash).as_script(), str(viewer.name)
        edits.save_edit(
            session,
            issue,
            script,
            old.expected,
            service.settings,
            author=author,
            base=base,
            kind=OriginKind.RESTORED,
        )
    read_now(service, [issue.id])
    return RedirectResponse(issue.path, 303)


@router.post("/follow-report", dependencies=_WRITES)
def follow_report(
    service: CurrentService, viewer: CurrentViewer, address: Address, base: Base = 0
) -> Response:
    address.require_triage()
    with service.write() as session:
        edits.follow_report(issue := address.load(session), base=base)
        viewer.record_action(session, "went back to the report's own script", issue.id)
    read_now(service, [issue.id])
    return RedirectResponse(issue.path, 303)


def _current(session: Session, issue: IssueRow) -> Draft:
    if not (revision := issue.revision_id and session.get(RevisionRow, issue.revision_id)):
        if issue.report.draft or not issue.report.candidates:
            scripts = library_of(issue).scripts
            return Draft(code=issue.report.draft or f"{scripts.imports[scripts.alias]}\n\n")
        return Draft.of(issue.report.candidates[0].script, None)
    return Draft.of(
        session.get_one(ScriptRow, revision.script_hash).as_script(), revision.expected, revision.id
    )


def _own_report(issue: IssueRow) -> Report:
    """What its text gives. The stored report has the edit in place of that."""
    return reader.read(issue.as_issue()) if issue.edit_id else issue.report


def _editor(request: Request, issue: IssueRow, draft: Draft, status_code: int = 200, **news: Any) -> Response:
    context = {"problem": None, "overtaken": None, "report": _own_report(issue)} | news
    return render(request, "edit.html", status_code, issue=issue, draft=draft, **context)
