"""The place that a script came from, and that place in words."""

from dataclasses import dataclass
from enum import StrEnum, auto

DESCRIPTION = 0  # the number of an issue's opening post; its comments count from 1


class OriginKind(StrEnum):
    CODE_BLOCK = auto()
    UNFENCED = auto()
    SESSION = auto()  # an interactive Python or IPython session
    COMMAND_LINE = auto()
    TRACEBACK = auto()
    SENTENCE = auto()
    JOINED = auto()
    FILE = auto()
    EDIT = auto()
    RESTORED = auto()
    MINIMIZED = auto()
    PROPOSAL = auto()
    DRAFT = auto()


@dataclass(frozen=True)
class Origin:
    kind: OriginKind
    posts: tuple[int, ...] = ()  # first the posts that supplied code, then any that supplied only an import

    @property
    def uses_comments(self) -> bool:
        return any(post != DESCRIPTION for post in self.posts)


_KIND_NAMES = {
    OriginKind.CODE_BLOCK: "a code block",
    OriginKind.UNFENCED: "unfenced code",
    OriginKind.SESSION: "a Python session",
    OriginKind.COMMAND_LINE: "a command line",
    OriginKind.TRACEBACK: "the traceback",
    OriginKind.SENTENCE: "a sentence",
    OriginKind.JOINED: "several blocks",
    OriginKind.FILE: "the file",
    OriginKind.EDIT: "an edit",
    OriginKind.RESTORED: "an earlier revision",
    OriginKind.MINIMIZED: "the minimised script",
    OriginKind.PROPOSAL: "the agent's proposal",
    OriginKind.DRAFT: "a language model's draft",
}


def describe_post(post: int) -> str:
    return "the description" if post == DESCRIPTION else f"comment {post}"


def describe_origin(origin: Origin) -> str:
    posts = origin.posts if origin.kind is OriginKind.JOINED else origin.posts[:1]
    names = " and ".join(map(describe_post, posts))
    return f"{_KIND_NAMES[origin.kind]} in {names}" if names else _KIND_NAMES[origin.kind]
