"""The builds that a command may name. Only a maintainer's own ones need the database, which is slow to import."""

from collections.abc import Iterable
from pathlib import Path

from app.errors import InputError
from app.mxnet.releases import RELEASES, Build, Catalogue
from app.settings import Settings


def known_builds(settings: Settings, ids: Iterable[str], source: str = "") -> Catalogue:
    """A catalogue that has all of these."""
    ids = list(ids)
    catalogue = RELEASES if RELEASES.builds.keys() >= set(ids) else whole_catalogue(settings)
    try:
        catalogue.in_order(ids)
    except InputError as error:
        raise InputError(f"{source}{error}") from None
    return catalogue


def whole_catalogue(settings: Settings) -> Catalogue:
    from app.store.builds import catalogue_of
    from app.store.database import Database

    if not (database := Database(settings)).revision():
        return RELEASES
    with database.explained(), database.read() as session:
        return catalogue_of(session)


def fetch_own_wheel(settings: Settings, build: Build, target: Path) -> None:
    from app.store.builds import fetch_wheel
    from app.store.database import Database

    fetch_wheel(Database(settings), build, target)
