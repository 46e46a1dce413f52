"""Reads and replaces an issue's rows in a small table.

Every stored issue needs several such statements. Building one through the ORM takes ten times as long as running it,
so each is built once. They bypass the session, so use them only for rows that the session has not changed.
"""

import contextlib
import functools
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from sqlalchemy import Delete, Insert, Select, bindparam, delete, insert, select
from sqlalchemy.orm import InstrumentedAttribute, Session

from app.store.tables.base import Base

Rows = Sequence[dict[str, Any]]
_DELAYED = "delayed rows"


def values_of_issue(session: Session, column: InstrumentedAttribute[Any], issue_id: int) -> Sequence[Any]:
    query = _select(column.class_.__tablename__, column.key)
    return session.connection().scalars(query, {"issue": issue_id}).all()


def replace_rows_of_issue(session: Session, table: type[Base], issue_id: int, rows: Rows) -> None:
    if _DELAYED in session.info:
        session.info[_DELAYED][table][issue_id] = rows
    else:
        _replace_rows(session, table, {issue_id: rows})


@contextlib.contextmanager
def replacing_rows_together(session: Session) -> Iterator[None]:
    """Replace the rows when the block ends, all at once. SQLite writes out its full-text index at each statement."""
    session.info[_DELAYED] = delayed = defaultdict[type[Base], dict[int, Rows]](dict)
    try:
        yield
    finally:
        del session.info[_DELAYED]
    for table, rows_by_issue in delayed.items():
        _replace_rows(session, table, rows_by_issue)


def _replace_rows(session: Session, table: type[Base], rows_by_issue: dict[int, Rows]) -> None:
    deleting, inserting = _delete_and_insert(table)
    session.connection().execute(deleting, {"issues": list(rows_by_issue)})
    new_rows = [row | {"issue_id": issue_id} for issue_id, rows in rows_by_issue.items() for row in rows]
    if new_rows:
        session.connection().execute(inserting, new_rows)


@functools.cache
def _select(table: str, name: str) -> Select[Any]:
    columns = Base.metadata.tables[table].c
    return select(columns[name]).where(columns.issue_id == bindparam("issue"))


@functools.cache
def _delete_and_insert(table: type[Base]) -> tuple[Delete, Insert]:
    stored = Base.metadata.tables[table.__tablename__]
    deleting = delete(stored).where(stored.c.issue_id.in_(bindparam("issues", expanding=True)))
    # RETURNING makes it one statement for all rows.
    return deleting, insert(stored).returning(stored.c.issue_id)
