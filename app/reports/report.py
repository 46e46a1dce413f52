"""A report: what was read from an issue."""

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
    """What the words of a report say is wrong, where it pastes no failure."""

    CRASH = "crash"
    RESULT = "result"
    UNCLEAR = "unclear"
    NONE = "none"  # it asks for a feature or an answer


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
    is_doubtful: bool = False  # a fragment, or said to work: it is the script only if it reproduces

    @property
    def needs(self) -> set[Need]:
        return {requirement.need for requirement in self.requirements}


@dataclass(frozen=True)
class Report:
    candidates: tuple[Candidate, ...] = ()  # the likeliest first
    failure: Failure | None = None
    version: str | None = None
    aborts: bool = False  # the failure ended the process, as an error that nobody catches in C++ does
    requirements: tuple[Requirement, ...] = ()  # of a report with no script
    complaint: Complaint | None = None  # None beside a failure, and for a script with no prose
    unusable: str | None = None  # why its code is no script
    draft: str | None = None  # that code, for a maintainer to mend
    fault: str | None = None  # why the text could not be read at all
    library: str = DEFAULT_LIBRARY.name

    @property
    def likeliest(self) -> Candidate | None:
        return next((candidate for candidate in self.candidates if not candidate.is_doubtful), None)
