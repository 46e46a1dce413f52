"""The open crashes, counted in several ways."""

from sqlalchemy import Text, cast, func, select
from sqlalchemy.orm import Session

from app.store.queries.issue_list import VIEWS
from app.store.tables.issues import CellRow, IssueRow
from app.verdicts.findings import Status
from app.verdicts.reasons import Verdict

_OPEN = VIEWS["open"].rule(IssueRow)


def reproduced_by_build(session: Session) -> dict[str, tuple[int, int]]:
    """How many reproduce there, and how many it has judged."""
    judged = CellRow.settled.in_([verdict for verdict in Verdict if verdict.judges])
    counts = select(
        CellRow.build_id, func.count().filter(CellRow.settled == Verdict.REPRODUCED), func.count()
    )
    rows = session.execute(counts.join(IssueRow).where(_OPEN, judged).group_by(CellRow.build_id))
    return {build_id: (reproduced, total) for build_id, reproduced, total in rows}


def top_operators(session: Session, limit: int) -> list[tuple[str | None, int]]:
    counts = select(func.min(IssueRow.operator_name), func.count()).where(
        _OPEN, IssueRow.operator_name.is_not(None)
    )
    ranked = counts.group_by(IssueRow.operator).order_by(func.count().desc(), IssueRow.operator).limit(limit)
    return [(operator, count) for operator, count in session.execute(ranked)]


def reports_by_month(session: Session) -> dict[str, tuple[int, int]]:
    """For each YYYY-MM that has any: all its issues, and the open ones among them. Undated ones are left out."""
    month = func.substr(cast(IssueRow.created_at, Text), 1, 7).label("month")
    counts = (
        select(month, func.count(IssueRow.id), func.count().filter(IssueRow.state == "open"))
        .where(IssueRow.is_dated)
        .group_by("month")
        .order_by("month")
    )
    return {name: (total, still_open) for name, total, still_open in session.execute(counts)}


def open_by_status(session: Session) -> dict[Status, int]:
    return dict(
        session.execute(select(IssueRow.status, func.count()).where(_OPEN).group_by(IssueRow.status)).all()
    )
