"""The page that edits an issue's script, and the page that lists its revisions."""

from dataclasses import replace
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Form, HTTPException, Query, Request, Response
from sqlalchemy import select
from sqlalchemy.orm import Session

from app.errors import Conflict, HostError, InputError
from app.libraries.registry import library_of
from app.reports.edits import Edit
from app.reports.files import MAX_BYTES, MAX_FILES, MAX_MB
from app.reports.origin import OriginKind
from app.reports.packages import supplied_modules
from app.reports.script import Script
from app.store.tables.builds import catalogue_of
from app.store.tables.issues import IssueRow
from app.store.tables.scripts import RevisionRow, ScriptRow
from app.store.tables.trials import TrialKind
from app.triage.actions import edits
from app.triage.actions.trials import default_build_ids, start_trial
from app.triage.edited_reports import library_for_script, unedited_report
from app.triage.ingest.reading import read_now
from app.triage.service import Service
from app.triage.trials import select_trials
from app.web.auth.guards import require_same_origin
from app.web.auth.viewer import CurrentViewer
from app.web.dependencies import ISSUE_PATH, LONG_FORM, Address, CurrentService, Page, RowId
from app.web.issues.draft import Draft, as_text
from app.web.rendering.diffs import diff
from app.web.rendering.templating import redirect, render

router = APIRouter(prefix=ISSUE_PATH)
MAX_REVISIONS = 30
FormInt = Annotated[int, Form()]


DraftForm = Annotated[Draft, Form()]


@router.get("/edit")
def show_editor(
    request: Request,
    service: CurrentService,
    viewer: CurrentViewer,
    address: Address,
    candidate: Annotated[int, Query(ge=0)] = 0,
    trial: Annotated[int, Query(ge=0, lt=2**31)] = 0,
) -> Response:
    address.require_triage()
    with viewer.read() as session:
        issue = address.load(session)
        edit, build_ids = _current_edit(session, issue), default_build_ids(session, issue, service.settings)
        if trial:
            if not (rows := select_trials(session, issue, id=trial)):
                raise HTTPException(404, "This issue has no such trial.")
            edit, build_ids = rows[0].load_edit(session), list(rows[0].build_ids)
    if candidate:
        candidates = unedited_report(issue).candidates
        if candidate > len(candidates):
            raise HTTPException(404, "The report has no such candidate.")
        edit = replace(edit, script=replace(candidates[candidate - 1].script, files=edit.script.files))
    draft = Draft.from_edit(edit, issue.revision_id or 0).model_copy(update={"builds": build_ids})
    return _render_form(request, service, issue, draft)


@router.post("/edit", dependencies=[Depends(require_same_origin)], **LONG_FORM)
def save_draft(
    request: Request, service: CurrentService, viewer: CurrentViewer, address: Address, draft: DraftForm
) -> Response:
    """After a refusal, show the editor again with the submitted text, so that the text is not lost."""
    settings, author = service.settings, str(viewer.name)
    address.require_triage()
    with viewer.read() as session:
        issue = address.load(session)
    try:
        known_failures = list(filter(None, [*unedited_report(issue).failures, issue.failure]))
        if draft.is_experiment and not draft.builds:
            raise InputError("tick at least one build for the experiment")
        with service.write() as session:
            stored = address.load(session)
            edit = draft.parse(
                session, library_for_script(issue, draft.code), settings.packages, known_failures
            )
            if draft.is_experiment:
                trial = start_trial(
                    session, stored, TrialKind.EXPERIMENT, edit, draft.builds, author, settings
                )
                return redirect(f"{issue.path}#trial-{trial.id}")
            edits.save_edit(session, stored, edit, settings, author=author, base=draft.base)
    except (InputError, HostError) as error:
        status = 422 if isinstance(error, InputError) else 503
        return _render_form(request, service, issue, draft, status, problem=f"Not saved: {error}.")
    except Conflict:
        with viewer.read() as session:
            issue = address.load(session)
            changes = diff(as_text(_current_edit(session, issue)), as_text(edit))
            revision = session.get(RevisionRow, issue.revision_id or 0)
        draft.base = issue.revision_id or 0
        conflict = {"author": revision and revision.author, "changes": changes}
        return _render_form(request, service, issue, draft, 409, conflict=conflict)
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
        texts = [as_text(revision.load_edit(session)) for revision, _ in rows]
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
        edit, author = old.load_edit(session), str(viewer.name)
        edits.save_edit(
            session, issue, edit, service.settings, author=author, base=base, kind=OriginKind.RESTORED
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


def _current_edit(session: Session, issue: IssueRow) -> Edit:
    if revision := issue.revision_id and session.get(RevisionRow, issue.revision_id):
        return revision.load_edit(session)
    if issue.report.draft or not issue.report.candidates:
        scripts = library_of(issue).scripts
        return Edit(Script(issue.report.draft or f"{scripts.imports[scripts.alias]}\n\n"))
    return Edit(issue.report.candidates[0].script)


def _render_form(
    request: Request, service: Service, issue: IssueRow, draft: Draft, status: int = 200, **errors: Any
) -> Response:
    with service.read() as session:
        builds = [build for build in catalogue_of(session).builds.values() if build.library == issue.library]
    context = {
        "problem": None,
        "conflict": None,
        "report": unedited_report(issue),
        "builds": builds,
        "packages": sorted(
            supplied_modules(library_of(issue), tuple(service.settings.packages)), key=str.lower
        ),
        "max_bytes": MAX_BYTES,
        "file_limits": f"up to {MAX_FILES}, with {MAX_MB} MB in all",
    }
    return render(request, "edit.html", status, issue=issue, draft=draft, **context | errors)
