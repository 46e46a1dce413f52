"""Minimises a script on one build: finds its failure, searches, and confirms in a fresh process."""

import dataclasses
import threading
import time
from collections.abc import Callable

from app.failures.failure import Failure, Kind
from app.failures.signature import signature_of
from app.libraries.registry import library_of
from app.minimize.edits.tree import count_lines
from app.minimize.flakiness import MOST_RUNS, FailureCount, sample
from app.minimize.result import Ending, Minimized, Progress, Stage
from app.minimize.search import reduce
from app.minimize.standalone import with_final_wait
from app.minimize.target_failure import target_failure_in
from app.reports.script import SCRIPT_FILE, Script
from app.runs.observation import Observation, observe
from app.runs.outcome import Outcome
from app.verdicts.expectation import Expectation
from app.verdicts.judge import judge
from app.verdicts.reasons import Verdict
from workers.minimize.condition import Condition
from workers.minimize.reproduce import Reproduction, reproduce
from workers.sandbox.bubblewrap import Environment
from workers.sandbox.limits import Limits
from workers.sandbox.run import run_script

BUDGET_SECONDS = 45
_FRESH_RUNS = 3  # before a failure counts as steady
_SAMPLE_SECONDS = 20  # a slow script gets fewer runs to show how often it fails

_OWN_ERROR = (
    "The script raises this error itself, and no passing build held the search to its meaning. "
    "Check that the result still shows the bug."
)
_NO_CONTROL = "The script does not pass on the control build, so that was not used."


def minimize(
    environment: Environment,
    script: Script,
    reported: Failure | None,
    limits: Limits,
    *,
    budget_seconds: float = BUDGET_SECONDS,
    stop: threading.Event | None = None,
    on_progress: Callable[[Progress], None] = lambda progress: None,
    control: Environment | None = None,
) -> Minimized:
    """The smallest script found that fails the same way, and that still passes on `control`.

    The budget is for the search; the first runs and the confirmation come on top. `stop` ends it at
    once, with a result that may be unconfirmed. Raises NothingToMinimize if the script does not fail.
    """
    stop, started = stop or threading.Event(), time.monotonic()
    on_progress(Progress(Stage.REPRODUCING, count_lines(script.code), 0, 0))
    found = reproduce(environment, script, reported, limits, stop)
    work = _Work(environment, found, limits, stop, on_progress, started)
    try:
        work.prepare(control)
        return work.finish(script, _Deadline(stop, budget_seconds))
    finally:
        work.stop_forking()


class _Deadline(threading.Event):
    """Counts as set once the time is up, so that it also cuts short the attempt under way."""

    def __init__(self, stop: threading.Event, seconds: float) -> None:
        super().__init__()
        self._stop, self._due = stop, time.monotonic() + seconds

    def is_set(self) -> bool:
        return self._stop.is_set() or time.monotonic() >= self._due


class _Work:
    def __init__(
        self,
        environment: Environment,
        found: Reproduction,
        limits: Limits,
        stop: threading.Event,
        on_progress: Callable[[Progress], None],
        started: float,
    ) -> None:
        self._environment, self._found, self._stop = environment, found, stop
        self._on_progress, self._started = on_progress, started
        self._failure = found.target.failure  # the fullest account of it
        self._hangs = self._failure.kind is Kind.HANG
        self._notes = [found.note] if found.note else []
        self._history = [found.script]  # each smaller than the one before

        outcome = found.target.original.outcome
        self._most = max(1, min(MOST_RUNS, int(_SAMPLE_SECONDS / max(outcome.seconds, 0.1))))
        self._least = 1 if self._hangs else min(_FRESH_RUNS, self._most)
        self._limits = _with_seconds(limits, outcome.seconds) if self._hangs else limits
        # An edit can make a script endless, and that must not cost a cell's whole time limit.
        busy = outcome.seconds - outcome.silent_seconds if self._hangs else outcome.seconds
        self._brief = _with_seconds(limits, 2 * busy + 3)
        self._main = Condition(environment, self._brief, found.target.shows_in)
        self._guards: list[Condition] = []

    def prepare(self, control: Environment | None) -> None:
        script, main = self._found.script, self._main
        main.known, main.shown = self._found.tally, self._found.target.original.outcome
        # A hang ends only with its sandbox, so a fork server would save nothing.
        if self._hangs or main.known.is_flaky or not main.try_forking(script, self._stop, self._most):
            self._sample_original()
        if self._failure.kind is Kind.SIGNAL and not self._guard_operator():
            main.hits = 2  # damage to memory shows by chance, so one crash proves little
        if control and not self._add_guard(Condition(control, self._limits, _passes)):
            self._notes.append(_NO_CONTROL)
        is_own = self._failure.kind is Kind.EXCEPTION and signature_of(self._failure).key is None
        if is_own and not self._guards:
            self._notes.append(_OWN_ERROR)

    def _sample_original(self) -> None:
        script, main, stop = self._found.script, self._main, self._stop
        main.known = sample(
            lambda: main.in_fresh_process(script, stop), self._least, self._most, stop.is_set, main.known
        )
        if main.known.is_flaky and not self._hangs:
            main.try_forking(script, stop, self._most)  # held against the true rate, it may do after all

    def _guard_operator(self) -> bool:
        """Any segfault looks like another, until a run on one thread names the operator."""
        script, target = self._found.script, self._found.target
        env = library_of(self._environment.build).running.single_thread_env
        diagnostic = dataclasses.replace(script, env={**script.env, **env})
        diagnosed = observe(run_script(self._environment, diagnostic, self._brief, self._stop), script.code)
        key, named = (
            target.signature_in(diagnosed),
            target_failure_in(diagnosed, target.failure, target.on_gpu),
        )
        if not (key and named):
            return False
        self._failure = named.failure
        return self._add_guard(
            Condition(self._environment, self._brief, lambda seen: target.signature_in(seen) == key, env)
        )

    def _add_guard(self, guard: Condition) -> bool:
        script = self._found.script
        self._guards.append(guard)  # first, so that its sandbox is closed whatever happens
        if guard.try_forking(script, self._stop, most=2) or guard.in_fresh_process(script, self._stop):
            seconds = guard.shown.seconds if guard.shown else self._found.target.original.outcome.seconds
            guard.limits = _with_seconds(guard.limits, 2 * seconds + 3)
            return True
        self._guards.remove(guard)
        return False

    def finish(self, original: Script, deadline: _Deadline) -> Minimized:
        main = self._main
        for is_last in (False, True):
            forked, was_flaky = main.forks, main.known.is_flaky
            self._search(deadline)
            best, ending = self._history[-1], Ending.BUDGET if deadline.is_set() else Ending.COMPLETE
            tally, outcome = self._confirm()
            if self._history[-1] is not best:
                self.stop_forking()  # the fork server, or luck, has misled the search
            elif tally.is_flaky and not was_flaky:
                main.known = tally  # so good edits were lost to chance
            else:
                break
            if deadline.is_set():
                ending = Ending.BUDGET
                break
            if is_last and self._history[-1] is not best:
                self._notes.append("A smaller script was found, but it did not fail reliably.")
        return Minimized(
            original=original,
            script=self._offered(len(self._history) - 1),
            signature=signature_of(self._failure).text,
            ending=Ending.STOPPED if self._stop.is_set() else ending,
            outcome=outcome,
            runs=tally.runs,
            reproductions=tally.hits,
            attempts=self._attempts(),
            seconds=round(time.monotonic() - self._started, 1),
            forked=forked,
            notes=tuple(self._notes),
        )

    def _search(self, deadline: _Deadline) -> None:
        conditions = [self._main, *self._guards]
        self._main.limits = self._brief

        def holds(script: Script) -> bool:
            self._tell(Stage.SEARCHING)
            return self._found.target.allows(self._found.script.code, script.code) and all(
                condition.holds(script, deadline) for condition in conditions
            )

        calls = self._failure.calls if len(self._history) == 1 else ()
        blamed = {call.line for call in calls if call.file == SCRIPT_FILE}
        for smaller in reduce(self._history[-1], holds, deadline.is_set, blamed, self._main.known.is_flaky):
            self._history.append(smaller)
            for condition in conditions:
                condition.follow(smaller)

    def _confirm(self) -> tuple[FailureCount, Outcome | None]:
        """Cuts the history back to the last script that fresh processes bear out, by bisection."""
        self._tell(Stage.CONFIRMING)
        self._main.limits = self._limits
        proof: tuple[FailureCount, Outcome | None] = self._found.tally, self._found.target.original.outcome
        good, bad, index = 0, len(self._history), len(self._history) - 1
        while index > good:
            tally = self._fresh_tally(self._offered(index))
            if self._stop.is_set():
                return FailureCount(), None
            if tally.fails_as_often_as(self._main.known):
                good, proof = index, (tally, self._main.shown)
            else:
                bad = index
            index = (good + bad) // 2
        del self._history[good + 1 :]
        return proof

    def _offered(self, index: int) -> Script:
        script = self._history[index]
        must_wait = index and self._found.target.may_go_unread
        return with_final_wait(script, library_of(self._environment.build)) if must_wait else script

    def _fresh_tally(self, script: Script) -> FailureCount:
        main, stop = self._main, self._stop

        def attempt() -> bool:
            return main.in_fresh_process(script, stop)

        first = max(self._least, min(2 * main.known.tries, self._most))
        tally = FailureCount()
        while tally.runs < first and not tally.hits:
            tally = FailureCount(tally.runs + 1, int(attempt()))
        if not tally.hits or not all(guard.in_fresh_process(script, stop) for guard in self._guards):
            return FailureCount()
        return sample(attempt, self._least, max(first, self._most // 2), stop.is_set, tally)

    def stop_forking(self) -> None:
        for condition in (self._main, *self._guards):
            condition.close()

    def _attempts(self) -> int:
        return sum(condition.attempts for condition in (self._main, *self._guards))

    def _tell(self, stage: Stage) -> None:
        lines, seconds = count_lines(self._history[-1].code), time.monotonic() - self._started
        self._on_progress(Progress(stage, lines, self._attempts(), seconds))


def _passes(seen: Observation) -> bool:
    return judge(seen, Expectation(needs_work=False)).verdict is Verdict.PASSED


def _with_seconds(limits: Limits, seconds: float) -> Limits:
    return dataclasses.replace(limits, seconds=min(limits.seconds, seconds))
