"""Implements `crashgrid migrate`, `backup`, `restore`, `move` and `prune`."""

import contextlib
import os
from collections.abc import Iterator
from datetime import timedelta
from pathlib import Path
from typing import BinaryIO

from app.cli.inputs import confirm
from app.cli.serve_lock import serve_lock
from app.errors import HostError, InputError
from app.settings import Settings
from app.store.database.connection import Database
from app.store.database.copying import copy_database
from app.store.database.files import read_only_connection, save_atomically, temporary_database
from app.text import quantity
from app.triage.maintenance.pruning import count_old_runs, prune_logs
from app.triage.service import Service


def migrate(settings: Settings) -> None:
    database = Database(settings)
    had_data = database.schema_version()
    database.migrate()
    print(f"The database {database.name} {'has the newest schema' if had_data else 'is new, and empty'}.")


def backup(settings: Settings, file: Path) -> None:
    """A backup is always one SQLite file, even if the database is PostgreSQL."""
    source = _open_existing(settings)
    if file.exists():
        raise InputError(f"{file} exists, and a backup never overwrites a file")
    try:
        with scratch_database(settings, str(file), file.parent) as (target, content):
            counts = copy_database(source, target)
            save_atomically(content, file)
    except OSError as error:
        raise HostError(f"cannot write {file}: {error.strerror}") from error
    print(f"Saved {_describe_counts(counts)} in {file}.")


def restore(settings: Settings, file: Path) -> None:
    """Work on a temporary copy of the file, because an older backup must be migrated first."""
    with contextlib.ExitStack() as stack:
        try:
            content = stack.enter_context(file.open("rb"))
            connection, _ = stack.enter_context(temporary_database(content=content))
        except OSError as error:
            raise InputError(f"cannot read {file}: {error.strerror or error}") from error
        source = Database(settings, connection, str(file))
        if not source.schema_version():
            raise InputError(f"{file} is not a backup of crashgrid")
        source.migrate()
        target = Database(settings)
        target.migrate()
        print(f"Restored {_describe_counts(copy_database(source, target))} to {target.name}.")


def move(settings: Settings, url: str) -> None:
    embedded = settings.model_copy(update={"database_url": None, "redis_url": None})
    source = _open_existing(embedded)
    target = Database(settings.model_copy(update={"database_url": url}))
    with serve_lock(embedded):  # a running service could write data that the copy would miss
        target.migrate()
        print(f"Copied {_describe_counts(copy_database(source, target))} to {target.name}.")
    print(f"Set CRASHGRID_DATABASE_URL to the new database's URL. {source.name} was not changed.")


def prune(settings: Settings, days: float, is_confirmed: bool) -> None:
    service, age = Service(settings, _open_existing(settings)), timedelta(days=days)
    if runs := count_old_runs(service, age):
        warning = f"The logs of up to {quantity(runs, 'run')} will keep only the end, with the failures."
        confirm(f"{warning} All earlier output is deleted permanently.", is_confirmed)
    logs, characters = prune_logs(service, age)
    print(f"Shortened {quantity(logs, 'log')}, by {characters / 1e6:,.1f} MB.")


@contextlib.contextmanager
def scratch_database(
    settings: Settings, name: str, folder: Path | None = None
) -> Iterator[tuple[Database, BinaryIO]]:
    """Yield an empty temporary database and its open file."""
    with temporary_database(folder) as (connection, content):
        database = Database(settings, connection, name)
        database.migrate()
        yield database, content


def _open_existing(settings: Settings) -> Database:
    database = Database(settings)
    if database.file and database.file.exists() and not os.access(database.file.parent, os.W_OK):
        database = Database(settings, read_only_connection(database.file), database.name)
    if not database.schema_version():
        advice = "check CRASHGRID_HOME and CRASHGRID_DATABASE_URL"
        raise InputError(f"there is no data in {database.name}: {advice}")
    database.migrate(only_if_empty=True)
    return database


def _describe_counts(counts: dict[str, int]) -> str:
    return f"{quantity(counts['issues'], 'issue')} and {quantity(counts['runs'], 'run')}"
