"""Keeps database files private to their user, and makes the special files that a backup needs."""

import contextlib
import os
import shutil
import sqlite3
import stat
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

_FORMAT_OFFSET, _WITHOUT_LOG = 18, b"\x01\x01"  # these bytes of SQLite's header turn off the write-ahead log


def make_private(path: Path, mode: int) -> None:
    """A folder that everyone shares on purpose, such as /tmp, is left as it is."""
    with contextlib.suppress(OSError):  # it is missing, another user's, or on a read-only file system
        status = path.stat()
        if status.st_mode & 0o077 and not status.st_mode & stat.S_ISVTX:
            path.chmod(mode)


def make_file_private(file: Path) -> None:
    for ending in ("", "-wal", "-shm"):
        make_private(Path(f"{file}{ending}"), 0o600)


def read_only_connection(file: Path) -> sqlite3.Connection:
    """A file with no write-ahead log is opened as immutable, because SQLite would otherwise create that log."""
    option = "mode=ro" if Path(f"{file}-wal").exists() else "immutable=1"
    return sqlite3.connect(f"{file.absolute().as_uri()}?{option}", uri=True)


@contextlib.contextmanager
def temporary_database(
    folder: Path | None = None, content: BinaryIO | None = None
) -> Iterator[tuple[sqlite3.Connection, BinaryIO]]:
    """The file is unlinked while it is still empty, so even SIGKILL leaves no copy of the data behind."""
    descriptor, name = tempfile.mkstemp(dir=folder)
    with os.fdopen(descriptor, "r+b") as file, contextlib.closing(sqlite3.connect(name)) as connection:
        Path(name).unlink()
        if content:
            shutil.copyfileobj(content, file)
            if file.tell():
                file.seek(_FORMAT_OFFSET)
                file.write(_WITHOUT_LOG)
            file.flush()
        with contextlib.suppress(sqlite3.DatabaseError):  # a damaged file fails again at its first query
            connection.execute("PRAGMA journal_mode = MEMORY")
        yield connection, file


def save_atomically(content: BinaryIO, file: Path) -> None:
    """The file gets its name only when it is complete, if the file system supports O_TMPFILE."""
    content.seek(0)
    try:
        descriptor, is_named = os.open(file.parent, os.O_TMPFILE | os.O_WRONLY, 0o600), False
    except (OSError, AttributeError):  # NFS, or macOS
        descriptor, is_named = os.open(file, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600), True
    with os.fdopen(descriptor, "wb") as target:
        shutil.copyfileobj(content, target)
        target.flush()
        os.fsync(descriptor)
        if not is_named:
            # Passing `src_dir_fd` makes Python call linkat(), which can follow this link.
            os.link(f"/proc/self/fd/{descriptor}", file, src_dir_fd=descriptor)
