"""Reads GitHub's JSON from the REST and GraphQL APIs, webhook payloads and `gh issue view/list --json`."""

import re
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from typing import Annotated, Any

from pydantic import AfterValidator, AliasChoices, AliasPath, BaseModel, Field, ValidationError

from app.errors import InputError
from app.reports.issue import BOT_SUFFIX, Comment, Issue

MAX_COMMENTS, MAX_LABELS, MAX_URL = 10_000, 1000, 2000  # GitHub allows 2,500 comments and 100 labels
_URL = re.compile(r"(?:/repos)?/([\w.-]{1,100}/[\w.-]{1,100})/(issues|pull)/(\d{1,9})\b")

_AUTHOR_KEYS = AliasChoices(AliasPath("user", "login"), AliasPath("author", "login"))
_TYPE_KEYS = AliasChoices(
    AliasPath("user", "type"), AliasPath("author", "__typename"), AliasPath("author", "is_bot")
)
_URL_KEYS = AliasChoices("html_url", "issue_url", "url")
_MINIMIZED_KEYS = AliasChoices("minimized", "isMinimized")
_ENVELOPE_KEYS = ("items", "data", "nodes", "edges", "node")
_POST_KEYS = {"title", "body"}
_Moment = Annotated[datetime, AfterValidator(lambda moment: moment.replace(tzinfo=moment.tzinfo or UTC))]


class _Post(BaseModel):
    id: int | str | None = Field(None, validation_alias=AliasChoices("databaseId", "id"))
    body: str | None = None
    author: str | None = Field(None, validation_alias=_AUTHOR_KEYS)
    account_type: str | bool | None = Field(None, validation_alias=_TYPE_KEYS)
    created_at: _Moment | None = Field(None, validation_alias=AliasChoices("created_at", "createdAt"))
    updated_at: _Moment | None = Field(None, validation_alias=AliasChoices("updated_at", "updatedAt"))
    url: str | None = Field(None, max_length=MAX_URL, validation_alias=_URL_KEYS)
    # REST gives an object with the reason, or null. GraphQL and `gh` give true or false.
    minimized: dict[str, Any] | bool | None = Field(None, validation_alias=_MINIMIZED_KEYS)

    def model_post_init(self, context: object) -> None:
        """Only REST ends the login of an App in `[bot]`, and not even of each App. `gh` begins it with `app/`."""
        if self.author and self.account_type in ("Bot", True):
            self.author = self.author.removeprefix("app/").removesuffix(BOT_SUFFIX) + BOT_SUFFIX

    def to_comment(self) -> Comment:
        anchor = re.search(r"#issuecomment-(\d{1,18})", self.url or "")
        github_id = int(anchor[1]) if anchor else None
        if isinstance(self.id, int) and 0 < self.id < 2**63:
            github_id = self.id
        is_hidden = self.minimized not in (None, False)
        return Comment(
            self.body or "", self.author, github_id, self.created_at, self.updated_at, is_hidden=is_hidden
        )


class _Label(BaseModel):
    name: str


class _Issue(_Post):
    number: int | None = Field(None, ge=1, lt=2**31)
    title: str | None = None
    state: str | None = None
    labels: list[_Label | str] | None = None
    comments: list[_Post] | int | None = None  # REST gives only their count
    repository: str | None = Field(None, validation_alias=AliasPath("repository", "nameWithOwner"))
    is_private: bool = Field(False, validation_alias=AliasPath("repository", "isPrivate"))


def unwrap(value: object) -> Iterator[object]:
    """Yield the issues in an answer of GitHub's search or of its GraphQL API. Any other value is yielded as it is."""
    if not isinstance(value, Mapping) or not _POST_KEYS.isdisjoint(value):
        yield value
        return
    errors = value.get("errors")
    if isinstance(errors, list) and errors and isinstance(errors[0], Mapping):
        raise InputError(f"it is an error from GitHub: {str(errors[0].get('message'))[:200]}")
    contents = [value[key] for key in _ENVELOPE_KEYS if key in value]
    yield from _find_posts(contents) if contents else [value]


def _find_posts(contents: list[object]) -> Iterator[object]:
    """A GraphQL query chooses its own names and depth, so every branch is searched."""
    to_visit = contents[::-1]
    while to_visit:
        value = to_visit.pop()
        if isinstance(value, list):
            to_visit += reversed(value)
        elif isinstance(value, dict) and _POST_KEYS.isdisjoint(value):
            to_visit += reversed(value.values())
        elif isinstance(value, dict):
            yield value


def read_github(item: object) -> Issue | None:
    """Return None for a pull request, because GitHub lists pull requests among the issues."""
    if not isinstance(item, Mapping):
        raise InputError("it is not a GitHub issue: expected a JSON object")
    try:
        if isinstance(item.get("issue"), Mapping):
            return _read_issue(item["issue"], webhook=item)
        post = None if "title" in item else _Post.model_validate(item)
        if post and (url := _URL.search(post.url or "")):
            issue = Issue(comments=(post.to_comment(),), repository=url[1], number=int(url[3]))
            return issue if url[2] == "issues" else None
        return _read_issue(item, webhook={})
    except ValidationError as error:
        raise InputError(f"it is not a GitHub issue: {_first_problem(error)}") from None


def read_comment(item: Mapping[str, Any]) -> Comment:
    try:
        return _Post.model_validate(item).to_comment()
    except ValidationError as error:
        raise InputError(f"it is not a GitHub comment: {_first_problem(error)}") from None


def _first_problem(error: ValidationError) -> str:
    """No field is named if the whole value is wrong."""
    first = error.errors()[0]
    return ": ".join([*(f"`{name}`" for name in first["loc"][:1]), first["msg"].lower()])


def _read_issue(item: Mapping[str, Any], webhook: Mapping[str, Any]) -> Issue | None:
    if item.get("pull_request") is not None or item.get("__typename") == "PullRequest":
        return None
    if "body" not in item:
        raise InputError("it is not a GitHub issue: it has no `body` (with `gh`, use --json url,title,body)")
    lists = {part: _unwrap_connection(item.get(part)) for part in ("comments", "labels")}
    for part, limit in {"comments": MAX_COMMENTS, "labels": MAX_LABELS}.items():
        if isinstance(listed := lists[part], list) and len(listed) > limit:
            raise InputError(f"it has more than the limit of {limit:,} {part}")
    issue = _Issue.model_validate({**item, **lists})
    url = _URL.search(issue.url or "")
    if url and url[2] == "pull":
        return None
    comments = issue.comments if isinstance(issue.comments, list) else []
    if webhook.get("comment") and webhook.get("action") != "deleted":
        comments.append(_Post.model_validate(webhook["comment"]))
    repository = webhook["repository"] if isinstance(webhook.get("repository"), Mapping) else {}
    name = repository.get("full_name") or issue.repository
    count = issue.comments
    if isinstance(item.get("comments"), Mapping):
        count = item["comments"].get("totalCount")
    return Issue(
        title=issue.title or "",
        body=issue.body or "",
        comments=tuple(post.to_comment() for post in comments),
        repository=name if isinstance(name, str) else url[1] if url else None,
        number=issue.number or (int(url[3]) if url else None),
        author=issue.author,
        state=None if issue.state is None else "open" if issue.state.lower() == "open" else "closed",
        labels=tuple(label if isinstance(label, str) else label.name for label in issue.labels or []),
        created_at=issue.created_at,
        updated_at=issue.updated_at,
        comment_count=count if isinstance(count, int) and 0 <= count < 2**31 else None,
        is_private=repository.get("private") is True or issue.is_private,
    )


def _unwrap_connection(value: object) -> object:
    """GraphQL wraps a list in `nodes` or `edges`, and gives null for an item that the reader may not see."""
    if not isinstance(value, Mapping):
        return value
    items = value.get("nodes") or value.get("edges") or []
    if not isinstance(items, list):
        return value
    nodes = (item.get("node", item) if isinstance(item, Mapping) else item for item in items)
    return [node for node in nodes if node is not None]
