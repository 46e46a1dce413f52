"""The buttons on an issue's page that start, stop and approve runs, or correct what crashgrid says."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Depends, Form, Response
from sqlalchemy.orm import Session

from app.errors import Conflict
from app.github.comment import retry_comment
from app.reports.kind import ReportKind
from app.store.tables.builds import catalogue_of
from app.store.tables.issues import IssueRow
from app.triage.actions import edits, run_controls
from app.triage.actions.dismissals import set_dismissal
from app.triage.actions.minimizing import start_minimizing
from app.triage.ingest.reading import read_now
from app.verdicts.conclusions.findings import Status
from app.web.auth.viewer import CurrentViewer
from app.web.dependencies import ISSUE_PATH, FormBool, FormStr, IssueAddress, ViewedIssue
from app.web.issues.page import page_context
from app.web.rendering.markup import strip_terminal_codes
from app.web.rendering.templating import redirect, render, version_of

router = APIRouter(prefix=ISSUE_PATH)
Action = Callable[[Session, IssueRow], object]


@dataclass
class _Control(IssueAddress):
    """Performs a button's action, and returns the updated page."""

    shown: FormStr = ""  # the build of the selected cell

    def perform(self, description: str | None, action: Action, suffix: str = "", note: str = "") -> Response:
        """An action that returns False or 0 did nothing, and is not recorded. `suffix` follows the page's path."""
        with self.change() as (session, issue):
            if action(session, issue) != 0 and description:
                self.viewer.record_action(session, description, issue.id, note)
            # Render before the commit lets a worker claim the run, so that the page shows it as queued.
            if issue.is_read:
                return self._respond(ViewedIssue(self.viewer.restrict(session), self.viewer, issue), suffix)
        read_now(self.viewer.service, [issue.id])
        return self.show(suffix)

    def show(self, suffix: str = "") -> Response:
        with self.read() as viewed:
            return self._respond(viewed, suffix)

    def _respond(self, viewed: ViewedIssue, suffix: str) -> Response:
        if "HX-Request" not in self.viewer.request.headers:
            return redirect(viewed.issue.path + suffix)
        return render(self.viewer, "issue/live.html", **page_context(viewed, self.shown))


def _one_line(note: FormStr = "") -> str:
    return " ".join(strip_terminal_codes(note).split())


Control = Annotated[_Control, Depends()]
Note = Annotated[str, Depends(_one_line)]
FormStatus = Annotated[Status | None, Form()]
FormKind = Annotated[ReportKind | None, Form()]


@router.post("/runs")
def rerun(control: Control, build: FormStr) -> Response:
    def action(session: Session, issue: IssueRow) -> None:
        run_controls.rerun(session, issue, catalogue_of(session).find(build), control.viewer.settings)

    return control.perform(f"ran it on {build}", action, f"?build={build}")


@router.post("/run-all")
def run_all(control: Control, was_stopped: FormBool = False) -> Response:
    description = "went on with its stopped runs" if was_stopped else "ran it on the usual builds"
    action = partial(run_controls.run_all, settings=control.viewer.settings, only_stopped=was_stopped)
    return control.perform(description, action)


@router.post("/cancel")
def cancel(control: Control) -> Response:
    action = partial(run_controls.cancel, settings=control.viewer.settings)
    return control.perform("cancelled its runs", action)


@router.post("/approve")
@router.post("/test")
def approve(viewer: CurrentViewer, control: Control, script: Annotated[list[str], Form()]) -> Response:
    """The page of the regression test has this button too, and it leads back there."""

    def action(session: Session, issue: IssueRow) -> None:
        run_controls.approve(session, issue, script, viewer.actor, viewer.settings)

    suffix = "/test" if viewer.request.url.path.endswith("/test") else ""
    return control.perform("approved its script", action, suffix)


@router.post("/minimize")
def minimize(control: Control) -> Response:
    action = partial(start_minimizing, settings=control.viewer.settings)
    return control.perform("started minimising it", action)


@router.post("/retry-comment")
def retry(control: Control) -> Response:
    return control.perform("asked for the comment to be tried again", retry_comment)


@router.post("/overrule")
def overrule(control: Control, note: Note, status: FormStatus = None, version: FormStr = "") -> Response:
    def action(session: Session, issue: IssueRow) -> None:
        _require_unchanged(issue.overruling, version)
        edits.overrule(session, issue, status, note, control.viewer.actor, control.viewer.settings)

    description = f"overruled it as {status.label}" if status else "withdrew the overruling"
    return control.perform(description, action, note=note)


@router.post("/kind")
def correct_kind(control: Control, note: Note, kind: FormKind = None, version: FormStr = "") -> Response:
    def action(session: Session, issue: IssueRow) -> None:
        _require_unchanged(issue.kind_correction, version)
        edits.correct_kind(issue, kind, note, control.viewer.actor)

    description = f"marked it as a {kind.label}" if kind else "withdrew the correction of its kind"
    return control.perform(description, action, note=note)


@router.post("/dismissal")
def dismiss(control: Control, key: FormStr, dismissed: FormBool = True, version: FormStr = "") -> Response:
    def action(session: Session, issue: IssueRow) -> None:
        if not dismissed:
            _require_unchanged(issue.dismissals.get(key), version)
        if description := set_dismissal(issue, key, control.viewer.actor if dismissed else None):
            control.viewer.record_action(session, description, issue.id)

    return control.perform(None, action)


def _require_unchanged(correction: object, shown_version: str) -> None:
    if correction and shown_version and shown_version != version_of(correction):
        raise Conflict(
            "Someone has corrected this since you opened the page, so nothing was changed. Reload the page."
        )
