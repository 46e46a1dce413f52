"""An issue: the text as it was received."""

from dataclasses import dataclass
from datetime import datetime

from app.text import valid_text

MAX_BODY_BYTES = 262_144  # GitHub's own limit, for an issue or a comment
PASTED_TITLE = "Pasted report"
OWN_COMMENT_MARK = "<!-- crashgrid "


class _Storable:
    """Every field is cleaned as it is set, so no later step has to check what a database can store."""

    def __post_init__(self) -> None:
        vars(self).update({name: _storable(value) for name, value in vars(self).items()})


def _storable(value: object) -> object:
    if isinstance(value, datetime):
        # `gh` writes year 1 for no date, and either end of the calendar overflows on the way to UTC.
        return value if 1 < value.year < 9999 else None
    if isinstance(value, tuple):
        return tuple(map(_storable, value))
    return valid_text(value) if isinstance(value, str) else value


@dataclass(frozen=True)
class Comment(_Storable):
    body: str
    author: str | None = None
    github_id: int | None = None
    created_at: datetime | None = None
    updated_at: datetime | None = None
    is_deleted: bool = False  # kept without its text, so that a late copy cannot bring it back

    @property
    def is_part_of_report(self) -> bool:
        return not self.is_deleted and not self.body.startswith(OWN_COMMENT_MARK)


@dataclass(frozen=True)
class Issue(_Storable):
    title: str = ""
    body: str | None = None  # None where a file holds only comments
    comments: tuple[Comment, ...] = ()
    repository: str | None = None
    number: int | None = None
    author: str | None = None
    state: str | None = None
    labels: tuple[str, ...] = ()
    created_at: datetime | None = None
    updated_at: datetime | None = None
    comment_count: int | None = None  # how many GitHub says that it has
    is_script: bool = False  # the body is a bare Python file
    is_private: bool = False  # its repository is, as far as the text tells
    sources: tuple[str, ...] = ()

    @property
    def posts(self) -> list[str]:
        return [self.body or "", *(comment.body for comment in self.comments)]
