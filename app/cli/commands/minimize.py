"""Implements `crashgrid minimize`. The script goes to standard output, and other text to standard error."""

import contextlib
import dataclasses
import signal
import sys
import threading
from pathlib import Path

from app.builds.build import Build
from app.cli.catalogue import stored_wheels
from app.cli.chosen_library import catalogue_containing
from app.cli.local_runner import read_single_report, run_matrix
from app.cli.printing.progress import InstallProgress
from app.errors import HostError, InputError
from app.libraries.registry import library_of
from app.minimize.comparison import choose_control_build, describe_differences
from app.minimize.defect import Defect, defect_on
from app.minimize.offer import choose_edit, report_for_edit
from app.minimize.result import Ending, Minimized, Progress
from app.minimize.standalone import as_one_file
from app.reports.edits import Edit
from app.reports.script import Script
from app.runs.outcome import Outcome
from app.settings import Settings
from app.text import printable, quantity
from app.verdicts.assess import Assessment, usual_builds
from app.verdicts.cells.cell import describe_unmet_needs
from app.verdicts.conclusions.findings import summarize
from workers.builds.install import is_installed
from workers.executor import Executor, Supplies
from workers.minimize.minimizer import minimize
from workers.sandbox.environment import Environment

_PAUSE_SECONDS = 2  # the pause between progress lines when there is no terminal


def print_minimized(
    settings: Settings, file: Path, library: str | None, build_id: str, compare: list[str], budget: float
) -> None:
    catalogue = catalogue_containing(settings, [build_id, *compare, *settings.builds])
    build = catalogue.find(build_id)
    issue, report = read_single_report(settings, file, library)
    if build.library != report.library:
        raise InputError(f"{file}: it is about {library_of(report).title}, and {build.id} is not")
    usual = map(catalogue.find, usual_builds(report, settings.builds, catalogue))
    build_ids = [build.id, *(compare or [b.id for b in usual if is_installed(settings.cache, b)])]
    _log(f"Running the original on {quantity(len(set(build_ids)), 'build')}")
    before = run_matrix(settings, issue, report, build_ids).without_controls()
    if not (candidate := before.candidate):
        raise InputError(f"{file}: {summarize(before.conclusion)}")
    if unmet := describe_unmet_needs(candidate, build):
        raise InputError(f"The script cannot run on {build.id}. It needs {unmet}.")

    control = choose_control_build(build, before.cells)
    script, defect = candidate.script_on(build), defect_on(build, before)
    result = _run_minimizer(settings, build, control, script, defect, budget)
    code = as_one_file(result.script)
    shown = "\n".join(map(printable, code.expandtabs().split("\n"))) if sys.stdout.isatty() else code
    print(shown, end="", flush=True)
    for line in (f"It still {result.description}", result.summary, *result.notes):
        _log(line)
    if result.ending is Ending.STOPPED:
        sys.exit(128 + signal.SIGINT)
    if result.is_smaller and result.outcome:
        outcomes, plain = {build.id: result.outcome}, Edit(result.script)
        if control and result.control_outcome:
            outcomes[control.id] = result.control_outcome
        edit = choose_edit(report, before, plain, build, outcomes, catalogue) or plain
        edit = dataclasses.replace(edit, script=Script(code, packages=result.script.packages))
        after = run_matrix(settings, issue, report_for_edit(report, edit), build_ids)
        _print_comparison(before, after)


def _run_minimizer(
    settings: Settings,
    build: Build,
    control: Build | None,
    script: Script,
    defect: Defect | None,
    budget: float,
) -> Minimized:
    executor, stop = Executor(settings), threading.Event()
    last: Progress | None = None  # the last progress that was printed as a line
    with InstallProgress(stored_wheels(settings)) as progress, contextlib.ExitStack() as stack:

        def prepare_build(build: Build) -> Environment:
            supplies = Supplies.for_script(script, (), {}, progress.installing)
            prepared = executor.prepare_build(build, progress.ensure_installed, None, supplies)
            environment = stack.enter_context(prepared)
            if isinstance(environment, Outcome):
                raise HostError(environment.error or f"{build.id} needs {environment.lacks}")
            return environment

        def show(now: Progress) -> None:
            nonlocal last
            progress.update(task, description=now.text)
            is_due = not last or last.stage is not now.stage or now.seconds > last.seconds + _PAUSE_SECONDS
            if progress.disable and is_due:
                last = now
                _log(now.text)

        _log(f"Minimising on {build.id}" + (f"; the control build is {control.id}" if control else ""))
        environment, limits = prepare_build(build), executor.limits(build)
        control_environment = prepare_build(control) if control else None
        # From here on, Ctrl-C ends the search early, and the best script so far is returned.
        old_handler = signal.signal(signal.SIGINT, lambda number, frame: stop.set())
        stack.callback(signal.signal, signal.SIGINT, old_handler)
        task = progress.add_task("", total=None)
        return minimize(
            environment,
            script,
            defect,
            limits,
            control=control_environment,
            budget_seconds=budget,
            stop=stop,
            on_progress=show,
        )


def _print_comparison(before: Assessment, after: Assessment) -> None:
    if changed := describe_differences(before.cells, after.cells):
        _log("Its matrix differs from the original's:")
        for line in changed:
            _log(f"  {line}")
    elif len(after.cells) > 1:
        _log(f"Its matrix is the same as the original's, on {quantity(len(after.cells), 'build')}.")
    else:
        _log("Its matrix was not compared on other builds; name some with --compare.")


def _log(line: str) -> None:
    print(printable(line), file=sys.stderr)
