"""Lists what changed in an issue, and when."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import select
from sqlalchemy.orm import Session

from app.reports.origin import describe_origin
from app.store.tables.activity import AGENTS, API_TOKEN_ACTOR, ActionRow, EventRow
from app.store.tables.decisions import DecisionRow
from app.store.tables.issues import IssueRow
from app.store.tables.scripts import RevisionRow
from app.verdicts.conclusions.findings import MAY_QUOTE_THE_ISSUE, Status

MAX_ENTRIES = 60


@dataclass(frozen=True)
class Entry:
    when: datetime
    text: str
    status: Status | None = None
    revision_id: int | None = None


def timeline(session: Session, issue: IssueRow, *, is_for_maintainer: bool) -> list[Entry]:
    """Return the latest entry first. An old conclusion may quote removed text, so only maintainers see it in full."""
    events = select(EventRow).filter_by(issue_id=issue.id).order_by(EventRow.id.desc()).limit(MAX_ENTRIES)
    actions = select(ActionRow).filter_by(issue_id=issue.id).order_by(ActionRow.id.desc()).limit(MAX_ENTRIES)
    revisions = select(RevisionRow.id, RevisionRow.created_at, RevisionRow.author, RevisionRow.origin)
    revisions = revisions.filter_by(issue_id=issue.id).order_by(RevisionRow.id.desc()).limit(MAX_ENTRIES)
    decisions = select(DecisionRow).filter_by(issue_id=issue.id).order_by(DecisionRow.id.desc())
    entries = []
    for row in session.scalars(events):
        is_shown = is_for_maintainer or row.status not in MAY_QUOTE_THE_ISSUE or row.text == issue.summary
        text = row.text if is_shown or not row.status else f"The conclusion was “{row.status.label}”."
        entries.append(Entry(row.created_at, text, row.status))
    for action in session.scalars(actions):
        note = f": “{action.note}”" if action.note and is_for_maintainer else ""
        entries.append(Entry(action.created_at, f"{_as_subject(action.actor)} {action.description}{note}."))
    for decided in session.scalars(decisions.limit(MAX_ENTRIES)):
        entries += _entries_of(decided, is_for_maintainer)
    for revision_id, when, author, origin in session.execute(revisions):
        source = describe_origin(origin)
        text = f"{_as_subject(author)} saved {source}." if author else f"The script was taken from {source}."
        entries.append(Entry(when, text, revision_id=revision_id if is_for_maintainer else None))
    reported = f"Reported by {issue.author}." if issue.author else "Reported."
    entries.append(Entry(issue.created_at, reported if issue.is_dated else "Added here."))
    return sorted(entries, key=lambda entry: entry.when, reverse=True)[:MAX_ENTRIES]


def _entries_of(row: DecisionRow, is_for_maintainer: bool) -> list[Entry]:
    if not (row.decision or is_for_maintainer):
        return []
    action = f"marked it as {row.decision.label}" if row.decision else "left a note"
    entries = [Entry(row.created_at, f"{_as_subject(row.author)} {action}.")]
    if row.returned_at and row.return_cause:
        entries.append(Entry(row.returned_at, f"It came back to the inbox because {row.return_cause.label}."))
    if row.undone_at and row.undone_by:
        undone = f"the decision “{row.decision.label}”" if row.decision else "a note"
        note = f" The note was “{row.note}”." if row.note and row.decision and is_for_maintainer else ""
        entries.append(Entry(row.undone_at, f"{_as_subject(row.undone_by)} undid {undone}.{note}"))
    return entries


def _as_subject(actor: str) -> str:
    """Return the actor as the start of a sentence. A login is not capitalised."""
    return actor[0].upper() + actor[1:] if actor in (API_TOKEN_ACTOR, *AGENTS) else actor
