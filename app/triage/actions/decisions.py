"""Records and undoes a maintainer's decisions and notes."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from sqlalchemy import select
from sqlalchemy.orm import Session

from app.errors import InputError
from app.store.tables.base import now
from app.store.tables.clusters import CorrectionRow
from app.store.tables.decisions import Decision, DecisionRow, Known
from app.store.tables.issues import IssueRow, load_issue
from app.text import storable_text
from app.triage.clusters import corrections
from app.triage.returns import copy_to_issue, latest_decision, return_if_changed_since, what_is_known

MAX_NOTE, MAX_ISSUES = 2000, 200
RECENT = timedelta(minutes=10)  # how long the list offers to undo a decision
REPEAT_WINDOW = timedelta(seconds=10)


def decide(
    session: Session,
    issues: Sequence[IssueRow],
    decision: Decision | None,
    author: str,
    note: str = "",
    original: IssueRow | None = None,
    known: Known | None = None,
    seen_at: datetime | None = None,
) -> list[DecisionRow]:
    """A `decision` of None leaves only the note. `original` is the issue that a duplicate repeats.

    `known` is given if the author decided some time ago, and `seen_at` if they decided on a page.
    """
    if len(note := storable_text(note).strip()) > MAX_NOTE:
        raise InputError(f"A note can have up to {MAX_NOTE:,} characters.")
    if not (decision or note):
        raise InputError("Write the note first.")
    if (decision is Decision.DUPLICATE) != bool(original):
        raise InputError("A duplicate, and nothing else, needs the issue that it repeats.")
    rows, when = [], now()
    for issue in issues:
        row = DecisionRow(
            issue_id=issue.id, decision=decision, note=note or None, author=author, created_at=when
        )
        row.original_id, row.known = (
            original.id if original else None,
            known or what_is_known(session, issue, decision, seen_at),
        )
        if earlier := _same_as(session, issue, row):
            rows.append(earlier)
            continue
        if original:
            check_duplicate(session, issue, original)
            if (replaced := latest_decision(session, issue)) and replaced.merge_id:
                corrections.undo(session, session.get_one(CorrectionRow, replaced.merge_id))
                for each in (original, issue):
                    session.refresh(each, ["cluster_id"])
            merge = corrections.merge(session, original, issue, author)
            row.merge_id = merge.id if merge else None
            for each in (original, issue):
                session.refresh(each, ["cluster_id"])
        session.add(row)
        rows.append(row)
        if decision:
            copy_to_issue(issue, row)
        if known or seen_at:
            return_if_changed_since(session, issue)
    session.flush()
    return rows


def check_duplicate(session: Session, issue: IssueRow, original: IssueRow) -> None:
    """Refuse a circle of duplicates, because it would take all of its issues out of sight."""
    if issue.library != original.library:
        raise InputError(f"{issue.reference} and {original.reference} are about different libraries.")
    current: IssueRow | None = original
    visited = set()
    while current and current.id not in visited:
        if current.id == issue.id:
            relation = "is the same issue" if current is original else "is marked as a duplicate of it"
            raise InputError(
                f"{issue.reference} cannot be a duplicate of {original.reference}, which {relation}."
            )
        visited.add(current.id)
        latest = latest_decision(session, current) if current.decision is Decision.DUPLICATE else None
        current = session.get(IssueRow, latest.original_id) if latest and latest.original_id else None


def _same_as(session: Session, issue: IssueRow, new: DecisionRow) -> DecisionRow | None:
    """A form that is sent twice is recorded once."""
    newest_first = select(DecisionRow).filter_by(issue_id=issue.id).order_by(DecisionRow.id.desc())
    last = session.scalar(newest_first.limit(1))
    if not last or last.undone_at or last.return_cause or last.created_at < now() - REPEAT_WINDOW:
        return None
    fields = ("decision", "note", "original_id", "author")
    return last if all(getattr(last, name) == getattr(new, name) for name in fields) else None


def undo(session: Session, row: DecisionRow, author: str) -> None:
    """The decision before it applies again, unless that one's issue should have returned meanwhile."""
    if row.undone_at:
        return
    row.undone_at, row.undone_by = now(), author
    if row.merge_id:
        corrections.undo(session, session.get_one(CorrectionRow, row.merge_id))
    issue = load_issue(session, row.issue_id)
    copy_to_issue(issue, latest_decision(session, issue))
    return_if_changed_since(session, issue)


def latest_of_author(session: Session, author: str) -> Sequence[DecisionRow]:
    """Return the decisions that the author last made together, if that was recently and they were not undone."""
    rows = select(DecisionRow).join(IssueRow, IssueRow.id == DecisionRow.issue_id)
    rows = rows.where(DecisionRow.author == author, DecisionRow.undone_at.is_(None))
    recent = rows.where(DecisionRow.created_at > now() - RECENT).order_by(DecisionRow.created_at.desc())
    last = session.scalar(recent.limit(1))
    return session.scalars(rows.where(DecisionRow.created_at == last.created_at)).all() if last else []
