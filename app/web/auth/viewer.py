"""Identifies the person behind a request, and decides what that person may see and do."""

import hashlib
import secrets
from collections.abc import Iterable
from datetime import timedelta
from functools import cached_property
from typing import Annotated

from fastapi import Depends, HTTPException, Request
from pydantic import SecretStr
from sqlalchemy import ColumnElement, event, select
from sqlalchemy.orm import ORMExecuteState, Session, with_loader_criteria

from app.github.rights import Right, RightsCache
from app.settings import Settings
from app.store.queries.cluster_list import HAS_ALL_RIGHTS
from app.store.tables.activity import AGENT_ACTOR, API_TOKEN_ACTOR, MODEL_ACTOR, ActionRow, SignInRow
from app.store.tables.base import now
from app.store.tables.issues import IS_PRESENT, IssueRow
from app.store.tables.libraries import adopt_libraries
from app.store.tables.repositories import LOCAL_REPOSITORY, RepositoryRow
from app.triage.service import Service

SIGN_IN_COOKIE = "crashgrid_sign_in"
BEARER_CHALLENGE = {"WWW-Authenticate": "Bearer"}
AGENT_LIMITS = "The agent's token may only read, try and propose."
REPEAT_WINDOW = timedelta(seconds=10)


class Viewer:
    """Routes reach the request, the service and its settings through their viewer."""

    def __init__(self, request: Request) -> None:
        self.request = request
        self.service: Service = request.app.state.service
        self.settings = self.service.settings
        self.name: str | None = None
        self.agent: str | None = None  # An agent has no `name`, so it has the rights of a visitor.
        self._github_id: int | None = None
        reads_hidden = False
        if has_bearer_token(request, self.settings.agent_token):
            self.agent, reads_hidden = AGENT_ACTOR, self.settings.agent_reads_hidden
        elif has_bearer_token(request, request.app.state.model_token):
            self.agent, reads_hidden = MODEL_ACTOR, self.settings.model_reads_hidden
        elif has_bearer_token(request, self.settings.api_token):
            self.name = API_TOKEN_ACTOR
        elif cookie := request.cookies.get(SIGN_IN_COOKIE):
            with self.service.read() as session:
                sign_in = session.get(SignInRow, cookie_digest(self.settings, cookie))
            if sign_in and sign_in.ends_at > now():
                self.name, self._github_id = sign_in.login or API_TOKEN_ACTOR, sign_in.github_id
        self.has_all_rights = self.name == API_TOKEN_ACTOR
        self.sees_all = self.has_all_rights or reads_hidden
        self._rights: RightsCache = request.app.state.rights
        # Rights must not change during a request, and a transaction must not wait for GitHub.
        self._cached_rights: dict[str, Right] = {}
        request.state.viewer = self  # for the error page

    @property
    def actor(self) -> str:
        """The name under which the viewer's changes are recorded."""
        return str(self.agent or self.name)

    def read(self) -> Session:
        session = self.service.read()
        adopt_libraries(session)
        return self.restrict(session)

    def restrict(self, session: Session) -> Session:
        """Exclude gone and hidden issues from all later queries of the session, so that no page can forget."""
        shown: ColumnElement[bool] = IS_PRESENT
        if not self.sees_all:
            # List the allowed repositories, because a new private one may be added during the request.
            is_public = IssueRow.is_public & IssueRow.repository_id.in_(self.readable_ids)
            shown &= is_public | IssueRow.repository_id.in_(self.triage_ids) if self.triage_ids else is_public
        session.info[HAS_ALL_RIGHTS] = self.has_all_rights
        visible = with_loader_criteria(IssueRow, shown, include_aliases=True)

        @event.listens_for(session, "do_orm_execute")
        def add_criteria(state: ORMExecuteState) -> None:
            if state.is_select and not state.is_column_load and not state.is_relationship_load:
                state.statement = state.statement.options(visible)

        return session

    @cached_property
    def repositories(self) -> list[RepositoryRow]:
        with self.service.read() as session:
            return list(session.scalars(select(RepositoryRow).order_by(RepositoryRow.name)))

    @cached_property
    def readable_ids(self) -> list[int]:
        return [row.id for row in self.repositories if self._may_read(row)]

    @cached_property
    def triage_ids(self) -> list[int]:
        return [row.id for row in self.repositories if self.may_triage(row)]

    @property
    def token_problem(self) -> str | None:
        """A repository in which crashgrid may not ask for rights affects only its own pages, unless all do."""
        path = self.request.path_params
        of_page = f"{path['owner']}/{path['repo']}".lower() if "repo" in path else None
        names = [row.name for row in self.repositories if row.name.lower() == of_page and self._may_read(row)]
        return self._problem_with(names or [LOCAL_REPOSITORY])

    @cached_property
    def is_maintainer(self) -> bool:
        return self.right_in(LOCAL_REPOSITORY) >= Right.TRIAGE

    def _may_read(self, repository: RepositoryRow) -> bool:
        return self.sees_all or not repository.is_private or self.right_in(repository.name) >= Right.READ

    def may_triage(self, repository: RepositoryRow) -> bool:
        return self.right_in(repository.name) >= Right.TRIAGE

    def require_triage(self, repository_names: Iterable[str] = (LOCAL_REPOSITORY,)) -> None:
        """Call this before a transaction begins, because it may send a request to GitHub."""
        if self.agent:
            raise HTTPException(403, AGENT_LIMITS)
        if not self.name:
            raise HTTPException(401, "Sign in to do that.", BEARER_CHALLENGE)
        names = list(repository_names)
        lowest_right = min(map(self.right_in, names), default=Right.TRIAGE)
        if problem := self._problem_with(names):
            raise HTTPException(503, f"Your rights cannot be checked. {problem}.")
        if lowest_right is Right.UNKNOWN:
            raise HTTPException(503, "GitHub could not be asked for your rights. Try again in a moment.")
        if lowest_right < Right.TRIAGE:
            raise HTTPException(403, "You need triage rights on GitHub in each repository that this affects.")

    def record_action(
        self, session: Session, description: str, issue_id: int | None = None, note: str = ""
    ) -> None:
        """Visitors see the description, but not the note. A form that is sent twice is recorded once."""
        newest_first = select(ActionRow).filter_by(issue_id=issue_id).order_by(ActionRow.id.desc())
        last = session.scalar(newest_first.limit(1))
        action = ActionRow(issue_id=issue_id, actor=self.actor, description=description, note=note or None)
        is_same = last and (last.actor, last.description, last.note or "") == (self.actor, description, note)
        if not (last and is_same and last.created_at > now() - REPEAT_WINDOW):
            session.add(action)

    def right_in(self, repository: str) -> Right:
        if self.has_all_rights or not self.name:
            return Right.ADMIN if self.has_all_rights else Right.NONE
        if repository not in self._cached_rights:
            if repository.lower() == LOCAL_REPOSITORY:
                right = self._right_to_paste()
            else:
                right = self._rights.right_of(self.name, self._github_id, repository)
            self._cached_rights[repository] = right
        return self._cached_rights[repository]

    @property
    def _github_names(self) -> list[str]:
        return [row.name for row in self.repositories if row.name.lower() != LOCAL_REPOSITORY]

    def _right_to_paste(self) -> Right:
        """A maintainer of any repository here may paste, and work on pasted reports."""
        names = self._github_names
        if any(self.right_in(name) >= Right.TRIAGE for name in names):
            return Right.TRIAGE
        # Nobody has rights where crashgrid may not ask, so such a repository does not make the answer unknown.
        askable = [name for name in names if name not in self._rights.problems]
        return min(map(self.right_in, askable or names), default=Right.NONE)

    def _problem_with(self, names: list[str]) -> str | None:
        """Explain why GitHub refuses to report the viewer's rights, without naming a hidden repository."""
        unknown = [name for name in names if self._cached_rights.get(name) is Right.UNKNOWN]
        if LOCAL_REPOSITORY in unknown and all(name in self._rights.problems for name in self._github_names):
            unknown = self._github_names
        problems = {name: problem for name in unknown if (problem := self._rights.problems.get(name))}
        if not problems:
            return None
        readable = (row.name for row in self.repositories if row.id in self.readable_ids)
        general = "crashgrid may not ask who has rights. It needs the App, or a token with push access"
        return next((problems[name] for name in readable if name in problems), general)


def is_token(token: SecretStr | None, given: str) -> bool:
    return bool(token and secrets.compare_digest(given.encode(), token.get_secret_value().encode()))


def has_bearer_token(request: Request, token: SecretStr | None) -> bool:
    scheme, _, given = request.headers.get("Authorization", "").partition(" ")
    return scheme.lower() == "bearer" and is_token(token, given)


def cookie_digest(settings: Settings, cookie: str) -> str:
    """The digest includes the secrets, so that changing a secret signs everybody out."""
    configured = (settings.api_token, settings.github_client_secret)
    keys = (secret.get_secret_value() if secret else "" for secret in configured)
    return hashlib.sha256("\n".join([cookie, *keys]).encode()).hexdigest()


CurrentViewer = Annotated[Viewer, Depends()]
