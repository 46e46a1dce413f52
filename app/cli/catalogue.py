"""Looks up builds for the commands. The database code is slow to import, and only own builds need it."""

from collections.abc import Callable, Sequence
from pathlib import Path

from app.builds.build import Build
from app.builds.catalogue import Catalogue
from app.errors import InputError
from app.libraries.registry import RELEASES
from app.settings import Settings


def catalogue_containing(settings: Settings, ids: Sequence[str], error_prefix: str = "") -> Catalogue:
    """Raise InputError if an id is unknown."""
    catalogue = RELEASES if RELEASES.builds.keys() >= set(ids) else stored_catalogue(settings)
    try:
        catalogue.in_order(ids)
    except InputError as error:
        raise InputError(f"{error_prefix}{error}") from None
    return catalogue


def default_builds(settings: Settings) -> list[Build]:
    ids = settings.default_build_ids
    return catalogue_containing(settings, ids, "CRASHGRID_BUILDS: ").in_order(ids)


def stored_catalogue(settings: Settings) -> Catalogue:
    from app.store.database.connection import Database
    from app.store.tables.builds import catalogue_of

    if not (database := Database(settings)).schema_version():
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
