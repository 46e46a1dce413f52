"""Runs many scripts in one sandbox that has imported the library. The minimizer uses it, but cells never do."""

import contextlib
import dataclasses
import json
import socket
import threading
from pathlib import Path

from app.reports.script import Script
from app.runs.outcome import Outcome
from workers.sandbox.environment import Environment
from workers.sandbox.interface import WRITABLE
from workers.sandbox.limits import Limits
from workers.sandbox.output import Log
from workers.sandbox.run import RunningSandbox, start

_SOURCE = Path(__file__).with_name("inside").joinpath("fork_harness.py").read_text()
_SEND_SECONDS = 5


class ForkServer:
    """The sandbox starts when needed, and again after an attempt breaks it. Use a server from one thread only."""

    def __init__(self, environment: Environment, env: dict[str, str], limits: Limits) -> None:
        self.env = env  # the library reads these variables at its import, so they apply to every attempt
        self._environment, self._limits = environment, limits
        self._stack = contextlib.ExitStack()
        self._running: tuple[RunningSandbox, socket.socket] | None = None

    def run(self, script: Script, seconds: float, stop: threading.Event) -> Outcome:
        try:
            sandbox, requests = self._running or self._start(stop)
            sandbox.begin_attempt(Log())
            code = sandbox.launch.to_host_paths(script.code, is_code=True)
            args = list(map(sandbox.launch.to_host_paths, script.args))
            requests.sendall(json.dumps({"code": code, "args": args}).encode() + b"\n")
        except (OSError, ValueError) as error:
            self.close()
            return Outcome(error=f"the fork server failed: {error}")
        limit = sandbox.watch(dataclasses.replace(self._limits, seconds=seconds), stop)
        if sandbox.has_event("clean") and not limit:
            return sandbox.end_attempt()
        sandbox.kill()
        outcome = sandbox.outcome(limit)
        self.close()
        if limit or outcome.lacks:
            return outcome
        # It was the server that ended, and that shows nothing about the script.
        return Outcome(output=outcome.output, error="the fork server ended")

    def close(self) -> None:
        self._running = None
        self._stack.close()

    def _start(self, stop: threading.Event) -> tuple[RunningSandbox, socket.socket]:
        requests, far_end = socket.socketpair()
        self._stack.enter_context(requests).settimeout(_SEND_SECONDS)
        with far_end:
            server = Script(_SOURCE, self.env, [str(far_end.fileno()), *WRITABLE])
            sandbox = start(self._environment, server, self._limits, Log(), self._stack, far_end.fileno())
        self._stack.callback(sandbox.kill)
        sandbox.read_pid()
        if sandbox.watch(self._limits, stop) or not sandbox.has_event("clean"):
            raise OSError("it stopped before it had imported the library")
        sandbox.end_attempt()
        self._running = sandbox, requests
        return self._running
