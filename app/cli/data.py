"""`crashgrid migrate`, `backup`, `restore`, `move` and `prune`."""

import contextlib
import shutil
import tempfile
from collections.abc import Iterator
from datetime import timedelta
from pathlib import Path

from app.cli.instance import only_instance
from app.errors import HostError, InputError
from app.settings import Settings
from app.store.copying import copy_database
from app.store.database import Database
from app.store.engines import FILE_NAME
from app.triage.prune import prune_logs
from app.triage.service import Service
from app.verdicts.phrases import count


def migrate(settings: Settings) -> None:
    database = Database(settings)
    had_data = database.revision()
    database.migrate()
    print(f"The database {database.name} {'has the newest schema' if had_data else 'is new, and empty'}.")


def backup(settings: Settings, file: Path) -> None:
    """Into one SQLite file, whichever the database is. The file appears only once it is whole."""
    source = _existing(settings)
    if file.exists():
        raise InputError(f"{file} exists, and a backup never overwrites a file")
    try:
        with tempfile.TemporaryDirectory(dir=file.parent) as folder:
            with scratch_database(settings, Path(folder), str(file)) as target:
                counts = copy_database(source, target)
            Path(folder, FILE_NAME).chmod(0o600)
            Path(folder, FILE_NAME).rename(file)
    except OSError as error:
        raise HostError(f"cannot write {file}: {error.strerror}") from error
    print(f"Saved {_told(counts)} in {file}.")


def restore(settings: Settings, file: Path) -> None:
    """From a copy of the file, since an older backup has to be migrated first."""
    with tempfile.TemporaryDirectory() as folder:
        try:
            shutil.copyfile(file, Path(folder, FILE_NAME))
        except OSError as error:
            raise InputError(f"cannot read {file}: {error.strerror or error}") from error
        source = Database(in_folder(settings, Path(folder)))
        source.name = str(file)
        if not source.revision():
            raise InputError(f"{file} is not a backup of crashgrid")
        source.migrate()
        (target := Database(settings)).migrate()
        print(f"Restored {_told(copy_database(source, target))} to {target.name}.")


def move(settings: Settings, url: str) -> None:
    embedded = in_folder(settings, settings.home)
    source, target = _existing(embedded), Database(settings.model_copy(update={"database_url": url}))
    with only_instance(embedded):  # what a running service wrote afterwards would be left behind
        target.migrate()
        print(f"Copied {_told(copy_database(source, target))} to {target.name}.")
    print(f"Set CRASHGRID_DATABASE_URL to it. {source.name} is as it was.")


def prune(settings: Settings, days: float) -> None:
    _existing(settings)
    logs, characters = prune_logs(Service(settings), timedelta(days=days))
    print(f"Shortened {count(logs, 'log')}, by {characters / 1e6:,.1f} MB.")


@contextlib.contextmanager
def scratch_database(settings: Settings, folder: Path, name: str = "") -> Iterator[Database]:
    database = Database(in_folder(settings, folder))
    database.name = name or database.name
    try:
        database.migrate()
        yield database
    finally:
        database.engine.dispose()  # which folds the write-ahead log into the file


def in_folder(settings: Settings, folder: Path) -> Settings:
    return settings.model_copy(update={"home": folder, "database_url": None, "redis_url": None})


def _existing(settings: Settings) -> Database:
    database = Database(settings)
    if not database.revision():
        raise InputError(
            f"there is no data in {database.name}: check CRASHGRID_HOME and CRASHGRID_DATABASE_URL"
        )
    database.migrate(only_if_empty=True)
    return database


def _told(counts: dict[str, int]) -> str:
    return f"{count(counts['issues'], 'issue')} and {count(counts['runs'], 'run')}"
