"""Connections, transactions and migrations."""

import contextlib
import sqlite3
import threading
from collections.abc import Iterator
from pathlib import Path

from filelock import FileLock
from sqlalchemy import URL, Connection, create_engine, event, exc, inspect, make_url, text
from sqlalchemy.orm import Session

from app.errors import HostError, InputError
from app.resources import MIGRATIONS
from app.settings import Settings

BUSY_SECONDS = 60


class Database:
    def __init__(self, settings: Settings) -> None:
        self._url = _url(settings)
        self.engine = create_engine(self._url, connect_args={"timeout": BUSY_SECONDS}, max_overflow=-1)
        self._writer = self.engine.execution_options(writes=True)
        self._turn = threading.RLock()  # SQLite's waiters poll, and the unlucky ones starve
        event.listen(self.engine, "connect", _configure)
        event.listen(self.engine, "begin", _begin)

    def read(self) -> Session:
        return Session(self.engine)

    @contextlib.contextmanager
    def write(self) -> Iterator[Session]:
        try:
            with self._turn, Session(self._writer, expire_on_commit=False) as session, session.begin():
                yield session
        except exc.OperationalError as error:  # full, locked or read-only
            raise HostError(f"cannot write to the database {self._url.database}: {error.orig}") from error

    def migrate(self) -> None:
        path = Path(self._url.database or "")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(f"{path}.lock"):
                self._upgrade()
        except (OSError, exc.DatabaseError) as error:
            raise HostError(
                f"cannot use the database {path}: {getattr(error, 'orig', None) or error}"
            ) from error

    def _upgrade(self) -> None:
        known = sorted(path.name.partition("_")[0] for path in MIGRATIONS.glob("versions/*.py"))
        with self.engine.connect() as connection:
            started = inspect(connection).has_table("alembic_version")
            current = connection.scalar(text("SELECT version_num FROM alembic_version")) if started else None
        if current and current not in known:
            raise HostError("the database was written by a newer crashgrid: upgrade this one")
        if current != known[-1]:
            from alembic import command, config  # slow to import, and seldom needed

            options = config.Config()
            options.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
            with self._writer.begin() as connection:
                options.attributes["connection"] = connection
                command.upgrade(options, "head")


def _url(settings: Settings) -> URL:
    if not settings.database_url:
        return URL.create("sqlite", database=str(settings.home / "crashgrid.db"))
    if not settings.database_url.startswith("sqlite:///"):
        raise InputError("CRASHGRID_DATABASE_URL: only sqlite:///PATH is supported so far")
    return make_url(settings.database_url)


def _configure(connection: sqlite3.Connection, record: object) -> None:
    connection.isolation_level = None  # `_begin` starts transactions
    for pragma in ("journal_mode = WAL", "synchronous = NORMAL", "foreign_keys = ON"):
        connection.execute(f"PRAGMA {pragma}")


def _begin(connection: Connection) -> None:
    # A writer that began as a reader cannot wait for the lock; it fails at once.
    connection.exec_driver_sql(
        "BEGIN IMMEDIATE" if connection.get_execution_options().get("writes") else "BEGIN"
    )
