"""Reads stored text, without holding the database meanwhile."""

from sqlalchemy import ColumnElement

from app.reports.read import read_report
from app.store.issues import IssueRow, select_whole
from app.triage.ingest import take_report
from app.triage.service import Service

BATCH = 10


def read_unread(service: Service, among: ColumnElement[bool]) -> int:
    """One batch; the number of issues in it."""
    unread = select_whole().where(~IssueRow.is_read, among).order_by(IssueRow.id).limit(BATCH)
    with service.read() as session:
        texts = {row.id: row.as_issue() for row in session.scalars(unread)}
    if not texts:
        return 0
    reports = {issue_id: read_report(text) for issue_id, text in texts.items()}
    with service.write() as session:
        for row in session.scalars(select_whole().where(IssueRow.id.in_(texts))).all():
            if row.as_issue() == texts[row.id]:  # else it has changed again, and stays unread
                take_report(session, row, reports[row.id], service.settings)
    return len(texts)
