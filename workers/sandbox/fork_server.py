"""Runs one script's repeats, or the minimiser's versions of it, in one sandbox that has imported the library."""

import contextlib
import json
import socket
import threading
from dataclasses import replace
from functools import partial
from pathlib import Path

from app.libraries.registry import library_of
from app.reports.script import Script
from app.runs.outcome import Outcome
from workers.sandbox.environment import Environment, gets_compiler, layout_of
from workers.sandbox.interface import WRITABLE
from workers.sandbox.limits import Limits
from workers.sandbox.run import RunningSandbox

_SOURCE = Path(__file__).with_name("inside").joinpath("fork_harness.py").read_text()
_SEND_SECONDS, _END_SECONDS = 5, 0.5


class ForkServer:
    """The sandbox starts when needed, and again after an attempt breaks it. Use a server from one thread only."""

    def __init__(self, environment: Environment, env: dict[str, str], limits: Limits, code: str = "") -> None:
        """`code` is the script, which decides whether the sandbox has a compiler."""
        self._compiles = gets_compiler(environment, code)
        self.env = env  # the library reads these variables at its import, so they apply to every attempt
        self._environment, self._limits = environment, limits
        self._stack = contextlib.ExitStack()
        self._running: tuple[RunningSandbox, socket.socket] | None = None

    def run(self, script: Script, seconds: float, stop: threading.Event) -> Outcome:
        try:
            sandbox, requests = self._running or self._start(stop)
            sandbox.begin_attempt()
            code = sandbox.launch.to_host_paths(script.code, is_code=True)
            args = list(map(sandbox.launch.to_host_paths, script.args))
            requests.sendall(json.dumps({"code": code, "args": args}).encode() + b"\n")
        except (OSError, ValueError) as error:
            self.close()
            return Outcome(error=f"the fork server failed: {error}")
        limit = sandbox.watch(replace(self._limits, seconds=seconds), stop)
        if sandbox.has_event("clean") and not limit:
            sandbox.end_attempt()
            outcome = sandbox.outcome(self._environment, None)
            return replace(outcome, forked=True, packages=self._environment.package_versions)
        sandbox.kill()
        self._running = None
        outcome = sandbox.outcome(self._environment, limit)
        self.close()
        if limit or outcome.lacks:
            return outcome
        # It was the server that ended, and that shows nothing about the script.
        return Outcome(output=outcome.output, error="the fork server ended")

    def close(self) -> None:
        if self._running:
            sandbox, requests = self._running
            requests.close()
            # The server ends by itself and is waited for, so that its CPU time counts as that of a child.
            sandbox.begin_attempt()
            sandbox.watch(replace(self._limits, seconds=_END_SECONDS), threading.Event())
        self._running = None
        self._stack.close()

    def _start(self, stop: threading.Event) -> tuple[RunningSandbox, socket.socket]:
        requests, far_end = socket.socketpair()
        self._stack.enter_context(requests).settimeout(_SEND_SECONDS)
        with far_end:
            modules = library_of(self._environment.build).running.compiler_modules if self._compiles else ()
            # The sandbox has a compiler if the code names these modules.
            code = f"{_SOURCE}# {' '.join(modules)}\n"
            server = Script(code, self.env, [str(far_end.fileno()), " ".join(modules), *WRITABLE])
            layout = partial(layout_of, self._environment, server)
            sandbox = RunningSandbox(
                self._environment.sandbox, layout, self._limits, self._stack, [far_end.fileno()]
            )
        sandbox.begin_attempt()
        self._stack.callback(sandbox.kill)
        sandbox.read_pid()
        if sandbox.watch(self._limits, stop) or not sandbox.has_event("clean"):
            raise OSError("it stopped before it had imported the library")
        sandbox.end_attempt()
        self._running = sandbox, requests
        return self._running


def run_in_forks(
    environment: Environment, script: Script, count: int, limits: Limits, stop: threading.Event
) -> list[Outcome]:
    """Stop at the first run that does not end in an ordinary way, and leave it out. The fork may be its cause."""
    outcomes: list[Outcome] = []
    with contextlib.closing(ForkServer(environment, script.env, limits, script.code)) as server:
        while len(outcomes) < count:
            outcome = server.run(script, limits.seconds, stop)
            if not outcome.forked or outcome.exit_code is None or outcome.crashed or outcome.lacks:
                break
            outcomes.append(outcome)
    return outcomes
