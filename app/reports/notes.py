"""Notes on each block of an issue that was considered as a script, and on why it was kept or dropped."""

from dataclasses import dataclass
from enum import StrEnum, auto


class Doubt(StrEnum):
    OTHER_LANGUAGE = auto()
    FAILURE = auto()
    NOT_CODE = auto()
    BROKEN_LINE = auto()
    UNDEFINED_NAMES = auto()
    NO_LIBRARY = auto()
    NO_WORK = auto()
    SAID_TO_WORK = auto()
    OFF_TOPIC = auto()
    BEGINNING = auto()
    NOT_IN_TRACEBACK = auto()
    OTHER_ERROR = auto()
    NOT_OFFERED = auto()
    ANOTHER_PROBLEM = auto()
    IN_SENTENCE = auto()
    IN_TRACEBACK = auto()
    REPEATED = auto()
    OVER_LIMIT = auto()


# Each phrase can follow "because" or "but".
_PHRASES = {
    Doubt.OTHER_LANGUAGE: "its code is in {}",
    Doubt.FAILURE: "it is read as the reported failure",
    Doubt.NOT_CODE: "it is output, or is not valid Python",
    Doubt.BROKEN_LINE: "its line `{}` is not valid Python",
    Doubt.UNDEFINED_NAMES: "its code uses {} without defining it",
    Doubt.NO_LIBRARY: "its code does not seem to use {}",
    Doubt.NO_WORK: "its code only imports or defines things",
    Doubt.SAID_TO_WORK: "its code is said to work",
    Doubt.OFF_TOPIC: "its code stands under the heading “{}”",
    Doubt.BEGINNING: "its code is only the beginning of a longer script",
    Doubt.NOT_IN_TRACEBACK: "its code has none of the lines that the traceback quotes",
    Doubt.OTHER_ERROR: "its session shows another error",
    Doubt.NOT_OFFERED: "its code is in a comment that does not say that it fails",
    Doubt.ANOTHER_PROBLEM: "its code is in a comment that may be about another problem",
    Doubt.IN_SENTENCE: "its code is only quoted in a sentence",
    Doubt.IN_TRACEBACK: "its code is only quoted in a traceback",
    Doubt.REPEATED: "another block gives the same script",
    Doubt.OVER_LIMIT: "likelier scripts have filled the limit",
}


@dataclass(frozen=True)
class BlockNote:
    post: int
    position: int  # of the block within its post
    first_line: str
    doubt: Doubt | None = None  # None if it was offered as showing the defect
    detail: str = ""  # fills in the doubt's phrase
    part: int | None = None  # the part of its candidates; None if it was dropped

    @property
    def why(self) -> str:
        return _PHRASES[self.doubt].format(self.detail) if self.doubt else ""


def first_line_of(text: str) -> str:
    """Return a line by which a reader can find the block. Imports are skipped, because most blocks share them."""
    lines = [line.strip() for line in text.split("\n", 40)[:40] if line.strip()]
    return next(
        (line for line in lines if not line.startswith(("import ", "from ", "#"))), "".join(lines[:1])
    )[:80]
