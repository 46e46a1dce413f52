"""Collects what an issue's page shows a maintainer about decisions, notes and writes to GitHub."""

from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session

from app.github.writes.requests import is_being_sent, latest_write
from app.store.tables.decisions import DecisionRow
from app.store.tables.issues import IssueRow, select_listed_issues

MAX_SHOWN = 50


def decision_panel(session: Session, issue: IssueRow) -> dict[str, Any]:
    rows = select(DecisionRow).filter_by(issue_id=issue.id, undone_at=None).order_by(DecisionRow.id.desc())
    decisions = session.scalars(rows.limit(MAX_SHOWN)).all()
    ids = {row.original_id for row in decisions if row.original_id}
    originals = session.scalars(select_listed_issues().where(IssueRow.id.in_(ids))).all() if ids else ()
    write = latest_write(session, issue)
    return {
        "decisions": decisions,
        "originals": {original.id: original for original in originals},
        "write": write,
        "is_sending": bool(write and not write.done_at and is_being_sent(session, write)),
    }
