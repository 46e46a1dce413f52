"""Queues drafts, hands out the next one that is due, and counts the tokens that they have spent."""

import hashlib
from datetime import timedelta

from sqlalchemy import ColumnElement, func, select, true, update
from sqlalchemy.orm import Session

from app.settings import Settings
from app.store.tables.activity import MODEL_ACTOR
from app.store.tables.base import now
from app.store.tables.issues import IS_PRESENT, IssueRow
from app.store.tables.repositories import RepositoryRow
from app.store.tables.trials import DraftRow, TrialKind, TrialRow
from app.triage.trials import delete_trial, select_trials
from app.verdicts.conclusions.findings import Status

IS_UNFINISHED = DraftRow.due_at.is_not(None)


def may_be_sent(settings: Settings) -> ColumnElement[bool]:
    public = select(RepositoryRow.id).where(~RepositoryRow.is_private)
    is_visible = IssueRow.is_public & IssueRow.repository_id.in_(public)
    return IS_PRESENT & (true() if settings.model_reads_hidden else is_visible)


def needs_draft() -> ColumnElement[bool]:
    proposed = select(TrialRow.issue_id).where(TrialRow.kind == TrialKind.PROPOSAL)
    return (IssueRow.has_open_claim == true()) & IssueRow.id.not_in(proposed)


def latest_draft(session: Session, issue: IssueRow) -> DraftRow | None:
    return session.scalar(select(DraftRow).filter_by(issue_id=issue.id).order_by(DraftRow.id.desc()).limit(1))


def queue_draft_of_new_text(session: Session, issue: IssueRow, *, is_news: bool) -> None:
    """A backlog is no news, so it is drafted only on request. Whether a draft is needed shows after the runs."""
    last = latest_draft(session, issue)
    if last.text_digest != _digest(issue) if last else is_news:
        queue_draft(session, issue, None)


def queue_draft(session: Session, issue: IssueRow, asked_by: str | None) -> None:
    """The tries of earlier drafts go, because they may hold text that the issue no longer has."""
    unfinished = update(DraftRow).where(DraftRow.issue_id == issue.id, IS_UNFINISHED)
    session.execute(unfinished.values(due_at=None, note="A newer draft replaced it."))
    for trial in select_trials(session, issue, author=MODEL_ACTOR, kind=TrialKind.TRY, rejected_by=None):
        delete_trial(session, issue, trial)
    session.add(DraftRow(issue_id=issue.id, text_digest=_digest(issue), asked_by=asked_by, due_at=now()))


def erase_drafts(session: Session, issue: IssueRow) -> None:
    """Their messages quote the deleted text. The rows stay, because the caps count their tokens."""
    has_old_text = DraftRow.messages.is_not(None) | (DraftRow.text_digest != _digest(issue))
    old = update(DraftRow).where(DraftRow.issue_id == issue.id, has_old_text)
    session.execute(old.values(messages=None, due_at=None, note="The issue's text was erased."))


def _digest(issue: IssueRow) -> str:
    """Labels, the state and crashgrid's own comment are left out, because they tell the model nothing new."""
    comments = [row.body for row in issue.comments if row.as_comment().is_part_of_report]
    return hashlib.sha256(repr([issue.title, issue.body, *comments]).encode()).hexdigest()


def next_due_draft(session: Session, settings: Settings) -> DraftRow | None:
    """Requests go first, and then started drafts, so that the day's tokens are not spread over too many."""
    is_settled = IssueRow.is_read & (IssueRow.status != Status.PENDING)
    due = select(DraftRow).join(IssueRow).where(DraftRow.due_at <= now(), is_settled, may_be_sent(settings))
    order = (DraftRow.asked_by.is_(None), DraftRow.answered_at.is_(None), DraftRow.due_at)
    return session.scalar(due.order_by(*order).limit(1))


def tokens_spent(session: Session, *conditions: ColumnElement[bool]) -> int:
    return session.scalar(select(func.sum(DraftRow.tokens)).where(*conditions)) or 0


def tokens_of_last_day(session: Session) -> int:
    return tokens_spent(session, DraftRow.answered_at > now() - timedelta(days=1))
