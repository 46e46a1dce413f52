"""Runs reports to their conclusions in this process, for the commands that need no server."""

import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field, replace
from pathlib import Path

from rich.progress import Progress

from app.builds.catalogue import Catalogue
from app.cli.catalogue import catalogue_with
from app.cli.progress import InstallProgress
from app.errors import HostError, InputError
from app.libraries.registry import library_at, library_of
from app.reader_process import reader
from app.reports.formats.files import read_file, refuse
from app.reports.formats.merge import merge_all
from app.reports.issue import Issue
from app.reports.report import Report
from app.runs.observation import Observation, observe
from app.runs.run import Run, State, as_executed
from app.settings import Settings
from app.verdicts.assess import Assessment, assess, usual_builds
from workers.executor import Executor
from workers.host import host_problem


@dataclass
class LocalIssue:
    issue: Issue
    report: Report
    build_ids: list[str]
    catalogue: Catalogue
    runs: list[Run] = field(default_factory=list)

    def assess(self) -> Assessment:
        return assess(self.report, self.build_ids, self.runs, catalogue=self.catalogue)


class LocalRunner(list[LocalIssue]):
    """On the named builds, or each on its usual ones."""

    def __init__(self, settings: Settings, build_ids: list[str]) -> None:
        self._settings, self._named = settings, build_ids
        self._catalogue = catalogue_with(
            settings, build_ids or settings.builds, "" if build_ids else "CRASHGRID_BUILDS: "
        )

    def add(self, issue: Issue, report: Report) -> LocalIssue:
        build_ids = self._named or usual_builds(report, self._settings.builds, self._catalogue)
        self.append(LocalIssue(issue, report, build_ids, self._catalogue))
        return self[-1]

    def run(self) -> None:
        if any(case.assess().wanted for case in self) and (problem := host_problem(self._settings)):
            raise HostError(problem)
        stop, executor = threading.Event(), Executor(self._settings)
        with (
            InstallProgress(self._settings) as installs,
            ThreadPoolExecutor(self._settings.concurrency) as pool,
        ):

            def execute(case: LocalIssue, run: Run) -> Observation:
                script = next(c.script for c in case.report.candidates if c.script.hash == run.script_hash)
                build = self._catalogue.find(run.build_id)
                script = as_executed(script, library_of(build), run.mode, run.purpose)
                outcome, _ = executor.execute(build, script, installs.ensure, stop)
                return observe(outcome, script.code).without_log()

            try:
                self._until_settled(lambda case, run: pool.submit(execute, case, run), installs.progress)
            except KeyboardInterrupt:
                # Python would wait for a thread that installs. An install resumes, and the kernel kills our children.
                installs.progress.stop()
                os._exit(128 + signal.SIGINT)
            finally:
                stop.set()
                pool.shutdown(cancel_futures=True)

    def _until_settled(
        self, start: Callable[[LocalIssue, Run], Future[Observation]], progress: Progress
    ) -> None:
        under_way: dict[Future[Observation], tuple[LocalIssue, int]] = {}
        bar, changed = progress.add_task("running scripts", total=None), list(self)
        while changed:
            for case in changed:
                for run in case.assess().wanted:
                    under_way[start(case, run)] = case, len(case.runs)
                    case.runs.append(run)
            total = sum(len(case.runs) for case in self)
            progress.update(bar, total=total, completed=total - len(under_way))
            changed = []
            for future in wait(under_way, return_when=FIRST_COMPLETED).done:
                case, index = under_way.pop(future)
                case.runs[index] = replace(case.runs[index], state=State.DONE, observation=future.result())
                changed.append(case)


def read_one(file: Path) -> tuple[Issue, Report]:
    issues = list(merge_all(read_file(file, refuse)))
    if len(issues) != 1:
        raise InputError(f"{file}: it holds {len(issues)} issues, and this command takes one")
    report = reader.read(issues[0])
    if not report.candidates:
        raise InputError(f"{file}: {report.fault or report.unusable or 'there is no script in it'}")
    return issues[0], report


def run_matrix(settings: Settings, issue: Issue, report: Report, build_ids: list[str]) -> Assessment:
    cases = LocalRunner(settings, build_ids)
    case = cases.add(issue, report)
    cases.run()
    return case.assess()


def upstream_number(issue: Issue, report: Report) -> int | None:
    """Return its number, unless it is from another repository, where that would be an unrelated issue's."""
    return (
        issue.number if not issue.repository or library_at(issue.repository) is library_of(report) else None
    )
