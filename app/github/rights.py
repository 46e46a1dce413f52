"""What GitHub lets a person do in a repository."""

import logging
import re
import time
from enum import IntEnum
from urllib.parse import quote

from sqlalchemy import select

from app.errors import CrashgridError, HostError
from app.github.client import Client, RequestRefused
from app.store.tables.issues import IssueRow, load_issue
from app.store.tables.repositories import RepositoryRow
from app.triage.actions.run_controls import approve
from app.triage.queue.admission import unapproved
from app.triage.queue.requests import issue_runs
from app.triage.service import Service

logger = logging.getLogger(__name__)
REMEMBER_SECONDS, REMEMBER_FAILURE_SECONDS, MAX_REMEMBERED = 120, 10, 10_000


class Right(IntEnum):
    UNKNOWN = -1  # GitHub could not be asked
    NONE = 0
    READ = 1
    TRIAGE = 2


class TokenLacksRights(HostError):
    """GitHub does not let the service's token ask for rights. Trying again will not help."""


def ask_right(client: Client, repository: str, login: str, github_id: int | None = None) -> Right:
    """`author_association` will not do: it shows a private member as a contributor, and ignores roles."""
    try:
        answer, _ = client.get(f"/repos/{repository}/collaborators/{quote(login, safe='')}/permission")
    except RequestRefused as refusal:
        if refusal.status == 404:
            return Right.NONE
        if refusal.status in (401, 403):
            raise TokenLacksRights(
                f"CRASHGRID_GITHUB_TOKEN may not ask who has rights in {repository} ({refusal}). "
                "Use the token of someone with push access there"
            ) from None
        raise
    user = answer.get("user") or {}
    if github_id and user.get("id", github_id) != github_id:  # the login has gone to someone else
        return Right.NONE
    # `permission` calls triage "read", and `role_name` may be a custom role's.
    flags = user.get("permissions") or {}
    if (
        answer.get("permission") in ("write", "admin")
        or answer.get("role_name") == "triage"
        or flags.get("triage") is True
    ):
        return Right.TRIAGE
    return Right.READ if answer.get("permission") == "read" else Right.NONE


def token_problem(service: Service, client: Client) -> str | None:
    """Ask once in each repository that GitHub has described, as a sign-in or an approval would."""
    with service.database.as_host_error(), service.read() as session:
        names = session.scalars(select(RepositoryRow.name).where(RepositoryRow.github_id.is_not(None))).all()
    try:
        for name in names:
            ask_right(client, name, name.partition("/")[0])
    except CrashgridError as error:
        return str(error)
    return None


class Rights:
    """Remembered briefly, since every page asks. While GitHub cannot be asked, nobody has any."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self.problems: dict[str, str] = {}  # by repository; each lasts until the token is changed
        self._known: dict[tuple[str, int | None, str], tuple[float, Right]] = {}

    def of(self, login: str, github_id: int | None, repository: str) -> Right:
        until, right = self._known.get((login, github_id, repository), (0, Right.NONE))
        if time.monotonic() >= until:
            try:
                right, seconds = ask_right(self._client, repository, login, github_id), REMEMBER_SECONDS
                self.problems.pop(repository, None)
            except CrashgridError as error:
                if isinstance(error, TokenLacksRights):
                    self.problems[repository] = str(error)
                logger.warning("cannot ask for the rights of %s in %s: %s", login, repository, error)
                right, seconds = Right.UNKNOWN, REMEMBER_FAILURE_SECONDS
            if len(self._known) >= MAX_REMEMBERED:
                self._known.clear()
            self._known[login, github_id, repository] = time.monotonic() + seconds, right
        return right


def _writers(issue: IssueRow, script_hash: str) -> list[str | None]:
    """A post with a quotation may hold anyone's code."""
    posts = issue.posts_of(script_hash)
    return [None if re.search(r"(?m)^ *>(?!>> )", text) else author for author, text in posts]


def approve_if_trusted(service: Service, client: Client, issue_id: int) -> bool:
    """Approve each waiting script that was written only by people with triage rights."""
    with service.read() as session:
        issue = load_issue(session, issue_id)
        if not issue.is_read:  # its posts may no longer be the report's; the reading asks again
            return False
        waiting = {key: _writers(issue, key) for key in unapproved(issue_runs(session, issue))}
    logins = {login for authors in waiting.values() for login in authors}
    trusted = {
        login for login in logins if login and ask_right(client, issue.repository.name, login) is Right.TRIAGE
    }
    with service.write() as session:
        issue = load_issue(session, issue_id)
        for key, authors in waiting.items():
            if authors and set(authors) <= trusted and key in unapproved(issue_runs(session, issue)):
                approve(session, issue, [key], ", ".join(map(str, dict.fromkeys(authors))), service.settings)
    return False
