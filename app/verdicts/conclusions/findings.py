"""A conclusion, the findings that it rests on, and those findings in words."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, StrEnum

from app.builds.build import Backend
from app.failures.failure import Failure, Kind
from app.reports.kind import ReportKind
from app.verdicts.cells.cell import Cell, describe_cell
from app.verdicts.cells.withholding import withheld, without_error_text


class Status(StrEnum):
    STILL_BROKEN = "still_broken"
    FIXED = "fixed"
    LIKELY_FIXED = "likely_fixed"
    CHANGED = "changed"
    NOT_REPRODUCED = "not_reproduced"
    BLOCKED = "blocked"
    NO_SCRIPT = "no_script"
    NOT_A_CRASH = "not_a_crash"
    NOT_RUN = "not_run"
    PENDING = "pending"

    @property
    def label(self) -> str:
        return self.replace("_", " ")

    @property
    def is_gone(self) -> bool:
        return self in (Status.FIXED, Status.LIKELY_FIXED)


# The sentences for these statuses may quote the issue. The others have only fixed words, build ids and versions.
MAY_QUOTE_THE_ISSUE = (
    Status.LIKELY_FIXED,
    Status.CHANGED,
    Status.BLOCKED,
    Status.NO_SCRIPT,
    Status.NOT_A_CRASH,
)


class Fact(Enum):
    """Each value is the sentence that `summarize` fills in. `old` and `new` are a finding's first and last build."""

    STILL_BROKEN = "Still broken on {new.id}."
    BROKEN_SINCE = "Still broken on {new.id}, and as far back as {old.label}."
    REGRESSED_IN = "Regressed in {new.label}."
    REGRESSED_BETWEEN = "Regressed between {old.label} and {new.label}."
    FIXED = "Fixed between {old.label} and {new.label}."
    FIXED_ON_MAIN = "Fixed on main, and not yet released: between {old.label} and {new.label}."
    CAME_BACK = "It had been fixed, and came back between {old.label} and {new.label}."
    FIXED_BY = "The commit that resolved it is {text}."
    CAUSED_BY = "The commit that introduced it is {text}."
    AMONG_COMMITS = "The change is one of the {number} commits in {text}, of which too many cannot judge it."
    NOT_ON_MAIN = "The clone's commits on main do not show the change between {old.label} and {new.label}."
    NO_COMMITS = "The commits cannot be searched, because {text}."
    SEARCHING = "The commit is being searched for."
    SEARCH_STOPPED = "The search for the commit has been stopped."
    CHANGED = "Changed after {old.label}: {new.id} fails in another way."
    CHANGED_TO_ERROR = "Changed after {old.label}: {new.id} fails with `{text}`."
    CHANGED_RESULT = "Changed after {old.label}: {new.id} prints another result."
    CHANGED_TO_SIGNAL = "Changed after {old.label}: {new.id} dies of {cell.signal}."
    PASSES = "It passes on {builds}."
    GONE = "It shows on {old.id}, and no longer on {new.id}."

    UNCLEAR_LATER = "It shows on {old.id}, but its output on {new.id} decides nothing."
    HOWEVER = "However, {text}."
    OTHER_DEPENDENCY = (
        "It passes on {old.id} and fails on {new.id}, but they also differ in {text}, which may be the cause."
    )
    CHANGED_BEFORE_FIX = "After {new.label}, it failed in another way until the fix."
    ONE_BACKEND = "It happens on {new.backend.label} only."
    PASSES_ON_OTHER_BACKEND = (
        "It passes on {builds}, but it never failed on that backend, so this does not show a fix."
    )
    OTHER_FAILURE = "It fails in another way on {builds}."
    FLAKY = "It is flaky: {cell.reproductions} of {cell.runs} runs failed on {new.id}."
    UNJUDGED = "{new.id} could not judge it ({cell.verdict.label})."
    PASSES_ON_OWN_BUILD = "It passes on {builds}, which is not released."
    FAILS_ON_OWN_BUILD = "It reproduces on {builds}, which is not released."
    ONLY_OWN_BUILDS = "Only a release can decide a conclusion."
    SCRIPT_ASSERTION = "It is judged by the script's own assertion."
    BY_OUTPUT = "It is judged by comparing its output with the report's."
    BY_WANTED_ERROR = "The report asks for an error, so a run without one shows the bug."
    BY_CONTROL = "It is judged by comparing compiled code with the same code run eagerly."
    STAGE = "The first stage of compiling that shows it is `{text}`."
    WITHOUT_COMPILING = "It shows with no compiling, so its stage is `{text}`."
    ADAPTED = "The script was adapted: {text}."
    MARKED_LINE = "The report pastes no error, so an error on the line that it marks counts."
    OVERRIDDEN = "It is judged by the failure that an edit expects, and not by the report's."
    NAMED = "The report pastes no error, so an error that it names counts."
    NOTHING_TO_COMPARE = "The report names no failure, so any crash counts."

    NOT_REPRODUCED = "Not reproduced on {builds}."
    NO_CRASH = "No crash on {builds}."
    REPORTED_VERSION_NOT_RUN = "The reported version, {text}, was not judged."
    NOTHING_FAILS = "No failure is reported, and none was seen."
    REPORTED_LATER = "It passes on {builds}, but it was reported on {text}, and no build is that new."
    NOT_COMPARED = "The report may be about a wrong result. {new.id}: {reason}"
    FAILS_OTHERWISE = "It never ran to its end, and never failed as reported. {new.id}: {reason}"
    NO_ERROR_TO_COMPARE = "It fails on {builds}, but the report has no error to compare with."
    LACKS_VERSION = "The report blames {text}, which the builds do not have. So it has to be tried by hand."
    ONLY_IMPORTS = (
        "The script only imports, which works on {builds}. The cause may be in the reporter's installation."
    )
    NEEDS_A_CHANGE = "The script passes, but the report says that it is not the one that fails: “{text}”."
    GUESS = "The script is a guess, which counts because it fails as reported."
    ASK = "Ask the reporter for {text}."  # The text has no pronoun, because a draft says it to the reporter.
    NEEDS = "The script needs {text}."
    WAITING = "{reason}"
    API_IN_NO_BUILD = (
        "The script may have a typo, since it uses an API that no build has: {cell.observed.headline:.200}"
    )
    NO_BUILD_JUDGES = "No build can judge it. {reason}"
    NOT_RUN = "There is a script, but no run has been asked for."
    NO_SCRIPT = "A failure is reported, but {text}."
    NO_SCRIPT_FOR_RESULT = "A wrong result is reported, but {text}."
    NO_SCRIPT_IN_DOUBT = "It may report a defect, but {text}."
    NOT_A_DEFECT = "It reads as a question, a request or a discussion."
    ABOUT_PERFORMANCE = "It is about performance, which crashgrid does not measure."
    ABOUT_BUILDING = "It is about building or installing the library."
    DISMISSED = "A maintainer has dismissed every claim in it."
    OTHER_LANGUAGE = "Its code is in {text}, and only Python can be run."
    OTHER_LIBRARY = "The report is about {text}, and none of the chosen builds is."
    UNKNOWN_LIBRARY = (
        "It seems to be about `{text}`, which is not one of this crashgrid's libraries. "
        "An operator can add a library with `crashgrid libraries add NAME`, or name it with `check --library NAME`."
    )
    NEWER_RELEASE = "{text} is newer, and was not judged."
    UNREADABLE = "crashgrid could not read this report: {text}."

    UNREAD = "It has not been read yet."
    COMMENTS_MISSING = "It is waiting for earlier comments from GitHub ({number} to go)."
    REPRODUCED = "Reproduced on {new.id}."
    BUILDS_LEFT = "It is being run ({number} to go)."
    REPEATING = "Runs are being repeated to confirm the result."
    TRYING_OTHER_CODE = "Other code in the report is being run, to see whether it fails as reported."
    COMPARING = "It is being run with no compiling, for comparison."
    COMPARING_STOPPED = "The runs that compare compiled and eager code are waiting, or were cancelled."
    NO_DIFFERENCE = "A comparison of compiled and eager code found no difference beyond rounding."
    CORRECTED = "Kind corrected by {author}."
    OVERRULED = "Overruled by {author}."


class Unproved(Enum):
    """Why a defect that no longer shows is not proved fixed. Each value is a clause, filled in like a fact."""

    DIES = "{new.id} dies of {cell.signal}"
    TIMES_OUT = "it times out on {new.id}"
    REPEATS_WAIT = "the repeats that would confirm a fix are waiting"
    REPEATS_CANCELLED = "the repeats that would confirm a fix were cancelled"
    NO_ANSWER = "{new.id} has given no answer ({cell.verdict.label})"
    OUTDATED = "{new.id} has to be run again"
    OTHER_BACKEND = "{new.backend.label} was last judged on {new.label}, where it still failed"
    OTHER_PACKAGES = "the builds ran with different versions of a package, which may be the cause"
    FEW_PASSES = "so few passes ({number}) could be luck"

    OTHER_DEPENDENCY = "the builds also differ in {text}, which may be the cause"
    NOT_ON_GPU = "it was reported on a GPU, and no GPU build has shown a fix"
    REFUSED = "{new.id} refuses the input with `{text}`, and a person should check that this is intended"
    STOPS_LATER = "the script gets further there, but not to its end"
    NO_RIGHT_RESULT = "the report does not give the right result"
    STILL_DIFFERS = "compiled and eager code differ on {new.id}"
    OTHER_RESULTS = "the report pastes other values too, which have not changed"
    WANTED_ERROR = "a person should check that the error on {new.id} is the one that the report asks for"
    OTHER_CALLS = "the script makes the call more than once, and only the last is checked"
    NO_ERROR = "the report asks for an error, and {new.id} raises none"
    RIGHT_NOT_PRINTED = "no script prints `{text}`, which the report gives as right"
    WRONG_STILL_PRINTED = "the script still prints `{text}` in another place"
    MAY_BE_RESULT = "the report pastes no error, and may be about a wrong result"

    REPORTED_LATER = "it was reported on {text}, which is not older than {new.label}"
    COMMENTERS_SCRIPT = "only a commenter's script has shown it"
    OWN_SCRIPT = "only another script has shown it, and the one that was offered gave no answer"
    OPEN_FAILURE = "no run has shown the failure `{text}`"
    OPEN_SCRIPT = "no run has shown the claim {text}"
    NOT_GONE = "the script in {text} has shown it too, and no run of it shows a fix"
    OPEN_CASE = "other cases are said to fail too ({text}), and no script shows them"
    UNREAD = "a part of the issue was not read or not run"


def as_code(text: str) -> str:
    """Return a text of the issue or of a run in a form that can stand between backticks."""
    return " ".join(text.replace("`", "'").split())[:200]


@dataclass(frozen=True)
class Finding:
    fact: Fact | Unproved
    cells: Sequence[Cell] = ()  # from old to new
    text: str = ""
    number: int = 0
    author: str = ""
    note: str = ""  # the author's reason, which only maintainers may see


@dataclass(frozen=True)
class Conclusion:
    status: Status
    findings: Sequence[Finding]
    regression: bool = False
    only_backend: Backend | None = None
    flaky: bool = False
    doubts: Sequence[Finding] = ()  # what is unproved; the summary gives them in its second sentence
    gone_on: Cell | None = None  # the first build without the defect, after the last one that fails
    has_private_output: bool = False  # Visitors must not learn what its runs printed.

    def without_requests(self) -> "Conclusion":
        """An agent cannot ask the reporter for anything."""
        return replace(self, findings=[each for each in self.findings if each.fact is not Fact.ASK])

    def with_findings(self, *findings: Finding) -> "Conclusion":
        return replace(self, findings=[*self.findings, *findings])

    def with_doubts(self, doubts: Sequence[Finding]) -> "Conclusion":
        """This is the only way from `fixed` to `likely_fixed`."""
        status = Status.LIKELY_FIXED if doubts and self.status is Status.FIXED else self.status
        new = [each for each in doubts if each not in self.doubts]
        return replace(self, status=status, doubts=[*self.doubts, *new])

    def findings_for(self, *, maintainer: bool) -> list[Finding]:
        """Return a finding for each sentence of the summary."""
        findings, doubts = list(self.findings), list(self.doubts)
        if self.has_private_output and not maintainer:
            findings = list(map(_without_error_texts, findings))
            doubts = list(map(_without_error_texts, doubts))
        if not doubts:
            return findings
        however = Finding(Fact.HOWEVER, text=describe_doubts(doubts))
        others = [each for each in findings[1:] if each.fact is not Fact.PASSES]
        return [replace(findings[0], fact=Fact.GONE), however, *others]

    @classmethod
    def of(cls, status: Status, fact: Fact, *cells: Cell, text: str = "", number: int = 0) -> "Conclusion":
        return cls(status, [Finding(fact, cells, text, number)])


@dataclass(frozen=True)
class Overruling:
    """A maintainer's conclusion, which replaces the computed one until it is withdrawn."""

    status: Status
    note: str
    author: str

    def applied_to(self, conclusion: Conclusion) -> Conclusion:
        finding = Finding(Fact.OVERRULED, note=self.note, author=self.author)
        return replace(conclusion, status=self.status, findings=[finding], doubts=())


@dataclass(frozen=True)
class KindCorrection:
    """A maintainer's choice of an issue's kind, which replaces the one that was read until it is withdrawn."""

    kind: ReportKind
    note: str
    author: str

    def applied_to(self, conclusion: Conclusion) -> Conclusion:
        finding = Finding(Fact.CORRECTED, note=self.note, author=self.author)
        is_set_aside = conclusion.status is Status.NOT_A_CRASH and self.note
        return conclusion.with_findings(finding) if is_set_aside else conclusion


def summarize(conclusion: Conclusion, *, for_maintainer: bool = False) -> str:
    """A maintainer also gets notes and private output, so their text must never be stored or posted."""
    sentences = []
    for finding in conclusion.findings_for(maintainer=for_maintainer):
        sentence = describe_finding(finding)
        if for_maintainer and finding.note:
            sentence = f"{sentence.removesuffix('.')}: {finding.note}"
        sentences.append(sentence)
    return " ".join([*map(as_sentence, sentences[:-1]), *sentences[-1:]])


def _without_error_texts(finding: Finding) -> Finding:
    if finding.fact is Fact.CHANGED_TO_ERROR:
        return Finding(Fact.CHANGED, finding.cells)
    text = withheld(Failure(Kind.CHECK)).headline if finding.fact is Unproved.REFUSED else finding.text
    cells = []
    for cell in finding.cells:
        settled_by = cell.settled_by and without_error_text(cell.settled_by)
        cells.append(replace(cell, judgement=without_error_text(cell.judgement), settled_by=settled_by))
    return replace(finding, cells=cells, text=text)


def as_sentence(text: str) -> str:
    """A text that ends with an error's message may have no full stop, and would run into the next sentence."""
    return text if text.endswith((".", "!", "?", "…", ":")) else f"{text}."


def describe_doubts(doubts: Sequence[Finding]) -> str:
    return "; ".join(dict.fromkeys(map(describe_finding, doubts)))


def describe_finding(finding: Finding) -> str:
    words, cells = dict(vars(finding)), finding.cells
    if cells:
        old, new = cells[0].build, cells[-1].build
        listed = " and ".join(cell.build.id for cell in cells)
        builds = listed if len(cells) < 3 else f"{len(cells)} builds from {old.label} to {new.label}"
        words.update(old=old, new=new, builds=builds, cell=cells[-1], reason=describe_cell(cells[-1]))
    return str(finding.fact.value).format(**words)
