"""Looks up builds for the commands. The database code is slow to import, and only own builds need it."""

from collections.abc import Callable
from pathlib import Path

from app.builds.build import Build
from app.builds.catalogue import Catalogue
from app.libraries.registry import RELEASES
from app.settings import Settings


def stored_catalogue(settings: Settings) -> Catalogue:
    from app.store.database.connection import SCHEMA_VERSIONS, Database
    from app.store.tables.builds import catalogue_of

    # A command that needs no server must not wait for that server's upgrade.
    if (database := Database(settings)).schema_version() != SCHEMA_VERSIONS[-1]:
        return RELEASES
    with database.as_host_error(), database.read() as session:
        return catalogue_of(session)


def stored_wheels(settings: Settings) -> Callable[[Build, Path], None]:
    """Return a function that copies an own build's wheel from the database to a path."""

    def fetch(build: Build, target: Path) -> None:
        from app.store.database.connection import Database
        from app.store.database.wheels import fetch_wheel

        fetch_wheel(Database(settings), build, target)

    return fetch
