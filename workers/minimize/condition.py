"""Checks one condition that every smaller script must meet on one build, on the fork server if possible."""

import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

from app.libraries.registry import library_of, runtime_of
from app.minimize.flakiness import is_as_frequent, measure_rate, shows_again
from app.minimize.standalone import env_at_import
from app.reports.script import Script
from app.runs.observation import Observation, observe
from app.runs.outcome import Outcome
from app.runs.rate import Rate
from workers.sandbox.environment import Environment
from workers.sandbox.fork_server import ForkServer
from workers.sandbox.limits import Limits
from workers.sandbox.run import run_script

_ALWAYS_HITS = Rate(1, 1)


@dataclass(eq=False)
class Condition:
    environment: Environment
    limits: Limits
    is_hit: Callable[[Observation], bool]  # whether one run gave the wanted result
    extra_env: Mapping[str, str] = field(default_factory=dict)
    attempts: int = 0
    required_hits: int = 1  # from each smaller script
    baseline: Rate = _ALWAYS_HITS  # how often the script had a hit before the search
    last_fresh_hit: Outcome | None = None
    server: ForkServer | None = None

    def try_forking(self, script: Script, stop: threading.Event, max_runs: int) -> bool:
        """Switch to the fork server, unless the script behaves differently there."""
        if not runtime_of(self.environment.build).can_fork:
            return False
        self._start_server(script)
        rate = measure_rate(lambda: self._attempt(script, stop), max(1, max_runs // 3), max_runs, stop.is_set)
        if not is_as_frequent(rate, self.baseline):
            self.stop_forking()
        elif rate.is_flaky or not self.baseline.is_flaky:
            self.baseline = rate
        return self.server is not None

    def is_met_by(self, script: Script, stop: threading.Event) -> bool:
        return shows_again(lambda: self._attempt(script, stop), self.baseline, self.required_hits)

    def update_server(self, best: Script) -> None:
        """A new best script may set other variables than the fork server was started with."""
        if self.server and self.server.env != self._server_env(best):
            self._start_server(best)

    def attempt_fresh(self, script: Script, stop: threading.Event) -> bool:
        """Run the script once in a fresh process, and return whether the run is a hit."""
        self.attempts += 1
        outcome = run_script(self.environment, self._with_extra_env(script), self.limits, stop)
        if is_hit := self.is_hit(observe(outcome, script.code)):
            self.last_fresh_hit = outcome
        return is_hit

    def stop_forking(self) -> None:
        if self.server:
            self.server.close()
        self.server = None

    def _start_server(self, script: Script) -> None:
        self.stop_forking()
        startup_limits = replace(self.limits, seconds=max(self.limits.seconds, Limits.seconds))
        self.server = ForkServer(self.environment, self._server_env(script), startup_limits, script.code)

    def _with_extra_env(self, script: Script) -> Script:
        return replace(script, env={**script.env, **self.extra_env})

    def _server_env(self, script: Script) -> dict[str, str]:
        return env_at_import(self._with_extra_env(script), library_of(self.environment.build))

    def _attempt(self, script: Script, stop: threading.Event) -> bool:
        if stop.is_set():
            return False
        if not self.server or self.server.env != self._server_env(script):
            return self.attempt_fresh(script, stop)
        self.attempts += 1
        return self.is_hit(observe(self.server.run(script, self.limits.seconds, stop), script.code))
