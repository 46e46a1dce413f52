"""Connects and takes the write lock, which SQLite and PostgreSQL do in different ways."""

import sqlite3
from datetime import UTC, datetime, timedelta
from typing import Any, Literal

from sqlalchemy import URL, Connection, Engine, create_engine, event, exc, make_url
from sqlalchemy.pool import StaticPool

from app.errors import InputError
from app.settings import Settings
from app.store.tables.base import Clock

FILE_NAME = "crashgrid.db"
BUSY_SECONDS = 60
_WRITERS_LOCK = 0x6372_6173_6867  # any number that no other program uses for an advisory lock


def database_url(settings: Settings) -> URL:
    if not settings.database_url:
        return URL.create("sqlite", database=str(settings.home / FILE_NAME))
    try:
        url = make_url(settings.database_url)
    except (exc.ArgumentError, ValueError):  # the error's text may contain a password
        url = None
    if url and url.get_backend_name() in ("postgresql", "postgres"):
        return url.set(drivername="postgresql+psycopg")
    if url and url.drivername == "sqlite" and url.database:
        return url
    raise InputError("a database's URL is postgresql://USER:PASSWORD@HOST/NAME or sqlite:///PATH")


def make_engine(url: URL) -> Engine:
    if url.drivername == "sqlite":
        timeout = {"timeout": BUSY_SECONDS}
        engine = create_engine(url, connect_args=timeout, max_overflow=-1, hide_parameters=True)
        event.listen(engine, "connect", _configure_sqlite)
        event.listen(engine, "begin", _begin_sqlite)
        return engine
    # Notice within seconds that the server no longer answers. By default, TCP takes about 15 minutes.
    timeouts = {"connect_timeout": 5, "keepalives_idle": 10, "tcp_user_timeout": 20_000}
    engine = create_engine(
        url,
        connect_args={name: value for name, value in timeouts.items() if name not in url.query},
        isolation_level="REPEATABLE READ",  # a page reads one snapshot, as on SQLite
        pool_pre_ping=True,
        hide_parameters=True,  # An error is logged, and a value may be the password of an index.
        max_overflow=45,  # more than the web app has threads, because a thread may use two connections
    )
    event.listen(engine, "connect", _configure_postgresql)
    event.listen(engine, "begin", _begin_postgresql)
    return engine


def wrap_connection(connection: sqlite3.Connection) -> Engine:
    """Make an engine for a file that cannot be opened again, or that needs special options."""
    connection.isolation_level = None
    engine = create_engine("sqlite://", creator=lambda: connection, poolclass=StaticPool)
    event.listen(engine, "begin", _begin_sqlite)
    return engine


def writing_engine(engine: Engine, write_lock: Literal["exclusive", "shared"]) -> Engine:
    """Return an engine whose transactions begin by taking the write lock. On SQLite, it is always exclusive."""
    if engine.name == "sqlite":
        return engine.execution_options(write_lock=write_lock)
    # REPEATABLE READ would take its snapshot before waiting for the lock, and miss the previous writer's changes.
    return engine.execution_options(write_lock=write_lock, isolation_level="READ COMMITTED")


def _configure_sqlite(connection: sqlite3.Connection, record: object) -> None:
    connection.isolation_level = None  # `_begin_sqlite` starts transactions
    for pragma in ("journal_mode = WAL", "synchronous = NORMAL", "foreign_keys = ON", "secure_delete = ON"):
        connection.execute(f"PRAGMA {pragma}")


def _begin_sqlite(connection: Connection) -> None:
    # A writer locks at once, because SQLite does not let a transaction wait for the lock after it has read.
    is_writer = "write_lock" in connection.get_execution_options()
    connection.exec_driver_sql("BEGIN IMMEDIATE" if is_writer else "BEGIN")


def _configure_postgresql(connection: Any, record: object) -> None:
    connection.prepare_threshold = None  # a generic plan cannot know that few rows are queued or running
    connection.execute(f"SET lock_timeout = '{BUSY_SECONDS}s'; SET jit = off")
    # The default cost assumes a spinning disk, and makes the planner scan whole tables.
    connection.execute("SET random_page_cost = 1.1")
    offset = connection.execute("SELECT clock_timestamp()").fetchone()[0] - datetime.now(UTC)
    Clock.offset = offset if abs(offset) > timedelta(seconds=1) else timedelta()
    connection.commit()


def _begin_postgresql(connection: Connection) -> None:
    if write_lock := connection.get_execution_options().get("write_lock"):
        lock = "pg_advisory_xact_lock" if write_lock == "exclusive" else "pg_advisory_xact_lock_shared"
        # Without a timeout, a writer that freezes or loses its host would block all other writers.
        timeout = "set_config('idle_in_transaction_session_timeout', '15s', true)"
        connection.exec_driver_sql(f"SELECT {timeout}, {lock}({_WRITERS_LOCK})")
