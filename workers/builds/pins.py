"""A pin keeps a folder in the cache, against every process that shares it. Its date is the last use.

Pins are `flock`s, so those of a killed process vanish with it.
"""

import contextlib
import fcntl
import os
from collections.abc import Iterator
from pathlib import Path

from workers.builds.folders import make_shared_folder


@contextlib.contextmanager
def pinned(folder: Path) -> Iterator[None]:
    """The folder need not exist yet."""
    with contextlib.ExitStack() as stack:
        with contextlib.suppress(OSError):  # a cache that we cannot write to may still be used
            descriptor = _open(folder, stack)
            fcntl.flock(descriptor, fcntl.LOCK_SH)
            os.utime(descriptor)
        yield


@contextlib.contextmanager
def unless_pinned(folder: Path) -> Iterator[bool]:
    """If this gives True, nobody uses the folder, and nobody can begin to."""
    with contextlib.ExitStack() as stack:
        try:
            fcntl.flock(_open(folder, stack), fcntl.LOCK_EX | fcntl.LOCK_NB)
            free = True
        except OSError:
            free = False
        yield free


def last_used(folder: Path) -> float:
    try:
        return _pin_file(folder).stat().st_mtime
    except OSError:
        return 0


def _pin_file(folder: Path) -> Path:
    return folder.parent.parent / "pins" / folder.name


def _open(folder: Path, stack: contextlib.ExitStack) -> int:
    path = _pin_file(folder)
    make_shared_folder(path.parent.parent)
    make_shared_folder(path.parent)
    descriptor = os.open(path, os.O_RDONLY | os.O_CREAT, 0o644)
    stack.callback(os.close, descriptor)
    return descriptor
