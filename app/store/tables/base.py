"""The base of every table, and the column types that they share."""

from datetime import UTC, datetime, timedelta
from enum import StrEnum
from typing import Any

from pydantic import TypeAdapter, ValidationError
from sqlalchemy import DateTime, Dialect, Enum, MetaData, Text, TypeDecorator
from sqlalchemy.orm import DeclarativeBase

# These table options apply only to SQLite.
NEVER_REUSE_IDS = {"sqlite_autoincrement": True}  # a client may still have the id of a deleted row
WITHOUT_ROWID = {"sqlite_with_rowid": False}  # stores the rows in the key's index, which saves a lookup


class Clock:
    """Leases are compared across hosts, so each host uses the database's clock."""

    offset = timedelta()


def now() -> datetime:
    return datetime.now(UTC) + Clock.offset


class UtcDateTime(TypeDecorator[datetime]):
    """Stores and loads times in UTC, because SQLite keeps no time zone."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


class Json(TypeDecorator[Any]):
    """A typed value, stored as JSON text."""

    impl = Text
    cache_ok = True

    def __init__(self, shape: Any) -> None:
        super().__init__()
        self.shape = shape
        self._adapter = TypeAdapter(shape)

    def process_bind_param(self, value: Any, dialect: Dialect) -> str | None:
        return None if value is None else self._adapter.dump_json(value).decode()

    def process_result_value(self, value: str | None, dialect: Dialect) -> Any:
        return None if value is None else self.decode(value)

    def decode(self, text: str) -> Any:
        return self._adapter.validate_json(text)


class DerivedJson(Json):
    """A derived value. If other rules stored it in another shape, it loads as `blank` until it is recomputed."""

    cache_ok = True

    def __init__(self, shape: Any, blank: Any) -> None:
        super().__init__(shape)
        self.blank = blank

    def decode(self, text: str) -> Any:
        try:
            return super().decode(text)
        except ValidationError:
            return self.blank


class Base(DeclarativeBase):
    metadata = MetaData(
        naming_convention={
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "pk": "pk_%(table_name)s",
        }
    )
    type_annotation_map = {  # noqa: RUF012
        str: Text,
        datetime: UtcDateTime,
        # An enum is stored as plain text, so that a new member needs no migration.
        StrEnum: Enum(
            StrEnum, native_enum=False, length=32, values_callable=lambda members: list(map(str, members))
        ),
    }
