"""Executes the runs that issues want in this process, in an order that installs each build about once."""

import functools
import itertools
import os
import signal
import threading
from collections import Counter, deque
from collections.abc import Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from app.builds.build import Build
from app.builds.catalogue import Catalogue
from app.cli.catalogue import stored_wheels
from app.cli.printing.progress import InstallProgress
from app.libraries.registry import library_of
from app.reports.issue import Issue
from app.reports.report import Report
from app.runs.observation import Observation, observe
from app.runs.outcome import Outcome
from app.runs.run import Purpose, Run, State, script_for_mode
from app.settings import Settings
from app.suspects.clone import read_commit_range
from app.verdicts.assess import Assessment, assess
from workers.builds.cache_limit import builds_that_fit
from workers.builds.install import Fetch, build_folder
from workers.executor import Executor, Supplies
from workers.host import require_sandbox

_find_commits = functools.cache(read_commit_range)


@dataclass
class LocalIssue:
    issue: Issue
    report: Report
    build_ids: list[str]
    catalogue: Catalogue
    files: Mapping[str, bytes] = field(default_factory=dict)
    runs: list[Run] = field(default_factory=list)
    narrow: bool = False

    def assess(self) -> Assessment:
        return assess(
            self.report,
            self.build_ids,
            self.runs,
            narrow=self.narrow,
            find_commits=_find_commits if self.narrow else None,
            catalogue=self.catalogue,
        )

    def wanted_runs(self) -> list[Run]:
        return self.assess().wanted_runs


class _Batch(NamedTuple):
    local: LocalIssue
    run: Run
    places: range  # in the issue's runs, one for each time that it is run


class LocalQueue:
    def __init__(self, settings: Settings, *, keeps_logs: bool = False, fetch: Fetch | None = None) -> None:
        self._settings, self._keeps_logs = settings, keeps_logs
        self._executor, self._stop = Executor(settings), threading.Event()
        self._progress = InstallProgress(fetch or stored_wheels(settings))
        self._pool = ThreadPoolExecutor(2 * settings.concurrency)  # half of the threads are for installs
        self._waiting: dict[Build, deque[_Batch]] = {}
        self._running: dict[Future[list[Observation]], _Batch] = {}
        self._installing: dict[Future[Outcome | None], Build] = {}

    def run(self, issues: Sequence[LocalIssue]) -> None:
        """Return when no issue wants another run. A queue can be run only once."""
        if any(local.wanted_runs() for local in issues):
            require_sandbox(self._settings)
        with self._progress, self._pool:
            try:
                self._run_until_done(issues)
            except KeyboardInterrupt:
                # A normal exit would wait for a thread that is installing a build. It is safe to exit
                # at once: the install resumes next time, and the kernel kills the child processes.
                self._progress.stop()
                os._exit(128 + signal.SIGINT)
            finally:
                self._stop.set()

    def _run_until_done(self, issues: Sequence[LocalIssue]) -> None:
        bar = self._progress.add_task("running scripts", total=None)
        total, completed = sum(map(self._add_wanted_runs, issues)), 0
        while self._waiting or self._running:
            self._progress.update(bar, total=total, completed=completed)
            self._start_work()
            results = self._next_results()
            for (local, run, places), observations in results:
                # A failed install gives one observation for all the runs.
                for place, observation in zip(places, itertools.cycle(observations), strict=False):
                    local.runs[place] = replace(run, state=State.DONE, observation=observation)
                completed += len(places)
            total += sum(self._add_wanted_runs(batch.local) for batch, _ in results)

    def _add_wanted_runs(self, local: LocalIssue) -> int:
        """Return their number. The repeats of one cell share a fork server, so they go to one slot together."""
        wanted = local.wanted_runs()
        for run, count in Counter(wanted).items():
            batches = self._waiting.setdefault(local.catalogue.find(run.build_id), deque())
            for size in [count] if run.purpose is Purpose.REPEAT else [1] * count:
                batches.append(_Batch(local, run, range(len(local.runs), len(local.runs) + size)))
                local.runs += [run] * size
        return len(wanted)

    def _start_work(self) -> None:
        missing = list(filter(self._executor.needs_install, self._waiting))
        for build in [build for build in self._waiting if build not in missing]:
            batches = self._waiting[build]
            while batches and len(self._running) < self._settings.concurrency:
                batch = batches.popleft()
                self._running[self._pool.submit(self._execute, build, batch)] = batch
            if not batches:
                del self._waiting[build]
        for build in sorted(missing, key=lambda build: -len(self._waiting[build])):
            if self._may_install(build):
                future = self._pool.submit(
                    self._executor.install_ahead, build, self._progress.ensure_installed
                )
                self._installing[future] = build

    def _may_install(self, build: Build) -> bool:
        """An install in a full cache removes a build, so it waits until the installed builds leave a slot free."""
        settings, installing = self._settings, self._installing.values()
        folders = {build_folder(settings.cache, each) for each in installing}  # backends may share one
        if len(installing) >= settings.concurrency or build_folder(settings.cache, build) in folders:
            return False
        is_idle = not installing and len(self._running) < settings.concurrency
        return is_idle or bool(builds_that_fit(settings, [build], installing))

    def _next_results(self) -> list[tuple[_Batch, list[Observation]]]:
        """Wait until a run or an install has ended."""
        results = []
        futures: list[Future[Any]] = [*self._running, *self._installing]
        for future in wait(futures, return_when=FIRST_COMPLETED).done:
            if future in self._running:
                results.append((self._running.pop(future), future.result()))
                continue
            build = self._installing.pop(future)
            if failure := future.result():
                results += [(batch, [observe(failure)]) for batch in self._waiting.pop(build, ())]
        return results

    def _execute(self, build: Build, batch: _Batch) -> list[Observation]:
        local, run, places = batch
        script = next(each.script for each in local.report.candidates if each.script.hash == run.script_hash)
        script = script_for_mode(script, library_of(build), run.mode, run.purpose)
        supplies = Supplies.for_script(script, run.pins, local.files, self._progress.installing)
        install = self._progress.ensure_installed
        executions = self._executor.execute(build, script, install, self._stop, supplies, len(places))
        observations = [observe(outcome, script.code) for outcome, _ in executions]
        return [each if self._keeps_logs else each.without_log() for each in observations]
