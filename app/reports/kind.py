"""The kind of problem that an issue reports, and the clues that show it."""

from dataclasses import dataclass
from enum import StrEnum, auto


class ReportKind(StrEnum):
    CRASH = auto()  # any failure at run time, in any language
    WRONG_RESULT = auto()
    PERFORMANCE = auto()
    BUILD = auto()  # a failure to compile, install or load the library
    NONE = auto()  # a question, a request or a discussion

    @property
    def is_defect(self) -> bool:
        """Can a run of a script show it?"""
        return self in (ReportKind.CRASH, ReportKind.WRONG_RESULT)

    @property
    def label(self) -> str:
        return _LABELS[self]


_LABELS = {
    ReportKind.CRASH: "crash",
    ReportKind.WRONG_RESULT: "wrong result",
    ReportKind.PERFORMANCE: "performance problem",
    ReportKind.BUILD: "build problem",
    ReportKind.NONE: "question or request",
}


class Source(StrEnum):
    FAILURE = auto()
    OUTPUT = auto()
    TITLE = auto()
    LABEL = auto()
    HEADING = auto()
    PROSE = auto()


@dataclass(frozen=True)
class Clue:
    kind: ReportKind | None  # None if it shows that something is wrong, but not what
    source: Source
    words: str
    weight: float


_SOURCE_NAMES = {
    Source.FAILURE: "The report shows the failure",
    Source.OUTPUT: "Its pasted output has",
    Source.TITLE: "The title says",
    Source.LABEL: "It has the label",
    Source.HEADING: "It has the section",
    Source.PROSE: "The description says",
}


def describe_clue(clue: Clue) -> str:
    sign_of = clue.kind.label if clue.kind else "defect"
    return f"{_SOURCE_NAMES[clue.source]} “{clue.words}”, which suggests a {sign_of}."
