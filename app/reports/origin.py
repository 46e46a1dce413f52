"""The place that a script came from, and that place in words."""

from dataclasses import dataclass

from app.labelled import LabelledEnum

DESCRIPTION = 0  # the number of an issue's opening post; its comments count from 1


class OriginKind(LabelledEnum):
    CODE_BLOCK = "code_block", "a code block"
    UNFENCED = "unfenced", "unfenced code"
    SESSION = "session", "a Python session"  # an interactive Python or IPython session
    COMMAND_LINE = "command_line", "a command line"
    TRACEBACK = "traceback", "the traceback"
    SENTENCE = "sentence", "a sentence"
    JOINED = "joined", "several blocks"
    FILE = "file", "the file"
    EDIT = "edit", "an edit"
    RESTORED = "restored", "an earlier revision"
    MINIMIZED = "minimized", "the minimised script"
    PROPOSAL = "proposal", "the agent's proposal"
    DRAFT = "draft", "a language model's draft"


@dataclass(frozen=True)
class Origin:
    kind: OriginKind
    posts: tuple[int, ...] = ()  # first the posts that supplied code, then any that supplied only an import

    @property
    def uses_comments(self) -> bool:
        return any(post != DESCRIPTION for post in self.posts)


def describe_post(post: int) -> str:
    return "the description" if post == DESCRIPTION else f"comment {post}"


def describe_origin(origin: Origin) -> str:
    posts = origin.posts if origin.kind is OriginKind.JOINED else origin.posts[:1]
    names = " and ".join(map(describe_post, posts))
    return f"{origin.kind.label} in {names}" if names else origin.kind.label
