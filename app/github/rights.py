"""Asks GitHub what a person may do in a repository, and approves the scripts of trusted people."""

import logging
import re
import time
from dataclasses import dataclass
from enum import IntEnum
from urllib.parse import quote

from sqlalchemy import select

from app.errors import CrashgridError, HostError, RetryLater
from app.github.client import Client
from app.github.errors import RequestRefused
from app.store.tables.issues import IssueRow, load_issue
from app.store.tables.repositories import IS_FOLLOWED, RepositoryRow
from app.triage.actions.run_controls import approve
from app.triage.queue.admission import unapproved_hashes
from app.triage.queue.requests import issue_runs
from app.triage.service import Service

logger = logging.getLogger(__name__)
REMEMBER_SECONDS, REMEMBER_FAILURE_SECONDS, MAX_REMEMBERED = 120, 10, 10_000
REMEMBER_WHILE_LIMITED_SECONDS = 3600  # a rate limit lasts at most this long


class Right(IntEnum):
    UNKNOWN = -1  # GitHub could not be asked
    NONE = 0
    READ = 1
    TRIAGE = 2
    ADMIN = 3


class TokenRefused(HostError):
    """GitHub does not let the service's token ask for rights. Trying again will not help."""

    def __init__(self, repository: str, cause: str) -> None:
        super().__init__(
            f"crashgrid may not ask who has rights in {repository} ({cause}). "
            "Install the App there, or set CRASHGRID_GITHUB_TOKEN to the token of someone with push access"
        )


def fetch_right(client: Client, repository: str, login: str, github_id: int | None = None) -> Right:
    """`author_association` is not enough: it shows a private member as a contributor, and ignores roles."""
    if not client.has_credential_for(repository):
        raise TokenRefused(repository, "it has no token, and no App there")
    path = f"/repos/{repository}/collaborators/{quote(login, safe='')}/permission"
    try:
        answer, _ = client.get(repository, path)
    except RequestRefused as refusal:
        if refusal.status == 404:
            return Right.NONE
        if refusal.status in (401, 403):
            raise TokenRefused(repository, str(refusal)) from None
        raise
    user = answer.get("user") or {}
    if github_id and user.get("id", github_id) != github_id:  # the login has a new owner
        return Right.NONE
    # `permission` is "read" for the triage role, and `role_name` may be the name of a custom role.
    permission, flags = answer.get("permission"), user.get("permissions") or {}
    if permission == "admin":
        return Right.ADMIN
    if permission == "write" or answer.get("role_name") == "triage" or flags.get("triage") is True:
        return Right.TRIAGE
    return Right.READ if permission == "read" else Right.NONE


def find_token_problem(service: Service, client: Client) -> str | None:
    """Test the token on each repository that is followed, with the request that a sign-in or approval makes."""
    with service.database.as_host_error(), service.read() as session:
        names = session.scalars(select(RepositoryRow.name).where(IS_FOLLOWED)).all()
    try:
        for name in names:
            fetch_right(client, name, name.partition("/")[0])
    except CrashgridError as error:
        return str(error)
    return None


@dataclass(frozen=True)
class _Answer:
    right: Right
    fresh_until: float
    usable_until: float  # while the rate limit is spent


class RightsCache:
    """Caches rights briefly, because every page needs them. While GitHub does not answer, nobody has rights.

    A spent rate limit keeps the last answer instead, because any program that shares the token can spend it.
    """

    def __init__(self, client: Client) -> None:
        self.client = client
        self.problems: dict[str, str] = {}  # by repository; each lasts until the token is changed
        self._cache: dict[tuple[str, int | None, str], _Answer] = {}

    def right_of(self, login: str, github_id: int | None, repository: str) -> Right:
        key, moment = (login, github_id, repository), time.monotonic()
        answer = self._cache.get(key, _Answer(Right.UNKNOWN, 0, 0))
        if moment < answer.fresh_until:
            return answer.right
        try:
            right = fetch_right(self.client, repository, login, github_id)
            answer = _Answer(right, moment + REMEMBER_SECONDS, moment + REMEMBER_WHILE_LIMITED_SECONDS)
            self.problems.pop(repository, None)
        except CrashgridError as error:
            if isinstance(error, RetryLater) and moment < answer.usable_until:
                return answer.right
            if isinstance(error, TokenRefused):
                self.problems[repository] = str(error)
            logger.warning("cannot ask for the rights of %s in %s: %s", login, repository, error)
            answer = _Answer(Right.UNKNOWN, time.monotonic() + REMEMBER_FAILURE_SECONDS, 0)
        if len(self._cache) >= MAX_REMEMBERED:
            self._cache.clear()
        self._cache[key] = answer
        return answer.right


def _script_authors(issue: IssueRow, script_hash: str) -> list[str | None]:
    """A post that contains a quotation may contain anyone's code, so its author counts as unknown (None)."""
    posts = issue.posts_of_script(script_hash)
    return [None if re.search(r"(?m)^ *>(?!>> )", text) else author for author, text in posts]


def approve_if_trusted(service: Service, client: Client, issue_id: int) -> None:
    """Approve each waiting script that was written only by people with triage rights."""
    if not service.settings.has_github_access:
        return
    with service.read() as session:
        issue = load_issue(session, issue_id)
        if not issue.is_read:  # the report may not match the posts; the next reading queues this job again
            return
        waiting = {key: _script_authors(issue, key) for key in unapproved_hashes(issue_runs(session, issue))}
    logins = {login for authors in waiting.values() for login in authors}
    repository = issue.repository.name
    trusted = {login for login in logins if login and fetch_right(client, repository, login) >= Right.TRIAGE}
    with service.write() as session:
        issue = load_issue(session, issue_id)
        for key, authors in waiting.items():
            if authors and set(authors) <= trusted and key in unapproved_hashes(issue_runs(session, issue)):
                approve(session, issue, [key], ", ".join(map(str, dict.fromkeys(authors))), service.settings)
