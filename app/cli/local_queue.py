"""Starts the runs of `check` and `compare` in an order that installs each build about once."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from typing import Any, Generic, TypeVar

from app.builds.build import Build
from app.runs.observation import Observation, observe
from app.runs.outcome import Outcome
from app.settings import Settings
from workers.builds.cache_limit import builds_that_fit
from workers.builds.install import build_folder
from workers.executor import Executor, Install

Key = TypeVar("Key")  # how the caller recognises a run


class LocalQueue(Generic[Key]):
    """Runs and installs each use up to `settings.concurrency` threads of the pool."""

    def __init__(
        self, settings: Settings, executor: Executor, install: Install, pool: ThreadPoolExecutor
    ) -> None:
        self._settings, self._executor, self._install, self._pool = settings, executor, install, pool
        self._waiting: dict[Build, deque[tuple[Key, Callable[[], list[Observation]]]]] = {}
        self._running: dict[Future[list[Observation]], Key] = {}
        self._installing: dict[Future[Outcome | None], Build] = {}

    def add(self, key: Key, build: Build, execute: Callable[[], list[Observation]]) -> None:
        self._waiting.setdefault(build, deque()).append((key, execute))

    def next_results(self) -> list[tuple[Key, list[Observation]]]:
        """Wait until at least one run has ended. Return nothing if no run is left."""
        results: list[tuple[Key, list[Observation]]] = []
        while not results and (self._waiting or self._running):
            self._start_work()
            futures: list[Future[Any]] = [*self._running, *self._installing]
            for future in wait(futures, return_when=FIRST_COMPLETED).done:
                if future in self._running:
                    results.append((self._running.pop(future), future.result()))
                    continue
                build = self._installing.pop(future)
                if failure := future.result():
                    results += [(key, [observe(failure)]) for key, _ in self._waiting.pop(build, ())]
        return results

    def _start_work(self) -> None:
        missing = list(filter(self._executor.needs_install, self._waiting))
        for build in [build for build in self._waiting if build not in missing]:
            runs = self._waiting[build]
            while runs and len(self._running) < self._settings.concurrency:
                key, execute = runs.popleft()
                self._running[self._pool.submit(execute)] = key
            if not runs:
                del self._waiting[build]
        for build in sorted(missing, key=lambda build: -len(self._waiting[build])):
            if self._may_install(build):
                self._installing[self._pool.submit(self._executor.install_ahead, build, self._install)] = (
                    build
                )

    def _may_install(self, build: Build) -> bool:
        """An install in a full cache removes a build, so it waits until the installed builds leave a slot free."""
        settings, installing = self._settings, self._installing.values()
        folders = {build_folder(settings.cache, each) for each in installing}  # backends may share one
        if len(installing) >= settings.concurrency or build_folder(settings.cache, build) in folders:
            return False
        is_idle = not installing and len(self._running) < settings.concurrency
        return is_idle or bool(builds_that_fit(settings, [build], installing))
