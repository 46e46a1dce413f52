"""Each test has a database of its own. This keeps that cheap: the migrations and the SQL compiler run only once."""

import functools
import tempfile
from pathlib import Path

from sqlalchemy import Engine, event

from app.settings import Settings
from app.store.database.connection import Database


def migrate(url):
    with tempfile.TemporaryDirectory() as home:
        database = Database(Settings(home=home, database_url=url))
        database.migrate()
        database.engine.dispose()


@functools.cache
def empty_sqlite():
    """The bytes of a database with the newest schema."""
    with tempfile.TemporaryDirectory() as folder:
        migrate(f"sqlite:///{folder}/empty.db")
        return Path(folder, "empty.db").read_bytes()


class _SharedStatements(dict):
    """SQLAlchemy keeps compiled statements for each engine's dialect object. Here its name takes that place."""

    def get(self, key):
        return super().get((key[0].name, *key[1:]))

    def __setitem__(self, key, compiled):
        super().__setitem__((key[0].name, *key[1:]), compiled)


def share_compiled_statements():
    shared = _SharedStatements()
    event.listen(
        Engine, "engine_connect", lambda connection: connection.execution_options(compiled_cache=shared)
    )
