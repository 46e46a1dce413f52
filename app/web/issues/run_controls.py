"""The buttons of an issue's page that start, stop and approve runs, and that overrule them."""

from collections.abc import Callable
from typing import Annotated

from fastapi import APIRouter, Depends, Form, Request, Response
from fastapi.responses import RedirectResponse
from sqlalchemy.orm import Session

from app.github.comment import retry_comment
from app.store.tables.builds import catalogue_of
from app.store.tables.issues import IssueRow
from app.triage.actions import edits, run_controls
from app.triage.actions.minimizing import adopt_minimized_script, start_minimizing
from app.triage.ingest.reading import read_now
from app.verdicts.findings import Status
from app.web.auth.guards import same_origin
from app.web.auth.viewer import CurrentViewer
from app.web.dependencies import ISSUE_PATH, Address, CurrentService
from app.web.issues.page import page_context
from app.web.rendering.markup import plain
from app.web.rendering.templating import render

router = APIRouter(prefix=ISSUE_PATH, dependencies=[Depends(same_origin)])


class _Control:
    def __init__(
        self,
        request: Request,
        service: CurrentService,
        viewer: CurrentViewer,
        address: Address,
        shown: Annotated[str, Form()] = "",
    ) -> None:
        self._request, self._service, self._viewer = request, service, viewer
        self._address, self._shown = address, shown
        self.settings, self.actor = service.settings, str(viewer.name)

    def do(
        self, description: str | None, work: Callable[[Session, IssueRow], object], query: str = ""
    ) -> Response:
        self._address.require_triage()
        with self._service.write() as session:
            issue = self._address.load(session)
            work(session, issue)
            if description:
                self._viewer.record_action(session, description, issue.id)
            # Answered before any worker can claim the run, so that the click shows as queued.
            if issue.is_read:
                return self._answer(self._viewer.restrict(session), issue, query)
        read_now(self._service, [issue.id])
        with self._viewer.read() as session:
            return self._answer(session, self._address.load(session), query)

    def _answer(self, session: Session, issue: IssueRow, query: str) -> Response:
        if "HX-Request" not in self._request.headers:
            return RedirectResponse(issue.path + query, 303)
        context = page_context(self._request, session, self._viewer, issue, self.settings, self._shown, 0)
        return render(self._request, "issue/live.html", **context)


Control = Annotated[_Control, Depends()]


@router.post("/runs")
def rerun(control: Control, build: Annotated[str, Form()]) -> Response:
    return control.do(
        f"ran it on {build}",
        lambda session, issue: run_controls.rerun(
            session, issue, catalogue_of(session).find(build), control.settings
        ),
        f"?build={build}",
    )


@router.post("/run-all")
def run_all(control: Control) -> Response:
    return control.do(
        "ran it on the usual builds",
        lambda session, issue: run_controls.run_all(session, issue, control.settings),
    )


@router.post("/cancel")
def cancel(control: Control) -> Response:
    return control.do(
        "cancelled its runs", lambda session, issue: run_controls.cancel(session, issue, control.settings)
    )


@router.post("/approve")
def approve(control: Control, script: Annotated[list[str], Form()]) -> Response:
    return control.do(
        "approved its script",
        lambda session, issue: run_controls.approve(session, issue, script, control.actor, control.settings),
    )


@router.post("/minimize")
def minimize(control: Control) -> Response:
    return control.do(
        "started minimising it", lambda session, issue: start_minimizing(session, issue, control.settings)
    )


@router.post("/adopt-minimized")
def adopt_minimized(control: Control, base: Annotated[int, Form()]) -> Response:
    return control.do(
        None,
        lambda session, issue: adopt_minimized_script(
            session, issue, control.settings, author=control.actor, base=base
        ),
    )


@router.post("/retry-comment")
def retry(control: Control) -> Response:
    return control.do("asked for the comment to be tried again", retry_comment)


@router.post("/overrule")
def overrule(
    control: Control, status: Annotated[Status | None, Form()] = None, note: Annotated[str, Form()] = ""
) -> Response:
    words = " ".join(plain(note).split())
    return control.do(
        f"overruled it as {status.label}: “{words}”" if status else "withdrew the overruling",
        lambda session, issue: edits.overrule(session, issue, status, words, control.actor, control.settings),
    )
