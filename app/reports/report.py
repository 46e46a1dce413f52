"""The Report, which contains everything that was read from an issue."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto

from app.builds.build import Backend, Build
from app.failures.failure import Failure
from app.reports.kind import Clue, ReportKind
from app.reports.notes import BlockNote, Doubt
from app.reports.origin import DESCRIPTION, Origin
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
    UNCLEAR = auto()  # It may be what was seen or what was expected, like a bare value in a comment.


@dataclass(frozen=True)
class Quote:
    """A piece of a report's text that is not code: a pasted block, a line of prose, a comment or a value."""

    text: str
    side: Side = Side.SHOWN


class Change(StrEnum):
    """A kind of adaptation. Each value is its name in a conclusion, which must not quote the issue."""

    MENDED = "a typing slip was mended"
    UNCOMMENTED = "a line was uncommented"
    CALLED = "an unused function was called"
    UNTRAINED = "the weights are untrained"
    WITHOUT_AVX512 = "it runs with AVX2, because it does not show with AVX-512"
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
    is_contrast: bool = False  # It is one of several, so its pasted output may show the right behaviour.
    is_commenters: bool = False  # It has code from a comment that is not known to be the reporter's.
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
    def needs_specific_match(self) -> bool:
        """If only the words around the reporter's own script make it a guess, a misreading must not hide a bug."""
        is_doubted_by_words = self.doubt in (Doubt.SAID_TO_WORK, Doubt.OFF_TOPIC) and not self.is_commenters
        is_changed = self.adaptations and not self.is_without_avx512
        return bool(is_changed or (self.doubt and not is_doubted_by_words))

    @property
    def is_without_avx512(self) -> bool:
        return any(each.change is Change.WITHOUT_AVX512 for each in self.adaptations)

    @property
    def needs(self) -> set[Need]:
        return {requirement.need for requirement in self.requirements}


@dataclass(frozen=True)
class Claim:
    """One thing that someone says is wrong. With no script of its own, another script must show it."""

    key: str  # It stays the same while the claim's text does, so a dismissal can name it.
    text: str
    post: int = DESCRIPTION
    version: str | None = None  # the newest that it is made on; a nightly's has `.dev`
    candidates: tuple[Candidate, ...] = ()  # the ways to run its script, the likeliest first
    failure: Failure | None = None
    names: tuple[str, ...] = ()  # the operators or types that are said to fail too
    is_unread: bool = False  # It stands for text or scripts past a limit, which may claim anything.
    is_edited: bool = False  # Its first candidate is a maintainer's script.
    is_overridden: bool = False  # That edit also says what to expect.
    typed: tuple[Quote, ...] = ()  # the results that it gives
    is_dismissed: bool = False


def describe_version(version: str) -> str:
    return f"a nightly of {version.partition('.dev')[0]}" if ".dev" in version else version


@dataclass(frozen=True)
class Environment:
    """What the reporter ran the library with."""

    versions: dict[str, str] = field(default_factory=dict, hash=False)  # as in `Runtime.versions`
    blamed: str | None = None  # The report says that the version of this package, or of Python, matters.
    threads: str | None = None


@dataclass(frozen=True)
class Report:
    claims: tuple[Claim, ...] = ()  # the main one first
    guesses: tuple[Candidate, ...] = ()  # code that nobody offers, but that may show a claim
    quotes: tuple[Quote, ...] = ()  # the title first
    wanted_error: Failure | None = None  # The defect is that the library does not raise this.
    may_want_error: bool = False  # It says that something raises no error.
    version: str | None = None  # as it states it, without a nightly's suffix
    first_version: str | None = None  # that with its suffix, or else the release of its date
    aborts: bool = False  # The failure ended the process, as an uncaught C++ error does.
    kind: ReportKind = ReportKind.CRASH
    has_evidence: bool = False  # It pastes a failure or an output, so it is run whatever its kind.
    clues: tuple[Clue, ...] = ()  # the heaviest first
    has_prose: bool = False
    may_be_wrong_result: bool = False
    is_surely_wrong_result: bool = False  # Then a crash of its script is another bug.
    environment: Environment = Environment()
    requirements: tuple[Requirement, ...] = ()  # set only if the report has no script
    blocks: tuple[BlockNote, ...] = ()
    needed_change: str | None = None  # the words that say that the script must be changed before it fails
    unusable: str | None = None  # why the code cannot be used as a script
    draft: str | None = None  # that code, for a maintainer to correct
    fault: str | None = None  # why the text could not be read at all
    library: str = ""  # empty if the text was not read
    unedited: "Report | None" = None  # what the text says, if a maintainer's edit has replaced that

    @property
    def candidates(self) -> tuple[Candidate, ...]:
        """An edit comes first, and then the scripts that were offered."""
        claims = sorted(self.claims, key=lambda claim: not claim.is_edited)
        claimed = (candidate for claim in claims for candidate in claim.candidates)
        return tuple(sorted([*claimed, *self.guesses], key=lambda candidate: candidate.is_guess))

    @property
    def edit(self) -> Candidate | None:
        """Only this script can have attached files."""
        return next((each for claim in self.claims if claim.is_edited for each in claim.candidates), None)

    @property
    def likeliest(self) -> Candidate | None:
        return next((candidate for candidate in self.candidates if not candidate.is_guess), None)

    @property
    def failures(self) -> tuple[Failure, ...]:
        return tuple(claim.failure for claim in self.claims if claim.failure and not claim.is_dismissed)

    @property
    def failure(self) -> Failure | None:
        return next(iter(self.failures), None)

    @property
    def is_run(self) -> bool:
        return self.kind.is_defect or self.has_evidence

    def with_claim(self, changed: Claim) -> "Report":
        return replace(self, claims=tuple(changed if c.key == changed.key else c for c in self.claims))

    def with_dismissed(self, keys: Collection[str]) -> "Report":
        return replace(self, claims=tuple(replace(c, is_dismissed=c.key in keys) for c in self.claims))

    def with_only(self, hashes: Collection[str]) -> "Report":
        """Leave out every script with another hash. Their claims stay, and so they are open."""

        def keep(candidates: tuple[Candidate, ...]) -> tuple[Candidate, ...]:
            return tuple(each for each in candidates if each.script.hash in hashes)

        claims = (replace(claim, candidates=keep(claim.candidates)) for claim in self.claims)
        return replace(self, claims=tuple(claims), guesses=keep(self.guesses))

    def with_approved(self, hashes: Collection[str]) -> "Report":
        """A maintainer's edit needs no approval."""
        return self.with_only({*hashes, *(self.edit.hashes if self.edit else ())})
