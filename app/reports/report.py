"""A report: what was read from an issue."""

from dataclasses import dataclass
from enum import StrEnum

from app.failures.failure import Failure
from app.reports.script import Script


class Need(StrEnum):
    GPU = "gpu"
    NETWORK = "network"
    DATA_FILE = "data-file"
    THIRD_PARTY = "third-party"
    NON_PYTHON = "non-python"


@dataclass(frozen=True)
class Requirement:
    need: Need
    what: str  # ends the sentence "It needs …"


@dataclass(frozen=True)
class Candidate:
    """A script that may be the one the reporter ran."""

    script: Script
    origin: str
    repairs: tuple[str, ...] = ()
    requirements: tuple[Requirement, ...] = ()
    places: tuple[str, ...] = ()  # the posts that went into it
    is_doubtful: bool = False  # a fragment, or said to work: it is the script only if it reproduces

    @property
    def needs(self) -> set[Need]:
        return {requirement.need for requirement in self.requirements}


@dataclass(frozen=True)
class Report:
    candidates: tuple[Candidate, ...] = ()  # the likeliest first
    failure: Failure | None = None
    version: str | None = None
    requirements: tuple[Requirement, ...] = ()  # of a report with no script
    wrong_result: bool = False  # it complains of what the script prints
    is_request: bool = False  # it asks for a feature or an answer
    unusable: str | None = None  # why its code is no script

    @property
    def likeliest(self) -> Candidate | None:
        return next((candidate for candidate in self.candidates if not candidate.is_doubtful), None)
