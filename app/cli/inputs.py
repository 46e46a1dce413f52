"""Reads a command's input: its FILE arguments, and the answer to a yes-or-no question."""

import sys
from collections.abc import Iterator
from pathlib import Path

from app.errors import InputError
from app.reports.files import MAX_BYTES, check_file_name, check_file_sizes
from app.reports.formats.files import read_file
from app.reports.issue import Issue
from app.text import printable


class InputFiles:
    """Yields the issues in the files and folders. A bad file or issue is skipped, with a line on standard error."""

    def __init__(self, files: list[Path]) -> None:
        self._files = files
        self.errors: list[str] = []

    def __iter__(self) -> Iterator[Issue]:
        for path in self._files:
            files = _reports_below(path) if path.is_dir() else [path]
            if not files:
                self.print_error(f"{path}: this folder has no reports")
            for file in files:
                yield from read_file(file, self.print_error)

    def print_error(self, problem: str) -> None:
        self.errors.append(problem)
        print(f"crashgrid: {printable(problem)}", file=sys.stderr)


def _reports_below(folder: Path) -> list[Path]:
    visible = (
        file
        for file in folder.rglob("*")
        if not any(part.startswith(".") for part in file.relative_to(folder).parts)
    )
    return sorted(file for file in visible if file.is_file() and file.stem.upper() != "README")


def read_attached_files(paths: list[Path]) -> dict[str, bytes]:
    """Return each file's bytes by its name. No more is read than the limit allows."""
    files: dict[str, bytes] = {}
    for path in paths:
        if check_file_name(path.name) in files:
            raise InputError(f"two attached files are called {path.name}")
        try:
            with path.open("rb") as file:
                files[path.name] = file.read(MAX_BYTES + 1)
        except OSError as error:
            raise InputError(f"{printable(str(path))}: {error.strerror}") from None
        check_file_sizes([len(data) for data in files.values()])
    return files


def confirm(warning: str, is_confirmed: bool) -> None:
    if is_confirmed:
        return
    print(f"{warning}\nContinue? [y/N] ", end="", file=sys.stderr, flush=True)
    answer = sys.stdin.readline() if sys.stdin else ""
    if not answer.endswith("\n"):
        print(file=sys.stderr)
    if answer.strip().lower() not in ("y", "yes"):
        raise InputError("nothing was changed; use --yes to skip this question")
