"""Installs a build if need be, and runs a script on it. Whatever goes wrong becomes the Outcome."""

import threading
import time
from collections.abc import Callable
from pathlib import Path

from app.errors import HostError
from app.mxnet.releases import Backend, Build
from app.reports.script import Script
from app.settings import Settings
from app.verdicts.outcome import Outcome
from workers.sandbox.layout import Environment
from workers.sandbox.limits import Limits
from workers.sandbox.log import Log
from workers.sandbox.run import run_script

RETRY_INSTALL_SECONDS = 30  # without a pause, each queued run would wait out the same network timeout


class Executor:
    def __init__(self, settings: Settings) -> None:
        self._cache = settings.cache
        self._limits = Limits(seconds=settings.timeout, memory_mb=settings.memory_mb)
        self._failed: dict[Build, tuple[float, str]] = {}

    def execute(
        self,
        build: Build,
        script: Script,
        install: Callable[[Path, Build], Environment],
        stop: threading.Event,
        log: Log | None = None,
    ) -> tuple[Outcome, str | None]:
        """The outcome, and the fingerprint of what it ran on."""
        if build.backend is Backend.GPU:
            return Outcome(lacks="a GPU worker, which crashgrid does not have yet"), None
        until, error = self._failed.get(build, (0, ""))
        if time.monotonic() < until:
            return Outcome(error=error), None
        try:
            environment = install(self._cache, build)
        except HostError as failure:
            self._failed[build] = time.monotonic() + RETRY_INSTALL_SECONDS, str(failure)
            return Outcome(error=str(failure)), None
        return run_script(environment, script, self._limits, stop, log), environment.fingerprint
