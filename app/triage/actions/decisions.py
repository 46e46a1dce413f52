"""Records and undoes a maintainer's decisions and notes."""

from collections.abc import Collection, Sequence
from datetime import datetime, timedelta

from sqlalchemy import select
from sqlalchemy.orm import Session

from app.errors import Conflict, InputError
from app.store.tables.base import now
from app.store.tables.decisions import Decision, DecisionRow, Known, select_duplicates
from app.store.tables.issues import IS_PRESENT, IssueRow, load_issue
from app.text import storable_text
from app.triage import returns
from app.triage.clusters.clustering import divide_clusters, update_clusters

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
    note = storable_text(note).strip()
    if len(note) > MAX_NOTE:
        raise InputError(f"A note can have up to {MAX_NOTE:,} characters.")
    if not (decision or note):
        raise InputError("Write the note first.")
    if (decision is Decision.DUPLICATE) != bool(original):
        raise InputError("A duplicate, and nothing else, needs the issue that it repeats.")
    if decision and seen_at:
        _require_undecided_since(session, issues, author, seen_at)
    originals = _chain_of_originals(session, original) if original else set()
    former_duplicates = [issue.id for issue in issues if decision and issue.decision is Decision.DUPLICATE]
    rows, when = [], now()
    for issue in issues:
        row = DecisionRow(issue_id=issue.id, decision=decision, author=author, created_at=when)
        row.note, row.original_id = note or None, original.id if original else None
        if earlier := _same_as(session, issue, row):
            rows.append(earlier)
            continue
        if original:
            _check_duplicate(issue, original, originals)
        row.known = known or returns.what_is_known(session, issue, decision, seen_at)
        session.add(row)
        rows.append(row)
        if decision:
            returns.copy_to_issue(issue, row)
        if known or seen_at:
            returns.return_if_changed_since(session, issue)
    session.flush()
    if former_duplicates:
        divide_clusters(session, former_duplicates)
    if original:
        update_clusters(session, [issue.id for issue in issues])
    return rows


def _require_undecided_since(
    session: Session, issues: Sequence[IssueRow], author: str, seen_at: datetime
) -> None:
    """Otherwise one maintainer would replace another's decision without having seen it."""
    by_id = {issue.id: issue for issue in issues}
    newer = select(DecisionRow).where(DecisionRow.issue_id.in_(by_id), DecisionRow.created_at > seen_at)
    for row in session.scalars(newer.where(DecisionRow.author != author, DecisionRow.undone_at.is_(None))):
        if row.decision:
            change = f"{row.author} has marked {by_id[row.issue_id].reference} as {row.decision.label}"
            raise Conflict(f"{change} since you opened the page, so nothing was changed. Reload the page.")


def check_duplicate(session: Session, issue: IssueRow, original: IssueRow) -> None:
    _check_duplicate(issue, original, _chain_of_originals(session, original))


def _check_duplicate(issue: IssueRow, original: IssueRow, originals: Collection[int]) -> None:
    """Refuse a circle of duplicates, because it would take all of its issues out of sight."""
    if issue.library != original.library:
        raise InputError(f"{issue.reference} and {original.reference} are about different libraries.")
    if issue.id in originals:
        relation = "is the same issue" if issue.id == original.id else "is marked as a duplicate of it"
        raise InputError(
            f"{issue.reference} cannot be a duplicate of {original.reference}, which {relation}."
        )


def _chain_of_originals(session: Session, issue: IssueRow) -> set[int]:
    """Return the ids of this issue, of the one that it duplicates, and so on."""
    chain: set[int] = set()
    current: int | None = issue.id
    while current and current not in chain:
        chain.add(current)
        marked = session.scalar(select_duplicates().where(DecisionRow.issue_id == current))
        current = marked.original_id if marked else None
    return chain


def _same_as(session: Session, issue: IssueRow, new: DecisionRow) -> DecisionRow | None:
    """A form that is sent twice is recorded once."""
    newest_first = select(DecisionRow).filter_by(issue_id=issue.id).order_by(DecisionRow.id.desc())
    last = session.scalar(newest_first.limit(1))
    if not last or last.undone_at or last.return_cause or last.created_at < now() - REPEAT_WINDOW:
        return None
    fields = ("decision", "note", "original_id", "author")
    return last if all(getattr(last, name) == getattr(new, name) for name in fields) else None


def undo(session: Session, rows: Sequence[DecisionRow], author: str) -> None:
    """The decision before each applies again, unless its issue should have returned meanwhile."""
    duplicates = []
    for row in rows:
        if row.undone_at:
            continue
        row.undone_at, row.undone_by = now(), author
        issue = load_issue(session, row.issue_id)
        latest = returns.latest_decision(session, issue)
        returns.copy_to_issue(issue, latest)
        if issue.decision is Decision.DUPLICATE and latest and latest.original_id:
            # Since then, its original may have been deleted, or have become a duplicate of it.
            original = session.get_one(IssueRow, latest.original_id)
            if not session.scalar(select(IssueRow.id).where(IssueRow.id == original.id, IS_PRESENT)):
                returns.return_duplicates_of(session, original)
            elif issue.id in _chain_of_originals(session, original):
                raise InputError(
                    f"This would make {issue.reference} a duplicate of its own duplicate. Decide again instead."
                )
        returns.return_if_changed_since(session, issue)
        if row.decision is Decision.DUPLICATE or issue.decision is Decision.DUPLICATE:
            duplicates.append(issue.id)
    if duplicates:
        divide_clusters(session, duplicates)


def latest_of_author(session: Session, author: str) -> Sequence[DecisionRow]:
    """Return the decisions that the author last made together, if that was recently and they were not undone."""
    rows = select(DecisionRow).join(IssueRow, IssueRow.id == DecisionRow.issue_id)
    rows = rows.where(DecisionRow.author == author, DecisionRow.undone_at.is_(None))
    recent = rows.where(DecisionRow.created_at > now() - RECENT).order_by(DecisionRow.created_at.desc())
    last = session.scalar(recent.limit(1))
    return session.scalars(rows.where(DecisionRow.created_at == last.created_at)).all() if last else []
