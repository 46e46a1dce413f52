"""Checks the files that a maintainer attaches to a script."""

import hashlib
from collections.abc import Collection

from app.errors import InputError
from app.reports.script import SCRIPT_FILE

MAX_FILES, MAX_MB, MAX_NAME_BYTES = 10, 20, 100  # the size is for all of a script's files together
MAX_BYTES = MAX_MB * 1024 * 1024


def check_file_name(name: str) -> str:
    """A file lies directly in the working folder, so its name is never a path."""
    is_path = "/" in name or "\\" in name or name in ("", ".", "..")
    if is_path or not name.isprintable() or len(name.encode()) > MAX_NAME_BYTES:
        raise InputError(f"{name[:60]!r} is not a file name of up to {MAX_NAME_BYTES} bytes, with no folder")
    if name == SCRIPT_FILE:
        raise InputError(f"a file cannot be called {SCRIPT_FILE}, because the script has that name")
    return name


def check_file_sizes(sizes: Collection[int]) -> None:
    if len(sizes) > MAX_FILES or sum(sizes) > MAX_BYTES:
        raise InputError(f"a script can have up to {MAX_FILES} files, with {MAX_MB} MB in all")


def digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
