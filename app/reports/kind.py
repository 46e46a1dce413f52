"""The kind of problem that an issue reports, and the clues that show it."""

from dataclasses import dataclass

from app.labelled import LabelledEnum


class ReportKind(LabelledEnum):
    CRASH = "crash", "crash"  # any failure at run time, in any language
    WRONG_RESULT = "wrong_result", "wrong result"
    PERFORMANCE = "performance", "performance problem"
    BUILD = "build", "build problem"  # a failure to compile, install or load the library
    NONE = "none", "question or request"  # a question, a request or a discussion

    @property
    def is_defect(self) -> bool:
        """Can a run of a script show it?"""
        return self in (ReportKind.CRASH, ReportKind.WRONG_RESULT)


class Source(LabelledEnum):
    FAILURE = "failure", "The report shows the failure"
    OUTPUT = "output", "Its pasted output has"
    TITLE = "title", "The title says"
    LABEL = "label", "It has the label"
    HEADING = "heading", "It has the section"
    PROSE = "prose", "The description says"


@dataclass(frozen=True)
class Clue:
    kind: ReportKind | None  # None if it shows that something is wrong, but not what
    source: Source
    words: str
    weight: float


def describe_clue(clue: Clue) -> str:
    sign_of = clue.kind.label if clue.kind else "defect"
    return f"{clue.source.label} “{clue.words}”, which suggests a {sign_of}."
