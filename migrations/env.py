"""Alembic's entry point. crashgrid passes its own connection; the `alembic` command uses the settings."""

from typing import Any, Literal

from alembic import context
from sqlalchemy import Connection, Enum

from app.settings import load_settings
from app.store.database.connection import Database
from app.store.tables.base import Base, DerivedJson, Json, UtcDateTime
from app.store.tables.search import INDEX_NAMES


def render_item(kind: str, item: Any, autogenerate: object) -> str | Literal[False]:
    """A migration must not change when our column types do, so it names only the plain SQL types."""
    plain = {Json: "sa.Text()", DerivedJson: "sa.Text()", UtcDateTime: "sa.DateTime()", Enum: "sa.String(32)"}
    return plain.get(type(item), False) if kind == "type" else False


def include_name(name: str | None, kind: str, parents: object) -> bool:
    return not (name or "").startswith(INDEX_NAMES)


def run(connection: Connection) -> None:
    context.configure(
        connection=connection,
        target_metadata=Base.metadata,
        render_as_batch=True,
        render_item=render_item,
        include_name=include_name,
    )
    with context.begin_transaction():
        context.run_migrations()


if given_connection := context.config.attributes.get("connection"):
    run(given_connection)
else:
    with Database(load_settings()).changing_schema() as new_connection:
        run(new_connection)
