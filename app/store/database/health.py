"""Finds out whether the database can store and read, by doing both."""

import contextlib
import shutil
import sqlite3
import threading
import time
from collections.abc import Callable
from pathlib import Path

from app.errors import HostError
from app.store.database.connection import FULL_BELOW_BYTES, Database
from app.store.tables.base import now
from app.store.tables.workers import HealthCheckRow

WRITE_PAUSE_SECONDS = 0.5
SCAN_SHARE = 0.02  # of the time; reading every page of a large file takes seconds
ANSWER_SECONDS = 5


def write_problem(database: Database) -> str | None:
    # A small write may still fit into the log's old pages, where a delivery would not.
    with contextlib.suppress(OSError):
        if database.file and shutil.disk_usage(database.file.parent).free < FULL_BELOW_BYTES:
            return f"cannot write to the database {database.name}: its disk is full"
    try:
        with database.as_host_error(), database.write(alone=False) as session:
            session.merge(HealthCheckRow(id=1, checked_at=now()))
    except HostError as error:
        return str(error)
    return None


def file_damage(file: Path) -> str | None:
    """On a connection of its own, since the others may have the sound pages in their caches."""
    try:
        with contextlib.closing(
            sqlite3.connect(f"{file.absolute().as_uri()}?mode=ro", uri=True)
        ) as connection:
            found = connection.execute("PRAGMA quick_check(1)").fetchone()[0]
    except sqlite3.Error as error:
        found = str(error)
    return None if found == "ok" else f"the database {file} is damaged: {found.splitlines()[-1]}"


class Health:
    """Anyone may ask, so the checks are spaced out, and a slow one goes on in the background."""

    def __init__(self, database: Database) -> None:
        self._database, self._lock = database, threading.Lock()
        self._write, self._scan = _Check(), _Check()

    def is_well(self) -> bool:
        database, file = self._database, self._database.file
        with self._lock:
            self._write.start(lambda: write_problem(database), lambda seconds: WRITE_PAUSE_SECONDS)
            self._scan.start(
                lambda: file_damage(file) if file else None, lambda seconds: seconds / SCAN_SHARE
            )
        self._scan.wait(1)
        return self._write.wait(ANSWER_SECONDS) and not (self._write.problem or self._scan.problem)


class _Check:
    def __init__(self) -> None:
        self.problem: str | None = None
        self._due, self._done = 0.0, threading.Event()
        self._done.set()

    def start(self, find_problem: Callable[[], str | None], pause_after: Callable[[float], float]) -> None:
        def run() -> None:
            started = time.thread_time()
            try:
                self.problem = find_problem()
                self._due = time.monotonic() + (
                    0 if self.problem else pause_after(time.thread_time() - started)
                )
            finally:
                self._done.set()

        if self._done.is_set() and time.monotonic() >= self._due:
            self._done.clear()
            threading.Thread(target=run, daemon=True).start()

    def wait(self, seconds: float) -> bool:
        return self._done.wait(seconds)
