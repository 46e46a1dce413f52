"""Transactions and migrations."""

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
from app.store.database.engines import BUSY_SECONDS, database_url, engine_on, make_engine, writer
from app.store.database.files import make_file_private, make_private

FULL_BELOW_BYTES = 2**20
REVISIONS = sorted(path.name.partition("_")[0] for path in MIGRATIONS.glob("versions/*.py"))


class Database:
    def __init__(
        self, settings: Settings, connection: sqlite3.Connection | None = None, name: str = ""
    ) -> None:
        """A `connection` stands in for the database of the settings, and messages call it `name`."""
        url = database_url(settings)
        self.engine = engine_on(connection) if connection else make_engine(url)
        self.is_sqlite = self.engine.name == "sqlite"
        self.file = Path(url.database or "") if self.is_sqlite and not connection else None
        # As a string, a URL leaves its password out.
        self.name = name or str(self.file or url.set(drivername="postgresql", query={}))
        if not connection:
            make_private(settings.home, 0o700)
        if self.file:
            make_file_private(self.file)
        self._alone, self._beside = writer(self.engine, "alone"), writer(self.engine, "beside")
        self._threads_lock = threading.RLock()
        # SQLite's own waiters look less and less often, so a busy import would keep a delivery waiting.
        self._processes_lock = FileLock(f"{self.file}.lock", BUSY_SECONDS, 0o600, poll_interval=0.003)

    def read(self) -> Session:
        return Session(self.engine)

    @contextlib.contextmanager
    def write(self, *, alone: bool = True) -> Iterator[Session]:
        """Writers go one at a time, so that a use case need not think of another.

        The workers' own steps lock the rows that they change. They are not `alone`, and on PostgreSQL
        they go side by side.
        """
        turn = self._threads_lock if alone or self.is_sqlite else contextlib.nullcontext()
        session = Session(self._alone if alone else self._beside, expire_on_commit=False)
        with self.as_host_error("write to"), turn, self._file_lock(), session, session.begin():
            yield session

    @contextlib.contextmanager
    def as_host_error(self, verb: str = "use") -> Iterator[None]:
        """A database that is down, full, locked or read-only becomes a HostError."""
        try:
            yield
        except exc.DBAPIError as error:
            if verb == "use" or is_outage(error):
                cause = str(error.orig).partition("\n")[0]
                if (
                    self.file
                    and cause == "disk I/O error"
                    and shutil.disk_usage(self.file.parent).free < FULL_BELOW_BYTES
                ):
                    cause = "its disk is full"
                raise HostError(f"cannot {verb} the database {self.name}: {cause}") from error
            raise

    def revision(self) -> str | None:
        """Of its schema; None if it holds no crashgrid's data. A missing file is not created."""
        if self.file and not (self.file.exists() and self.file.stat().st_size):
            return None
        with self.as_host_error(), self.engine.connect() as connection:
            started = inspect(connection).has_table("alembic_version")
            found = connection.scalar(text("SELECT version_num FROM alembic_version")) if started else None
        if found and found not in REVISIONS:
            raise HostError(f"the database {self.name} was written by a newer crashgrid: upgrade this one")
        return found

    def migrate(self, *, only_if_empty: bool = False) -> None:
        """A worker must not change the schema under a web host that is older than itself."""
        if self.revision() == REVISIONS[-1]:
            return
        with self.as_host_error(), self._file_lock(create=True):
            if (current := self.revision()) == REVISIONS[-1]:
                return
            if current and only_if_empty:
                raise HostError(
                    f"the database {self.name} is older than this crashgrid: run `crashgrid migrate`"
                )
            from alembic import command, config  # slow to import, and seldom needed

            options = config.Config()
            options.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
            with self.changing_schema() as connection:
                options.attributes["connection"] = connection
                command.upgrade(options, "head")

    @contextlib.contextmanager
    def changing_schema(self) -> Iterator[Connection]:
        """SQLite alters a table by making it anew, and with foreign keys on, dropping the old one would cascade."""
        with self._alone.connect() as connection:
            if self.is_sqlite:
                # It takes effect only outside a transaction.
                connection.connection.cursor().execute("PRAGMA foreign_keys = OFF")
            with connection.begin():
                yield connection
                if self.is_sqlite and (
                    broken := connection.exec_driver_sql("PRAGMA foreign_key_check").first()
                ):
                    raise HostError(f"the migration would break a reference in {broken[0]}, and was undone")
            if self.is_sqlite:
                connection.connection.cursor().execute("PRAGMA foreign_keys = ON")

    def truncate_write_ahead_log(self) -> bool:
        """SQLite's write-ahead log keeps old pages, erased text and all. Return False if a reader is in the way."""
        with self.as_host_error(), contextlib.closing(self.engine.raw_connection()) as connection:
            connection.detach()
            cursor = connection.cursor()
            cursor.execute("PRAGMA busy_timeout = 300")  # writers wait meanwhile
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
    """Whether the database is at fault, and not the statement."""
    is_damage = type(error) is exc.DatabaseError  # which is all that SQLite says of a malformed file
    return is_damage or isinstance(error, exc.OperationalError | exc.InternalError | exc.InterfaceError)
