"""Creates and removes the cache's folders so that each is complete or absent, even after an interruption."""

import contextlib
import logging
import os
import re
import shutil
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from filelock import FileLock

from app.errors import HostError
from app.processes import spawn
from app.text import tail_as_one_line
from workers.builds.manifest import is_intact, write_manifest

logger = logging.getLogger(__name__)
_CREDENTIALS = re.compile(r"(?<=://)[^/\s]*@")
_REFUSED = re.compile(r"hint: An index[\w\s]*\(`?\w+://([^/\s)`]+)[^)]*\)[\w\s]*\(?\b(40[13])\b")


class NoWheel(HostError):
    """The package index answered, and has no wheel that fits."""


class BadWheel(HostError):
    """The index answered, but not with the wheel that it had listed."""

    missing = "its wheel, which the index no longer has or which is broken"


def folder_exists(folder: Path) -> bool:
    return os.path.isdir(folder)  # noqa: PTH112 (Path.is_dir raises below an unreadable folder)


def ensure_folder(folder: Path, fill: Callable[[Path], None]) -> Path:
    """If the folder is missing or damaged, let `fill` write a staging folder, and move that into place."""
    if is_intact(folder):
        return folder
    with _locked(folder):
        if not is_intact(folder):  # another process may have created it while this one waited
            logger.info("installing %s/%s", folder.parent.name, folder.name)
            started, staging = time.monotonic(), _clear_staging(folder)
            make_shared_folder(staging)
            try:
                fill(staging)
                write_manifest(staging)
                _replace_folder(folder, staging)
            finally:
                _clear_staging(folder)
            logger.info(
                "installed %s/%s in %.0f s", folder.parent.name, folder.name, time.monotonic() - started
            )
    return folder


def remove_folder(folder: Path, leftovers: Path) -> bool:
    """Return whether the folder existed. Also remove `leftovers`, the downloads of an interrupted install."""
    if not folder_exists(folder.parent):
        return False
    with _locked(folder):
        staging = _clear_staging(folder)
        shutil.rmtree(leftovers, ignore_errors=True)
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


def run_install_command(what: str, command: Sequence[str | Path], env: dict[str, str] | None = None) -> None:
    try:
        process = spawn(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, env=env, umask=0o022)
    except OSError as error:
        raise HostError(f"could not {what}: {error}") from error
    with process:
        try:
            output = process.communicate()[0].decode(errors="replace")
            output = _CREDENTIALS.sub("", output)
        finally:  # after Ctrl-C, the process must not keep writing into a folder that is no longer locked
            process.kill()
            process.wait()
    # uv then says that there is no such package, which would be stored as a fact about the release.
    if process.returncode and (refused := _REFUSED.search(output)):
        raise HostError(f"could not {what}: the index at {refused[1]} answered {refused[2]}")
    if process.returncode and "No solution found" in output:
        raise NoWheel(f"could not {what}: {tail_as_one_line(output.partition('hint:')[0])}")
    if process.returncode and re.search(
        r"Hash mismatch|404 Not Found|Failed to (?:unzip|extract|read `)", output
    ):
        raise BadWheel(f"could not {what}: {tail_as_one_line(output)}")
    if process.returncode:
        raise HostError(f"could not {what}: {_find_cause(output) or f'status {process.returncode}'}")


def _find_cause(output: str) -> str:
    """uv and rattler print a chain of causes, and the last one is the most useful."""
    if "No space left on device" in output:
        return "the cache's disk is full; free some space, or move CRASHGRID_CACHE"
    if request := re.search(r"error sending request for url \((\w+://)([^/)\s]+)", output):
        last = tail_as_one_line(re.split(r"(?i)caused by:|cause:", output)[-1])
        return f"{request[1]}{request[2]} cannot be reached ({last}); check the network and the proxy"
    return tail_as_one_line(output)


@contextlib.contextmanager
def _locked(folder: Path) -> Iterator[None]:
    try:
        make_shared_folder(folder.parent.parent)
        make_shared_folder(folder.parent)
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
