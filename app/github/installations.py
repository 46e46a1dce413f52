"""Gets the tokens with which a GitHub App works in the repositories where it is installed."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import Any

import jwt
from pydantic import AliasChoices, AliasPath, BaseModel, Field

from app.errors import InputError
from app.github.errors import RequestRefused, Shape, read_answer
from app.settings import Settings

# A token is replaced this long before it expires, which also allows for a clock that is wrong.
RENEW_SECONDS = 300
REMEMBER_SECONDS, REMEMBER_MISSING_SECONDS = 600, 10

Send = Callable[[str, str, str], Any]  # takes the method, the path and the bearer token, and returns the JSON


@dataclass(frozen=True)
class Credential:
    token: str = field(repr=False)
    owner: int | str  # whose rate limit it spends: an installation's id, "app" or "token"


def account_name_at(*path: str) -> AliasChoices:
    """A user or an organisation has a login, and an enterprise has a slug."""
    return AliasChoices(AliasPath(*path, "login"), AliasPath(*path, "slug"))


class _App(BaseModel):
    owner: str = Field(validation_alias=account_name_at("owner"))


class _Installation(BaseModel):
    id: int
    suspended_at: datetime | None = None


class _Token(BaseModel):
    token: str
    expires_at: datetime


class Installations:
    """The tokens stay in this process's memory."""

    def __init__(self, settings: Settings, send: Send) -> None:
        self._app_id, self._key, self._send = settings.github_app_id, _read_key(settings), send
        # By repository, with the time until which it is used.
        self._ids: dict[str, tuple[float, int | None]] = {}
        self._tokens: dict[int, _Token] = {}
        self._lock = threading.Lock()
        self._sign()  # This finds a bad key at the start.

    @cached_property
    def owner(self) -> str:
        """The account that registered the App."""
        return self._ask("GET", "/app", _App).owner

    def credential_for(self, repository: str) -> Credential | None:
        """Return None if the App is not installed there, or is suspended."""
        with self._lock:
            if not (installation_id := self._installation_id(repository)):
                return None
            token = self._tokens.get(installation_id)
            if not token or token.expires_at.timestamp() < time.time() + RENEW_SECONDS:
                try:
                    token = self._ask("POST", f"/app/installations/{installation_id}/access_tokens", _Token)
                except RequestRefused:  # It may have been uninstalled since it was looked up.
                    del self._ids[repository]
                    if self._installation_id(repository) == installation_id:
                        raise
                    return None
                self._tokens[installation_id] = token
            return Credential(token.token, installation_id)

    def forget(self, repository: str) -> None:
        """A token keeps the repositories and permissions that it was made with, so a change needs a new one."""
        with self._lock:
            _, installation_id = self._ids.pop(repository, (0, None))
            if installation_id:
                self._tokens.pop(installation_id, None)

    def _installation_id(self, repository: str) -> int | None:
        until, installation_id = self._ids.get(repository, (0, None))
        if time.monotonic() >= until:
            try:
                found = self._ask("GET", f"/repos/{repository}/installation", _Installation)
                installation_id = None if found.suspended_at else found.id
            except RequestRefused as refusal:
                if refusal.status != 404:
                    raise
                installation_id = None
            seconds = REMEMBER_SECONDS if installation_id else REMEMBER_MISSING_SECONDS
            self._ids[repository] = time.monotonic() + seconds, installation_id
        return installation_id

    def _ask(self, method: str, path: str, shape: type[Shape]) -> Shape:
        try:
            return read_answer(shape, self._send(method, path, self._sign()))
        except RequestRefused as refusal:
            if refusal.status != 401:
                raise
            advice = "check CRASHGRID_GITHUB_APP_ID, CRASHGRID_GITHUB_APP_KEY and this host's clock"
            raise RequestRefused(401, f"{refusal.message} ({advice})") from None

    def _sign(self) -> str:
        """GitHub accepts a token that lasts at most ten minutes, and advises dating it a minute back."""
        claims = {"iss": self._app_id, "iat": int(time.time()) - 60, "exp": int(time.time()) + 480}
        try:
            return jwt.encode(claims, self._key, "RS256")
        except (jwt.PyJWTError, ValueError, TypeError, AttributeError):
            raise InputError("CRASHGRID_GITHUB_APP_KEY is not an RSA private key in PEM format") from None


def _read_key(settings: Settings) -> str:
    """No message quotes the setting, because it may be a damaged key."""
    if not (settings.github_app_id and settings.github_app_key):
        raise InputError("a GitHub App needs both CRASHGRID_GITHUB_APP_ID and CRASHGRID_GITHUB_APP_KEY")
    value = settings.github_app_key.get_secret_value()
    if "-----BEGIN" in value:
        return value.replace("\\n", "\n")  # An `.env` file has the key on one line.
    try:
        return Path(value).expanduser().read_text("utf-8-sig", errors="replace")
    except OSError as error:
        raise InputError(f"the file in CRASHGRID_GITHUB_APP_KEY cannot be read: {error.strerror}") from None
