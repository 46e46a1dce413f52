"""`crashgrid minimize`: the script goes to standard output, and all else to standard error."""

import contextlib
import dataclasses
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from pathlib import Path

from app.builds.build import Build
from app.cli.catalogue import catalogue_with
from app.cli.local_runs import read_one, run_matrix
from app.cli.progress import InstallProgress
from app.errors import HostError, InputError
from app.minimize.comparison import control_build, differences
from app.minimize.result import Ending, Minimized, Progress
from app.minimize.standalone import as_one_file
from app.reports.report import Report
from app.reports.script import Script
from app.runs.outcome import Outcome
from app.settings import Settings
from app.text import printable, quantity
from app.verdicts.assess import Assessment, usual_builds
from app.verdicts.cell import unmet_needs
from app.verdicts.findings import summarize
from workers.builds.install import is_installed
from workers.executor import Executor
from workers.minimize.minimizer import minimize
from workers.sandbox.bubblewrap import Environment

_LINE_SECONDS = 2  # between lines of progress, where there is no terminal


def print_minimized(settings: Settings, file: Path, build_id: str, compare: list[str], budget: float) -> None:
    catalogue = catalogue_with(settings, [build_id, *compare, *settings.builds])
    build = catalogue.find(build_id)
    issue, report = read_one(file)
    usual = map(catalogue.find, usual_builds(report, settings.builds, catalogue))
    build_ids = [build.id, *(compare or [b.id for b in usual if is_installed(settings.cache, b)])]
    _say(f"Running the original on {quantity(len(set(build_ids)), 'build')}")
    before = run_matrix(settings, issue, report, build_ids)
    if not (candidate := before.candidate):
        raise InputError(f"{file}: {summarize(before.conclusion)}")
    if unmet := unmet_needs(candidate, build):
        raise InputError(f"The script cannot run on {build.id}. It needs {unmet}.")

    result = _minimize(settings, build, control_build(build, before.cells), candidate.script, report, budget)
    code = as_one_file(result.script)
    shown = "\n".join(map(printable, code.expandtabs().split("\n"))) if sys.stdout.isatty() else code
    print(shown, end="", flush=True)
    for line in (f"Kept: {result.signature}", result.summary, *result.notes):
        _say(line)
    if result.ending is Ending.STOPPED:
        sys.exit(128 + signal.SIGINT)
    if result.is_smaller:
        smaller = dataclasses.replace(candidate, script=Script(code))
        after = run_matrix(settings, issue, dataclasses.replace(report, candidates=(smaller,)), build_ids)
        _compare(before, after)


def _minimize(
    settings: Settings, build: Build, control: Build | None, script: Script, report: Report, budget: float
) -> Minimized:
    executor = Executor(settings)
    with InstallProgress(settings) as installs, contextlib.ExitStack() as held:

        def ready(build: Build) -> Environment:
            environment = held.enter_context(executor.ready(build, installs.ensure))
            if isinstance(environment, Outcome):
                raise HostError(environment.error or f"{build.id} needs {environment.lacks}")
            return environment

        _say(f"Minimising on {build.id}" + (f"; it must still pass on {control.id}" if control else ""))
        return minimize(
            ready(build),
            script,
            report.failure,
            executor.limits(build),
            control=ready(control) if control else None,
            budget_seconds=budget,
            stop=held.enter_context(_stop_on_ctrl_c()),
            on_progress=_shower(installs),
        )


@contextlib.contextmanager
def _stop_on_ctrl_c() -> Iterator[threading.Event]:
    stop = threading.Event()
    before = signal.signal(signal.SIGINT, lambda number, frame: stop.set())
    try:
        yield stop
    finally:
        signal.signal(signal.SIGINT, before)


def _shower(installs: InstallProgress) -> Callable[[Progress], None]:
    task, last = installs.progress.add_task("", total=None), None

    def show(progress: Progress) -> None:
        nonlocal last
        installs.progress.update(task, description=progress.text)
        is_news = (
            not last or last.stage is not progress.stage or progress.seconds > last.seconds + _LINE_SECONDS
        )
        if installs.progress.disable and is_news:
            last = progress
            _say(progress.text)

    return show


def _compare(before: Assessment, after: Assessment) -> None:
    if changed := differences(before.cells, after.cells):
        _say("Its matrix differs from the original's:")
        for line in changed:
            _say(f"  {line}")
    elif len(after.cells) > 1:
        _say(f"Its matrix is the same as the original's, on {quantity(len(after.cells), 'build')}.")
    else:
        _say("Its matrix was not compared on other builds; name some with --compare.")


def _say(line: str) -> None:
    print(printable(line), file=sys.stderr)
