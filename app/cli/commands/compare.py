"""Implements `crashgrid compare`, which runs past reports on two builds and tells what the new one changed."""

import os
import shutil
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from app.builds.build import Build
from app.builds.catalogue import Catalogue
from app.cli.catalogue import catalogue_containing, stored_wheels
from app.cli.inputs import InputFiles
from app.cli.local_runner import LocalIssue, LocalRunner
from app.cli.printing.comparison_output import (
    Compared,
    describe_repeats,
    group_of,
    print_comparisons,
    write_junit,
)
from app.cli.printing.progress import InstallProgress
from app.cli.wheel_folder import wheel_folder
from app.errors import HostError, InputError
from app.libraries.registry import library_of
from app.reader_process import reader
from app.reports.formats.exported import read_additions
from app.reports.formats.merge import merge_all
from app.runs.run import Run
from app.settings import Settings
from app.text import quantity
from app.verdicts.comparison import Comparison, Effect, compare_builds
from workers.builds.install import Fetch
from workers.builds.own_wheel import library_of_source, pack_own_build
from workers.gpu.pool import missing_on_host
from workers.host import find_host_problem

BROKE_STATUS = 3
WHEEL_NAME = "the-wheel"  # the id of a build that is given as a path


@dataclass
class _ComparedIssue(LocalIssue):
    """Its `build_ids` are the old build's and the new one's."""

    repeats: int = field(kw_only=True)

    def compare(self) -> tuple[Comparison, list[Run]]:
        old, new = map(self.catalogue.find, self.build_ids)
        return compare_builds(self.report, old, new, self.runs, self.catalogue, self.repeats)

    def wanted_runs(self) -> list[Run]:
        return self.compare()[1]


def compare(
    settings: Settings,
    build: str,
    against: str,
    files: list[Path],
    library: str | None,
    repeats: int,
    as_json: bool,
    junit: Path | None,
) -> int:
    """Return the exit status."""
    if junit and (junit.is_dir() or not junit.parent.is_dir()):  # Find this out before hours of runs.
        raise InputError(f"cannot write {junit}: give a file in a folder that exists")
    inputs = InputFiles(files)
    old, new, catalogue, fetch = _find_builds(settings, against, build)
    runner = LocalRunner(settings, [old.id, new.id], catalogue=catalogue, fetch=fetch)
    if files:
        issues = list(_read_reports(inputs, library, settings, [old.id, new.id], catalogue, repeats))
        runner.extend(issues)
        _run(runner, settings, [old, new], fetch)
        results = [_result_of(local) for local in issues]
    else:
        results = _compare_stored(runner, settings, old, new, catalogue, fetch, repeats)
    print_comparisons(results, old, new, as_json)
    if old != new:
        print(describe_repeats(new, repeats), file=sys.stderr if as_json else sys.stdout)
    if junit:
        unread = [Comparison(Effect.UNKNOWN, reason=error) for error in inputs.errors]
        cases = [Compared(each.reason, "unread files", each, has_error=True) for each in unread]
        write_junit(results + cases, old, new, junit)
    if any(result.comparison.effect is Effect.BROKE for result in results):
        return BROKE_STATUS
    for gap in _gaps_in(results, new):
        inputs.print_error(gap)
    return 1 if inputs.has_errors else 0


def _gaps_in(results: list[Compared], new: Build) -> Iterator[str]:
    """Yield each reason why the build cannot pass, although nothing broke."""
    with_script = sum(result.has_script for result in results)
    compared = sum(group_of(result.comparison) != "unknown" for result in results)
    if not compared:
        yield "nothing could be compared"
    elif 2 * compared <= with_script:
        yield f"only {compared:,} of the {with_script:,} reports that have a script could be compared"
    if failed := sum(result.has_error for result in results):
        yield f"crashgrid could not complete the runs of {failed:,} of the reports"
    if doubtful := sum(result.comparison.may_have_broken for result in results):
        yield f"{quantity(doubtful, 'report')} may have broken on {new.id}, but the runs cannot tell"


def _find_builds(settings: Settings, old_id: str, given: str) -> tuple[Build, Build, Catalogue, Fetch]:
    """`given` is an id or a wheel. The wheel is not stored in the database."""
    is_wheel = "/" in given or given.endswith(".whl")
    catalogue = catalogue_containing(settings, [old_id] if is_wheel else [old_id, given])
    fetch_stored = stored_wheels(settings)
    old, descriptor = catalogue.find(old_id), None
    if is_wheel:
        print("Preparing the wheel", file=sys.stderr)
        name = WHEEL_NAME if old_id != WHEEL_NAME else f"new-{WHEEL_NAME}"
        with wheel_folder() as folder:
            new, wheel = pack_own_build(
                library_of_source(given, library_of(old)), given, name, folder, settings
            )
            descriptor = os.open(wheel, os.O_RDONLY)  # With no name, it goes however this process ends.
        catalogue = Catalogue([*(each for each in catalogue.builds.values() if each.id != name), new])
    else:
        new = catalogue.find(given)
    if old.library != new.library:
        raise InputError(f"{new.id} is {library_of(new).title} and {old.id} is {library_of(old).title}")

    def fetch(build: Build, target: Path) -> None:
        if descriptor is not None and build == new:
            shutil.copyfile(f"/proc/self/fd/{descriptor}", target)
        else:
            fetch_stored(build, target)

    return old, new, catalogue, fetch


def _read_reports(
    inputs: InputFiles,
    library: str | None,
    settings: Settings,
    build_ids: list[str],
    catalogue: Catalogue,
    repeats: int,
) -> Iterator[_ComparedIssue]:
    for issue in merge_all(inputs):
        try:
            additions = read_additions(Path(issue.sources[0]))
        except InputError as error:
            inputs.print_error(f"{issue.sources[0]}: {error}")
            continue
        if (
            report := reader.read(
                additions.apply_to_issue(replace(issue, library=library)), settings.packages
            )
        ).fault and not additions.edit:
            inputs.print_error(f"{issue.sources[0]}: it cannot be read: {report.fault}")
        report = additions.apply_to_report(report, tuple(settings.packages))
        yield _ComparedIssue(issue, report, build_ids, catalogue, additions.files, repeats=repeats)


def _compare_stored(
    runner: LocalRunner,
    settings: Settings,
    old: Build,
    new: Build,
    catalogue: Catalogue,
    fetch: Fetch,
    repeats: int,
) -> list[Compared]:
    from app.store.database.connection import Database
    from app.triage.comparisons import store_comparisons, stored_scripts
    from app.triage.shared_settings import service_for_command

    if not Database(settings).schema_version():
        raise InputError("no issues are stored here: give the reports as FILEs, or set CRASHGRID_HOME")
    service = service_for_command(settings)
    scripts = [each for each in stored_scripts(service) if each.issue.library == new.library]
    issues = [
        _ComparedIssue(
            each.issue.as_issue(), each.report, [old.id, new.id], catalogue, each.files, repeats=repeats
        )
        for each in scripts
    ]
    runner.extend(issues)
    _run(runner, settings, [old, new], fetch)
    results = [
        Compared(each.issue.title, each.issue.reference, Comparison(Effect.UNKNOWN, reason=each.obstacle))
        if each.obstacle
        else _result_of(local)._replace(source=each.issue.reference)
        for each, local in zip(scripts, issues, strict=True)
    ]
    if old != new:
        store_comparisons(
            service, old, new, [(s.issue, r.comparison) for s, r in zip(scripts, results, strict=True)]
        )
    return results


def _run(runner: LocalRunner, settings: Settings, builds: list[Build], fetch: Fetch) -> None:
    """Install both builds first, so that a build that does not work is an error and never a silent pass."""
    if not any(local.wanted_runs() for local in runner):
        return
    if problem := find_host_problem(settings):
        raise HostError(problem)
    with InstallProgress(fetch) as installs:
        for build in builds:
            if missing := missing_on_host(build):
                raise HostError(f"{build.id} needs {missing}")
            installs.ensure_installed(settings.cache, build)
    runner.run()


def _result_of(local: _ComparedIssue) -> Compared:
    comparison, source = local.compare()[0], next(iter(local.issue.sources), "")
    has_error = any(run.observation and run.observation.outcome.error for run in local.runs)
    is_unknown = comparison.effect is Effect.UNKNOWN
    has_script = bool(local.assess().cells)
    return Compared(local.issue.title or source, source, comparison, has_script, has_error and is_unknown)
