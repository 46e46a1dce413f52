"""Minimises a script on one build: finds its defect, searches, and confirms in a fresh process."""

import dataclasses
import threading
import time
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from app.failures.failure import Kind
from app.libraries.registry import library_of
from app.minimize.defect import Defect
from app.minimize.edits.tree import count_lines
from app.minimize.flakiness import MAX_SAMPLE_RUNS, is_as_frequent, measure_rate, tries_needed
from app.minimize.result import Ending, Minimized, NothingToMinimize, Progress, Stage
from app.minimize.search import shrink_script
from app.minimize.standalone import with_final_wait
from app.minimize.target_failure import TargetFailure, target_failure_in
from app.minimize.target_missing_error import NEEDS_A_CONTROL, TargetMissingError
from app.reports.script import Script
from app.runs.observation import observe
from app.runs.outcome import Outcome
from app.runs.rate import Rate
from workers.minimize.condition import Condition
from workers.minimize.reproduce import Reproduction, reproduce
from workers.sandbox.environment import Environment
from workers.sandbox.limits import Limits
from workers.sandbox.run import run_script

BUDGET_SECONDS = 45
_STEADY_RUNS = 3  # a failure is not flaky if it appears in this many fresh processes in a row
_SAMPLE_SECONDS = 20  # a slow script gets fewer runs to show how often it fails


def minimize(
    environment: Environment,
    script: Script,
    defect: Defect | None,
    limits: Limits,
    *,
    budget_seconds: float = BUDGET_SECONDS,
    stop: threading.Event | None = None,
    on_progress: Callable[[Progress], None] = lambda progress: None,
    control: Environment | None = None,
) -> Minimized:
    """Return the smallest script found that shows the same defect, and that is still clear of it on `control`.

    The budget covers only the search, not the first runs or the confirmation. `stop` ends the work at once,
    and the result may then be unconfirmed. Raise NothingToMinimize if there is no defect to keep.
    """
    stop, started = stop or threading.Event(), time.monotonic()
    on_progress(Progress(Stage.REPRODUCING, count_lines(script.code), 0, 0))
    reproduction = reproduce(environment, script, defect, limits, stop)
    minimizer = _Minimizer(environment, reproduction, limits, stop, on_progress, started)
    try:
        minimizer.prepare(control)
        return minimizer.search_and_confirm(script, _Deadline(stop, budget_seconds))
    finally:
        minimizer.stop_forking()


class _Proof(NamedTuple):
    rate: Rate
    outcome: Outcome | None
    control_outcome: Outcome | None


class _Deadline(threading.Event):
    """This event also counts as set when the time is up, so that it interrupts the current attempt."""

    def __init__(self, stop: threading.Event, seconds: float) -> None:
        super().__init__()
        self._stop, self._due = stop, time.monotonic() + seconds

    def is_set(self) -> bool:
        return self._stop.is_set() or time.monotonic() >= self._due


class _Minimizer:
    def __init__(
        self,
        environment: Environment,
        reproduction: Reproduction,
        limits: Limits,
        stop: threading.Event,
        on_progress: Callable[[Progress], None],
        started: float,
    ) -> None:
        self._environment, self._stop = environment, stop
        self._on_progress, self._started = on_progress, started
        self._script, self._target = reproduction.script, reproduction.target
        self._first_rate, self._first_outcome = reproduction.rate, self._target.original.outcome
        self._diagnosed = self._target  # a later run may add the operator
        self._hangs = isinstance(self._target, TargetFailure) and self._target.failure.kind is Kind.HANG
        self._notes = [reproduction.note] if reproduction.note else []
        self._history = [self._script]  # each script is smaller than the one before

        seconds = self._first_outcome.seconds
        self._max_runs = max(1, min(MAX_SAMPLE_RUNS, int(_SAMPLE_SECONDS / max(seconds, 0.1))))
        self._min_runs = 1 if self._hangs else min(_STEADY_RUNS, self._max_runs)
        self._limits = _cap_seconds(limits, seconds) if self._hangs else limits
        # An edit can make a script endless, and that must not cost a cell's whole time limit.
        busy_seconds = seconds - self._first_outcome.silent_seconds if self._hangs else seconds
        self._search_limits = _cap_seconds(limits, 2 * busy_seconds + 3)
        self._main = Condition(environment, self._search_limits, self._target.is_shown_in)
        self._guards: list[Condition] = []  # further conditions, which keep the search on the same bug
        self._control: Condition | None = None  # one of the guards

    def prepare(self, control: Environment | None) -> None:
        script, main, stop = self._script, self._main, self._stop
        main.baseline, main.last_fresh_hit = self._first_rate, self._first_outcome
        # A hang ends only when its sandbox is killed, so a fork server would save no time.
        if self._hangs or main.baseline.is_flaky or not main.try_forking(script, stop, self._max_runs):
            attempt = partial(main.attempt_fresh, script, stop)
            main.baseline = measure_rate(attempt, self._min_runs, self._max_runs, stop.is_set, main.baseline)
            if main.baseline.is_flaky and not self._hangs:
                main.try_forking(script, stop, self._max_runs)  # compared with the true rate, it may be fine
        target = self._target
        if isinstance(target, TargetFailure) and target.failure.kind is Kind.SIGNAL:
            # Corrupted memory crashes by chance, so one crash in an unknown operator proves little.
            main.required_hits = 1 if self._add_operator_guard(target) else 2
        if control and not self._add_control_guard(control):
            self._notes.append("The script does not pass on the control build, so that build was not used.")
        if isinstance(target, TargetMissingError) and not self._control:
            raise NothingToMinimize(NEEDS_A_CONTROL, self._first_outcome)
        self._notes += target.notes(is_guarded=bool(self._guards))

    def _add_control_guard(self, control: Environment) -> bool:
        outcome = run_script(control, self._script, self._limits, self._stop)
        if not (is_clear := self._target.control_check(observe(outcome, self._script.code))):
            return False
        limits = _cap_seconds(self._limits, 2 * outcome.seconds + 3)
        self._control = Condition(control, limits, is_clear)
        self._guards.append(self._control)
        self._control.try_forking(self._script, self._stop, max_runs=2)
        return True

    def _add_operator_guard(self, target: TargetFailure) -> bool:
        """All segfaults look alike, so require the same operator too. A run on one thread names it."""
        script, limits, stop = self._script, self._search_limits, self._stop
        env = library_of(self._environment.build).running.single_thread_env
        diagnostic = dataclasses.replace(script, env={**script.env, **env})
        observation = observe(run_script(self._environment, diagnostic, limits, self._stop), script.code)
        key = target.signature_key_in(observation)
        diagnosed = target_failure_in(observation, target.failure, target.on_gpu)
        if not (key and diagnosed):
            return False
        self._diagnosed = diagnosed
        guard = Condition(self._environment, limits, lambda run: target.signature_key_in(run) == key, env)
        self._guards.append(guard)  # this comes first, so that its sandbox is closed whatever happens
        if guard.try_forking(script, stop, max_runs=2) or guard.attempt_fresh(script, stop):
            seconds = (guard.last_fresh_hit or self._first_outcome).seconds
            guard.limits = _cap_seconds(guard.limits, 2 * seconds + 3)
            return True
        self._guards.remove(guard)
        return False

    def search_and_confirm(self, original: Script, deadline: _Deadline) -> Minimized:
        """Search a second time if the confirmation shows that the first search was unreliable."""
        main = self._main
        for is_last in (False, True):
            forked, was_flaky = main.server is not None, main.baseline.is_flaky
            self._search(deadline)
            best = self._history[-1]
            ending = Ending.BUDGET if deadline.is_set() else Ending.COMPLETE
            rate, outcome, control_outcome = self._confirm()
            if self._history[-1] is not best:
                self.stop_forking()  # the fork server, or luck, has misled the search
            elif rate.is_flaky and not was_flaky:
                main.baseline = rate  # the search made too few tries, and rejected good edits by chance
            else:
                break
            if deadline.is_set():
                ending = Ending.BUDGET
                break
            if is_last and self._history[-1] is not best:
                self._notes.append("A smaller script was found, but it did not fail reliably.")
        return Minimized(
            original=original,
            script=self._script_to_offer(len(self._history) - 1),
            description=self._diagnosed.description,
            ending=Ending.STOPPED if self._stop.is_set() else ending,
            outcome=outcome,
            control_outcome=control_outcome,
            rate=rate,
            attempts=self._attempts(),
            seconds=round(time.monotonic() - self._started, 1),
            used_fork_server=forked,
            notes=tuple(self._notes),
        )

    def _search(self, deadline: _Deadline) -> None:
        conditions = [self._main, *self._guards]
        self._main.limits = self._search_limits

        def still_fails(script: Script) -> bool:
            self._report_progress(Stage.SEARCHING)
            is_allowed = self._target.allows_edit(self._script.code, script.code, bool(self._control))
            return is_allowed and all(condition.is_met_by(script, deadline) for condition in conditions)

        blamed = self._diagnosed.blamed_lines if len(self._history) == 1 else ()  # edits change the numbers
        is_flaky = self._main.baseline.is_flaky
        for smaller in shrink_script(self._history[-1], still_fails, deadline.is_set, blamed, is_flaky):
            self._history.append(smaller)
            for condition in conditions:
                condition.update_server(smaller)

    def _confirm(self) -> _Proof:
        """Bisect the history for the last script that fails in fresh processes, and drop the later ones."""
        self._report_progress(Stage.CONFIRMING)
        self._main.limits = self._limits
        proof = _Proof(self._first_rate, self._first_outcome, None)
        good, bad = 0, len(self._history)
        index = bad - 1
        while index > good:
            rate = self._measure_fresh(self._script_to_offer(index))
            if self._stop.is_set():
                return _Proof(Rate(), None, None)
            if is_as_frequent(rate, self._main.baseline):
                on_control = self._control.last_fresh_hit if self._control else None
                good, proof = index, _Proof(rate, self._main.last_fresh_hit, on_control)
            else:
                bad = index
            index = (good + bad) // 2
        del self._history[good + 1 :]
        return proof

    def _script_to_offer(self, index: int) -> Script:
        script = self._history[index]
        must_wait = index > 0 and self._target.may_need_final_wait
        return with_final_wait(script, library_of(self._environment.build)) if must_wait else script

    def _measure_fresh(self, script: Script) -> Rate:
        attempt = partial(self._main.attempt_fresh, script, self._stop)
        tries = max(self._min_runs, min(2 * tries_needed(self._main.baseline), self._max_runs))
        rate = Rate()
        while rate.runs < tries and not rate.hits:
            rate = Rate(int(attempt()), rate.runs + 1)
        if not rate.hits or not all(guard.attempt_fresh(script, self._stop) for guard in self._guards):
            return Rate()
        return measure_rate(attempt, self._min_runs, max(tries, self._max_runs // 2), self._stop.is_set, rate)

    def stop_forking(self) -> None:
        for condition in (self._main, *self._guards):
            condition.stop_forking()

    def _attempts(self) -> int:
        return sum(condition.attempts for condition in (self._main, *self._guards))

    def _report_progress(self, stage: Stage) -> None:
        lines = count_lines(self._history[-1].code)
        self._on_progress(Progress(stage, lines, self._attempts(), time.monotonic() - self._started))


def _cap_seconds(limits: Limits, seconds: float) -> Limits:
    return dataclasses.replace(limits, seconds=min(limits.seconds, seconds))
