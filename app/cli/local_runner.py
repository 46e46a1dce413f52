"""Runs reports in this process until each has a conclusion, for the commands that need no server."""

import functools
import itertools
import os
import signal
import threading
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from pathlib import Path

from rich.progress import Progress

from app.builds.catalogue import Catalogue
from app.cli.catalogue import catalogue_containing, stored_wheels
from app.cli.local_queue import LocalQueue
from app.cli.printing.progress import InstallProgress
from app.errors import HostError, InputError
from app.libraries.registry import library_at, library_of
from app.reader_process import reader
from app.reports.formats.files import raise_input_error, read_file
from app.reports.formats.merge import merge_all
from app.reports.issue import Issue
from app.reports.kind import ReportKind
from app.reports.report import Report
from app.runs.observation import Observation, observe
from app.runs.run import Purpose, Run, State, script_for_mode
from app.settings import Settings
from app.suspects.clone import read_commit_range
from app.verdicts.assess import Assessment, assess, usual_builds
from workers.builds.install import Fetch
from workers.executor import Executor, Supplies
from workers.host import find_host_problem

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
        find_commits = _find_commits if self.narrow else None
        return assess(
            self.report,
            self.build_ids,
            self.runs,
            narrow=self.narrow,
            find_commits=find_commits,
            catalogue=self.catalogue,
        )

    def wanted_runs(self) -> list[Run]:
        return self.assess().wanted_runs


class LocalRunner(list[LocalIssue]):
    """A list of issues that run together. If no builds are given, each issue runs on its usual builds."""

    def __init__(
        self,
        settings: Settings,
        build_ids: list[str],
        *,
        keeps_logs: bool = False,
        catalogue: Catalogue | None = None,
        fetch: Fetch | None = None,
    ) -> None:
        self._settings, self._build_ids = settings, build_ids
        self._keeps_logs, self._fetch = keeps_logs, fetch or stored_wheels(settings)
        error_prefix = "" if build_ids else "CRASHGRID_BUILDS: "
        self._catalogue = catalogue or catalogue_containing(
            settings, build_ids or settings.builds, error_prefix
        )

    def add(self, issue: Issue, report: Report, files: Mapping[str, bytes] | None = None) -> LocalIssue:
        build_ids = self._build_ids or usual_builds(report, self._settings.builds, self._catalogue)
        self.append(LocalIssue(issue, report, build_ids, self._catalogue, files or {}))
        return self[-1]

    def run(self) -> None:
        """If a release proves impossible to install, the one before it becomes a usual build."""
        while True:
            self._run_wanted()
            for local in () if self._build_ids else self:
                usual = usual_builds(local.report, self._settings.builds, self._catalogue)
                local.build_ids = list(dict.fromkeys([*local.build_ids, *usual]))
            if self._build_ids or not any(local.wanted_runs() for local in self):
                return

    def _run_wanted(self) -> None:
        settings = self._settings
        if any(local.wanted_runs() for local in self) and (problem := find_host_problem(settings)):
            raise HostError(problem)
        stop, executor = threading.Event(), Executor(settings)
        with (
            InstallProgress(self._fetch) as installs,
            ThreadPoolExecutor(2 * settings.concurrency) as pool,  # half of the threads are for installs
        ):

            def execute(local: LocalIssue, run: Run, count: int) -> list[Observation]:
                script = next(c.script for c in local.report.candidates if c.script.hash == run.script_hash)
                build = self._catalogue.find(run.build_id)
                script = script_for_mode(script, library_of(build), run.mode, run.purpose)
                supplies = Supplies.for_script(script, run.pins, local.files, installs.installing)
                executions = executor.execute_repeats(
                    build, script, count, installs.ensure_installed, stop, supplies
                )
                observations = [observe(outcome, script.code) for outcome, _ in executions]
                return [each if self._keeps_logs else each.without_log() for each in observations]

            try:
                self._run_until_done(
                    LocalQueue(settings, executor, installs.ensure_installed, pool),
                    execute,
                    installs.progress,
                )
            except KeyboardInterrupt:
                # A normal exit would wait for a thread that is installing a build. It is safe to exit
                # at once: the install resumes next time, and the kernel kills the child processes.
                installs.progress.stop()
                os._exit(128 + signal.SIGINT)
            finally:
                stop.set()

    def _run_until_done(
        self,
        queue: LocalQueue[tuple[LocalIssue, range]],
        execute: Callable[[LocalIssue, Run, int], list[Observation]],
        progress: Progress,
    ) -> None:
        bar, changed = progress.add_task("running scripts", total=None), list(self)
        total = completed = 0
        while changed:
            for local in changed:
                for run, count in _in_batches(local.wanted_runs()):
                    places = range(len(local.runs), len(local.runs) + count)
                    build = self._catalogue.find(run.build_id)
                    queue.add((local, places), build, functools.partial(execute, local, run, count))
                    local.runs += [run] * count
                    total += count
            progress.update(bar, total=total, completed=completed)
            changed = []
            for (local, places), observations in queue.next_results():
                # A failed install gives one observation for all the runs.
                for place, observation in zip(places, itertools.cycle(observations), strict=False):
                    local.runs[place] = replace(local.runs[place], state=State.DONE, observation=observation)
                changed.append(local)
                completed += len(places)


def _in_batches(runs: list[Run]) -> Iterator[tuple[Run, int]]:
    """The repeats of one cell share a fork server, so they go to one slot together."""
    for run, count in Counter(runs).items():
        yield from [(run, count)] if run.purpose is Purpose.REPEAT else [(run, 1)] * count


def read_single_report(settings: Settings, file: Path, library: str | None = None) -> tuple[Issue, Report]:
    issues = list(merge_all(read_file(file, raise_input_error)))
    if len(issues) != 1:
        raise InputError(f"{file}: it contains {len(issues)} issues, but this command needs exactly one")
    report = reader.read(replace(issues[0], library=library), settings.packages)
    if not report.candidates:
        raise InputError(f"{file}: {report.fault or report.unusable or 'there is no script in it'}")
    # Whoever asks for this command wants the script to be run.
    return issues[0], report if report.kind.is_defect else replace(report, kind=ReportKind.CRASH)


def run_matrix(settings: Settings, issue: Issue, report: Report, build_ids: list[str]) -> Assessment:
    runner = LocalRunner(settings, build_ids)
    local = runner.add(issue, report)
    runner.run()
    return local.assess()


def upstream_number(issue: Issue, report: Report) -> int | None:
    """Return None for an issue from another repository, because its number means something else upstream."""
    is_upstream = not issue.repository or library_at(issue.repository) is library_of(report)
    return issue.number if is_upstream else None
