"""Each folder that we install lists its files, so that damage to it cannot pass for a crash of the library."""

import contextlib
import functools
import hashlib
import json
import os
from pathlib import Path

MANIFEST, DAMAGE = ".manifest", ".damage"

Entry = tuple[str, int, int, str]  # a file's path, size, time of change and SHA-256


def file_digest(path: str | Path) -> str:
    with Path(path).open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def write_manifest(folder: Path) -> None:
    files = (path for path in folder.rglob("*") if path.is_file() and not path.is_symlink())
    entries = [
        (str(path.relative_to(folder)), (found := path.stat()).st_size, found.st_mtime_ns, file_digest(path))
        for path in files
    ]
    (folder / MANIFEST).write_text(json.dumps(entries))


def is_intact(folder: Path) -> bool:
    """It was installed to the end, and no damage has been found since."""
    return os.access(folder / MANIFEST, os.R_OK) and not os.access(folder / DAMAGE, os.F_OK)


def find_damage(folder: Path, *, reads_all: bool = False) -> str | None:
    """Say what is wrong with a folder, and mark it so that its next use installs it again.

    Unless it `reads_all`, a file with its old size and time is believed, which takes microseconds.
    """
    with contextlib.suppress(OSError):
        return (folder / DAMAGE).read_text()
    try:
        entries = _entries(folder / MANIFEST, (folder / MANIFEST).stat().st_ctime_ns)
        damage = next(filter(None, (_damage(f"{folder}/", entry, reads_all) for entry in entries)), None)
    except FileNotFoundError:  # it is not installed, or not any more
        return None
    except (OSError, ValueError):
        damage = "its list of files cannot be read"
    if damage:
        with contextlib.suppress(OSError):  # a cache that we cannot write to is found damaged each time
            (folder / DAMAGE).write_text(damage)
    return damage


@functools.lru_cache(maxsize=16)
def _entries(manifest: Path, changed_at: int) -> list[Entry]:
    entries: list[Entry] = json.loads(manifest.read_text())
    return entries


def _damage(prefix: str, entry: Entry, reads_all: bool) -> str | None:
    name, size, modified_at, digest = entry
    try:
        found = os.stat(prefix + name)  # noqa: PTH116 (a Path for each of thousands is slow)
        is_untouched = found.st_mtime_ns == modified_at and not reads_all
        is_same = found.st_size == size and (
            is_untouched or _digest_once(prefix + name, found.st_ctime_ns) == digest
        )
    except OSError:
        return f"{name} is missing"
    return None if is_same else f"{name} has changed"


@functools.lru_cache(maxsize=20_000)
def _digest_once(path: str, changed_at: int) -> str:
    """Builds share their Python, and a copy of the cache has the same files with other times."""
    return file_digest(path)
