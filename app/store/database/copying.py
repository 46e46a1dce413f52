"""Copies all rows between SQLite or PostgreSQL databases, for a move, a backup, a restore or a preview."""

from sqlalchemy import Connection, MetaData, Table, func, insert, select

from app.errors import InputError
from app.store.database.connection import Database
from app.store.tables.base import Base
from app.store.tables.issues import IS_PRESENT, IssueRow

_ROWS_AT_ONCE = {"wheel_chunks": 4, "files": 1}  # others use 200, because a row may have a long report or log
NOT_COPIED = {"workers", "policy", "health_checks"}  # a process writes these when it starts


def copy_database(source: Database, target: Database) -> dict[str, int]:
    """Copy one snapshot into an empty target, in one transaction. Both must have the newest schema."""
    with source.as_host_error(), source.engine.connect() as reading, target.write() as session:
        writing = session.connection()
        if not target.is_sqlite:  # the source may be slow, and no other writer waits for an empty database
            writing.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")
        pairs = list(zip(_reflect_tables(reading), _reflect_tables(writing), strict=True))
        if any(writing.scalar(select(func.count()).select_from(table)) for _, table in pairs):
            raise InputError(f"the database {target.name} is not empty, so nothing was copied")
        counts = {old.name: _copy_table(reading, old, writing, new) for old, new in pairs}
        # An erased issue keeps an empty row, which users do not know as an issue.
        counts["issues"] = writing.scalar(select(func.count(IssueRow.id)).where(IS_PRESENT)) or 0
        if not target.is_sqlite:
            writing.exec_driver_sql("ANALYZE")
        return counts


def _reflect_tables(connection: Connection) -> list[Table]:
    """Read the table definitions from the database, so that our column types do not convert any value."""
    names = [table.name for table in Base.metadata.sorted_tables if table.name not in NOT_COPIED]
    stored = MetaData()
    stored.reflect(connection, only=names)
    return [stored.tables[name] for name in names]


def _copy_table(reading: Connection, old: Table, writing: Connection, new: Table) -> int:
    columns = [old.c[column.name] for column in Base.metadata.tables[old.name].columns]
    batches = select(*columns).execution_options(yield_per=_ROWS_AT_ONCE.get(old.name, 200))
    count = 0
    for rows in reading.execute(batches).mappings().partitions():
        writing.execute(insert(new), [dict(row) for row in rows])
        count += len(rows)
    if writing.dialect.name == "postgresql" and "id" in new.c:
        sequence = func.pg_get_serial_sequence(new.name, "id")
        writing.execute(select(func.setval(sequence, func.max(new.c.id))))
    return count
