"""What routes take from a request."""

from typing import Annotated

from fastapi import Depends, HTTPException, Path, Query, Request
from sqlalchemy.orm import Session

from app.store.issues import IssueRow, find_issue
from app.triage.service import Service

ISSUE_PATH = "/issues/{owner}/{repo}/{number}"
PAGE_SIZE = 50


def _service(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


class IssueAddress:
    def __init__(self, owner: str, repo: str, number: int) -> None:
        self._repository, self._number = f"{owner}/{repo}", number

    def load(self, session: Session) -> IssueRow:
        if issue := find_issue(session, self._repository, self._number):
            return issue
        raise HTTPException(404, f"There is no issue {self._repository}#{self._number} here.")


TheService = Annotated[Service, Depends(_service)]
Address = Annotated[IssueAddress, Depends()]
RowId = Annotated[int, Path(ge=1, lt=2**31)]
Page = Annotated[int, Query(ge=1, le=1_000_000)]
