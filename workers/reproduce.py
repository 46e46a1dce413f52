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
from app.verdicts.judge import Verdict, judge
from app.verdicts.outcome import Outcome
from app.verdicts.phrases import count
from app.verdicts.run import as_executed
from workers.sandbox.layout import Environment
from workers.sandbox.limits import Limits
from workers.sandbox.run import run_script

MOST_RUNS, MOST_SECONDS = 10, 20  # spent on waiting for a flaky crash
HANG_SECONDS = 10  # a reported hang is tried with this limit first, since each run lasts the whole of it

_NAIVE = "Only NaiveEngine shows this failure, so the script runs with it."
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
    if reported and reported.kind is Kind.HANG and limits.seconds > HANG_SECONDS:
        outcome = run_script(environment, script, dataclasses.replace(limits, seconds=HANG_SECONDS), stop)
        if symptom := symptom_of(outcome, reported, on_gpu):
            return Reproduction(script, symptom, Tally(1, 1))

    outcomes: list[Outcome] = []
    others: list[Symptom] = []
    while not outcomes or (len(outcomes) < MOST_RUNS and time.monotonic() - started < MOST_SECONDS):
        outcomes.append(outcome := run_script(environment, script, limits, stop))
        if symptom := symptom_of(outcome, reported, on_gpu):
            return Reproduction(script, symptom, Tally(len(outcomes), 1))
        if other := symptom_of(outcome, None, on_gpu):
            others.append(other)
        elif not judge(outcome, reported, on_gpu).verdict.judges:
            break  # luck has no part in it
    if others:
        hits = sum(others[0].shows_in(outcome) for outcome in outcomes)
        return Reproduction(script, others[0], Tally(len(outcomes), hits), _OTHER)

    judgement = judge(outcomes[-1], reported, on_gpu)
    if judgement.verdict is not Verdict.PASSED:
        raise NothingToMinimize(
            f"There is no failure to keep on this build. {judgement.reason}", outcomes[-1]
        )
    naive = as_executed(script, naive_engine=True)  # some releases drop an error that nobody reads
    if symptom := symptom_of(run_script(environment, naive, limits, stop), reported, on_gpu):
        return Reproduction(naive, symptom, Tally(1, 1), _NAIVE)
    raise NothingToMinimize(
        f"The script does not fail on this build: it passed {count(len(outcomes), 'run')}.", outcomes[-1]
    )
