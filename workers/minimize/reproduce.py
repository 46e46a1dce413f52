"""Makes a script fail in a fresh process, so that the minimiser knows which failure to keep."""

import dataclasses
import threading
import time
from dataclasses import dataclass

from app.failures.failure import Failure, Kind
from app.libraries.registry import library_of
from app.minimize.flakiness import FailureCount
from app.minimize.result import NothingToMinimize
from app.minimize.target_failure import TargetFailure, target_failure_in
from app.reports.script import Script
from app.runs.observation import Observation, observe
from app.runs.run import Mode, script_for_mode
from app.text import quantity
from app.verdicts.judge import judge
from app.verdicts.oracles.oracle import Oracle
from app.verdicts.reasons import Verdict, describe_mode, describe_reason
from workers.sandbox.environment import Environment
from workers.sandbox.limits import Limits
from workers.sandbox.run import run_script

MAX_RUNS, MAX_SECONDS = 10, 20  # the limits on waiting for a flaky crash
HANG_SECONDS = 10  # a reported hang is first tried with this time limit, because each run uses all of it

_OTHER_FAILURE_NOTE = "This build fails differently from the report, so this build's failure was kept."


@dataclass(frozen=True)
class Reproduction:
    script: Script
    target: TargetFailure
    count: FailureCount
    note: str | None = None


def reproduce(
    environment: Environment, script: Script, reported: Failure | None, limits: Limits, stop: threading.Event
) -> Reproduction:
    on_gpu, started = environment.device is not None, time.monotonic()
    expected = Oracle(needs_work=False)

    def run(script: Script, seconds: float = limits.seconds) -> Observation:
        outcome = run_script(environment, script, dataclasses.replace(limits, seconds=seconds), stop)
        return observe(outcome, script.code)

    is_long_hang = reported and reported.kind is Kind.HANG and limits.seconds > HANG_SECONDS
    if is_long_hang and (target := target_failure_in(run(script, HANG_SECONDS), reported, on_gpu)):
        return Reproduction(script, target, FailureCount(1, 1))
    runs: list[Observation] = []
    other_failure = None
    while not runs or (len(runs) < MAX_RUNS and time.monotonic() - started < MAX_SECONDS):
        runs.append(observation := run(script))
        if target := target_failure_in(observation, reported, on_gpu):
            return Reproduction(script, target, FailureCount(len(runs), 1))
        if target := target_failure_in(observation, None, on_gpu):
            other_failure = other_failure or target
        elif not judge(observation, expected, on_gpu).verdict.can_judge:
            break  # this result does not depend on luck, so more runs would not help
    if other_failure:
        count = FailureCount(len(runs), sum(map(other_failure.is_shown_in, runs)))
        return Reproduction(script, other_failure, count, _OTHER_FAILURE_NOTE)
    judgement = judge(runs[-1], expected, on_gpu)
    if judgement.verdict is not Verdict.PASSED:
        message = f"There is no failure to keep on this build. {describe_reason(judgement)}"
        raise NothingToMinimize(message, runs[-1].outcome)
    library = library_of(environment.build)
    for mode in (Mode.SYNCHRONOUS, Mode.UNWAITED):
        changed = script_for_mode(script, library, mode)
        if target := target_failure_in(run(changed), reported, on_gpu):
            note = f"This failure shows only in a run {describe_mode(mode, library)}, so the script is run that way."
            return Reproduction(changed, target, FailureCount(1, 1), note)
    message = f"The script does not fail on this build: it passed {quantity(len(runs), 'run')}."
    raise NothingToMinimize(message, runs[-1].outcome)
