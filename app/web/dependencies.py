"""The parameter types that routes share, and the lookup of the issue that a URL names."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, NoReturn

from fastapi import Depends, Form, HTTPException, Path, Query
from sqlalchemy.orm import Session

from app.store.tables.issues import GONE_STATES, IssueRow, find_issue
from app.store.tables.repositories import find_repository
from app.store.tables.runs import RunRow
from app.triage.queue.requests import issue_runs
from app.triage.refresh import assessment_of
from app.verdicts.assess import Assessment
from app.web.auth.viewer import CurrentViewer, Viewer
from app.web.private_output import OutputFilter

ISSUE_PATH = "/issues/{owner}/{repo}/{number}"
PAGE_SIZE = 50
# A form with a long text accepts far more than we store, so that the error page can give the text back.
_LONG_FORM_BYTES = 64 * 1024 * 1024
LONG_FORM: dict[str, Any] = {
    "max_body_size": _LONG_FORM_BYTES,
    "form_limits": {"max_part_size": _LONG_FORM_BYTES},
}


@dataclass
class ViewedIssue:
    """An issue in a viewer's session. Its runs are loaded and assessed once, when they are first needed."""

    session: Session
    viewer: Viewer
    issue: IssueRow

    @property
    def output(self) -> OutputFilter:
        return OutputFilter(self.session, self.viewer)

    @property
    def may_triage(self) -> bool:
        return self.viewer.may_triage(self.issue.repository)

    @cached_property
    def runs(self) -> list[RunRow]:
        return issue_runs(self.session, self.issue)

    @cached_property
    def unfiltered_assessment(self) -> Assessment:
        """Its cells may quote output that the viewer must not see."""
        return assessment_of(self.session, self.issue, self.viewer.settings, self.runs)

    @cached_property
    def assessment(self) -> Assessment:
        return self.output.assessment(self.unfiltered_assessment, self.runs)


@dataclass
class IssueAddress:
    """The issue that a URL names, and the viewer who asks for it."""

    viewer: CurrentViewer
    owner: str
    repo: str
    number: int

    def load(self, session: Session) -> IssueRow:
        return find_issue(session, f"{self.owner}/{self.repo}", self.number) or self._raise_missing()

    def load_visible(self) -> IssueRow:
        with self.viewer.read() as session:
            return self.load(session)

    def require_triage(self) -> IssueRow:
        issue = self.load_visible()
        self.viewer.require_triage([issue.repository.name])
        return issue

    @contextmanager
    def read(self) -> Iterator[ViewedIssue]:
        with self.viewer.read() as session:
            yield ViewedIssue(session, self.viewer, self.load(session))

    @contextmanager
    def change(self) -> Iterator[tuple[Session, IssueRow]]:
        """Require triage rights, and then open a transaction."""
        self.require_triage()
        with self.viewer.service.write() as session:
            yield session, self.load(session)

    def _raise_missing(self) -> NoReturn:
        """A hidden issue gets the same response as an issue that does not exist."""
        viewer, request, repository = self.viewer, self.viewer.request, f"{self.owner}/{self.repo}"
        with viewer.service.read() as session:
            issue = find_issue(session, repository, self.number)
            target = None
            if issue and issue.moved_to:  # a path such as /issues/OWNER/NAME/NUMBER
                target = find_repository(session, "/".join(issue.moved_to.split("/")[2:4]))
        if not (issue and issue.state in GONE_STATES and issue.repository_id in viewer.readable_ids):
            raise HTTPException(404, f"There is no issue {repository}#{self.number} here.")
        may_redirect = request.method == "GET" and "HX-Request" not in request.headers
        if may_redirect and target and target.id in viewer.readable_ids:
            prefix = "/api" if request.url.path.startswith("/api/") else ""
            raise HTTPException(301, "It was transferred.", {"Location": f"{prefix}{issue.moved_to}"})
        raise HTTPException(410, f"{repository}#{self.number} was {issue.state} on GitHub.")


Address = Annotated[IssueAddress, Depends()]
FormStr = Annotated[str, Form()]
FormBool = Annotated[bool, Form()]
FormInt = Annotated[int, Form()]
RowId = Annotated[int, Path(ge=1, lt=2**31)]
Page = Annotated[int, Query(ge=1, le=1_000_000)]
