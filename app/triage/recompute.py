"""Derives every opinion again from the stored evidence, after the rules have changed."""

from collections.abc import Sequence

from sqlalchemy import select
from sqlalchemy.orm import Session

from app.reports.read import read_report
from app.settings import Settings
from app.store.issues import IssueRow, select_whole
from app.store.leases import Priority
from app.triage.refresh import refresh, set_report
from app.triage.rules import RULES_VERSION


def outdated_issues(session: Session, limit: int) -> Sequence[int]:
    return session.scalars(
        select(IssueRow.id).where(IssueRow.rules_version != RULES_VERSION).limit(limit)
    ).all()


def recompute_issues(session: Session, issue_ids: Sequence[int], settings: Settings) -> None:
    """Only a changed script needs new runs, and those wait behind everything else."""
    for issue in session.scalars(select_whole().where(IssueRow.id.in_(issue_ids))).all():
        old = [candidate.script.hash for candidate in issue.report.candidates]
        report = read_report(issue.as_issue())
        if old != [candidate.script.hash for candidate in report.candidates]:
            issue.priority = Priority.RECOMPUTE
        set_report(session, issue, report)
        refresh(session, issue, settings)
        issue.is_placed = False  # the rules of joining may have changed too
