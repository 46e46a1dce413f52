"""The verdict on a run, the reason for it, and that reason in words."""

from dataclasses import dataclass, field
from enum import Enum, StrEnum
from typing import NamedTuple

from app.failures.failure import Failure
from app.libraries.library import Library
from app.libraries.registry import library_of
from app.runs.compiled_calls import Difference
from app.runs.outcome import Limit, Outcome
from app.runs.run import STAGE_MODES, Mode


class Verdict(StrEnum):
    REPRODUCED = "reproduced"
    PASSED = "passed"
    UNDECIDED = "undecided"
    OTHER_FAILURE = "other_failure"
    INCOMPATIBLE = "incompatible"
    TIMED_OUT = "timed_out"
    SKIPPED = "skipped"
    ERROR = "error"
    QUEUED = "queued"
    RUNNING = "running"
    WAITING = "waiting"
    CANCELLED = "cancelled"

    @property
    def can_judge(self) -> bool:
        """Does this verdict say whether the build has the bug?"""
        return self in (Verdict.REPRODUCED, Verdict.PASSED, Verdict.OTHER_FAILURE)

    @property
    def is_active(self) -> bool:
        return self in (Verdict.QUEUED, Verdict.RUNNING)

    @property
    def is_unfinished(self) -> bool:
        return self.is_active or self is Verdict.WAITING

    @property
    def label(self) -> str:
        return self.replace("_", " ")


JUDGING_VERDICTS = tuple(verdict for verdict in Verdict if verdict.can_judge)


class Reason(Enum):
    """Each value is the sentence that `describe_reason` fills in."""

    AS_REPORTED = "It failed as reported{hidden}: {failure}"
    AS_EDITED = "It failed as the edit expects, which is not what the report pasted{hidden}: {failure}"
    QUOTED = "It failed with an error that the report quotes{hidden}: {failure}"
    NAMED = "It failed with an error that the report names: {failure}"
    SCRIPT_ASSERTION = "The script's own assertion failed{hidden}: {failure}"
    SCRIPT_EXIT = "The script's own check ended it with status {run.exit_code}."
    MARKED_LINE = "It failed on the line that the report marks: {failure}"
    CRASH = "It crashed, and the report names no failure to compare with: {failure}"
    HANG = "It hung as reported. It was stopped after {seconds}, having been silent for {run.silent_seconds:.0f} s."
    WRONG_RESULT = "It printed the result that the report calls wrong."
    NO_ERROR = "It ran to its end, although the report asks for an error."
    DIFFERS = "Compiled and eager code differ, first on line {number:.0f}."
    STILL_DIFFERS = "It did not fail as reported, but compiled and eager code differ on line {number:.0f}."
    AGREES = "Compiled and eager code agree, on the line where they differ on another build."
    NOT_COMPARED = "It ran to its end, but the call that differs on another build could not be compared."
    RIGHT_RESULT = "It printed the result that the report calls right."
    WANTED_ERROR = "It raised the error that the report asks for: {failure}"
    OTHER_RESULT = "It printed neither the wrong result nor one that the report calls right."
    OTHER_ERROR = "It raised an error that may be the one which the report asks for: {failure}"
    WRONG_RESULT_GONE = "It no longer prints the reported result, but the report does not give the right one."
    UNCLEAR_RESULT = "It ran to its end, but its output neither shows the bug nor rules it out."
    NOTHING_TO_COMPARE = "It ran to its end, but the report has no result to compare its output with."
    PASSED = "It ran to its end with no error."
    OTHER_FAILURE = "It failed in another way: {failure}"
    PRINTED_ERROR = "It printed an error and continued: {failure}"
    EXIT_STATUS = "It exited with status {run.exit_code} and no error message."
    MISSING_API = "The script uses an API that this build does not have: {failure}"

    TIME_LIMIT = "It was still running after {seconds}."
    SLOW_IMPORT = "It had not imported {library.title} after {seconds}."
    STILL_PRINTING = "It was still printing after {seconds}, so it was slow but did not hang."
    STILL_COMPUTING = "It was still computing after {seconds}, and a passing run takes {number:.0f} s."
    HUNG_ONCE = "It seemed to hang in one run of {number}. A hang counts only if it happens twice."
    BUSY_HOST = (
        "It waited for a CPU for {run.starved_seconds:.0f} s of its {seconds}, so it may only have been slow."
    )

    NEEDS = "It needs {detail}."
    FAILED_FOR_A_NEED = "It needs {detail}: {failure}"
    UNFIT_GPU = "This host's GPU could not run it. It needs {detail}."
    NEEDS_BUILD_OPTION = "It needs a build made with {detail}."
    NEEDS_ARGUMENTS = "It needs arguments that the report does not give."
    FAILED_BEFORE_IMPORT = "It failed before it imported {library.title}: {failure}"
    NO_IMPORT = "It ended without importing {library.title}."
    NO_WORK = "It imported {library.title}, but ended without doing any work in it."

    OUR_ERROR = "crashgrid could not complete the run: {run.error}."
    LIMIT = "It was stopped at the sandbox's limit on {limit}."
    OUT_OF_MEMORY = "It asked for more memory than it could get ({detail}). A run's limit is {memory}."
    SHORTAGE = "The host ran out of a resource: {detail}."
    KILLED = "It was killed from outside, most likely because the host ran out of memory."
    EXITED_AT_ONCE = "It ended before crashgrid could check for pending errors."
    UNWATCHED = (
        "It caught too many errors, or turned off crashgrid's tracing, so it may have hidden the failure."
    )

    QUEUED = "It is waiting for a free worker."
    INSTALLING = "The worker is preparing the run. {detail}"
    RUNNING = "It is running."
    WAITING = "{detail}"  # the run's note says what it waits for
    CANCELLED = "A maintainer cancelled it."


class ComparedLine(NamedTuple):
    line: int | None  # of the statement that printed it
    wrong: str
    right: str
    printed: str


@dataclass(frozen=True)
class Judgement:
    verdict: Verdict
    reason: Reason
    observed: Failure | None = None
    detail: str = ""  # `detail` and `number` fill in the reason's sentence
    number: float = 0
    is_hidden: bool = False  # the script caught the failure, and did not print it
    quote: str = ""  # the words of the report that `observed` matches
    lines: tuple[ComparedLine, ...] = ()
    difference: Difference | None = None  # the first between compiled and eager code
    outcome: Outcome = field(default=Outcome(), compare=False)


def describe_reason(judgement: Judgement) -> str:
    run, headline = judgement.outcome, judgement.observed.headline if judgement.observed else ""
    is_in_child = judgement.observed and judgement.observed.signal and not run.signal
    in_child = ", but in a child process and not in the script's own" if is_in_child else ""
    amount = f"{run.memory_mb:,} MB, set by " if run.memory_mb else ""
    memory = f"{amount}`CRASHGRID_MEMORY_MB`"
    limits: dict[Limit | None, str] = {
        Limit.MEMORY: f"memory ({memory})",
        Limit.PROCESSES: "processes and threads",
        Limit.DISK: "disk space",
    }
    return judgement.reason.value.format(
        run=run,
        library=library_of(run),
        failure=headline if len(headline) <= 200 else f"{headline[:199]}…",
        hidden=in_child or (", although the error did not end the script" if judgement.is_hidden else ""),
        seconds=f"{run.seconds:.0f} s",
        limit=limits.get(run.limit, run.limit),
        memory=memory,
        detail=judgement.detail,
        number=judgement.number,
    )


def describe_mode(mode: Mode, library: Library) -> str:
    stages = library.compiling.stages if library.compiling else {}
    notes = {
        Mode.SYNCHRONOUS: f"with {library.running.synchronous_name}",
        Mode.UNWAITED: "without the final wait",
        Mode.DEBUGGER: "for the native stack",
        Mode.COMPARED: "compiled with a fixed seed",
        **{each: f"up to the stage {stage}" for each, stage in zip(STAGE_MODES, stages, strict=False)},
        Mode.CONTROL: "with no compiling",
    }
    return notes.get(mode, "")
