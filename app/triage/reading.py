"""Reads stored text, without holding the database meanwhile."""

import logging

from sqlalchemy import ColumnElement
from sqlalchemy.orm import Session

from app.reports.issue import Issue
from app.reports.read import read_report
from app.reports.report import Report
from app.settings import Settings
from app.store.database import is_outage
from app.store.issues import IssueRow, select_whole
from app.triage.ingest import take_report
from app.triage.refresh import note_fault
from app.triage.service import Service

logger = logging.getLogger(__name__)
BATCH = 10


def read_unread(service: Service, among: ColumnElement[bool]) -> int:
    """One batch; the number of issues in it."""
    unread = select_whole().where(~IssueRow.is_read, among).order_by(IssueRow.id).limit(BATCH)
    with service.read() as session:
        texts = {row.id: row.as_issue() for row in session.scalars(unread)}
    if not texts:
        return 0
    reports = {issue_id: _read(text) for issue_id, text in texts.items()}
    with service.write() as session:
        for row in session.scalars(select_whole().where(IssueRow.id.in_(texts))).all():
            if row.as_issue() == texts[row.id]:  # else it has changed again, and stays unread
                _take(session, row, reports[row.id], service.settings)
    return len(texts)


def _read(text: Issue) -> Report:
    """A fault in the rules costs one issue its report. If it were raised, no sync would get past that issue."""
    try:
        return read_report(text)
    except Exception:
        logger.exception("the rules failed on %s#%s", text.repository, text.number)
        return Report()


def _take(session: Session, row: IssueRow, report: Report, settings: Settings) -> None:
    issue_id = row.id
    try:
        with session.begin_nested():
            take_report(session, row, report, settings)
    except Exception as error:
        if is_outage(error):
            raise
        note_fault(session, issue_id, settings)
