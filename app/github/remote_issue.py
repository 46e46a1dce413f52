"""Reads and changes a stored issue's counterpart on GitHub."""

import contextlib
from typing import Any

from app.github.client import Client
from app.github.errors import GitHubOverloaded, read_answer
from app.reports.issue import BOT_COMMENT_MARK
from app.store.tables.issues import IssueRow

# GitHub gives up on a request after 10 s, and a full page of comments can take that long.
PAGE_SIZES = (100, 50, 25, 10)


class RemoteIssue:
    def __init__(self, client: Client, issue: IssueRow) -> None:
        self._client, self._repository = client, issue.repository.name
        self._path = f"/repos/{self._repository}/issues/{issue.number}"

    def fetch(self) -> dict[str, Any]:
        return read_answer(dict[str, Any], self._client.get(self._repository, self._path)[0])

    def comments(self) -> list[dict[str, Any]]:
        for size in PAGE_SIZES[:-1]:
            with contextlib.suppress(GitHubOverloaded):
                return self._client.get_all(self._repository, f"{self._path}/comments", size)
        return self._client.get_all(self._repository, f"{self._path}/comments", PAGE_SIZES[-1])

    def write(self, method: str, subpath: str, body: dict[str, Any]) -> Any:
        return self._client.write(self._repository, method, self._path + subpath, body)


def hidden_mark(nonce: str) -> str:
    """Each comment that crashgrid posts begins with this, so that it can be found if GitHub's answer is lost."""
    return f"{BOT_COMMENT_MARK}{nonce} -->"


def has_mark(comment: dict[str, Any], nonce: str) -> bool:
    return str(comment.get("body")).startswith(hidden_mark(nonce))
