"""The page on which a maintainer edits a drafted change to an issue on GitHub, and the buttons that send it."""

import contextlib
from typing import Annotated

from fastapi import APIRouter, Form, HTTPException, Query, Response
from pydantic import BaseModel
from sqlalchemy.orm import Session

from app.errors import Conflict, HostError, InputError, RetryLater
from app.github.results import Results
from app.github.writes import requests
from app.github.writes.drafts import draft_write, likeliest_kind
from app.github.writes.labels import check_labels
from app.store.queries.issue_list import Moment
from app.store.tables.decisions import Decision
from app.store.tables.github import WriteKind, WriteRow
from app.store.tables.issues import IssueRow, select_listed_issues
from app.triage.returns import latest_decision
from app.web.auth.viewer import CurrentViewer
from app.web.deciding import find_referenced, require_right_to_merge
from app.web.dependencies import ISSUE_PATH, Address, RowId
from app.web.error_pages import status_of
from app.web.issues.run_controls import Control
from app.web.rendering.templating import redirect, render

router = APIRouter(prefix=ISSUE_PATH)
_DESCRIPTIONS = {
    WriteKind.CLOSE_FIXED: "chose to close it on GitHub as fixed",
    WriteKind.CLOSE_DUPLICATE: "chose to close it on GitHub as a duplicate",
    WriteKind.ASK: "chose to ask the reporter on GitHub",
    WriteKind.REOPEN: "chose to reopen it on GitHub",
    WriteKind.LABEL: "chose to label it on GitHub",
    WriteKind.ASSIGN: "chose to assign it on GitHub",
    WriteKind.REPLY: "chose to reply on GitHub",
}


class WriteForm(BaseModel):
    kind: WriteKind | None = None
    original: str = ""
    is_choosing: bool = False  # The maintainer wants another original than the suggested one.
    names: str = ""  # separated by commas
    comment: str | None = None  # None asks for a draft
    after: int = 0
    seen_at: Moment | None = None
    version: str = ""


@router.get("/github")
def show_draft(address: Address, form: Annotated[WriteForm, Query()]) -> Response:
    address.require_triage()
    # Only crashgrid drafts the text. A link from a stranger must not fill it in.
    without_text = WriteForm(kind=form.kind, original=form.original, is_choosing=form.is_choosing)
    return _render_form(address, without_text)


@router.post("/github")
def send(viewer: CurrentViewer, address: Address, form: Annotated[WriteForm, Form()]) -> Response:
    issue = address.require_triage()
    if not form.kind:
        raise InputError("Choose what to do on GitHub.")
    form.comment, names, original = form.comment or "", form.names.split(","), None
    try:
        if form.kind is WriteKind.CLOSE_DUPLICATE:
            with viewer.read() as session:
                original = find_referenced(session, form.original, issue.repository.name)
            require_right_to_merge(viewer, [issue, original])
        write = requests.Write(form.kind, form.comment, names, original, form.seen_at, form.version)
        if form.kind is WriteKind.LABEL and not requests.why_not_writable(issue, viewer.settings):
            labels = requests.checked_row(issue, write, viewer.actor).names
            with contextlib.suppress(HostError, RetryLater):  # the job checks them again before it writes
                check_labels(viewer.request.app.state.rights.client, issue.repository.name, labels)
        with viewer.service.write() as session:
            issue = address.load(session)
            if requests.request_write(session, issue, write, viewer.actor, form.after, viewer.settings):
                viewer.record_action(session, _DESCRIPTIONS[form.kind], issue.id)
    except (InputError, Conflict) as error:
        return _render_form(address, form, error)
    return redirect(issue.path)


@router.post("/writes/{write_id}/retry")
def retry(control: Control, write_id: RowId) -> Response:
    return control.perform(
        "retried the change on GitHub",
        lambda session, issue: requests.retry_write(session, issue, _load_write(session, issue, write_id)),
    )


@router.post("/writes/{write_id}/discard")
def discard(control: Control, write_id: RowId) -> Response:
    return control.perform(
        "discarded the change that had not reached GitHub",
        lambda session, issue: requests.discard_write(session, _load_write(session, issue, write_id)),
    )


def _load_write(session: Session, issue: IssueRow, write_id: int) -> WriteRow:
    if not (row := session.get(WriteRow, write_id)) or row.issue_id != issue.id or row.is_discarded:
        raise HTTPException(404, "This change was discarded.")
    return row


def _render_form(address: Address, form: WriteForm, error: InputError | Conflict | None = None) -> Response:
    viewer = address.viewer
    with viewer.read() as session:
        issue = address.load(session)
        results = Results.load(session, issue, viewer.settings)
        kind, original = form.kind or likeliest_kind(results), None
        if kind not in requests.kinds_for(issue):
            error = error or Conflict(f"This issue is already {issue.state}.")
        try:
            if kind is WriteKind.CLOSE_DUPLICATE and not form.is_choosing:
                original = _find_original(session, issue, form.original)
        except InputError as problem:
            error = error or problem
        latest = requests.latest_write(session, issue)
        return render(
            viewer,
            "github.html",
            status_code=status_of(error),
            issue=issue,
            kind=kind,
            kinds=requests.kinds_for(issue),
            form=form,
            original=original,
            draft=draft_write(session, results, kind, original, viewer.settings),
            after=latest.id if latest else 0,
            problem=error and str(error),
            why_not_writable=requests.why_not_writable(issue, viewer.settings),
            github_url=issue.url_on(viewer.settings.github_url),
        )


def _find_original(session: Session, issue: IssueRow, typed: str) -> IssueRow | None:
    """Unless one is typed, take the one that was decided on, or else the oldest in the cluster that is no duplicate."""
    if typed.strip():
        original = find_referenced(session, typed, issue.repository.name)
        requests.check_original(session, issue, original)
        return original
    if (decided := latest_decision(session, issue)) and decided.original_id:
        suggested = select_listed_issues().where(IssueRow.id == decided.original_id)
    elif issue.cluster_id:
        alike = select_listed_issues().filter_by(cluster_id=issue.cluster_id)
        alike = alike.filter_by(repository_id=issue.repository_id)
        alike = alike.where(IssueRow.id != issue.id, IssueRow.decision.is_distinct_from(Decision.DUPLICATE))
        suggested = alike.order_by(IssueRow.created_at, IssueRow.id).limit(1)
    else:
        return None
    if found := session.scalar(suggested):
        requests.check_original(session, issue, found)
    return found
