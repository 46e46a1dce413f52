"""`crashgrid migrate`, `backup`, `restore`, `move` and `prune`."""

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
    had_data = database.revision()
    database.migrate()
    print(f"The database {database.name} {'has the newest schema' if had_data else 'is new, and empty'}.")


def backup(settings: Settings, file: Path) -> None:
    """Into one SQLite file, whichever the database is."""
    source = _existing(settings)
    if file.exists():
        raise InputError(f"{file} exists, and a backup never overwrites a file")
    try:
        with scratch_database(settings, str(file), file.parent) as (target, content):
            counts = copy_database(source, target)
            save_atomically(content, file)
    except OSError as error:
        raise HostError(f"cannot write {file}: {error.strerror}") from error
    print(f"Saved {_told(counts)} in {file}.")


def restore(settings: Settings, file: Path) -> None:
    """From a copy of the file, since an older backup has to be migrated first."""
    with contextlib.ExitStack() as stack:
        try:
            connection, _ = stack.enter_context(
                temporary_database(content=stack.enter_context(file.open("rb")))
            )
        except OSError as error:
            raise InputError(f"cannot read {file}: {error.strerror or error}") from error
        source = Database(settings, connection, str(file))
        if not source.revision():
            raise InputError(f"{file} is not a backup of crashgrid")
        source.migrate()
        (target := Database(settings)).migrate()
        print(f"Restored {_told(copy_database(source, target))} to {target.name}.")


def move(settings: Settings, url: str) -> None:
    embedded = settings.model_copy(update={"database_url": None, "redis_url": None})
    source, target = _existing(embedded), Database(settings.model_copy(update={"database_url": url}))
    with serve_lock(embedded):  # what a running service wrote afterwards would be left behind
        target.migrate()
        print(f"Copied {_told(copy_database(source, target))} to {target.name}.")
    print(f"Set CRASHGRID_DATABASE_URL to it. {source.name} is as it was.")


def prune(settings: Settings, days: float, is_confirmed: bool) -> None:
    service, age = Service(settings, _existing(settings)), timedelta(days=days)
    if runs := count_old_runs(service, age):
        loss = (
            f"This cuts the logs of up to {quantity(runs, 'run')} down to the end that holds their failures. "
            "What the scripts printed before that is lost for good."
        )
        confirm(loss, is_confirmed)
    logs, characters = prune_logs(service, age)
    print(f"Shortened {quantity(logs, 'log')}, by {characters / 1e6:,.1f} MB.")


@contextlib.contextmanager
def scratch_database(
    settings: Settings, name: str, folder: Path | None = None
) -> Iterator[tuple[Database, BinaryIO]]:
    """An empty database, and its file."""
    with temporary_database(folder) as (connection, content):
        database = Database(settings, connection, name)
        database.migrate()
        yield database, content


def _existing(settings: Settings) -> Database:
    database = Database(settings)
    if database.file and database.file.exists() and not os.access(database.file.parent, os.W_OK):
        database = Database(settings, read_only_connection(database.file), database.name)
    if not database.revision():
        raise InputError(
            f"there is no data in {database.name}: check CRASHGRID_HOME and CRASHGRID_DATABASE_URL"
        )
    database.migrate(only_if_empty=True)
    return database


def _told(counts: dict[str, int]) -> str:
    return f"{quantity(counts['issues'], 'issue')} and {quantity(counts['runs'], 'run')}"
