"""Reads and replaces an issue's rows in a small table.

Every stored issue needs several such statements. Building one through the ORM takes ten times as long as running it,
so each is built once. They bypass the session, so use them only for rows that the session has not changed.
"""

import functools
from collections.abc import Sequence
from typing import Any

from sqlalchemy import Delete, Insert, Select, bindparam, delete, insert, select
from sqlalchemy.orm import InstrumentedAttribute, Session

from app.store.tables.base import Base


def values_of_issue(session: Session, column: InstrumentedAttribute[Any], issue_id: int) -> Sequence[Any]:
    return (
        session.connection()
        .scalars(_select(column.class_.__tablename__, column.key), {"issue": issue_id})
        .all()
    )


def replace_rows_of_issue(
    session: Session, table: type[Base], issue_id: int, rows: Sequence[dict[str, Any]]
) -> None:
    deleting, inserting = _delete_and_insert(table)
    session.connection().execute(deleting, {"issue": issue_id})
    if rows:
        session.connection().execute(inserting, [row | {"issue_id": issue_id} for row in rows])


@functools.cache
def _select(table: str, name: str) -> Select[Any]:
    columns = Base.metadata.tables[table].c
    return select(columns[name]).where(columns.issue_id == bindparam("issue"))


@functools.cache
def _delete_and_insert(table: type[Base]) -> tuple[Delete, Insert]:
    stored = Base.metadata.tables[table.__tablename__]
    return delete(stored).where(stored.c.issue_id == bindparam("issue")), insert(stored)
