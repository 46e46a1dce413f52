"""The decisions in force that mark one issue as a duplicate of another."""

from sqlalchemy import Select, select
from sqlalchemy.orm import aliased

from app.store.tables.decisions import DecisionRow


def select_duplicates() -> Select[DecisionRow]:
    """A decision is in force until it is undone, its issue returns, or a later one replaces it."""
    other = aliased(DecisionRow)
    later = select(other.id).where(
        other.issue_id == DecisionRow.issue_id,
        other.id > DecisionRow.id,
        other.decision.is_not(None),
        other.undone_at.is_(None),
    )
    return select(DecisionRow).where(
        DecisionRow.original_id.is_not(None),
        DecisionRow.undone_at.is_(None),
        DecisionRow.return_cause.is_(None),
        ~later.exists(),
    )
