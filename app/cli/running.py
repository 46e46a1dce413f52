"""Runs reports to their conclusions in this process, for the commands that need no server."""

import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field, replace

from rich.progress import Progress

from app.cli.catalogue import known_builds
from app.cli.progress import InstallProgress
from app.errors import HostError
from app.mxnet.releases import Catalogue
from app.reports.issue import Issue
from app.reports.report import Report
from app.settings import Settings
from app.verdicts.assess import Assessment, assess, usual_builds
from app.verdicts.observation import Observation, observe
from app.verdicts.run import Run, State, as_executed
from workers.execute import Executor
from workers.host import host_problem


@dataclass
class Case:
    issue: Issue
    report: Report
    build_ids: list[str]
    catalogue: Catalogue
    runs: list[Run] = field(default_factory=list)

    def assess(self) -> Assessment:
        return assess(self.report, self.build_ids, self.runs, catalogue=self.catalogue)


class Cases(list[Case]):
    """On the named builds, or each on its usual ones."""

    def __init__(self, settings: Settings, build_ids: list[str]) -> None:
        self._settings, self._named = settings, build_ids
        self._catalogue = known_builds(
            settings, build_ids or settings.builds, "" if build_ids else "CRASHGRID_BUILDS: "
        )

    def add(self, issue: Issue, report: Report) -> Case:
        build_ids = self._named or usual_builds(report, self._settings.builds, self._catalogue)
        self.append(Case(issue, report, build_ids, self._catalogue))
        return self[-1]

    def run(self) -> None:
        if any(case.assess().wanted for case in self) and (problem := host_problem(self._settings)):
            raise HostError(problem)
        stop, executor = threading.Event(), Executor(self._settings)
        with (
            InstallProgress(self._settings) as installs,
            ThreadPoolExecutor(self._settings.concurrency) as pool,
        ):

            def execute(case: Case, run: Run) -> Observation:
                script = next(c.script for c in case.report.candidates if c.script.hash == run.script_hash)
                build, script = (
                    self._catalogue.find(run.build_id),
                    as_executed(script, run.mode, run.purpose),
                )
                return observe(
                    executor.execute(build, script, installs.ensure, stop)[0], script.code
                ).without_log()

            try:
                self._until_settled(lambda case, run: pool.submit(execute, case, run), installs.progress)
            except KeyboardInterrupt:
                # Python would wait for a thread that installs. An install resumes, and the kernel kills our children.
                installs.progress.stop()
                os._exit(128 + signal.SIGINT)
            finally:
                stop.set()
                pool.shutdown(cancel_futures=True)

    def _until_settled(self, start: Callable[[Case, Run], Future[Observation]], progress: Progress) -> None:
        under_way: dict[Future[Observation], tuple[Case, int]] = {}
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
