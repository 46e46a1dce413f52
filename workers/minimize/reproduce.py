"""Makes a script show its defect in a fresh process, so that the minimiser knows what to keep."""

import dataclasses
import threading
import time
from dataclasses import dataclass

from app.failures.failure import Failure, Kind
from app.libraries.registry import library_of
from app.minimize.defect import Defect, target_in
from app.minimize.result import NothingToMinimize
from app.minimize.target import Target
from app.reports.script import Script
from app.runs.observation import Observation, observe
from app.runs.rate import Rate
from app.runs.run import Mode, script_for_mode
from app.text import quantity
from app.verdicts.cells.judge import judge
from app.verdicts.cells.reasons import Verdict, describe_mode, describe_reason
from app.verdicts.oracles.oracle import Oracle
from app.verdicts.oracles.prints import Prints
from workers.sandbox.environment import Environment
from workers.sandbox.limits import Limits
from workers.sandbox.run import run_script

MAX_RUNS, MAX_SECONDS = 10, 20  # the limits on waiting for a flaky crash
HANG_SECONDS = 10  # a reported hang is first tried with this time limit, because each run uses all of it

_OTHER_FAILURE_NOTE = "This build fails differently from the report, so this build's failure was kept."


@dataclass(frozen=True)
class Reproduction:
    script: Script
    target: Target
    rate: Rate
    note: str | None = None


def reproduce(
    environment: Environment, script: Script, defect: Defect | None, limits: Limits, stop: threading.Event
) -> Reproduction:
    on_gpu, started = environment.device is not None, time.monotonic()
    expected = Oracle(needs_work=False)

    def run(script: Script, seconds: float = limits.seconds) -> Observation:
        outcome = run_script(environment, script, dataclasses.replace(limits, seconds=seconds), stop)
        return observe(outcome, script.code)

    is_long_hang = isinstance(defect, Failure) and defect.kind is Kind.HANG and limits.seconds > HANG_SECONDS
    if is_long_hang and (target := target_in(run(script, HANG_SECONDS), defect, on_gpu)):
        return Reproduction(script, target, Rate(1, 1))
    runs: list[Observation] = []
    other_failure = None
    while not runs or (len(runs) < MAX_RUNS and time.monotonic() - started < MAX_SECONDS):
        runs.append(observation := run(script))
        if target := target_in(observation, defect, on_gpu):
            return Reproduction(script, target, Rate(1, len(runs)))
        if target := target_in(observation, None, on_gpu):
            other_failure = other_failure or target
        elif not judge(observation, expected, on_gpu).verdict.can_judge:
            break  # this result does not depend on luck, so more runs would not help
    if other_failure:
        rate = Rate(sum(map(other_failure.is_shown_in, runs)), len(runs))
        return Reproduction(script, other_failure, rate, _OTHER_FAILURE_NOTE)
    judgement = judge(runs[-1], expected, on_gpu)
    if judgement.verdict is not Verdict.PASSED:
        message = f"There is no failure to keep on this build. {describe_reason(judgement)}"
        raise NothingToMinimize(message, runs[-1].outcome)
    library = library_of(environment.build)
    for mode in (Mode.SYNCHRONOUS, Mode.UNWAITED):
        changed = script_for_mode(script, library, mode)
        if target := target_in(run(changed), defect, on_gpu):
            how = describe_mode(mode, library)
            note = f"This bug shows only in a run {how}, so the script is run that way."
            return Reproduction(changed, target, Rate(1, 1), note)
    count = quantity(len(runs), "run")
    message = f"The script does not fail on this build: it passed {count}."
    if isinstance(defect, Prints):
        message = f"In {count} on this build, the library did not give the reported result."
    raise NothingToMinimize(message, runs[-1].outcome)
