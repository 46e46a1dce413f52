"""The Report, which contains everything that was read from an issue."""

from dataclasses import dataclass, field
from enum import StrEnum, auto

from app.builds.build import Backend, Build
from app.failures.failure import Failure
from app.libraries.registry import DEFAULT_LIBRARY
from app.reports.kind import Clue, ReportKind
from app.reports.notes import BlockNote, Doubt
from app.reports.origin import DESCRIPTION, Origin, OriginKind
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


class Side(StrEnum):
    WRONG = auto()
    RIGHT = auto()
    SHOWN = auto()  # The reporter saw it. It may be the wrong result, or only an input or a step on the way.
    UNCLEAR = auto()  # a bare value in a comment, which may be what was seen or what was expected


@dataclass(frozen=True)
class StatedOutput:
    """What a report says that a script prints, or should print."""

    text: str
    side: Side
    lines: tuple[int, ...] = ()  # those of the statement that prints it; empty if the report does not say
    version: str | None = None  # the one that the text ties it to
    is_on_cpu: bool = False  # The text says so.


class Change(StrEnum):
    """A kind of adaptation. Each value is its name in a conclusion, which must not quote the issue."""

    MENDED = "a typing slip was mended"
    UNCOMMENTED = "a line was uncommented"
    CALLED = "an unused function was called"
    UNTRAINED = "the weights are untrained"
    ON_CPU = "it runs on the CPU instead of the GPU"


@dataclass(frozen=True)
class Adaptation:
    """A guess that changes what the reporter's code does."""

    change: Change
    detail: str = ""

    @property
    def text(self) -> str:
        return f"{self.change}: {self.detail}" if self.detail else str(self.change)


@dataclass(frozen=True)
class Candidate:
    """A script that may be the one the reporter ran."""

    script: Script
    origin: Origin
    repairs: tuple[str, ...] = ()
    requirements: tuple[Requirement, ...] = ()
    doubt: Doubt | None = None  # None if it was offered as showing the defect
    part: int = 0  # Candidates with the same number are ways to run the same code.
    is_said_to_fail: bool = False  # The text says so, without pasting the failure below it.
    outputs: tuple[StatedOutput, ...] = ()
    adaptations: tuple[Adaptation, ...] = ()
    avoided: tuple[Requirement, ...] = ()  # what the reporter's own code needs, and this script does not
    gpu_script: Script | None = None  # GPU builds run this, if `script` was adapted to the CPU

    def script_on(self, build: Build) -> Script:
        return self.gpu_script if self.gpu_script and build.backend is Backend.GPU else self.script

    @property
    def hashes(self) -> set[str]:
        return {script.hash for script in (self.script, self.gpu_script) if script}

    @property
    def is_guess(self) -> bool:
        """Nobody offered it as showing the defect, so it counts only if it does."""
        return self.doubt is not None or bool(self.adaptations)

    @property
    def is_in_description(self) -> bool:
        """Does the opening post offer it? A comment may have supplied a definition."""
        posts = self.origin.posts if self.origin.kind is OriginKind.JOINED else self.origin.posts[:1]
        return not self.is_guess and all(post == DESCRIPTION for post in posts[-1:])

    @property
    def needs(self) -> set[Need]:
        return {requirement.need for requirement in self.requirements}


@dataclass(frozen=True)
class PastedFailure:
    failure: Failure
    version: str | None = None  # the one that the text ties it to


@dataclass(frozen=True)
class Environment:
    """What the reporter ran the library with."""

    versions: dict[str, str] = field(default_factory=dict, hash=False)  # as in `Runtime.versions`
    blamed: str | None = None  # The report says that the version of this package, or of Python, matters.
    threads: str | None = None


@dataclass(frozen=True)
class Report:
    candidates: tuple[Candidate, ...] = ()  # the likeliest first
    failure: Failure | None = None
    wanted_error: Failure | None = None  # The defect is that the library does not raise this.
    version: str | None = None
    aborts: bool = False  # The failure ended the process, as an uncaught C++ error does.
    all_failures: tuple[PastedFailure, ...] = ()  # set only if the reporter gives several
    kind: ReportKind = ReportKind.CRASH
    clues: tuple[Clue, ...] = ()  # the heaviest first
    has_prose: bool = False
    may_be_wrong_result: bool = False
    is_surely_wrong_result: bool = False  # Then a crash of its script is another bug.
    environment: Environment = Environment()
    requirements: tuple[Requirement, ...] = ()  # set only if the report has no script
    blocks: tuple[BlockNote, ...] = ()
    has_unrun_scripts: bool = False  # The description offers more scripts than are run.
    other_cases: tuple[str, ...] = ()  # the names of what is said to fail too
    needed_change: str | None = None  # the words that say that the script must be changed before it fails
    unusable: str | None = None  # why the code cannot be used as a script
    draft: str | None = None  # that code, for a maintainer to correct
    fault: str | None = None  # why the text could not be read at all
    library: str = DEFAULT_LIBRARY.name
    unedited: "Report | None" = None  # what the text says, if a maintainer's edit has replaced that

    @property
    def likeliest(self) -> Candidate | None:
        return next((candidate for candidate in self.candidates if not candidate.is_guess), None)

    @property
    def failures(self) -> tuple[Failure, ...]:
        return tuple(pasted.failure for pasted in self.all_failures) or tuple(filter(None, [self.failure]))
