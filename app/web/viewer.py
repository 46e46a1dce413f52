"""Who is asking, what they may see, and what they may do."""

import hashlib
import ipaddress
import secrets
from collections.abc import Iterable
from functools import cached_property
from typing import Annotated

from fastapi import Depends, HTTPException, Request
from sqlalchemy import ColumnElement, event, select
from sqlalchemy.orm import ORMExecuteState, Session, with_loader_criteria

from app.github.rights import Right, Rights
from app.settings import Settings
from app.store.base import now
from app.store.issues import SHOWN, IssueRow
from app.store.people import ActionRow, SignInRow
from app.store.repositories import LOCAL, RepositoryRow
from app.triage.service import Service

COOKIE = "crashgrid_sign_in"
TOKEN_HOLDER, LOCAL_USER = "the API token's holder", "the local user"  # no login has a space


class Viewer:
    def __init__(
        self, service: Service, rights: Rights, name: str | None, github_id: int | None = None
    ) -> None:
        self._service, self._rights, self._github_id = service, rights, github_id
        self.name, self.has_all_rights = name, name in (TOKEN_HOLDER, LOCAL_USER)
        self.is_local = name == LOCAL_USER
        # So that one request has one answer, and no transaction asks again.
        self._asked: dict[str, Right] = {}

    def read(self) -> Session:
        return self.restrict(self._service.read())

    def restrict(self, session: Session) -> Session:
        """From here on, no query of this session sees an issue that is gone or hidden, so no page can forget."""
        shown: ColumnElement[bool] = SHOWN
        if not self.has_all_rights:
            # By what is allowed, since a private repository may arrive in the middle of a request.
            shown &= IssueRow.repository_id.in_(self.readable)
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
    def is_maintainer(self) -> bool:
        return self._right(LOCAL) is Right.TRIAGE

    def may_triage(self, repository: RepositoryRow) -> bool:
        return self._right(repository.name) is Right.TRIAGE

    def require_triage(self, repository_names: Iterable[str] = (LOCAL,)) -> None:
        """Call this before a transaction begins, since it may ask GitHub."""
        if not self.name:
            raise HTTPException(401, "Sign in to do that.", {"WWW-Authenticate": "Bearer"})
        least = min(map(self._right, repository_names), default=Right.TRIAGE)
        if least is Right.UNKNOWN:
            raise HTTPException(503, "GitHub could not be asked for your rights. Try again in a moment.")
        if least < Right.TRIAGE:
            raise HTTPException(403, "That takes triage rights on GitHub, in each repository concerned.")

    def did(self, session: Session, deed: str, issue_id: int | None = None) -> None:
        session.add(ActionRow(issue_id=issue_id, actor=self.name, deed=deed))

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


def is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host or "").is_loopback
    except ValueError:
        return False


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
    # A proxy or tunnel also connects from loopback, but for somebody else.
    is_proxied = any(
        name in ("forwarded", "via", "x-real-ip") or name.startswith("x-forwarded-")
        for name in request.headers
    )
    is_direct = request.app.state.on_loopback and is_loopback(request.url.hostname) and not is_proxied
    # Some proxies leave no sign at all, so a service with a public address has no local user.
    if is_direct and not (service.settings.github_client_id or service.settings.public_url):
        return Viewer(service, rights, LOCAL_USER)
    if cookie := request.cookies.get(COOKIE):
        with service.read() as session:
            found = session.get(SignInRow, cookie_digest(service.settings, cookie))
        if found and found.ends_at > now():
            return Viewer(service, rights, found.login or TOKEN_HOLDER, found.github_id)
    return Viewer(service, rights, None)


TheViewer = Annotated[Viewer, Depends(identify)]
