"""Installs a build if need be, and runs a script on it. Whatever goes wrong becomes the Outcome."""

import contextlib
import dataclasses
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from app.builds.build import Backend, Build
from app.builds.catalogue import Catalogue
from app.builds.cuda import CUDA_MEMORY_MB
from app.errors import HostError
from app.libraries.registry import RELEASES
from app.reports.script import Script
from app.runs.outcome import Outcome
from app.settings import Settings
from workers.builds.cache_limit import enforce_cache_limit
from workers.builds.install import (
    Damaged,
    Fetch,
    OnStep,
    build_folder,
    ensure_build,
    find_build_damage,
    is_installed,
)
from workers.builds.pins import pinned
from workers.gpu.pool import Stopped, UnsupportedBuild, borrow_gpu, missing_on_host
from workers.sandbox.bubblewrap import Environment
from workers.sandbox.limits import Limits
from workers.sandbox.output import Log
from workers.sandbox.run import run_script

RETRY_INSTALL_SECONDS = 30  # without a pause, each queued run would wait out the same network timeout
RETRY_GPU_INSTALL_SECONDS = 600  # each try may download most of a gigabyte

Install = Callable[[Path, Build], Environment]


class Executor:
    def __init__(self, settings: Settings, fetch: Fetch | None = None) -> None:
        self._settings, self._cache, self._fetch = settings, settings.cache, fetch
        self._failed: dict[Build, tuple[float, Outcome]] = {}
        self._trimmed = False

    def execute(
        self, build: Build, script: Script, install: Install, stop: threading.Event
    ) -> tuple[Outcome, str | None]:
        """The outcome, and the fingerprint of what it ran on."""
        with self.ready(build, install, stop) as environment:
            if isinstance(environment, Outcome):
                return environment, None
            return self.run(build, environment, script, stop)

    def run(
        self,
        build: Build,
        environment: Environment,
        script: Script,
        stop: threading.Event,
        log: Log | None = None,
    ) -> tuple[Outcome, str | None]:
        """The files are looked at afterwards, so that damage during the run is found too."""
        outcome = run_script(environment, script, self.limits(build), stop, log)
        if damage := find_build_damage(self._cache, build):
            return Outcome(output=outcome.output, error=damage, seconds=outcome.seconds), None
        return outcome, environment.fingerprint

    @contextlib.contextmanager
    def ready(
        self, build: Build, install: Install | None = None, stop: threading.Event | None = None
    ) -> Iterator[Environment | Outcome]:
        """The build, installed, pinned in the cache and with a GPU of its own; or the refusal."""
        with contextlib.ExitStack() as held:
            yield self._refusal(build) or self._prepare(build, install or self.install, stop, held)

    def install(self, cache: Path, build: Build, on_step: OnStep = lambda step: None) -> Environment:
        """`ensure_build`, with this executor's way to own builds' wheels."""
        return ensure_build(cache, build, on_step, self._fetch)

    def limits(self, build: Build) -> Limits:
        more = CUDA_MEMORY_MB if build.backend is Backend.GPU else 0
        return Limits(seconds=self._settings.timeout, memory_mb=self._settings.memory_mb + more)

    def refusals(self, catalogue: Catalogue = RELEASES) -> dict[str, Outcome]:
        """The builds that this host cannot run just now, among the catalogue's and those it has tried."""
        builds = {build.id: build for build in list(self._failed)} | catalogue.builds
        return {build.id: refusal for build in builds.values() if (refusal := self._refusal(build))}

    def _refusal(self, build: Build) -> Outcome | None:
        if lack := missing_on_host(build):
            return Outcome(lacks=lack)
        until, outcome = self._failed.get(build, (0, None))
        return outcome if time.monotonic() < until else None

    def _prepare(
        self, build: Build, install: Install, stop: threading.Event | None, held: contextlib.ExitStack
    ) -> Environment | Outcome:
        held.enter_context(pinned(build_folder(self._cache, build)))
        grows = not is_installed(self._cache, build)
        try:
            try:
                environment = install(self._cache, build)
            finally:  # a failed install can leave a toolkit of gigabytes
                if grows or not self._trimmed:
                    self._trimmed = True
                    enforce_cache_limit(self._settings)
            device = held.enter_context(borrow_gpu(self._cache, build, stop))
        except (Stopped, Damaged) as failure:
            return Outcome(error=str(failure))
        except HostError as failure:
            outcome = (
                Outcome(lacks=failure.what)
                if isinstance(failure, UnsupportedBuild)
                else Outcome(error=str(failure))
            )
            pause = RETRY_GPU_INSTALL_SECONDS if build.backend is Backend.GPU else RETRY_INSTALL_SECONDS
            self._failed[build] = time.monotonic() + pause, outcome
            return outcome
        return dataclasses.replace(environment, device=device)
