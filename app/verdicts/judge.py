"""Holds one outcome against the reported failure."""

import functools
import re
from dataclasses import dataclass, replace
from enum import StrEnum

from app.failures.failure import Failure, Kind
from app.failures.matching import is_same_failure
from app.failures.traces import read_failures, read_sightings
from app.mxnet import signs
from app.verdicts.outcome import Limit, Outcome

_LIMITS = {
    Limit.MEMORY: "memory",
    Limit.PROCESSES: "processes and threads",
    Limit.DISK: "disk space",
    Limit.OUTPUT: "output",
}


class Verdict(StrEnum):
    REPRODUCED = "reproduced"
    PASSED = "passed"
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
    def judges(self) -> bool:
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


@dataclass(frozen=True)
class Judgement:
    verdict: Verdict
    reason: str
    observed: Failure | None = None


@functools.lru_cache(maxsize=128)  # each new outcome has its issue's earlier ones judged again
def judge(outcome: Outcome, reported: Failure | None, on_gpu: bool = False) -> Judgement:
    if outcome.lacks:
        return Judgement(Verdict.SKIPPED, f"It needs {outcome.lacks}.")
    if outcome.error:
        return Judgement(Verdict.ERROR, f"{outcome.error[0].upper()}{outcome.error[1:]}.")
    if outcome.limit in _LIMITS:
        return Judgement(Verdict.ERROR, f"It was stopped at the sandbox's limit on {_LIMITS[outcome.limit]}.")
    if outcome.signal == "SIGKILL":
        return Judgement(Verdict.ERROR, "It was killed from outside, most likely for want of memory.")
    failures = observed_failures(outcome)
    last = failures[-1] if failures else None
    if last and outcome.exit_code != 0 and (lack := _host_lacks(last, on_gpu)):
        return Judgement(Verdict.SKIPPED, f"It needs {lack}: {_short(last)}", last)
    if on_gpu and outcome.signal == "SIGABRT" and (lack := _host_lacks(cause := _cause(failures), on_gpu)):
        return Judgement(Verdict.SKIPPED, f"It needs {lack}: {_short(cause)}", cause)
    # `print(error)` leaves a line that may pass for the log, unless it is the reported one.
    for failure in [
        *failures,
        *(seen.failure for seen in read_sightings(outcome.output) if seen.failure.file),
    ]:
        if reported and is_same_failure(reported, failure):
            return Judgement(Verdict.REPRODUCED, f"It failed as reported: {_short(failure)}", failure)
    if not outcome.finished and (sign := signs.OUT_OF_RESOURCES.search(_ending(outcome, last))):
        return Judgement(Verdict.ERROR, f"The host ran out of something: {sign[0]}.", last)
    if outcome.limit is Limit.TIME:
        return _judge_timeout(outcome, reported, last)
    if last:
        return _judge_other(outcome, reported, _cause(failures))
    return _judge_exit(outcome)


def observed_failures(outcome: Outcome) -> list[Failure]:
    """What the output shows, ending with the signal that the harness saw."""
    failures = read_failures(outcome.output)
    if not outcome.signal:
        return failures
    printed = [failure for failure in failures if failure.kind is Kind.SIGNAL]
    errors = [failure for failure in failures if failure.kind is not Kind.SIGNAL]
    fatal = replace(printed[-1] if printed else Failure(Kind.SIGNAL), signal=outcome.signal)
    if fatal.message.startswith("Fatal Python error"):  # the harness's words, not MXNet's
        fatal = replace(fatal, message="")
    return [*errors, fatal]


def _cause(failures: list[Failure]) -> Failure:
    """An uncaught check ends in an abort, and the check is the news."""
    aborted = len(failures) > 1 and failures[-1].signal == "SIGABRT" and failures[-2].kind is Kind.CHECK
    return failures[-2] if aborted else failures[-1]


def _judge_timeout(outcome: Outcome, reported: Failure | None, last: Failure | None) -> Judgement:
    seconds = f"{outcome.seconds:.0f} s"
    if not outcome.imported:
        return Judgement(Verdict.TIMED_OUT, f"It had not imported MXNet after {seconds}.")
    if reported and reported.kind is Kind.HANG:
        if last and _is_missing_api(last):  # a worker died of it, and its parent waits
            return Judgement(
                Verdict.INCOMPATIBLE, f"This build lacks something it uses: {_short(last)}", last
            )
        if outcome.silent_seconds >= outcome.seconds / 3:
            reason = (
                f"It hung as reported: stopped after {seconds}, silent for {outcome.silent_seconds:.0f} s."
            )
            return Judgement(Verdict.REPRODUCED, reason, Failure(Kind.HANG))
        return Judgement(
            Verdict.TIMED_OUT, f"It was still printing after {seconds}, so it was slow, not hung."
        )
    return Judgement(Verdict.TIMED_OUT, f"It was still running after {seconds}.", last)


def _judge_other(outcome: Outcome, reported: Failure | None, failure: Failure) -> Judgement:
    if _is_missing_api(failure):
        return Judgement(
            Verdict.INCOMPATIBLE, f"This build lacks something it uses: {_short(failure)}", failure
        )
    if feature := signs.BUILD_LACKS.search(failure.message):
        return Judgement(Verdict.SKIPPED, f"It needs a build made with {feature[1] or feature[2]}.", failure)
    if not reported and failure.kind in (Kind.CHECK, Kind.SIGNAL) and outcome.exit_code != 0:
        return Judgement(
            Verdict.REPRODUCED, f"It crashed, and the report names no failure: {_short(failure)}", failure
        )
    if not outcome.imported and failure.kind is Kind.EXCEPTION:
        return Judgement(Verdict.SKIPPED, f"It failed before it reached MXNet: {_short(failure)}", failure)
    lead = "It printed an error and went on" if outcome.exit_code == 0 else "It failed in another way"
    return Judgement(Verdict.OTHER_FAILURE, f"{lead}: {_short(failure)}", failure)


def _judge_exit(outcome: Outcome) -> Judgement:
    if outcome.exit_code == 2 and re.search(r"^\S+: error: ", outcome.output, re.M):
        return Judgement(Verdict.SKIPPED, "It needs arguments that the report does not give.")
    if not outcome.imported:
        return Judgement(Verdict.SKIPPED, "It ended without importing MXNet.")
    if outcome.exit_code != 0:
        return Judgement(
            Verdict.OTHER_FAILURE, f"It exited with status {outcome.exit_code} and no error message."
        )
    if not outcome.finished:
        return Judgement(Verdict.ERROR, "It left through `os._exit`, so pending errors could not be checked.")
    return Judgement(Verdict.PASSED, "It ran to its end with no error.")


def _host_lacks(failure: Failure, on_gpu: bool) -> str | None:
    text = f"{failure.headline}\n{failure.message}"
    in_library = failure.exception == "NameError" and failure.calls and not failure.calls[0].in_script
    lacks = (signs.GPU_LACKS if on_gpu else signs.CPU_BUILD_LACKS) | signs.HOST_LACKS
    return None if in_library else next((lack for sign, lack in lacks.items() if re.search(sign, text)), None)


def _is_missing_api(failure: Failure) -> bool:
    raiser = failure.calls[0] if failure.calls else None
    in_script = raiser is None or raiser.in_script or raiser.function in ("__getattr__", "__call__")
    return bool(
        signs.MISSING_API.search(failure.headline)
        or (in_script and signs.MISSING_API_IN_SCRIPT.search(failure.headline))
    )


def _ending(outcome: Outcome, last: Failure | None) -> str:
    """An abort's cause stands in the lines before it."""
    return last.headline if last and not outcome.signal else outcome.output[-3000:]


def _short(failure: Failure) -> str:
    return failure.headline if len(failure.headline) <= 200 else f"{failure.headline[:199]}…"
