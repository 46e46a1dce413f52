"""The parameter types that routes share, and the lookup of the issue or run that a URL names."""

from typing import Annotated, Any, NoReturn

from fastapi import Depends, Form, HTTPException, Path, Query, Request
from sqlalchemy import Select, select
from sqlalchemy.orm import Session, aliased, undefer

from app.runs.run import State
from app.store.tables.issues import GONE_STATES, IssueRow, find_issue
from app.store.tables.repositories import find_repository
from app.store.tables.runs import NO_TRIAL, RequestRow, RunRow
from app.store.tables.scripts import CandidateRow
from app.triage.service import Service
from app.web.auth.viewer import CurrentViewer, Viewer

ISSUE_PATH = "/issues/{owner}/{repo}/{number}"
PAGE_SIZE = 50
# A form with a long text accepts far more than we store, so that the error page can give the text back.
_LONG_FORM_BYTES = 64 * 1024 * 1024
LONG_FORM: dict[str, Any] = {
    "max_body_size": _LONG_FORM_BYTES,
    "form_limits": {"max_part_size": _LONG_FORM_BYTES},
}


def _get_service(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


class IssueAddress:
    def __init__(self, request: Request, viewer: CurrentViewer, owner: str, repo: str, number: int) -> None:
        self._request, self._viewer = request, viewer
        self._repository, self._number = f"{owner}/{repo}", number

    def load(self, session: Session) -> IssueRow:
        return find_issue(session, self._repository, self._number) or self._raise_missing()

    def require_triage(self) -> None:
        with self._viewer.read() as session:
            name = self.load(session).repository.name
        self._viewer.require_triage([name])

    def _raise_missing(self) -> NoReturn:
        """A hidden issue gets the same response as an issue that does not exist."""
        name = f"{self._repository}#{self._number}"
        with _get_service(self._request).read() as session:
            issue = find_issue(session, self._repository, self._number)
            target = None
            if issue and issue.moved_to:  # a path such as /issues/OWNER/NAME/NUMBER
                target = find_repository(session, "/".join(issue.moved_to.split("/")[2:4]))
        if (
            not issue
            or issue.state not in GONE_STATES
            or issue.repository_id not in self._viewer.readable_ids
        ):
            raise HTTPException(404, f"There is no issue {name} here.")
        if target and target.id in self._viewer.readable_ids and self._request.method == "GET":
            prefix = "/api" if self._request.url.path.startswith("/api/") else ""
            if "HX-Request" not in self._request.headers:
                raise HTTPException(301, "It was transferred.", {"Location": f"{prefix}{issue.moved_to}"})
        raise HTTPException(410, f"{name} was {issue.state} on GitHub.")


def visible_runs(viewer: Viewer, issue: IssueRow | None = None) -> Select[RunRow]:
    """Select the runs of one issue, or of all visible issues. Only maintainers see those of other scripts."""
    requested = aliased(RunRow)
    is_same_cell = (requested.script_hash == RunRow.script_hash) & (requested.build_id == RunRow.build_id)
    is_current = select(CandidateRow).filter_by(issue_id=IssueRow.id, script_hash=RunRow.script_hash)
    issues = select(IssueRow.id).join(RequestRow).join(requested, requested.id == RequestRow.run_id)
    issues = issues.where(
        is_same_cell,
        (requested.id == RunRow.id) | (RunRow.state == State.DONE),
        IssueRow.repository_id.in_(viewer.triage_ids)
        | (is_current.correlate(IssueRow, RunRow).exists() & (RequestRow.trial_id == NO_TRIAL)),
    )
    if not issue:
        return select(RunRow).where(issues.exists())
    scripts = select(requested.script_hash).join(RequestRow, RequestRow.run_id == requested.id)
    has_issue_script = RunRow.script_hash.in_(scripts.where(RequestRow.issue_id == issue.id))
    return select(RunRow).where(has_issue_script, issues.where(IssueRow.id == issue.id).exists())


def load_run(session: Session, viewer: Viewer, run_id: int, issue: IssueRow | None = None) -> RunRow:
    runs = visible_runs(viewer, issue).options(undefer(RunRow.outcome), undefer(RunRow.live_output))
    if not (run := session.scalar(runs.where(RunRow.id == run_id))):
        raise HTTPException(404, f"There is no run {run_id} here.")
    return run


CurrentService = Annotated[Service, Depends(_get_service)]
Address = Annotated[IssueAddress, Depends()]
FormStr = Annotated[str, Form()]
FormBool = Annotated[bool, Form()]
RowId = Annotated[int, Path(ge=1, lt=2**31)]
Page = Annotated[int, Query(ge=1, le=1_000_000)]
