"""Who is asking, what they may see, and what they may do."""

import hashlib
import secrets
from collections.abc import Iterable
from datetime import timedelta
from functools import cached_property
from typing import Annotated

from fastapi import Depends, HTTPException, Request
from sqlalchemy import ColumnElement, event, select
from sqlalchemy.orm import ORMExecuteState, Session, with_loader_criteria

from app.github.rights import Right, Rights
from app.settings import Settings
from app.store.queries.cluster_list import HAS_ALL_RIGHTS
from app.store.tables.activity import TOKEN_HOLDER, ActionRow, SignInRow
from app.store.tables.base import now
from app.store.tables.issues import SHOWN, IssueRow
from app.store.tables.repositories import LOCAL, RepositoryRow
from app.triage.service import Service

COOKIE = "crashgrid_sign_in"
SAME_CLICK = timedelta(seconds=10)


class Viewer:
    def __init__(
        self, service: Service, rights: Rights, name: str | None, github_id: int | None = None
    ) -> None:
        self._service, self._rights, self._github_id = service, rights, github_id
        self.name, self.has_all_rights = name, name == TOKEN_HOLDER
        # So that one request has one answer, and no transaction asks again.
        self._asked: dict[str, Right] = {}

    def read(self) -> Session:
        return self.restrict(self._service.read())

    def restrict(self, session: Session) -> Session:
        """From here on, no query of this session sees an issue that is gone or hidden, so no page can forget."""
        shown: ColumnElement[bool] = SHOWN
        if not self.has_all_rights:
            # By what is allowed, since a private repository may arrive in the middle of a request.
            is_public = IssueRow.is_public & IssueRow.repository_id.in_(self.readable)
            shown &= is_public | IssueRow.repository_id.in_(self.triaged) if self.triaged else is_public
        session.info[HAS_ALL_RIGHTS] = self.has_all_rights
        visible = with_loader_criteria(IssueRow, shown, include_aliases=True)

        @event.listens_for(session, "do_orm_execute")
        def add_criteria(state: ORMExecuteState) -> None:
            if state.is_select and not state.is_column_load and not state.is_relationship_load:
                state.statement = state.statement.options(visible)

        return session

    @cached_property
    def repositories(self) -> list[RepositoryRow]:
        with self._service.read() as session:
            return list(session.scalars(select(RepositoryRow).order_by(RepositoryRow.name)))

    @cached_property
    def readable(self) -> list[int]:
        return [
            row.id for row in self.repositories if not row.is_private or self._right(row.name) >= Right.READ
        ]

    @cached_property
    def triaged(self) -> list[int]:
        return [row.id for row in self.repositories if self.may_triage(row)]

    @property
    def token_problem(self) -> str | None:
        """Why GitHub will not say what this person may do. It names only repositories that they know of."""
        known = (row.name for row in self.repositories if row.id in self.readable and row.name in self._asked)
        if problem := next(filter(None, map(self._rights.problems.get, known)), None):
            return problem
        is_refused = any(name in self._rights.problems for name in self._asked)
        return (
            "CRASHGRID_GITHUB_TOKEN may not ask who has rights. It needs push access" if is_refused else None
        )

    @cached_property
    def is_maintainer(self) -> bool:
        return self._right(LOCAL) is Right.TRIAGE

    def may_triage(self, repository: RepositoryRow) -> bool:
        return self._right(repository.name) is Right.TRIAGE

    def require_triage(self, repository_names: Iterable[str] = (LOCAL,)) -> None:
        """Call this before a transaction begins, since it may ask GitHub."""
        if not self.name:
            raise HTTPException(401, "Sign in to do that.", {"WWW-Authenticate": "Bearer"})
        least = min(map(self._right, repository_names), default=Right.TRIAGE)
        if least is Right.UNKNOWN and self.token_problem:
            raise HTTPException(503, f"Your rights cannot be checked. {self.token_problem}.")
        if least is Right.UNKNOWN:
            raise HTTPException(503, "GitHub could not be asked for your rights. Try again in a moment.")
        if least < Right.TRIAGE:
            raise HTTPException(403, "That takes triage rights on GitHub, in each repository concerned.")

    def record_action(self, session: Session, description: str, issue_id: int | None = None) -> None:
        """A form that is sent twice is recorded once."""
        last = session.scalar(
            select(ActionRow).filter_by(issue_id=issue_id).order_by(ActionRow.id.desc()).limit(1)
        )
        if not (
            last
            and (last.actor, last.description) == (self.name, description)
            and last.created_at > now() - SAME_CLICK
        ):
            session.add(ActionRow(issue_id=issue_id, actor=self.name, description=description))

    def _right(self, repository: str) -> Right:
        if self.has_all_rights or not self.name:
            return Right.TRIAGE if self.has_all_rights else Right.NONE
        if repository not in self._asked:
            is_pasted = repository.lower() == LOCAL
            self._asked[repository] = (
                self._right_to_paste()
                if is_pasted
                else self._rights.of(self.name, self._github_id, repository)
            )
        return self._asked[repository]

    def _right_to_paste(self) -> Right:
        """A maintainer of any repository here may paste, and work on pasted reports."""
        real = [row.name for row in self.repositories if row.name.lower() != LOCAL]
        if any(self._right(name) is Right.TRIAGE for name in real):
            return Right.TRIAGE
        return min(map(self._right, real), default=Right.NONE)


def is_api_token(settings: Settings, given: str) -> bool:
    token = settings.api_token
    return bool(token and secrets.compare_digest(given.encode(), token.get_secret_value().encode()))


def has_bearer_token(request: Request) -> bool:
    scheme, _, given = request.headers.get("Authorization", "").partition(" ")
    return scheme.lower() == "bearer" and is_api_token(request.app.state.service.settings, given)


def cookie_digest(settings: Settings, cookie: str) -> str:
    """With the secrets mixed in, so that changing one signs everybody out."""
    keys = (
        secret.get_secret_value() if secret else ""
        for secret in (settings.api_token, settings.github_client_secret)
    )
    return hashlib.sha256("\n".join([cookie, *keys]).encode()).hexdigest()


def identify(request: Request) -> Viewer:
    request.state.viewer = viewer = _who(request, request.app.state.service)
    return viewer


def _who(request: Request, service: Service) -> Viewer:
    rights: Rights = request.app.state.rights
    if has_bearer_token(request):
        return Viewer(service, rights, TOKEN_HOLDER)
    if cookie := request.cookies.get(COOKIE):
        with service.read() as session:
            found = session.get(SignInRow, cookie_digest(service.settings, cookie))
        if found and found.ends_at > now():
            return Viewer(service, rights, found.login or TOKEN_HOLDER, found.github_id)
    return Viewer(service, rights, None)


CurrentViewer = Annotated[Viewer, Depends(identify)]
