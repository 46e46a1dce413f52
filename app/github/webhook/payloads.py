"""Reads the parts of a delivery's payload that crashgrid uses."""

from dataclasses import replace
from typing import Any

from pydantic import AliasPath, BaseModel, Field, TypeAdapter, ValidationError

from app.errors import InputError
from app.github.errors import Shape
from app.github.repositories import Repository
from app.reports.formats.github import read_github
from app.reports.formats.json_stream import load_json
from app.reports.issue import Issue


class Change(BaseModel):
    before: str | None = Field(None, validation_alias="from")


class Payload(BaseModel):
    action: str
    repository: Repository
    issue: dict[str, Any] | None = None
    comment: dict[str, Any] | None = None
    installation: dict[str, Any] | None = None  # present if it was sent to an App
    label: str | None = Field(None, validation_alias=AliasPath("label", "name"))
    title: Change | None = Field(None, validation_alias=AliasPath("changes", "title"))
    body: Change | None = Field(None, validation_alias=AliasPath("changes", "body"))
    old_name: str | None = Field(None, validation_alias=AliasPath("changes", "repository", "name", "from"))
    old_issue: dict[str, Any] | None = Field(None, validation_alias=AliasPath("changes", "old_issue"))
    new_issue: dict[str, Any] | None = Field(None, validation_alias=AliasPath("changes", "new_issue"))
    new_repository: Repository | None = Field(None, validation_alias=AliasPath("changes", "new_repository"))

    @property
    def says_if_hidden(self) -> bool:
        return "minimized" in (self.comment or {})

    @property
    def may_hide_comment(self) -> bool:
        """GitHub reports hiding and unhiding as an edit that changes no text, and may not say which it was."""
        if self.action != "edited" or not self.comment or self.says_if_hidden:
            return False
        return not self.body or self.body.before == self.comment.get("body")


def read_payload(text: str, shape: type[Shape]) -> Shape:
    try:
        return TypeAdapter(shape).validate_python(load_json(text))
    except ValidationError as error:
        place = ".".join(map(str, error.errors()[0]["loc"]))
        raise InputError(f"the payload's `{place}` is missing or wrong") from None


def read_issue(item: dict[str, Any] | None) -> Issue:
    issue = read_github({"body": None, "title": "", **(item or {})})
    if not issue or not issue.number:
        raise InputError("the payload has no issue")
    return replace(issue, state=issue.state or "open")
