"""Runs reports in this process until each has a conclusion, for the commands that need no server."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from app.cli.chosen_library import catalogue_containing
from app.cli.local_queue import LocalIssue, LocalQueue
from app.errors import InputError
from app.libraries.registry import library_at, library_of
from app.reader_process import reader
from app.reports.formats.files import raise_input_error, read_file
from app.reports.formats.merge import merge_all
from app.reports.issue import Issue
from app.reports.kind import ReportKind
from app.reports.report import Report
from app.settings import Settings
from app.verdicts.assess import Assessment, usual_builds


class LocalRunner(list[LocalIssue]):
    """A list of issues that run together. If no builds are given, each issue runs on its usual builds."""

    def __init__(self, settings: Settings, build_ids: list[str]) -> None:
        self._settings, self._build_ids = settings, build_ids
        error_prefix = "" if build_ids else "CRASHGRID_BUILDS: "
        self._catalogue = catalogue_containing(settings, build_ids or settings.builds, error_prefix)

    def add(self, issue: Issue, report: Report, files: Mapping[str, bytes] | None = None) -> LocalIssue:
        self.append(LocalIssue(issue, report, self._builds_for(report), self._catalogue, files or {}))
        return self[-1]

    def run(self, *, keeps_logs: bool = False) -> None:
        """If a release proves impossible to install, the one before it becomes a usual build."""
        while any(local.wanted_runs() for local in self):
            LocalQueue(self._settings, keeps_logs=keeps_logs).run(self)
            if self._build_ids:
                return
            for local in self:
                local.build_ids = list(dict.fromkeys([*local.build_ids, *self._builds_for(local.report)]))

    def _builds_for(self, report: Report) -> list[str]:
        return self._build_ids or usual_builds(report, self._settings.builds, self._catalogue)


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


def logs_by_build(assessment: Assessment) -> dict[str, str]:
    return {cell.build.id: cell.judgement.outcome.output for cell in assessment.cells}


def upstream_number(issue: Issue, report: Report) -> int | None:
    """Return None for an issue from another repository, because its number means something else upstream."""
    is_upstream = not issue.repository or library_at(issue.repository) is library_of(report)
    return issue.number if is_upstream else None
