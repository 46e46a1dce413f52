"""Derives every opinion again from the stored evidence, after the rules have changed."""

from collections.abc import Sequence

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from app.settings import Settings
from app.store.issues import IssueRow
from app.triage.refresh import refresh_each
from app.triage.rules import rules_version


def outdated_issues(session: Session, settings: Settings, limit: int) -> Sequence[int]:
    outdated = select(IssueRow.id).where(IssueRow.rules_version != rules_version(settings))
    return session.scalars(outdated.limit(limit)).all()


def recompute_issues(session: Session, issue_ids: Sequence[int], settings: Settings) -> None:
    """Only a changed script needs new runs, and those wait behind everything else."""
    session.execute(update(IssueRow).where(IssueRow.id.in_(issue_ids)).values(rules_version=""))
    refresh_each(session, issue_ids, settings)
