"""What routes take from a request."""

from typing import Annotated, NoReturn

from fastapi import Depends, HTTPException, Path, Query, Request
from sqlalchemy import ColumnElement, Select, select
from sqlalchemy.orm import Session

from app.store.issues import GONE, IssueRow, find_issue
from app.store.repositories import find_repository
from app.store.runs import RunRow
from app.store.scripts import CandidateRow, RevisionRow
from app.triage.service import Service
from app.web.viewer import TheViewer

ISSUE_PATH = "/issues/{owner}/{repo}/{number}"
PAGE_SIZE = 50


def _service(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


class IssueAddress:
    def __init__(self, request: Request, viewer: TheViewer, owner: str, repo: str, number: int) -> None:
        self._request, self._viewer, self._repository, self._number = (
            request,
            viewer,
            f"{owner}/{repo}",
            number,
        )

    def load(self, session: Session) -> IssueRow:
        return find_issue(session, self._repository, self._number) or self._refuse()

    def require_triage(self) -> None:
        with self._viewer.read() as session:
            name = self.load(session).repository.name
        self._viewer.require_triage([name])

    def _refuse(self) -> NoReturn:
        """A hidden issue gets the same answer as one that never was."""
        name = f"{self._repository}#{self._number}"
        with _service(self._request).read() as session:
            issue = find_issue(session, self._repository, self._number)
            target = (
                find_repository(session, "/".join(issue.moved_to.split("/")[2:4]))
                if issue and issue.moved_to
                else None
            )
        if not issue or issue.state not in GONE or issue.repository_id not in self._viewer.readable:
            raise HTTPException(404, f"There is no issue {name} here.")
        if target and target.id in self._viewer.readable and self._request.method == "GET":
            prefix = "/api" if self._request.url.path.startswith("/api/") else ""
            if "HX-Request" not in self._request.headers:
                raise HTTPException(301, "It was transferred.", {"Location": f"{prefix}{issue.moved_to}"})
        raise HTTPException(410, f"{name} was {issue.state} on GitHub.")


def visible_runs(issue: IssueRow | None = None) -> Select[RunRow]:
    """Those of a script that an issue has or has had: this issue, or any that the session sees."""

    def is_used(users: type[CandidateRow] | type[RevisionRow]) -> ColumnElement[bool]:
        using = select(IssueRow.id).join(users, users.issue_id == IssueRow.id)
        using = using.where(users.script_hash == RunRow.script_hash)
        return (using.where(IssueRow.id == issue.id) if issue else using).exists()

    return select(RunRow).where(is_used(CandidateRow) | is_used(RevisionRow))


def find_run(session: Session, run_id: int, issue: IssueRow | None = None) -> RunRow:
    if not (run := session.scalar(visible_runs(issue).where(RunRow.id == run_id))):
        raise HTTPException(404, f"There is no run {run_id} here.")
    return run


TheService = Annotated[Service, Depends(_service)]
Address = Annotated[IssueAddress, Depends()]
RowId = Annotated[int, Path(ge=1, lt=2**31)]
Page = Annotated[int, Query(ge=1, le=1_000_000)]
