"""Holds one outcome against the reported failure."""

import re
from dataclasses import dataclass
from enum import StrEnum

from app.failures.failure import Failure, Kind
from app.mxnet import signs
from app.verdicts.expectation import Expectation
from app.verdicts.observation import Observation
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
    is_starved: bool = False  # another run may get the CPU, and tell
    is_at_limit: bool = False  # the script asked for more than a run may have
    is_hidden: bool = False  # the script caught the failure, and did not print it


def judge(observation: Observation, expected: Expectation, on_gpu: bool = False) -> Judgement:
    outcome, failures = observation.outcome, observation.failures
    if outcome.lacks:
        return Judgement(Verdict.SKIPPED, f"It needs {outcome.lacks}.")
    if outcome.error:
        return Judgement(Verdict.ERROR, f"{outcome.error[0].upper()}{outcome.error[1:]}.")
    if outcome.limit in _LIMITS:
        size = f" ({_memory_limit(outcome)})" if outcome.limit is Limit.MEMORY else ""
        reason = f"It was stopped at the sandbox's limit on {_LIMITS[outcome.limit]}{size}."
        return Judgement(Verdict.ERROR, reason, is_at_limit=True)
    if outcome.signal == "SIGKILL":
        return Judgement(Verdict.ERROR, "It was killed from outside, most likely for want of memory.")
    last = failures[-1] if failures else None
    if last and outcome.exit_code != 0 and (lack := _host_lacks(last, on_gpu)):
        return Judgement(Verdict.SKIPPED, f"It needs {lack}: {_short(last)}", last)
    if on_gpu and outcome.signal == "SIGABRT" and (lack := _host_lacks(cause := _cause(failures), on_gpu)):
        return Judgement(Verdict.SKIPPED, f"It needs {lack}: {_short(cause)}", cause)
    if failure := expected.shown_in(observation):
        lead = "It failed as reported" if expected.failure else "Its own assertion failed"
        is_hidden = failure not in failures and failure.kind is not Kind.SIGNAL
        reason = f"{lead}{', and went on' if is_hidden else ''}: {_short(failure)}"
        return Judgement(Verdict.REPRODUCED, reason, failure, is_hidden=is_hidden)
    if not outcome.finished and observation.shortage:
        return _judge_shortage(outcome, observation.shortage, last)
    if outcome.limit is Limit.TIME:
        return _judge_timeout(outcome, expected.failure, last)
    if last:
        return _judge_other(observation, expected, _cause(failures))
    return _judge_exit(observation, expected)


def _memory_limit(outcome: Outcome) -> str:
    return (
        f"{outcome.memory_mb:,} MB, set by `CRASHGRID_MEMORY_MB`"
        if outcome.memory_mb
        else "`CRASHGRID_MEMORY_MB`"
    )


def _judge_shortage(outcome: Outcome, shortage: str, last: Failure | None) -> Judgement:
    if signs.OUT_OF_MEMORY.search(shortage):
        reason = f"It asked for more memory than it could get ({shortage}). A run's limit is {_memory_limit(outcome)}."
        return Judgement(Verdict.ERROR, reason, last, is_at_limit=True)
    return Judgement(Verdict.ERROR, f"The host ran out of something: {shortage}.", last)


def _cause(failures: tuple[Failure, ...]) -> Failure:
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
        if outcome.starved_seconds > outcome.seconds / 4 and not was_asleep(outcome):
            reason = (
                f"It waited for a CPU for {outcome.starved_seconds:.0f} s of its {seconds}, "
                "so it may only have been slow on a busy host."
            )
            return Judgement(Verdict.TIMED_OUT, reason, is_starved=True)
        if outcome.silent_seconds >= outcome.seconds / 3:
            reason = (
                f"It hung as reported: stopped after {seconds}, silent for {outcome.silent_seconds:.0f} s."
            )
            return Judgement(Verdict.REPRODUCED, reason, Failure(Kind.HANG))
        return Judgement(
            Verdict.TIMED_OUT, f"It was still printing after {seconds}, so it was slow, not hung."
        )
    return Judgement(Verdict.TIMED_OUT, f"It was still running after {seconds}.", last)


def was_asleep(outcome: Outcome) -> bool:
    """More time or more cores would not have helped such a run."""
    return outcome.idle_seconds >= outcome.seconds / 3


def _judge_other(observation: Observation, expected: Expectation, failure: Failure) -> Judgement:
    outcome = observation.outcome
    if _is_missing_api(failure):
        return Judgement(
            Verdict.INCOMPATIBLE, f"This build lacks something it uses: {_short(failure)}", failure
        )
    if feature := signs.BUILD_LACKS.search(failure.message):
        return Judgement(Verdict.SKIPPED, f"It needs a build made with {feature[1] or feature[2]}.", failure)
    is_crash = failure.kind in (Kind.CHECK, Kind.SIGNAL) and failure not in observation.staged
    if not expected.failure and expected.any_crash_counts and is_crash and outcome.exit_code != 0:
        return Judgement(
            Verdict.REPRODUCED, f"It crashed, and the report names no failure: {_short(failure)}", failure
        )
    if not outcome.imported and failure.kind is Kind.EXCEPTION:
        return Judgement(Verdict.SKIPPED, f"It failed before it reached MXNet: {_short(failure)}", failure)
    lead = "It printed an error and went on" if outcome.exit_code == 0 else "It failed in another way"
    return Judgement(Verdict.OTHER_FAILURE, f"{lead}: {_short(failure)}", failure)


def _judge_exit(observation: Observation, expected: Expectation) -> Judgement:
    outcome = observation.outcome
    if observation.wants_arguments:
        return Judgement(Verdict.SKIPPED, "It needs arguments that the report does not give.")
    if not outcome.imported:
        return Judgement(Verdict.SKIPPED, "It ended without importing MXNet.")
    if outcome.was_idle and expected.needs_work:
        return Judgement(Verdict.SKIPPED, "It imported MXNet, but ended without doing any work in it.")
    if outcome.exit_code != 0:
        return Judgement(
            Verdict.OTHER_FAILURE, f"It exited with status {outcome.exit_code} and no error message."
        )
    if not outcome.finished:
        return Judgement(Verdict.ERROR, "It left through `os._exit`, so pending errors could not be checked.")
    if outcome.missed_errors:
        reason = "It caught too many errors, or stopped the harness from watching, so it may have hidden the failure."
        return Judgement(Verdict.ERROR, reason)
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


def _short(failure: Failure) -> str:
    return failure.headline if len(failure.headline) <= 200 else f"{failure.headline[:199]}…"
