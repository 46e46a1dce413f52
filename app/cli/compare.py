"""Implements `crashgrid compare`, which runs past reports on two builds and tells what the new one changed."""

import shutil
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from app.builds.build import Build
from app.builds.catalogue import Catalogue
from app.cli.catalogue import catalogue_containing, stored_wheels
from app.cli.comparison_output import Compared, group_of, print_comparisons, write_junit
from app.cli.inputs import InputFiles
from app.cli.local_runner import LocalIssue, LocalRunner
from app.cli.progress import InstallProgress
from app.errors import HostError, InputError
from app.libraries.registry import library_of
from app.reader_process import reader
from app.reports.formats.exported import read_additions
from app.reports.formats.merge import merge_all
from app.runs.run import Run
from app.settings import Settings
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

    def compare(self) -> tuple[Comparison, list[Run]]:
        old, new = map(self.catalogue.find, self.build_ids)
        return compare_builds(self.report, old, new, self.runs, self.catalogue)

    def wanted_runs(self) -> list[Run]:
        return self.compare()[1]


def compare(
    settings: Settings, build: str, against: str, files: list[Path], as_json: bool, junit: Path | None
) -> int:
    """Return the exit status."""
    if junit and (junit.is_dir() or not junit.parent.is_dir()):  # Find this out before hours of runs.
        raise InputError(f"cannot write {junit}: give a file in a folder that exists")
    inputs = InputFiles(files)
    with tempfile.TemporaryDirectory() as folder:
        old, new, catalogue, fetch = _find_builds(settings, against, build, Path(folder))
        runner = LocalRunner(settings, [old.id, new.id], catalogue=catalogue, fetch=fetch)
        if files:
            runner.extend(_read_reports(inputs, settings, [old.id, new.id], catalogue))
            _run(runner, settings, [old, new], fetch)
            results = [_result_of(local) for local in runner if isinstance(local, _ComparedIssue)]
        else:
            results = _compare_stored(runner, settings, old, new, catalogue, fetch)
    print_comparisons(results, old, new, as_json)
    if junit:
        write_junit(results, old, new, junit)
    groups = {group_of(result.comparison) for result in results}
    if "broke" in groups:
        return BROKE_STATUS
    if groups <= {"unknown"}:
        inputs.print_error("nothing could be compared")
    elif failed := sum(result.has_failed_run for result in results):
        inputs.print_error(f"crashgrid could not complete the runs of {failed:,} of the reports")
    return 1 if inputs.has_errors else 0


def _find_builds(
    settings: Settings, old_id: str, given: str, folder: Path
) -> tuple[Build, Build, Catalogue, Fetch]:
    """`given` is an id or a wheel. The wheel is kept in `folder`, and is not stored in the database."""
    is_wheel = "/" in given or given.endswith(".whl")
    catalogue = catalogue_containing(settings, [old_id] if is_wheel else [old_id, given])
    fetch_stored = stored_wheels(settings)
    old, wheel = catalogue.find(old_id), None
    if is_wheel:
        print("Preparing the wheel", file=sys.stderr)
        name = WHEEL_NAME if old_id != WHEEL_NAME else f"new-{WHEEL_NAME}"
        new, wheel = pack_own_build(library_of_source(given), given, name, folder, settings)
        catalogue = Catalogue([*(each for each in catalogue.builds.values() if each.id != name), new])
    else:
        new = catalogue.find(given)
    if old.library != new.library:
        raise InputError(f"{new.id} is {library_of(new).title} and {old.id} is {library_of(old).title}")

    def fetch(build: Build, target: Path) -> None:
        if wheel and build == new:
            shutil.copyfile(wheel, target)
        else:
            fetch_stored(build, target)

    return old, new, catalogue, fetch


def _read_reports(
    inputs: InputFiles, settings: Settings, build_ids: list[str], catalogue: Catalogue
) -> Iterator[_ComparedIssue]:
    for issue in merge_all(inputs):
        try:
            additions = read_additions(Path(issue.sources[0]))
        except InputError as error:
            inputs.print_error(f"{issue.sources[0]}: {error}")
            continue
        if (
            report := reader.read(additions.apply_to_issue(issue), settings.packages)
        ).fault and not additions.edit:
            inputs.print_error(f"{issue.sources[0]}: it cannot be read: {report.fault}")
        report = additions.apply_to_report(report, tuple(settings.packages))
        yield _ComparedIssue(issue, report, build_ids, catalogue, additions.files)


def _compare_stored(
    runner: LocalRunner, settings: Settings, old: Build, new: Build, catalogue: Catalogue, fetch: Fetch
) -> list[Compared]:
    from app.store.database.connection import Database
    from app.triage.comparisons import store_comparisons, stored_scripts
    from app.triage.shared_settings import service_for_command

    if not Database(settings).schema_version():
        raise InputError("no issues are stored here: give the reports as FILEs, or set CRASHGRID_HOME")
    service = service_for_command(settings)
    scripts = [each for each in stored_scripts(service) if each.issue.library == new.library]
    issues = [
        _ComparedIssue(each.issue.as_issue(), each.report, [old.id, new.id], catalogue, each.files)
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
    return Compared(
        local.issue.title or source, source, comparison, has_error and comparison.effect is Effect.UNKNOWN
    )
