"""Lists and checks the files of an installed folder, so that damage is not mistaken for a crash of the library."""

import contextlib
import functools
import hashlib
import json
import os
import re
from pathlib import Path

from app.errors import HostError

MANIFEST, DAMAGE = ".manifest", ".damage"
_ONLY_FOR_COMPILERS = re.compile(r"(?:^|/)(?:include|man|cmake|pkgconfig)/|\.pyi$")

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


def find_damage(folder: Path, *, read_all_files: bool = False, with_headers: bool = True) -> str | None:
    """Return what is wrong with a folder, and mark the folder so that its next use installs it again.

    Without `read_all_files`, a file is not read if its size and time are unchanged. That check takes microseconds.
    """
    with contextlib.suppress(OSError):
        return (folder / DAMAGE).read_text()
    try:
        entries = _read_entries(folder / MANIFEST, (folder / MANIFEST).stat().st_ctime_ns, with_headers)
        suspects = entries if read_all_files else _find_touched(folder, entries)
        damage = next(filter(None, (_check_file(folder, entry) for entry in suspects)), None)
    except FileNotFoundError:  # the folder is not installed, or was just removed
        return None
    except (OSError, ValueError):
        damage = "its list of files cannot be read"
    if damage:
        with contextlib.suppress(OSError):  # in a read-only cache, each check finds the damage again
            (folder / DAMAGE).write_text(damage)
    return damage


@functools.lru_cache(maxsize=24)
def _read_entries(manifest: Path, changed_at: int, with_headers: bool) -> list[Entry]:
    entries: list[Entry] = json.loads(manifest.read_text())  # `changed_at` is only part of the cache key
    return [entry for entry in entries if with_headers or not _ONLY_FOR_COMPILERS.search(entry[0])]


def _find_touched(folder: Path, entries: list[Entry]) -> list[Entry]:
    """This follows every run, and a build has tens of thousands of files. So the loop does as little as it can."""
    touched, descriptor = [], os.open(folder, os.O_PATH)
    try:
        for entry in entries:
            try:
                stat = os.stat(entry[0], dir_fd=descriptor)
                if stat.st_size != entry[1] or stat.st_mtime_ns != entry[2]:
                    touched.append(entry)
            except OSError:
                touched.append(entry)
    finally:
        os.close(descriptor)
    return touched


def _check_file(folder: Path, entry: Entry) -> str | None:
    name, size, _, digest = entry
    path = f"{folder}/{name}"
    try:
        stat = os.stat(path)  # noqa: PTH116 (a Path for each of thousands of files is slow)
        is_same = stat.st_size == size and _cached_digest(path, stat.st_ctime_ns) == digest
    except OSError:
        return f"{name} is missing"
    return None if is_same else f"{name} has changed"


@functools.lru_cache(maxsize=20_000)
def _cached_digest(path: str, changed_at: int) -> str:
    """Avoid reading a file twice: builds share their Python, and in a copied cache every file's time differs."""
    return file_digest(path)
