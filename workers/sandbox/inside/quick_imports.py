"""Under Landlock, each question about a file waits for the supervisor. This makes Python's imports ask fewer.

It protects nothing. It runs on the build's Python, and uses only the standard library.
"""

# ruff: noqa: PTH114, PTH116

from __future__ import annotations

import os
import sys
from importlib.machinery import SourceFileLoader
from os import O_RDONLY, close, read, stat  # the originals, whatever replaces them later
from os import open as open_descriptor
from os.path import islink, realpath

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

READ_ONLY = __file__.rpartition("/harness/")[0] + "/"
statuses: dict[str, os.stat_result] = {}
real_folders: dict[str, str] = {}


def cannot_change(path: object) -> bool:
    return isinstance(path, str) and path.startswith(READ_ONLY) and "/." not in path[len(READ_ONLY) - 1 :]


def read_module(loader: object, path: str) -> bytes:
    """Python's own way also asks twice for the file's size."""
    descriptor = open_descriptor(path, O_RDONLY)
    try:
        return b"".join(iter(lambda: read(descriptor, 65536), b""))
    finally:
        close(descriptor)


def stat_for_import(path: str) -> os.stat_result:
    while path not in statuses:
        try:
            status = stat(path)
        except InterruptedError:  # A signal can end the wait, and the module would then seem to be missing.
            continue
        return statuses.setdefault(path, status) if cannot_change(path) else status
    return statuses[path]


def real_path(filename: Any, **options: Any) -> Any:
    """`inspect` resolves the path of every module, name by name."""
    if options or not cannot_change(filename) or filename.endswith("/") or islink(filename):
        return realpath(filename, **options)
    folder, _, name = filename.rpartition("/")
    if folder not in real_folders:
        real_folders[folder] = real_path(folder)
    return f"{real_folders[folder]}/{name}"


def install() -> None:
    SourceFileLoader.get_data = read_module  # type: ignore[method-assign, assignment]
    sys.modules["_frozen_importlib_external"]._path_stat = stat_for_import  # type: ignore[attr-defined]
    os.path.realpath = real_path
