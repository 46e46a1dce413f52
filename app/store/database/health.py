"""Checks that the database works, by writing to it and reading it."""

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
SCAN_SHARE = 0.02  # the share of time spent on scans; reading every page of a large file takes seconds
ANSWER_SECONDS = 5


def find_write_problem(database: Database) -> str | None:
    # A small write may still fit into the log's old pages, when a webhook delivery would not.
    with contextlib.suppress(OSError):
        if database.file and shutil.disk_usage(database.file.parent).free < FULL_BELOW_BYTES:
            return f"cannot write to the database {database.name}: its disk is full"
    try:
        with database.as_host_error(), database.write(alone=False) as session:
            session.merge(HealthCheckRow(id=1, checked_at=now()))
    except HostError as error:
        return str(error)
    return None


def find_file_damage(file: Path) -> str | None:
    """Use a new connection, because an open one may have undamaged copies of the pages in its cache."""
    uri = f"{file.absolute().as_uri()}?mode=ro"
    try:
        with contextlib.closing(sqlite3.connect(uri, uri=True)) as connection:
            result = connection.execute("PRAGMA quick_check(1)").fetchone()[0]
    except sqlite3.Error as error:
        result = str(error)
    return None if result == "ok" else f"the database {file} is damaged: {result.splitlines()[-1]}"


class Health:
    """Anyone can request `/healthz`, so the checks pause between runs, and a slow one continues in the background."""

    def __init__(self, database: Database) -> None:
        self._lock = threading.Lock()
        self._write = _Check(lambda: find_write_problem(database), lambda seconds: WRITE_PAUSE_SECONDS)
        file = database.file
        self._scan = _Check(lambda: find_file_damage(file) if file else None, lambda used: used / SCAN_SHARE)

    def is_healthy(self) -> bool:
        with self._lock:
            self._write.start_if_due()
            self._scan.start_if_due()
        self._scan.done.wait(1)
        return self._write.done.wait(ANSWER_SECONDS) and not (self._write.problem or self._scan.problem)


class _Check:
    def __init__(self, find_problem: Callable[[], str | None], pause_after: Callable[[float], float]) -> None:
        self._find_problem, self._pause_after = find_problem, pause_after
        self._due_at = 0.0
        self.problem: str | None = None
        self.done = threading.Event()
        self.done.set()

    def start_if_due(self) -> None:
        if self.done.is_set() and time.monotonic() >= self._due_at:
            self.done.clear()
            threading.Thread(target=self._run, daemon=True).start()

    def _run(self) -> None:
        started = time.thread_time()
        try:
            self.problem = self._find_problem()
            pause = 0 if self.problem else self._pause_after(time.thread_time() - started)
            self._due_at = time.monotonic() + pause
        finally:
            self.done.set()
