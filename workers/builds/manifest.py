"""Lists and checks the files of an installed folder, so that damage is not mistaken for a crash of the library."""

import contextlib
import functools
import hashlib
import json
import os
from pathlib import Path

from app.errors import HostError

MANIFEST, DAMAGE = ".manifest", ".damage"

Entry = tuple[str, int, int, str]  # a file's path, size, modification time and SHA-256


class DamagedBuild(HostError):
    """The next try installs the build again, so there is no reason to pause before it."""


def file_digest(path: str | Path) -> str:
    with Path(path).open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def write_manifest(folder: Path) -> None:
    files = {path: path.stat() for path in folder.rglob("*") if path.is_file() and not path.is_symlink()}
    entries = [
        (str(path.relative_to(folder)), stat.st_size, stat.st_mtime_ns, file_digest(path))
        for path, stat in files.items()
    ]
    (folder / MANIFEST).write_text(json.dumps(entries))


def is_intact(folder: Path) -> bool:
    """Return whether the install finished, and no damage has been found since."""
    return os.access(folder / MANIFEST, os.R_OK) and not os.access(folder / DAMAGE, os.F_OK)


def find_damage(folder: Path, *, read_all_files: bool = False) -> str | None:
    """Return what is wrong with a folder, and mark the folder so that its next use installs it again.

    Without `reads_all`, a file is not read if its size and time are unchanged. That check takes microseconds.
    """
    with contextlib.suppress(OSError):
        return (folder / DAMAGE).read_text()
    try:
        entries = _read_entries(folder / MANIFEST, (folder / MANIFEST).stat().st_ctime_ns)
        damage = next(
            filter(None, (_check_file(f"{folder}/", entry, read_all_files) for entry in entries)), None
        )
    except FileNotFoundError:  # the folder is not installed, or was just removed
        return None
    except (OSError, ValueError):
        damage = "its list of files cannot be read"
    if damage:
        with contextlib.suppress(OSError):  # in a read-only cache, each check finds the damage again
            (folder / DAMAGE).write_text(damage)
    return damage


@functools.lru_cache(maxsize=16)
def _read_entries(manifest: Path, changed_at: int) -> list[Entry]:
    entries: list[Entry] = json.loads(manifest.read_text())  # `changed_at` is only part of the cache key
    return entries


def _check_file(prefix: str, entry: Entry, read_all_files: bool) -> str | None:
    name, size, modified_at, digest = entry
    path = prefix + name
    try:
        stat = os.stat(path)  # noqa: PTH116 (a Path for each of thousands of files is slow)
        is_untouched = stat.st_mtime_ns == modified_at and not read_all_files
        is_same = stat.st_size == size and (is_untouched or _cached_digest(path, stat.st_ctime_ns) == digest)
    except OSError:
        return f"{name} is missing"
    return None if is_same else f"{name} has changed"


@functools.lru_cache(maxsize=20_000)
def _cached_digest(path: str, changed_at: int) -> str:
    """Avoid reading a file twice: builds share their Python, and in a copied cache every file's time differs."""
    return file_digest(path)
