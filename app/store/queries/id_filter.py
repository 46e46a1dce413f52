"""A filter by ids that stays fast when the subquery gives thousands of them."""

from sqlalchemy import ColumnElement, SelectBase
from sqlalchemy.orm import QueryableAttribute, Session


def is_among(session: Session, column: QueryableAttribute[int], ids: SelectBase) -> ColumnElement[bool]:
    """Adding 0 makes SQLite scan a narrow index once, instead of looking up each id."""
    return (column + 0 if session.get_bind().dialect.name == "sqlite" else column).in_(ids)
