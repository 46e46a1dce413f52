"""Gets a script to fail in a fresh process, so that the minimiser knows what to keep."""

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
from app.runs.run import Mode, as_executed
from app.text import quantity
from app.verdicts.expectation import Expectation
from app.verdicts.judge import judge
from app.verdicts.reasons import Verdict, describe_mode, describe_reason
from workers.sandbox.bubblewrap import Environment
from workers.sandbox.limits import Limits
from workers.sandbox.run import run_script

MOST_RUNS, MOST_SECONDS = 10, 20  # spent on waiting for a flaky crash
HANG_SECONDS = 10  # a reported hang is tried with this limit first, since each run lasts the whole of it

_OTHER = "This build does not give the reported failure, so the one that it gives was kept."


@dataclass(frozen=True)
class Reproduction:
    script: Script
    target: TargetFailure
    tally: FailureCount
    note: str | None = None


def reproduce(
    environment: Environment, script: Script, reported: Failure | None, limits: Limits, stop: threading.Event
) -> Reproduction:
    on_gpu, started = environment.device is not None, time.monotonic()
    expected = Expectation(reported, needs_work=False)

    def run(script: Script, seconds: float = limits.seconds) -> Observation:
        outcome = run_script(environment, script, dataclasses.replace(limits, seconds=seconds), stop)
        return observe(outcome, script.code)

    is_long_hang = reported and reported.kind is Kind.HANG and limits.seconds > HANG_SECONDS
    if is_long_hang and (target := target_failure_in(run(script, HANG_SECONDS), reported, on_gpu)):
        return Reproduction(script, target, FailureCount(1, 1))
    runs: list[Observation] = []
    others: list[TargetFailure] = []
    while not runs or (len(runs) < MOST_RUNS and time.monotonic() - started < MOST_SECONDS):
        runs.append(seen := run(script))
        if target := target_failure_in(seen, reported, on_gpu):
            return Reproduction(script, target, FailureCount(len(runs), 1))
        if other := target_failure_in(seen, None, on_gpu):
            others.append(other)
        elif not judge(seen, expected, on_gpu).verdict.judges:
            break  # luck has no part in it
    if others:
        return Reproduction(
            script, others[0], FailureCount(len(runs), sum(map(others[0].shows_in, runs))), _OTHER
        )
    judgement, last = judge(runs[-1], expected, on_gpu), runs[-1].outcome
    if judgement.verdict is not Verdict.PASSED:
        raise NothingToMinimize(
            f"There is no failure to keep on this build. {describe_reason(judgement)}", last
        )
    for mode in (Mode.SYNCHRONOUS, Mode.UNWAITED):
        changed = as_executed(script, library := library_of(environment.build), mode)
        if target := target_failure_in(run(changed), reported, on_gpu):
            note = f"This failure shows only in a run {describe_mode(mode, library)}, so the script is run that way."
            return Reproduction(changed, target, FailureCount(1, 1), note)
    raise NothingToMinimize(
        f"The script does not fail on this build: it passed {quantity(len(runs), 'run')}.", last
    )
