"""Transactions and migrations."""

import contextlib
import shutil
import threading
from collections.abc import Iterator
from pathlib import Path

from filelock import FileLock
from sqlalchemy import Connection, exc, inspect, text
from sqlalchemy.orm import Session

from app.errors import HostError
from app.resources import MIGRATIONS
from app.settings import Settings
from app.store.engines import database_url, make_engine, writer

REVISIONS = sorted(path.name.partition("_")[0] for path in MIGRATIONS.glob("versions/*.py"))


class Database:
    def __init__(self, settings: Settings) -> None:
        url = database_url(settings)
        self.engine = make_engine(url)
        self.file = Path(url.database or "") if self.engine.name == "sqlite" else None
        self.name = str(self.file or url.set(drivername="postgresql", query={}))  # without its password
        self._alone, self._beside = writer(self.engine, "alone"), writer(self.engine, "beside")
        self._turn = threading.RLock()  # SQLite's waiters poll, and the unlucky ones starve

    def read(self) -> Session:
        return Session(self.engine)

    @contextlib.contextmanager
    def write(self, *, alone: bool = True) -> Iterator[Session]:
        """Writers go one at a time, so that a use case need not think of another.

        The workers' own steps lock the rows that they change. They are not `alone`, and on PostgreSQL
        they go side by side.
        """
        turn = self._turn if alone or self.file else contextlib.nullcontext()
        session = Session(self._alone if alone else self._beside, expire_on_commit=False)
        with self.explained("write to"), turn, session, session.begin():
            yield session

    @contextlib.contextmanager
    def explained(self, verb: str = "use") -> Iterator[None]:
        """A database that is down, full, locked or read-only becomes a HostError."""
        try:
            yield
        except exc.DBAPIError as error:
            if verb == "use" or is_outage(error):
                cause = str(error.orig).partition("\n")[0]
                if (
                    self.file
                    and cause == "disk I/O error"
                    and shutil.disk_usage(self.file.parent).free < 2**20
                ):
                    cause = "its disk is full"
                raise HostError(f"cannot {verb} the database {self.name}: {cause}") from error
            raise

    def revision(self) -> str | None:
        """Of its schema; None if it holds no crashgrid's data. A missing file is not created."""
        if self.file and not self.file.exists():
            return None
        with self.explained(), self.engine.connect() as connection:
            started = inspect(connection).has_table("alembic_version")
            found = connection.scalar(text("SELECT version_num FROM alembic_version")) if started else None
        if found and found not in REVISIONS:
            raise HostError(f"the database {self.name} was written by a newer crashgrid: upgrade this one")
        return found

    def migrate(self, *, only_if_empty: bool = False) -> None:
        """A worker must not change the schema under a web host that is older than itself."""
        with self.explained(), self._file_lock():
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
            if self.file:
                # It takes effect only outside a transaction.
                connection.connection.cursor().execute("PRAGMA foreign_keys = OFF")
                connection.detach()
            with connection.begin():
                yield connection
                if self.file and (broken := connection.exec_driver_sql("PRAGMA foreign_key_check").first()):
                    raise HostError(f"the migration would break a reference in {broken[0]}, and was undone")

    def _file_lock(self) -> contextlib.AbstractContextManager[object]:
        if not self.file:
            return contextlib.nullcontext()
        try:
            self.file.parent.mkdir(parents=True, exist_ok=True)
            return FileLock(f"{self.file}.lock").acquire()
        except OSError as error:
            raise HostError(f"cannot use the database {self.name}: {error}") from error


def is_outage(error: Exception) -> bool:
    """Whether the database is at fault, and not the statement."""
    return isinstance(error, exc.OperationalError | exc.InternalError | exc.InterfaceError)
