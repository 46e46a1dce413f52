"""The FILE arguments of a command."""

import sys
from collections.abc import Iterator
from pathlib import Path

from app.errors import InputError
from app.reports.formats.files import read_file
from app.reports.issue import Issue
from app.text import printable


class Inputs:
    """Yields the issues in the files. A bad one gets a line on standard error, and the rest go on."""

    def __init__(self, files: list[Path]) -> None:
        self._files = files
        self.all_good = True

    def __iter__(self) -> Iterator[Issue]:
        for path in self._files:
            yield from read_file(path, self.complain)

    def complain(self, problem: str) -> None:
        self.all_good = False
        print(f"crashgrid: {printable(problem)}", file=sys.stderr)


def confirm(loss: str, is_confirmed: bool) -> None:
    if is_confirmed:
        return
    print(f"{loss}\nGo on? [y/N] ", end="", file=sys.stderr, flush=True)
    answer = sys.stdin.readline() if sys.stdin else ""
    if not answer.endswith("\n"):
        print(file=sys.stderr)
    if answer.strip().lower() not in ("y", "yes"):
        raise InputError("nothing was changed; --yes goes on without asking")
