"""A pin stops every process from removing a folder of the cache while the folder is in use.

A pin is an `flock` on a file, so it ends when its process is killed. The file's date shows the last use.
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
            descriptor = _open_pin_file(folder, stack)
            fcntl.flock(descriptor, fcntl.LOCK_SH)
            os.utime(descriptor)
        yield


@contextlib.contextmanager
def lock_if_unpinned(folder: Path) -> Iterator[bool]:
    """If this yields True, no process uses the folder, and none can start to use it inside the block."""
    with contextlib.ExitStack() as stack:
        try:
            fcntl.flock(_open_pin_file(folder, stack), fcntl.LOCK_EX | fcntl.LOCK_NB)
            is_locked = True
        except OSError:
            is_locked = False
        yield is_locked


def last_used(folder: Path) -> float:
    try:
        return _pin_file(folder).stat().st_mtime
    except OSError:
        return 0


def _pin_file(folder: Path) -> Path:
    return folder.parent.parent / "pins" / folder.name


def _open_pin_file(folder: Path, stack: contextlib.ExitStack) -> int:
    path = _pin_file(folder)
    make_shared_folder(path.parent.parent)
    make_shared_folder(path.parent)
    descriptor = os.open(path, os.O_RDONLY | os.O_CREAT, 0o644)
    stack.callback(os.close, descriptor)
    return descriptor
