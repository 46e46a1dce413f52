"""Reads a command's input: its FILE arguments, and the answer to a yes-or-no question."""

import sys
from collections.abc import Iterator
from pathlib import Path

from app.errors import InputError
from app.reports.formats.files import read_file
from app.reports.issue import Issue
from app.text import printable


class InputFiles:
    """Yields the issues in the files. A bad file or issue is skipped, with a line on standard error."""

    def __init__(self, files: list[Path]) -> None:
        self._files = files
        self.has_errors = False

    def __iter__(self) -> Iterator[Issue]:
        for path in self._files:
            yield from read_file(path, self.print_error)

    def print_error(self, problem: str) -> None:
        self.has_errors = True
        print(f"crashgrid: {printable(problem)}", file=sys.stderr)


def confirm(warning: str, is_confirmed: bool) -> None:
    if is_confirmed:
        return
    print(f"{warning}\nContinue? [y/N] ", end="", file=sys.stderr, flush=True)
    answer = sys.stdin.readline() if sys.stdin else ""
    if not answer.endswith("\n"):
        print(file=sys.stderr)
    if answer.strip().lower() not in ("y", "yes"):
        raise InputError("nothing was changed; use --yes to skip this question")
