"""What differs between SQLite and PostgreSQL: connecting, and taking turns to write."""

import sqlite3
from datetime import UTC, datetime, timedelta
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event, exc, make_url
from sqlalchemy.pool import StaticPool

from app.errors import InputError
from app.settings import Settings
from app.store.tables.base import Clock

FILE_NAME = "crashgrid.db"
BUSY_SECONDS = 60
_WRITERS_LOCK = 0x6372_6173_6867  # any number that no other program takes an advisory lock on


def database_url(settings: Settings) -> URL:
    if not settings.database_url:
        return URL.create("sqlite", database=str(settings.home / FILE_NAME))
    try:
        url = make_url(settings.database_url)
    except (exc.ArgumentError, ValueError):  # its text may quote a password
        url = None
    if url and url.get_backend_name() in ("postgresql", "postgres"):
        return url.set(drivername="postgresql+psycopg")
    if url and url.drivername == "sqlite" and url.database:
        return url
    raise InputError("a database's URL is postgresql://USER:PASSWORD@HOST/NAME or sqlite:///PATH")


def make_engine(url: URL) -> Engine:
    """A transaction takes its turn by the execution option `turn`: "alone", or "beside" others of that kind."""
    if url.drivername == "sqlite":
        engine = create_engine(url, connect_args={"timeout": BUSY_SECONDS}, max_overflow=-1)
        event.listen(engine, "connect", _configure_sqlite)
        event.listen(engine, "begin", _begin_sqlite)
        return engine
    # A silent server must be noticed in seconds, not after TCP's quarter of an hour.
    timeouts = {"connect_timeout": 5, "keepalives_idle": 10, "tcp_user_timeout": 20_000}
    engine = create_engine(
        url,
        connect_args={name: value for name, value in timeouts.items() if name not in url.query},
        isolation_level="REPEATABLE READ",  # a page sees one moment, as on SQLite
        pool_pre_ping=True,
        max_overflow=45,  # more than the web app's threads, of which one may hold two
    )
    event.listen(engine, "connect", _configure_postgresql)
    event.listen(engine, "begin", _begin_postgresql)
    return engine


def engine_on(connection: sqlite3.Connection) -> Engine:
    """For a file that cannot be opened a second time, or not as usual."""
    connection.isolation_level = None
    engine = create_engine("sqlite://", creator=lambda: connection, poolclass=StaticPool)
    event.listen(engine, "begin", _begin_sqlite)
    return engine


def writer(engine: Engine, turn: str) -> Engine:
    if engine.name == "sqlite":
        return engine.execution_options(turn=turn)
    # A snapshot would be taken before the wait for the lock, and miss what its last holder wrote.
    return engine.execution_options(turn=turn, isolation_level="READ COMMITTED")


def _configure_sqlite(connection: sqlite3.Connection, record: object) -> None:
    connection.isolation_level = None  # `_begin_sqlite` starts transactions
    for pragma in ("journal_mode = WAL", "synchronous = NORMAL", "foreign_keys = ON", "secure_delete = ON"):
        connection.execute(f"PRAGMA {pragma}")


def _begin_sqlite(connection: Connection) -> None:
    # A writer that began as a reader could not wait for the write lock.
    connection.exec_driver_sql("BEGIN IMMEDIATE" if "turn" in connection.get_execution_options() else "BEGIN")


def _configure_postgresql(connection: Any, record: object) -> None:
    connection.prepare_threshold = None  # a generic plan cannot know that few rows are queued or running
    connection.execute(f"SET lock_timeout = '{BUSY_SECONDS}s'; SET jit = off")
    # The default is a spinning disk's, and scans whole tables.
    connection.execute("SET random_page_cost = 1.1")
    offset = connection.execute("SELECT clock_timestamp()").fetchone()[0] - datetime.now(UTC)
    Clock.offset = offset if abs(offset) > timedelta(seconds=1) else timedelta()
    connection.commit()


def _begin_postgresql(connection: Connection) -> None:
    if turn := connection.get_execution_options().get("turn"):
        lock = "pg_advisory_xact_lock" if turn == "alone" else "pg_advisory_xact_lock_shared"
        # A writer that freezes, or whose host vanishes, would hold up all the others.
        timeout = "set_config('idle_in_transaction_session_timeout', '15s', true)"
        connection.exec_driver_sql(f"SELECT {timeout}, {lock}({_WRITERS_LOCK})")
