"""Implements `crashgrid export`, which runs a report and prints its script as a regression test."""

import sys
from pathlib import Path

from app.cli.local_runner import read_single_report, run_matrix, upstream_number
from app.errors import InputError
from app.export.pytest_file import caveat, write_regression_test
from app.libraries.registry import library_of
from app.settings import Settings


def print_regression_test(
    settings: Settings, file: Path, library_name: str | None, build_ids: list[str]
) -> None:
    issue, report = read_single_report(settings, file, library_name)
    assessment = run_matrix(settings, issue, report, build_ids)
    library, number = library_of(report), upstream_number(issue, report)
    if not (test := write_regression_test(assessment, library, issue.title, number, settings.timeout)):
        raise InputError(f"{file}: no script in it gives the reported failure, so there is nothing to export")
    sys.stdout.buffer.write(test.encode())  # Python reads source as UTF-8, whatever the locale
    if warning := caveat(assessment):
        print(f"crashgrid: {warning}", file=sys.stderr)
