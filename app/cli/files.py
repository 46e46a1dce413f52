"""The FILE arguments of a command."""

import sys
from collections.abc import Iterator
from pathlib import Path

from app.reports.formats.files import read_file
from app.reports.issue import Issue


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


def printable(text: str) -> str:
    """Text from a report must not steer the terminal."""
    return "".join(character if character.isprintable() else " " for character in text)
