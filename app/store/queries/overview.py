"""The counts that the overview and the list of builds show."""

from collections import Counter
from collections.abc import Collection

from sqlalchemy import ColumnElement, Text, cast, func, select
from sqlalchemy.orm import Session

from app.store.queries.issue_list import VIEWS, is_among
from app.store.tables.issues import CellRow, IssueRow
from app.verdicts.cells.reasons import JUDGING_VERDICTS, Verdict
from app.verdicts.conclusions.findings import Status

_OPEN = VIEWS["open"].rule(IssueRow)


def count_cells(
    session: Session, verdicts: Collection[Verdict], *conditions: ColumnElement[bool]
) -> Counter[tuple[str, Verdict | None]]:
    """Count the cells by build and verdict, for the issues that the viewer sees and that meet the conditions."""
    is_counted = is_among(session, CellRow.issue_id, select(IssueRow.id).where(*conditions))
    group = CellRow.settled, CellRow.build_id
    counts = select(*group, func.count()).where(CellRow.settled.in_(verdicts), is_counted).group_by(*group)
    return Counter({(build_id, verdict): count for verdict, build_id, count in session.execute(counts)})


def reproduced_by_build(session: Session) -> dict[str, tuple[int, int]]:
    """For each build, count the open crashes that reproduce on it, and all those that it has judged."""
    counts = count_cells(session, JUDGING_VERDICTS, _OPEN)
    judged = {build_id: sum(counts[build_id, each] for each in JUDGING_VERDICTS) for build_id, _ in counts}
    return {build_id: (counts[build_id, Verdict.REPRODUCED], total) for build_id, total in judged.items()}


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
