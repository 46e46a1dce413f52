"""`crashgrid check`: the same reading, sandbox and judging as the service, with no server or database."""

import hashlib
import json
import os
import signal
import threading
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, replace
from pathlib import Path

from app.cli.files import Inputs
from app.cli.progress import InstallProgress
from app.cli.table import print_reports
from app.failures.clusters import partition
from app.mxnet.releases import Build, find_build, in_order
from app.reports.formats.merge import merge_all
from app.reports.issue import Issue
from app.reports.read import read_report
from app.reports.report import Report
from app.settings import Settings
from app.verdicts.as_json import report_json
from app.verdicts.assess import Assessment, assess, usual_builds
from app.verdicts.evidence import gather
from app.verdicts.outcome import Outcome
from app.verdicts.run import Run, State, as_executed
from workers.execute import Executor


@dataclass
class _Case:
    issue: Issue
    report: Report
    build_ids: list[str]
    runs: list[Run]

    def assess(self) -> Assessment:
        return assess(self.report, self.build_ids, self.runs)


def check(settings: Settings, files: list[Path], build_ids: list[str], as_json: bool) -> bool:
    """False if a file could not be read."""
    named = [build.id for build in in_order(build_ids)]
    inputs, cases = Inputs(files), []
    for issue in merge_all(inputs):
        report = read_report(issue)
        cases.append(_Case(issue, report, named or usual_builds(report, settings.builds), []))
    if cases or inputs.all_good:
        _run_all(settings, cases)
        assessments = [case.assess() for case in cases]
        reports = [
            report_json(
                case.report,
                assessment,
                sources=case.issue.sources,
                number=case.issue.number,
                title=case.issue.title,
                cluster=cluster,
            )
            for case, assessment, cluster in zip(
                cases, assessments, _clusters(cases, assessments), strict=True
            )
        ]
        if as_json:
            print(json.dumps({"reports": reports}, indent=2))
        else:
            print_reports(reports)
    return inputs.all_good


def _run_all(settings: Settings, cases: list[_Case]) -> None:
    stop = threading.Event()
    under_way: dict[Future[Outcome], tuple[_Case, int]] = {}
    with InstallProgress() as installs, ThreadPoolExecutor(settings.concurrency) as pool:
        executor, bar, total = (
            Executor(settings),
            installs.progress.add_task("running scripts", total=None),
            0,
        )

        def execute(case: _Case, run: Run, build: Build) -> Outcome:
            script = next(c.script for c in case.report.candidates if c.script.hash == run.script_hash)
            return executor.execute(build, as_executed(script, run.naive_engine), installs.ensure, stop)[0]

        try:
            changed = cases
            while changed:
                for case in changed:
                    for run in case.assess().wanted:
                        under_way[pool.submit(execute, case, run, find_build(run.build_id))] = (
                            case,
                            len(case.runs),
                        )
                        case.runs.append(run)
                        total += 1
                installs.progress.update(bar, total=total, completed=total - len(under_way))
                changed = []
                for future in wait(under_way, return_when=FIRST_COMPLETED).done:
                    case, index = under_way.pop(future)
                    case.runs[index] = replace(case.runs[index], state=State.DONE, outcome=future.result())
                    changed.append(case)
        except KeyboardInterrupt:
            # Python would wait for a thread that installs. An install resumes, and the kernel kills our children.
            installs.progress.stop()
            os._exit(128 + signal.SIGINT)
        finally:
            stop.set()
            pool.shutdown(cancel_futures=True)


def _clusters(cases: list[_Case], assessments: list[Assessment]) -> list[str | None]:
    evidence = {index: gather(case.report, assessments[index]) for index, case in enumerate(cases)}
    ids: list[str | None] = [None] * len(cases)
    taken: set[str] = set()
    for members in sorted(partition(evidence), key=min):
        if keys := [key for index in members for key in evidence[index].keys]:
            name = hashlib.sha256(min(keys).encode()).hexdigest()[:12]
            while name in taken:  # one signature, two bugs
                name = hashlib.sha256(name.encode()).hexdigest()[:12]
            taken.add(name)
            for index in members:
                ids[index] = name
    return ids
