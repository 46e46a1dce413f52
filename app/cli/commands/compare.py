"""Implements `crashgrid compare`, which runs past reports on two builds and tells what the new one changed."""

import os
import shutil
import sys
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from app.builds.build import Build
from app.builds.catalogue import Catalogue
from app.cli.catalogue import stored_wheels
from app.cli.chosen_library import catalogue_containing
from app.cli.inputs import InputFiles
from app.cli.local_queue import LocalIssue, LocalQueue
from app.cli.printing.comparison_output import Compared, print_comparisons, write_junit
from app.cli.printing.progress import InstallProgress
from app.cli.wheel_folder import wheel_folder
from app.errors import HostError, InputError
from app.libraries.registry import library_of
from app.reader_process import reader
from app.reports.formats.exported import read_additions
from app.reports.formats.merge import merge_all
from app.reports.issue import Issue
from app.reports.report import Report
from app.runs.run import Run
from app.settings import Settings
from app.text import quantity
from app.verdicts.comparison import Comparison, Effect, compare_builds
from workers.builds.own_wheel import library_of_source, pack_own_build
from workers.gpu.pool import missing_on_host
from workers.host import require_sandbox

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

    def result(self) -> Compared:
        comparison, source = self.compare()[0], next(iter(self.issue.sources), "")
        has_error = any(run.outcome and run.outcome.error for run in self.runs)
        is_failure = has_error and comparison.effect is Effect.UNKNOWN
        return Compared(self.issue.title or source, source, comparison, bool(self.assess().cells), is_failure)


class _TwoBuilds:
    def __init__(self, settings: Settings, old_id: str, given: str, repeats: int) -> None:
        """`given` is the new build's id, or its wheel. The wheel is not stored in the database."""
        is_wheel = "/" in given or given.endswith(".whl")
        self._settings, self._repeats = settings, repeats
        self._catalogue = catalogue_containing(settings, [old_id] if is_wheel else [old_id, given])
        self._wheel_descriptor: int | None = None
        self.old = old = self._catalogue.find(old_id)
        self.new = new = self._add_wheel(given) if is_wheel else self._catalogue.find(given)
        if old.library != new.library:
            raise InputError(f"{new.id} is {library_of(new).title} and {old.id} is {library_of(old).title}")

    def issue(self, issue: Issue, report: Report, files: Mapping[str, bytes]) -> _ComparedIssue:
        build_ids = [self.old.id, self.new.id]
        return _ComparedIssue(issue, report, build_ids, self._catalogue, files, repeats=self._repeats)

    def run(self, issues: list[_ComparedIssue]) -> None:
        """Install both builds first, so that a build that does not work is an error and never a silent pass."""
        if not any(local.wanted_runs() for local in issues):
            return
        require_sandbox(self._settings)
        with InstallProgress(self._fetch) as progress:
            for build in self.old, self.new:
                if missing := missing_on_host(build):
                    raise HostError(f"{build.id} needs {missing}")
                progress.ensure_installed(self._settings.cache, build)
        LocalQueue(self._settings, fetch=self._fetch).run(issues)

    def _add_wheel(self, source: str) -> Build:
        print("Preparing the wheel", file=sys.stderr)
        name = WHEEL_NAME if self.old.id != WHEEL_NAME else f"new-{WHEEL_NAME}"
        with wheel_folder() as folder:
            library = library_of_source(source, library_of(self.old))
            build, wheel = pack_own_build(library, source, name, folder, self._settings)
            # A file with no name is removed however this process ends.
            self._wheel_descriptor = os.open(wheel, os.O_RDONLY)
        others = [each for each in self._catalogue.builds.values() if each.id != name]
        self._catalogue = Catalogue([*others, build])
        return build

    def _fetch(self, build: Build, target: Path) -> None:
        if self._wheel_descriptor is not None and build == self.new:
            shutil.copyfile(f"/proc/self/fd/{self._wheel_descriptor}", target)
        else:
            stored_wheels(self._settings)(build, target)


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
    inputs, builds = InputFiles(files), _TwoBuilds(settings, against, build, repeats)
    old, new = builds.old, builds.new
    results = (
        _compare_files(settings, builds, inputs, library) if files else _compare_stored(settings, builds)
    )
    print_comparisons(results, old, new, repeats, as_json)
    if junit:
        unread = [Comparison(Effect.UNKNOWN, reason=error) for error in inputs.errors]
        cases = [Compared(each.reason, "unread files", each, has_error=True) for each in unread]
        write_junit(results + cases, old, new, junit)
    if any(result.comparison.effect is Effect.BROKE for result in results):
        return BROKE_STATUS
    for gap in _gaps_in(results, new):
        inputs.print_error(gap)
    return 1 if inputs.errors else 0


def _gaps_in(results: list[Compared], new: Build) -> Iterator[str]:
    """Yield each reason why the build cannot pass, although nothing broke."""
    with_script = sum(result.has_script for result in results)
    compared = sum(result.group != "unknown" for result in results)
    if not compared:
        yield "nothing could be compared" + (
            "" if results else f": there is no report about {library_of(new).title}"
        )
    elif 2 * compared <= with_script:
        yield f"only {compared:,} of the {with_script:,} reports that have a script could be compared"
    if failed := sum(result.has_error for result in results):
        yield f"crashgrid could not complete the runs of {failed:,} of the reports"
    if doubtful := sum(result.comparison.may_have_broken for result in results):
        yield f"{quantity(doubtful, 'report')} may have broken on {new.id}, but the runs cannot tell"


def _compare_files(
    settings: Settings, builds: _TwoBuilds, inputs: InputFiles, library: str | None
) -> list[Compared]:
    issues = []
    for issue in merge_all(inputs):
        try:
            additions = read_additions(Path(issue.sources[0]))
        except InputError as error:
            inputs.print_error(f"{issue.sources[0]}: {error}")
            continue
        report = reader.read(additions.apply_to_issue(replace(issue, library=library)), settings.packages)
        if report.fault and not additions.edit:
            inputs.print_error(f"{issue.sources[0]}: it cannot be read: {report.fault}")
        report = additions.apply_to_report(report, tuple(settings.packages))
        issues.append(builds.issue(issue, report, additions.files))
    builds.run(issues)
    return [local.result() for local in issues]


def _compare_stored(settings: Settings, builds: _TwoBuilds) -> list[Compared]:
    from app.store.database.connection import Database
    from app.triage.comparisons import store_comparisons, stored_scripts
    from app.triage.shared_settings import service_for_command

    if not Database(settings).schema_version():
        raise InputError("no issues are stored here: give the reports as FILEs, or set CRASHGRID_HOME")
    service = service_for_command(settings)
    scripts = [each for each in stored_scripts(service) if each.issue.library in (builds.new.library, "")]
    issues = [builds.issue(each.issue.as_issue(), each.report, each.files) for each in scripts]
    builds.run(issues)
    results = [
        Compared(each.issue.title, each.issue.reference, Comparison(Effect.UNKNOWN, reason=each.obstacle))
        if each.obstacle
        else local.result()._replace(source=each.issue.reference)
        for each, local in zip(scripts, issues, strict=True)
    ]
    if builds.old != builds.new:
        comparisons = [(each.issue, result.comparison) for each, result in zip(scripts, results, strict=True)]
        store_comparisons(service, builds.old, builds.new, comparisons)
    return results
