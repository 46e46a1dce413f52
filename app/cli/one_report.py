"""For the commands that take one report: reads it, and runs its matrix as `check` does."""

from pathlib import Path

from app.cli.running import Cases
from app.errors import InputError
from app.mxnet.releases import REPOSITORY, REPOSITORY_ALIASES
from app.reader import reader
from app.reports.formats.files import read_file, refuse
from app.reports.formats.merge import merge_all
from app.reports.issue import Issue
from app.reports.report import Report
from app.settings import Settings
from app.verdicts.assess import Assessment


def read_one(file: Path) -> tuple[Issue, Report]:
    issues = list(merge_all(read_file(file, refuse)))
    if len(issues) != 1:
        raise InputError(f"{file}: it holds {len(issues)} issues, and this command takes one")
    report = reader.read(issues[0])
    if not report.candidates:
        raise InputError(f"{file}: {report.fault or report.unusable or 'there is no script in it'}")
    return issues[0], report


def run_matrix(settings: Settings, issue: Issue, report: Report, build_ids: list[str]) -> Assessment:
    cases = Cases(settings, build_ids)
    case = cases.add(issue, report)
    cases.run()
    return case.assess()


def mxnet_number(issue: Issue) -> int | None:
    """Another repository's number would match some unrelated pull request."""
    is_mxnets = (issue.repository or REPOSITORY).lower() in (REPOSITORY, *REPOSITORY_ALIASES)
    return issue.number if is_mxnets else None
