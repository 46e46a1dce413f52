"""One thing that every smaller script must do on one build, and the quickest way to find out if it does."""

import dataclasses
import threading
from collections.abc import Callable, Mapping

from app.libraries.registry import library_of, runtime_of
from app.minimize.flakiness import MOST_RUNS, FailureCount, sample, shows_again
from app.minimize.standalone import env_at_import
from app.reports.script import Script
from app.runs.observation import Observation, observe
from app.runs.outcome import Outcome
from workers.sandbox.bubblewrap import Environment
from workers.sandbox.fork_server import ForkServer
from workers.sandbox.limits import Limits
from workers.sandbox.run import run_script


class Condition:
    def __init__(
        self,
        environment: Environment,
        limits: Limits,
        wanted: Callable[[Observation], bool],
        env: Mapping[str, str] | None = None,
    ) -> None:
        self.limits = limits
        self.attempts = 0
        self.hits = 1  # how many times a smaller script must do it
        self.known = FailureCount(1, 1)  # how the script that the search began with fares
        self.shown: Outcome | None = None  # the last wanted outcome of a fresh process
        self._environment, self._wanted = environment, wanted
        self._more_env = dict(env or {})
        self._server: ForkServer | None = None

    @property
    def forks(self) -> bool:
        return self._server is not None

    def try_forking(self, script: Script, stop: threading.Event, most: int = MOST_RUNS) -> bool:
        """Moves to the fork server, unless the script behaves differently there."""
        if not runtime_of(self._environment.build).can_fork:
            return False
        self._serve(script)
        tally = sample(lambda: self._attempt(script, stop), max(1, most // 3), most, stop.is_set)
        if tally.fails_as_often_as(self.known):
            self.known = tally if tally.is_flaky or not self.known.is_flaky else self.known
        else:
            self.close()
        return self.forks

    def holds(self, script: Script, stop: threading.Event) -> bool:
        return shows_again(lambda: self._attempt(script, stop), self.known, self.hits)

    def follow(self, best: Script) -> None:
        """A new best script may set other variables than the fork server was started with."""
        if self._server and self._server.env != self._env(best):
            self._serve(best)

    def in_fresh_process(self, script: Script, stop: threading.Event) -> bool:
        self.attempts += 1
        outcome = run_script(self._environment, self._as_run(script), self.limits, stop)
        if wanted := self._wanted(observe(outcome, script.code)):
            self.shown = outcome
        return wanted

    def close(self) -> None:
        """From here on, attempts take fresh processes."""
        if self._server:
            self._server.close()
        self._server = None

    def _serve(self, script: Script) -> None:
        self.close()
        patient = dataclasses.replace(self.limits, seconds=max(self.limits.seconds, Limits.seconds))
        self._server = ForkServer(self._environment, self._env(script), patient)

    def _as_run(self, script: Script) -> Script:
        return dataclasses.replace(script, env=script.env | self._more_env)

    def _env(self, script: Script) -> dict[str, str]:
        return env_at_import(self._as_run(script), library_of(self._environment.build))

    def _attempt(self, script: Script, stop: threading.Event) -> bool:
        if stop.is_set():
            return False
        if not self._server or self._server.env != self._env(script):
            return self.in_fresh_process(script, stop)
        self.attempts += 1
        return self._wanted(observe(self._server.run(script, self.limits.seconds, stop), script.code))
