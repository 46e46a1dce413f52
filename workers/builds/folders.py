"""A folder in the cache is whole or absent, whatever interrupts its making."""

import contextlib
import os
import re
import shutil
import subprocess
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from filelock import FileLock

from app.errors import HostError
from app.processes import spawn
from app.text import one_line
from workers.builds.manifest import is_intact, write_manifest


def folder_exists(folder: Path) -> bool:
    return os.path.isdir(folder)  # noqa: PTH112 (Path.is_dir raises below an unreadable folder)


def ensure_folder(folder: Path, make: Callable[[Path], None]) -> Path:
    """Have `make` fill a staging folder, unless another process already has, and move it into place.

    A folder that is damaged is made anew.
    """
    if is_intact(folder):
        return folder
    with _locked(folder):
        if not is_intact(folder):
            staging = _clear_staging(folder)
            make_shared_folder(staging)
            try:
                make(staging)
                write_manifest(staging)
                _replace(folder, staging)
            finally:
                _clear_staging(folder)
    return folder


def remove_folder(folder: Path, leftovers: Path) -> bool:
    """`leftovers` is what an interrupted making may have left elsewhere."""
    if not folder_exists(folder.parent):
        return False
    with _locked(folder):
        staging = _clear_staging(folder)
        shutil.rmtree(leftovers, ignore_errors=True)
        if not folder_exists(folder):
            return False
        shutil.rmtree(folder.rename(staging))
        return True


def make_shared_folder(folder: Path) -> None:
    """A root service runs its sandbox as nobody, who must be able to read the cache."""
    folder.mkdir(parents=True, exist_ok=True)
    if os.geteuid() == 0 and folder.stat().st_mode & 0o005 != 0o005:
        folder.chmod(folder.stat().st_mode | 0o055)


def run_step(what: str, command: Sequence[str | Path], env: dict[str, str] | None = None) -> None:
    try:
        process = spawn(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, env=env, umask=0o022)
    except OSError as error:
        raise HostError(f"could not {what}: {error}") from error
    with process:
        try:
            output = process.communicate()[0].decode(errors="replace")
        finally:  # after Ctrl-C, it must not go on writing into a folder that we have unlocked
            process.kill()
            process.wait()
    if process.returncode:
        raise HostError(f"could not {what}: {_cause(output) or f'status {process.returncode}'}")


def _cause(output: str) -> str:
    """uv and rattler print a chain of causes, of which the last tells most."""
    if "No space left on device" in output:
        return "the cache's disk is full; free some space, or move CRASHGRID_CACHE"
    if asked := re.search(r"error sending request for url \((\w+://)(?:[^/@\s]*@)?([^/)\s]+)", output):
        last = one_line(re.split(r"(?i)caused by:|cause:", output)[-1])
        return f"{asked[1]}{asked[2]} cannot be reached ({last}); check the network and the proxy"
    return one_line(output)


@contextlib.contextmanager
def _locked(folder: Path) -> Iterator[None]:
    try:
        make_shared_folder(folder.parent.parent)
        make_shared_folder(folder.parent)
        with FileLock(folder.with_name(f".{folder.name}.lock")):
            yield
    except OSError as error:
        raise HostError(f"cannot write to {folder.parent}: {error.strerror or error}") from error


def _replace(folder: Path, staging: Path) -> None:
    """Nobody may see a damaged folder half removed, and so without its mark of damage."""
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
