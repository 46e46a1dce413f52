"""Opens transactions on the database, and migrates its schema."""

import contextlib
import shutil
import sqlite3
import threading
from collections.abc import Iterator
from pathlib import Path

from filelock import FileLock
from sqlalchemy import Connection, exc, inspect, text
from sqlalchemy.orm import Session

from app.errors import HostError
from app.resources import MIGRATIONS
from app.settings import Settings
from app.store.database import engines
from app.store.database.files import make_file_private, make_private

FULL_BELOW_BYTES = 2**20
SCHEMA_VERSIONS = sorted(path.name.partition("_")[0] for path in MIGRATIONS.glob("versions/*.py"))


class Database:
    def __init__(
        self, settings: Settings, connection: sqlite3.Connection | None = None, name: str = ""
    ) -> None:
        """If `connection` is given, it replaces the database in the settings. Messages then call it `name`."""
        url = engines.database_url(settings)
        self.engine = engines.wrap_connection(connection) if connection else engines.make_engine(url)
        self.is_sqlite = self.engine.name == "sqlite"
        self.file = Path(url.database or "") if self.is_sqlite and not connection else None
        # Converting a URL to a string hides its password.
        self.name = name or str(self.file or url.set(drivername="postgresql", query={}))
        if not connection:
            make_private(settings.home, 0o700)
        if self.file:
            make_file_private(self.file)
        self._exclusive_engine = engines.writing_engine(self.engine, "exclusive")
        self._shared_engine = engines.writing_engine(self.engine, "shared")
        self._threads_lock = threading.RLock()
        # SQLite retries its lock less and less often, so without this a busy import would delay webhook deliveries.
        self._processes_lock = FileLock(f"{self.file}.lock", engines.BUSY_SECONDS, 0o600, poll_interval=0.003)

    def read(self) -> Session:
        return Session(self.engine)

    @contextlib.contextmanager
    def write(self, *, alone: bool = True) -> Iterator[Session]:
        """Writers run one at a time, so that no use case has to consider concurrent changes.

        A worker's steps lock the rows that they change. They pass `alone=False`, and run in parallel on PostgreSQL.
        """
        thread_lock = self._threads_lock if alone or self.is_sqlite else contextlib.nullcontext()
        session = Session(self._exclusive_engine if alone else self._shared_engine, expire_on_commit=False)
        with self.as_host_error("write to"), thread_lock, self._file_lock(), session, session.begin():
            yield session

    @contextlib.contextmanager
    def as_host_error(self, verb: str = "use") -> Iterator[None]:
        """Turn an outage into a HostError. With the default verb, do that for every database error."""
        try:
            yield
        except exc.DBAPIError as error:
            if verb != "use" and not is_outage(error):
                raise
            cause = str(error.orig).partition("\n")[0]
            is_io_error = cause == "disk I/O error"
            if is_io_error and self.file and shutil.disk_usage(self.file.parent).free < FULL_BELOW_BYTES:
                cause = "its disk is full"
            raise HostError(f"cannot {verb} the database {self.name}: {cause}") from error

    def schema_version(self) -> str | None:
        """Return the schema's version, or None if there is no crashgrid data. A missing file is not created."""
        if self.file and not (self.file.exists() and self.file.stat().st_size):
            return None
        with self.as_host_error(), self.engine.connect() as connection:
            has_schema = inspect(connection).has_table("alembic_version")
            query = text("SELECT version_num FROM alembic_version")
            version = connection.scalar(query) if has_schema else None
        if version and version not in SCHEMA_VERSIONS:
            raise HostError(f"the database {self.name} was written by a newer crashgrid: upgrade this one")
        return version

    def migrate(self, *, only_if_empty: bool = False) -> None:
        """Workers pass `only_if_empty`, because they must not change the schema that an older web host uses."""
        if self.schema_version() == SCHEMA_VERSIONS[-1]:
            return
        with self.as_host_error(), self._file_lock(create=True):
            if (current := self.schema_version()) == SCHEMA_VERSIONS[-1]:
                return
            if current and only_if_empty:
                advice = "run `crashgrid migrate`"
                raise HostError(f"the database {self.name} is older than this crashgrid: {advice}")
            from alembic import command, config  # it is slow to import, and rarely needed

            options = config.Config()
            options.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
            with self.changing_schema() as connection:
                options.attributes["connection"] = connection
                command.upgrade(options, "head")

    @contextlib.contextmanager
    def changing_schema(self) -> Iterator[Connection]:
        """SQLite alters a table by replacing it. Foreign keys are turned off, or dropping it would cascade."""
        with self._exclusive_engine.connect() as connection:
            if self.is_sqlite:
                # This pragma works only outside a transaction.
                connection.connection.cursor().execute("PRAGMA foreign_keys = OFF")
            with connection.begin():
                yield connection
                broken = self.is_sqlite and connection.exec_driver_sql("PRAGMA foreign_key_check").first()
                if broken:
                    raise HostError(f"the migration would break a reference in {broken[0]}, and was undone")
            if self.is_sqlite:
                connection.connection.cursor().execute("PRAGMA foreign_keys = ON")

    def truncate_write_ahead_log(self) -> bool:
        """The old pages in SQLite's log may contain erased text. Return False if a reader still uses the log."""
        with self.as_host_error(), contextlib.closing(self.engine.raw_connection()) as connection:
            connection.detach()
            cursor = connection.cursor()
            cursor.execute("PRAGMA busy_timeout = 300")  # short, because writers are blocked during this wait
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            return not any(is_busy for is_busy, *_ in cursor.fetchall())

    def _file_lock(self, *, create: bool = False) -> contextlib.AbstractContextManager[object]:
        if not self.file:
            return contextlib.nullcontext()
        try:
            if create:
                self.file.parent.mkdir(0o700, parents=True, exist_ok=True)
                # Only a new file is opened, because closing a descriptor drops this process's locks on the file.
                with contextlib.suppress(FileExistsError):
                    self.file.touch(0o600, exist_ok=False)
            return self._processes_lock.acquire()
        except OSError as error:
            raise HostError(f"cannot use the database {self.name}: {error}") from error


def is_outage(error: Exception) -> bool:
    """Return whether the database is down, full, locked, read-only or damaged, as opposed to a wrong statement."""
    is_damage = type(error) is exc.DatabaseError  # SQLite has no more specific error for a malformed file
    return is_damage or isinstance(error, exc.OperationalError | exc.InternalError | exc.InterfaceError)
