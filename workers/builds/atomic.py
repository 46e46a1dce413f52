"""A folder in the cache is whole or absent, whatever interrupts its making."""

import shutil
import subprocess
from collections.abc import Callable, Sequence
from pathlib import Path

from filelock import FileLock

from app.errors import HostError
from app.processes import spawn


def ensure_folder(folder: Path, make: Callable[[Path], None]) -> Path:
    """Have `make` fill a staging folder, unless another process already has, and move it into place."""
    if folder.is_dir():
        return folder
    try:
        with _lock(folder):
            if not folder.is_dir():
                staging = _clear_staging(folder)
                make_shared_folder(staging)
                try:
                    make(staging)
                    staging.rename(folder)
                finally:
                    _clear_staging(folder)
    except OSError as error:
        raise HostError(f"cannot write to {folder.parent}: {error.strerror}") from error
    return folder


def remove_folder(folder: Path) -> bool:
    with _lock(folder):
        staging = _clear_staging(folder)
        if not folder.is_dir():
            return False
        shutil.rmtree(folder.rename(staging))
        return True


def make_shared_folder(folder: Path) -> None:
    """A root service runs its sandbox as nobody, who must be able to read the cache."""
    folder.mkdir(parents=True, exist_ok=True)
    if folder.stat().st_mode & 0o005 != 0o005:
        folder.chmod(folder.stat().st_mode | 0o055)


def run_step(what: str, command: Sequence[str | Path], env: dict[str, str] | None = None) -> None:
    with spawn(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, env=env, umask=0o022) as process:
        output = process.communicate()[0].decode(errors="replace")
    if process.returncode:
        cause = " ".join(output.split())[-400:] or f"status {process.returncode}"
        raise HostError(f"could not {what}: {cause}")


def _lock(folder: Path) -> FileLock:
    make_shared_folder(folder.parent.parent)
    make_shared_folder(folder.parent)
    return FileLock(folder.with_name(f".{folder.name}.lock"))


def _clear_staging(folder: Path) -> Path:
    staging = folder.with_name(f".{folder.name}.partial")
    shutil.rmtree(staging, ignore_errors=True)
    return staging
