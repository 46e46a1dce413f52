"""Gets a script to fail in a fresh process, so that the minimiser knows what to keep."""

import dataclasses
import threading
import time
from dataclasses import dataclass

from app.failures.failure import Failure, Kind
from app.minimize.odds import Tally
from app.minimize.result import NothingToMinimize
from app.minimize.symptom import Symptom, symptom_of
from app.reports.script import Script
from app.verdicts.expectation import Expectation
from app.verdicts.judge import Verdict, judge
from app.verdicts.observation import Observation, observe
from app.verdicts.phrases import count
from app.verdicts.run import Mode, as_executed
from workers.sandbox.layout import Environment
from workers.sandbox.limits import Limits
from workers.sandbox.run import run_script

MOST_RUNS, MOST_SECONDS = 10, 20  # spent on waiting for a flaky crash
HANG_SECONDS = 10  # a reported hang is tried with this limit first, since each run lasts the whole of it

_ONLY_IN = {
    Mode.SYNCHRONOUS: "Only NaiveEngine shows this failure, so the script runs with it.",
    Mode.UNWAITED: "This failure shows only when the script ends with work still pending.",
}
_OTHER = "This build does not give the reported failure, so the one that it gives was kept."


@dataclass(frozen=True)
class Reproduction:
    script: Script
    symptom: Symptom
    tally: Tally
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
    if is_long_hang and (symptom := symptom_of(run(script, HANG_SECONDS), reported, on_gpu)):
        return Reproduction(script, symptom, Tally(1, 1))
    runs: list[Observation] = []
    others: list[Symptom] = []
    while not runs or (len(runs) < MOST_RUNS and time.monotonic() - started < MOST_SECONDS):
        runs.append(seen := run(script))
        if symptom := symptom_of(seen, reported, on_gpu):
            return Reproduction(script, symptom, Tally(len(runs), 1))
        if other := symptom_of(seen, None, on_gpu):
            others.append(other)
        elif not judge(seen, expected, on_gpu).verdict.judges:
            break  # luck has no part in it
    if others:
        return Reproduction(script, others[0], Tally(len(runs), sum(map(others[0].shows_in, runs))), _OTHER)
    judgement, last = judge(runs[-1], expected, on_gpu), runs[-1].outcome
    if judgement.verdict is not Verdict.PASSED:
        raise NothingToMinimize(f"There is no failure to keep on this build. {judgement.reason}", last)
    for mode, note in _ONLY_IN.items():
        changed = as_executed(script, mode)
        if symptom := symptom_of(run(changed), reported, on_gpu):
            return Reproduction(changed, symptom, Tally(1, 1), note)
    raise NothingToMinimize(
        f"The script does not fail on this build: it passed {count(len(runs), 'run')}.", last
    )
