"""The Report, which contains everything that was read from an issue."""

from dataclasses import dataclass
from enum import StrEnum

from app.failures.failure import Failure
from app.libraries.registry import DEFAULT_LIBRARY
from app.reports.origin import Origin
from app.reports.script import Script


class Need(StrEnum):
    GPU = "gpu"
    NETWORK = "network"
    DATA_FILE = "data-file"
    THIRD_PARTY = "third-party"
    NON_PYTHON = "non-python"


class Complaint(StrEnum):
    """The kind of problem that an issue's prose describes."""

    CRASH = "crash"
    RESULT = "result"
    UNCLEAR = "unclear"
    NONE = "none"  # a feature request or a question


@dataclass(frozen=True)
class Requirement:
    need: Need
    what: str  # ends the sentence "It needs …"


@dataclass(frozen=True)
class Candidate:
    """A script that may be the one the reporter ran."""

    script: Script
    origin: Origin
    repairs: tuple[str, ...] = ()
    requirements: tuple[Requirement, ...] = ()
    is_doubtful: bool = False  # It is incomplete or said to work, so it is used only if it reproduces.

    @property
    def needs(self) -> set[Need]:
        return {requirement.need for requirement in self.requirements}


@dataclass(frozen=True)
class Report:
    candidates: tuple[Candidate, ...] = ()  # the likeliest first
    failure: Failure | None = None
    version: str | None = None
    aborts: bool = False  # The failure ended the process, as an uncaught C++ error does.
    requirements: tuple[Requirement, ...] = ()  # set only if the report has no script
    complaint: Complaint | None = None  # None if there is no prose, or the prose adds nothing to `failure`
    unusable: str | None = None  # why the code cannot be used as a script
    draft: str | None = None  # that code, for a maintainer to correct
    fault: str | None = None  # why the text could not be read at all
    library: str = DEFAULT_LIBRARY.name

    @property
    def likeliest(self) -> Candidate | None:
        return next((candidate for candidate in self.candidates if not candidate.is_doubtful), None)
