"""Creates and removes the cache's folders so that each is complete or absent, even after an interruption.

A pin stops every process from removing a folder while it is in use. A pin is an `flock` on a file, so it ends
when its process is killed. The file's date shows the last use.
"""

import contextlib
import fcntl
import logging
import os
import shutil
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from filelock import FileLock

from app.errors import HostError
from workers.builds.manifest import is_intact, write_manifest

logger = logging.getLogger(__name__)


def folder_exists(folder: Path) -> bool:
    return os.path.isdir(folder)  # noqa: PTH112 (Path.is_dir raises below an unreadable folder)


def downloads_of(folder: Path) -> Path:
    """What an install has downloaded stays here until it succeeds, so an interrupted one can resume."""
    return folder.parent.parent / "downloads" / folder.name


def ensure_folder(folder: Path, fill: Callable[[Path], None]) -> Path:
    """If the folder is missing or damaged, let `fill` write a staging folder, and move that into place."""
    if is_intact(folder):
        return folder
    with _locked(folder):
        if is_intact(folder):  # another process has created it while this one waited
            return folder
        name = f"{folder.parent.name}/{folder.name}"
        logger.info("installing %s", name)
        started, staging = time.monotonic(), _clear_staging(folder)
        make_shared_folder(staging)
        try:
            fill(staging)
            write_manifest(staging)
            _replace_folder(folder, staging)
        finally:
            _clear_staging(folder)
        logger.info("installed %s in %.0f s", name, time.monotonic() - started)
    return folder


def remove_folder(folder: Path) -> bool:
    """Return whether the folder existed. Also remove the downloads of an interrupted install."""
    if not folder_exists(folder.parent):
        return False
    with _locked(folder):
        staging = _clear_staging(folder)
        shutil.rmtree(downloads_of(folder), ignore_errors=True)
        if not folder_exists(folder):
            return False
        shutil.rmtree(folder.rename(staging))
        logger.info("removed %s/%s", folder.parent.name, folder.name)
        return True


def make_shared_folder(folder: Path) -> None:
    """Under root, the sandbox runs as the user `nobody`, which must be able to read the cache."""
    folder.mkdir(parents=True, exist_ok=True)
    if os.geteuid() == 0 and folder.stat().st_mode & 0o005 != 0o005:
        folder.chmod(folder.stat().st_mode | 0o055)


def make_shared_parents(path: Path) -> None:
    """Create the cache, and its folder that will have `path`."""
    make_shared_folder(path.parent.parent)
    make_shared_folder(path.parent)


@contextlib.contextmanager
def pinned(*folders: Path | None) -> Iterator[None]:
    """The folders need not exist yet."""
    with contextlib.ExitStack() as stack:
        for folder in filter(None, folders):
            with contextlib.suppress(OSError):  # a cache that we cannot write to may still be used
                os.utime(_lock_pin_file(folder, fcntl.LOCK_SH, stack))
        yield


@contextlib.contextmanager
def lock_if_unpinned(folder: Path) -> Iterator[bool]:
    """If this yields True, no process uses the folder, and none can start to use it inside the block."""
    with contextlib.ExitStack() as stack:
        try:
            _lock_pin_file(folder, fcntl.LOCK_EX | fcntl.LOCK_NB, stack)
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


def _lock_pin_file(folder: Path, operation: int, stack: contextlib.ExitStack) -> int:
    path = _pin_file(folder)
    make_shared_parents(path)
    descriptor = os.open(path, os.O_RDONLY | os.O_CREAT, 0o644)
    stack.callback(os.close, descriptor)
    fcntl.flock(descriptor, operation)
    return descriptor


@contextlib.contextmanager
def _locked(folder: Path) -> Iterator[None]:
    try:
        make_shared_parents(folder)
        with FileLock(folder.with_name(f".{folder.name}.lock")):
            yield
    except OSError as error:
        raise HostError(f"cannot write to {folder.parent}: {error.strerror or error}") from error


def _replace_folder(folder: Path, staging: Path) -> None:
    """Rename the old folder first. If it were half deleted in place, it could lose its damage mark."""
    old = folder.with_name(f".{folder.name}.old")
    shutil.rmtree(old, ignore_errors=True)
    if folder_exists(folder):
        folder.rename(old)
    staging.rename(folder)
    shutil.rmtree(old, ignore_errors=True)


def _clear_staging(folder: Path) -> Path:
    staging = folder.with_name(f".{folder.name}.partial")
    shutil.rmtree(staging, ignore_errors=True)
    return staging
