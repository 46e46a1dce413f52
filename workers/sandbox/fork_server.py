"""Runs script after script in one sandbox that has the library imported. Only for searching: cells never use it."""

import contextlib
import dataclasses
import json
import socket
import threading
from pathlib import Path

from app.reports.script import Script
from app.runs.outcome import Outcome
from workers.sandbox.bubblewrap import Environment
from workers.sandbox.limits import WRITABLE, Limits
from workers.sandbox.output import Log
from workers.sandbox.run import Sandbox, start

_SOURCE = Path(__file__).with_name("inside").joinpath("fork_harness.py").read_text()
_SEND_SECONDS = 5


class ForkServer:
    """Its sandbox starts when needed, and again after an attempt that left it unfit. Keep to one thread."""

    def __init__(self, environment: Environment, env: dict[str, str], limits: Limits) -> None:
        self.env = env  # the library reads it at the import, so it holds for every attempt
        self._environment, self._limits = environment, limits
        self._held = contextlib.ExitStack()
        self._running: tuple[Sandbox, socket.socket] | None = None

    def run(self, script: Script, seconds: float, stop: threading.Event) -> Outcome:
        try:
            sandbox, requests = self._running or self._start(stop)
            sandbox.begin_turn()
            requests.sendall(json.dumps({"code": script.code, "args": script.args}).encode() + b"\n")
        except (OSError, ValueError) as error:
            self.close()
            return Outcome(error=f"the fork server failed: {error}")
        limit = sandbox.watch(dataclasses.replace(self._limits, seconds=seconds), stop)
        if sandbox.has_told("clean") and not limit:
            return sandbox.end_turn()
        sandbox.kill()
        outcome = sandbox.outcome(limit)
        self.close()
        # Any other ending is the server's own, and says nothing about the script.
        return outcome if limit else Outcome(output=outcome.output, error="the fork server ended")

    def close(self) -> None:
        self._running = None
        self._held.close()

    def _start(self, stop: threading.Event) -> tuple[Sandbox, socket.socket]:
        requests, theirs = socket.socketpair()
        self._held.enter_context(requests).settimeout(_SEND_SECONDS)
        with theirs:
            server = Script(_SOURCE, self.env, [str(theirs.fileno()), *WRITABLE])
            sandbox = start(self._environment, server, self._limits, Log(), self._held, (theirs.fileno(),))
        self._held.callback(sandbox.kill)
        sandbox.attach()
        if sandbox.watch(self._limits, stop) or not sandbox.has_told("clean"):
            raise OSError("it did not get as far as importing the library")
        sandbox.end_turn()
        self._running = sandbox, requests
        return self._running
