"""The page that edits an issue's script, and the page that lists its revisions."""

from dataclasses import replace
from typing import Annotated, Any

from fastapi import APIRouter, Form, HTTPException, Query, Response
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
from app.store.tables.scripts import RevisionRow
from app.store.tables.trials import TrialKind
from app.triage.actions import edits
from app.triage.actions.trials import default_build_ids, start_trial
from app.triage.edited_reports import library_for_script, unedited_report
from app.triage.ingest.reading import read_now
from app.triage.trials import select_trials
from app.web.auth.viewer import CurrentViewer, Viewer
from app.web.dependencies import ISSUE_PATH, LONG_FORM, Address, FormInt, Page, RowId
from app.web.error_pages import status_of
from app.web.issues.editor_form import EditorForm, as_text
from app.web.issues.run_controls import Control
from app.web.rendering.diffs import diff
from app.web.rendering.matrix import without_old_nightlies
from app.web.rendering.templating import redirect, render

router = APIRouter(prefix=ISSUE_PATH)
MAX_REVISIONS = 30
Number = Annotated[int, Query(ge=0, lt=2**31)]


@router.get("/edit")
def show_editor(
    viewer: CurrentViewer, address: Address, candidate: Number = 0, trial: Number = 0
) -> Response:
    issue = address.require_triage()
    with viewer.read() as session:
        edit, build_ids = _current_edit(session, issue), default_build_ids(session, issue, viewer.settings)
        if trial:
            if not (rows := select_trials(session, issue, id=trial)):
                raise HTTPException(404, "This issue has no such trial.")
            edit, build_ids = rows[0].load_edit(session), list(rows[0].build_ids)
    if candidate:
        candidates = unedited_report(issue).candidates
        if candidate > len(candidates):
            raise HTTPException(404, "The report has no such candidate.")
        edit = replace(edit, script=replace(candidates[candidate - 1].script, files=edit.script.files))
    form = EditorForm.from_edit(edit)
    form.base, form.builds = issue.revision_id or 0, build_ids
    return _render_form(viewer, issue, form)


@router.post("/edit", **LONG_FORM)
def save(viewer: CurrentViewer, address: Address, form: Annotated[EditorForm, Form()]) -> Response:
    """After a refusal, show the editor again with the submitted text, so that the text is not lost."""
    issue, settings, author = address.require_triage(), viewer.settings, viewer.actor
    try:
        known_failures = list(filter(None, [*unedited_report(issue).failures, issue.failure]))
        if form.is_experiment and not form.builds:
            raise InputError("tick at least one build for the experiment")
        with viewer.service.write() as session:
            stored, library = address.load(session), library_for_script(issue, form.code)
            edit = form.parse(session, library, settings.packages, known_failures)
            if form.is_experiment:
                kind = TrialKind.EXPERIMENT
                trial = start_trial(session, stored, kind, edit, form.builds, author, settings)
                return redirect(f"{issue.path}#trial-{trial.id}")
            edits.save_edit(session, stored, edit, settings, author=author, base=form.base)
    except (InputError, HostError) as error:
        return _render_form(viewer, issue, form, status_of(error), problem=f"Not saved: {error}.")
    except Conflict:
        with viewer.read() as session:
            issue = address.load(session)
            changes = diff(as_text(_current_edit(session, issue)), as_text(edit))
            revision = session.get(RevisionRow, issue.revision_id or 0)
        form.base = issue.revision_id or 0
        conflict = {"author": revision and revision.author, "changes": changes}
        return _render_form(viewer, issue, form, 409, conflict=conflict)
    read_now(viewer.service, [issue.id])
    return redirect(issue.path)


@router.get("/revisions")
def show_revisions(viewer: CurrentViewer, address: Address, page: Page = 1) -> Response:
    with viewer.read() as session:
        issue = address.load(session)
        may_triage = viewer.may_triage(issue.repository)
        query = select(RevisionRow).filter_by(issue_id=issue.id).order_by(RevisionRow.id.desc())
        if not may_triage:  # an earlier revision may contain a secret
            query = query.filter_by(id=issue.revision_id)
        rows = session.scalars(query.offset((page - 1) * MAX_REVISIONS).limit(MAX_REVISIONS + 1)).all()
        texts = [as_text(revision.load_edit(session)) for revision in rows]
    texts.append("")  # the first revision is compared with an empty text
    return render(
        viewer,
        "revisions.html",
        issue=issue,
        revisions=[(row, diff(texts[n + 1], texts[n])) for n, row in enumerate(rows[:MAX_REVISIONS])],
        may_triage=may_triage,
        page=page,
        has_more=len(rows) > MAX_REVISIONS,
    )


@router.post("/revisions/{revision_id}/restore")
def restore(viewer: CurrentViewer, control: Control, revision_id: RowId, base: FormInt = 0) -> Response:
    def action(session: Session, issue: IssueRow) -> None:
        old = session.get(RevisionRow, revision_id)
        if not old or old.issue_id != issue.id:
            raise HTTPException(404, "This issue has no such revision.")
        edit, kind = old.load_edit(session), OriginKind.RESTORED
        edits.save_edit(session, issue, edit, viewer.settings, author=viewer.actor, base=base, kind=kind)

    return control.perform(None, action)


@router.post("/follow-report")
def follow_report(control: Control, base: FormInt = 0) -> Response:
    description = "went back to the report's own script"
    return control.perform(description, lambda session, issue: edits.drop_edit(issue, base=base))


def _current_edit(session: Session, issue: IssueRow) -> Edit:
    if revision := issue.revision_id and session.get(RevisionRow, issue.revision_id):
        return revision.load_edit(session)
    if issue.report.draft or not issue.report.candidates:
        scripts = library_of(issue).scripts
        return Edit(Script(issue.report.draft or f"{scripts.imports[scripts.alias]}\n\n"))
    return Edit(issue.report.candidates[0].script)


def _render_form(
    viewer: Viewer, issue: IssueRow, form: EditorForm, status: int = 200, **errors: Any
) -> Response:
    with viewer.service.read() as session:
        builds = [
            build for build in catalogue_of(session).builds.values() if issue.library in (build.library, "")
        ]
    packages = supplied_modules(library_of(issue), tuple(viewer.settings.packages))
    context = {
        "problem": None,
        "conflict": None,
        "report": unedited_report(issue),
        "builds": without_old_nightlies(builds, {*form.builds, *(cell.build_id for cell in issue.cells)}),
        "packages": sorted(packages, key=str.lower),
        "max_bytes": MAX_BYTES,
        "file_limits": f"up to {MAX_FILES}, with {MAX_MB} MB in all",
    }
    return render(viewer, "edit.html", status, issue=issue, form=form, **context | errors)
