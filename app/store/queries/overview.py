"""The counts of open crashes that the overview page shows."""

from sqlalchemy import Text, cast, func, select
from sqlalchemy.orm import Session

from app.store.queries.issue_list import VIEWS
from app.store.tables.issues import CellRow, IssueRow
from app.verdicts.findings import Status
from app.verdicts.reasons import Verdict

_OPEN = VIEWS["open"].rule(IssueRow)


def reproduced_by_build(session: Session) -> dict[str, tuple[int, int]]:
    """For each build, count the open crashes that reproduce on it, and all those that it has judged."""
    judged = CellRow.settled.in_([verdict for verdict in Verdict if verdict.can_judge])
    reproduces = CellRow.settled == Verdict.REPRODUCED
    counts = select(CellRow.build_id, func.count().filter(reproduces), func.count()).join(IssueRow)
    rows = session.execute(counts.where(_OPEN, judged).group_by(CellRow.build_id))
    return {build_id: (reproduced, total) for build_id, reproduced, total in rows}


def top_operators(session: Session, limit: int) -> list[tuple[str | None, int]]:
    has_operator = IssueRow.operator_name.is_not(None)
    counts = select(func.min(IssueRow.operator_name), func.count()).where(_OPEN, has_operator)
    ranked = counts.group_by(IssueRow.operator).order_by(func.count().desc(), IssueRow.operator).limit(limit)
    return [(operator, count) for operator, count in session.execute(ranked)]


def reports_by_month(session: Session) -> dict[str, tuple[int, int]]:
    """For each YYYY-MM that has issues, count all of them and the open ones. Issues with no date are left out."""
    month = func.substr(cast(IssueRow.created_at, Text), 1, 7).label("month")
    counts = select(month, func.count(IssueRow.id), func.count().filter(IssueRow.state == "open"))
    rows = session.execute(counts.where(IssueRow.is_dated).group_by("month").order_by("month"))
    return {name: (total, still_open) for name, total, still_open in rows}


def open_by_status(session: Session) -> dict[Status, int]:
    counts = select(IssueRow.status, func.count()).where(_OPEN).group_by(IssueRow.status)
    return dict(session.execute(counts).all())
