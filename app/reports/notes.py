"""Notes on each block of an issue that was considered as a script, and on why it was kept or dropped."""

from dataclasses import dataclass

from app.labelled import LabelledEnum


class Doubt(LabelledEnum):
    """Each label can follow "because" or "but"."""

    OTHER_LANGUAGE = "other_language", "its code is in {}"
    FAILURE = "failure", "it is read as the reported failure"
    NOT_CODE = "not_code", "it is output, or is not valid Python"
    BROKEN_LINE = "broken_line", "its line `{}` is not valid Python"
    UNDEFINED_NAMES = "undefined_names", "its code uses {} without defining it"
    NO_LIBRARY = "no_library", "its code does not seem to use {}"
    NO_WORK = "no_work", "its code only imports or defines things"
    SAID_TO_WORK = "said_to_work", "its code is said to work"
    OFF_TOPIC = "off_topic", "its code stands under the heading “{}”"
    BEGINNING = "beginning", "its code is only the beginning of a longer script"
    NOT_IN_TRACEBACK = "not_in_traceback", "its code has none of the lines that the traceback quotes"
    OTHER_ERROR = "other_error", "its session shows another error"
    NOT_OFFERED = "not_offered", "its code is in a comment that does not say that it fails"
    ANOTHER_PROBLEM = "another_problem", "its code is in a comment that may be about another problem"
    IN_SENTENCE = "in_sentence", "its code is only quoted in a sentence"
    IN_TRACEBACK = "in_traceback", "its code is only quoted in a traceback"
    REPEATED = "repeated", "another block gives the same script"
    OVER_LIMIT = "over_limit", "likelier scripts have filled the limit"


@dataclass(frozen=True)
class BlockNote:
    post: int
    position: int  # of the block within its post
    first_line: str
    doubt: Doubt | None = None  # None if it was offered as showing the defect
    detail: str = ""  # fills in the doubt's label
    part: int | None = None  # the part of its candidates; None if it was dropped

    @property
    def why(self) -> str:
        return self.doubt.label.format(self.detail) if self.doubt else ""


def first_line_of(text: str) -> str:
    """Return a line by which a reader can find the block. Imports are skipped, because most blocks share them."""
    lines = [line.strip() for line in text.split("\n", 40)[:40] if line.strip()]
    telling = [line for line in lines if not line.startswith(("import ", "from ", "#"))]
    return next(iter(telling or lines), "")[:80]
