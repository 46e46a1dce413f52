"""The Issue and its comments, which contain the text as it was received."""

from dataclasses import dataclass
from datetime import datetime

from app.text import storable_text

MAX_BODY_BYTES = 262_144  # GitHub's own limit, for an issue or a comment
PASTED_TITLE = "Pasted report"
BOT_SUFFIX = "[bot]"  # ends the login of an App
BOT_COMMENT_MARK = "<!-- crashgrid "


class _Storable:
    """Cleans every field of a new object, so that no later step has to check what a database can store."""

    def __post_init__(self) -> None:
        vars(self).update({name: _make_storable(value) for name, value in vars(self).items() if value})


def _make_storable(value: object) -> object:
    if isinstance(value, datetime):
        # `gh` writes year 1 for a missing date. Years 1 and 9999 can also overflow when converted to UTC.
        return value if 1 < value.year < 9999 else None
    if isinstance(value, tuple):
        return tuple(map(_make_storable, value))
    return storable_text(value) if isinstance(value, str) else value


@dataclass(frozen=True)
class Comment(_Storable):
    body: str
    author: str | None = None
    github_id: int | None = None
    created_at: datetime | None = None
    updated_at: datetime | None = None
    is_deleted: bool = False  # It is kept without its text, so that an old copy cannot restore it.
    is_hidden: bool = False  # A moderator has minimised it on GitHub, for example as spam.

    @property
    def is_shown(self) -> bool:
        return not (self.is_deleted or self.is_hidden)

    @property
    def is_part_of_report(self) -> bool:
        """A comment that crashgrid posted may quote a script or an error, but it reports nothing."""
        return self.is_shown and not self.body.startswith(BOT_COMMENT_MARK)


@dataclass(frozen=True)
class Issue(_Storable):
    title: str = ""
    body: str | None = None  # None if the file contained only comments
    comments: tuple[Comment, ...] = ()
    repository: str | None = None
    number: int | None = None
    author: str | None = None
    state: str | None = None
    labels: tuple[str, ...] = ()
    created_at: datetime | None = None
    updated_at: datetime | None = None
    comment_count: int | None = None  # as counted by GitHub
    is_script: bool = False  # The body is a Python file, with no prose.
    is_private: bool = False  # The received data says that the repository is private.
    library: str | None = None  # A person chose it, whatever the repository and the text say.
    sources: tuple[str, ...] = ()  # the files that it was read from

    @property
    def posts(self) -> list[str]:
        return [self.body or "", *(comment.body for comment in self.comments)]

    @property
    def report_posts(self) -> list[str]:
        """The posts that are read. Any other is left empty, so that each post keeps its number."""
        return [self.body or "", *(each.body if each.is_part_of_report else "" for each in self.comments)]
