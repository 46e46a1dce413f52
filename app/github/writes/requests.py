"""Checks and stores a maintainer's request to write to GitHub. A job sends it."""

import re
import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from app.errors import Conflict, InputError
from app.github.results import Results
from app.github.writes.drafts import draft_write
from app.runs.run import State
from app.settings import Settings
from app.store.tables.decisions import Decision
from app.store.tables.github import WriteKind, WriteRow
from app.store.tables.issues import IssueRow
from app.store.tables.queue import JobKind, JobRow, Priority, queue_job
from app.store.tables.repositories import LOCAL_REPOSITORY
from app.text import storable_text
from app.triage.actions.decisions import check_duplicate
from app.triage.returns import what_is_known

# GitHub's limits are 65,536 characters, 10 assignees, and 50 characters in a label.
MAX_COMMENT, MAX_NAMES, MAX_LABEL = 60_000, 10, 50
CLOSING = (WriteKind.CLOSE_FIXED, WriteKind.CLOSE_DUPLICATE)
DECISIONS = {
    WriteKind.CLOSE_FIXED: Decision.DONE,
    WriteKind.CLOSE_DUPLICATE: Decision.DUPLICATE,
    WriteKind.REOPEN: Decision.CONFIRMED,
    WriteKind.ASK: Decision.WAITING,
}


@dataclass(frozen=True)
class Write:
    kind: WriteKind
    comment: str = ""
    names: Sequence[str] = ()
    original: IssueRow | None = None
    seen_at: datetime | None = None  # when its comment was drafted
    version: str = ""  # that of the draft which the author saw


def why_not_writable(issue: IssueRow, settings: Settings) -> str | None:
    if issue.repository.name == LOCAL_REPOSITORY:
        return "This report is not an issue on GitHub."
    if not settings.has_github_access:
        return "crashgrid has no token and no App, so it cannot write to GitHub."
    return None


def kinds_for(issue: IssueRow) -> list[WriteKind]:
    impossible = (WriteKind.REOPEN,) if issue.state == "open" else CLOSING
    return [kind for kind in WriteKind if kind not in impossible]


def check_original(session: Session, issue: IssueRow, original: IssueRow) -> None:
    """The comment names the original, so each reader of the issue must be allowed to know of it."""
    check_duplicate(session, issue, original)
    repository = original.repository
    is_known_public = repository.github_id and not repository.is_private and original.is_public
    if original.repository_id != issue.repository_id and not is_known_public:
        raise InputError(
            f"{original.reference} is not known to be public on GitHub, so a comment must not name it."
        )


def latest_write(session: Session, issue: IssueRow) -> WriteRow | None:
    writes = select(WriteRow).filter_by(issue_id=issue.id, is_discarded=False)
    return session.scalar(writes.order_by(WriteRow.id.desc()).limit(1))


def is_being_sent(session: Session, row: WriteRow) -> bool:
    jobs = select(JobRow.id).filter_by(kind=JobKind.WRITE, subject=row.id)
    return bool(session.scalar(jobs.where(JobRow.state != State.DONE).limit(1)))


def request_write(
    session: Session, issue: IssueRow, write: Write, author: str, after: int, settings: Settings
) -> bool:
    """Return False if it is stored already. `after` is the latest write that the author knew of, or 0."""
    if problem := why_not_writable(issue, settings):
        raise InputError(problem)
    row = checked_row(issue, write, author)
    if latest := latest_write(session, issue):
        fields = ("kind", "comment", "names", "original_id", "author")
        is_same = all(getattr(latest, name) == getattr(row, name) for name in fields)
        if is_same and (after != latest.id or not latest.done_at):
            return False  # the request was sent twice
        if not latest.done_at:
            raise Conflict(
                "An earlier change to this issue has not reached GitHub. Retry or discard that one first."
            )
        if after != latest.id:
            raise Conflict(
                f"{latest.author} has just written to this issue. Read that, and then send yours again."
            )
    if write.kind not in kinds_for(issue):
        raise Conflict(f"This issue is already {issue.state}.")
    if write.original:
        check_original(session, issue, write.original)
    if _has_changed(session, issue, write, settings):
        raise Conflict(
            "This issue has changed since you opened this page. Check your text, and then send it again."
        )
    row.known = what_is_known(session, issue, DECISIONS.get(write.kind), write.seen_at)
    row.nonce = secrets.token_hex(8)
    session.add(row)
    session.flush()
    queue_job(session, JobKind.WRITE, Priority.CLICK, row.id, issue.repository_id)
    return True


def _has_changed(session: Session, issue: IssueRow, write: Write, settings: Settings) -> bool:
    if write.seen_at and issue.changed_at > write.seen_at:
        return True
    draft = draft_write(session, Results.load(session, issue, settings), write.kind, write.original, settings)
    return write.version not in ("", draft.version)


def checked_row(issue: IssueRow, write: Write, author: str) -> WriteRow:
    kind, comment = write.kind, storable_text(write.comment).replace("\r\n", "\n").strip()
    if len(comment) > MAX_COMMENT:
        raise InputError(f"A comment can have up to {MAX_COMMENT:,} characters.")
    if kind in (WriteKind.ASK, WriteKind.REPLY) and not comment:
        raise InputError("Write the comment first.")
    if (kind is WriteKind.CLOSE_DUPLICATE) != bool(write.original):
        raise InputError("A duplicate, and nothing else, needs the issue that it repeats.")
    typed = (name.strip().removeprefix("@" if kind is WriteKind.ASSIGN else "") for name in write.names)
    names = tuple(dict.fromkeys(filter(None, typed)))
    if (kind in (WriteKind.LABEL, WriteKind.ASSIGN)) != bool(names) or len(names) > MAX_NAMES:
        raise InputError(f"Labelling and assigning, and nothing else, need from 1 to {MAX_NAMES} names.")
    for name in names:
        if kind is WriteKind.ASSIGN and not re.fullmatch(r"[\w-]{1,39}", name, re.A):
            raise InputError(f"{name[:60]!r} is not a GitHub login. Separate logins with commas.")
        if len(name) > MAX_LABEL or not name.isprintable():
            raise InputError(f"A label can have up to {MAX_LABEL} printable characters.")
    row = WriteRow(issue_id=issue.id, kind=kind, comment=comment, names=names, author=author)
    row.original_id = write.original.id if write.original else None
    return row


def retry_write(session: Session, issue: IssueRow, row: WriteRow) -> None:
    if not row.done_at and not is_being_sent(session, row):
        if row.comment and not row.comment_id and issue.changed_at > row.created_at:
            raise Conflict(
                "This issue has changed since that comment was written. Discard it, and write a new one."
            )
        _delete_jobs(session, row)
        row.problem = None
        queue_job(session, JobKind.WRITE, Priority.CLICK, row.id, issue.repository_id)


def discard_write(session: Session, row: WriteRow) -> None:
    if row.done_at or is_being_sent(session, row):
        raise Conflict("It is too late to discard this change: crashgrid has sent it, or is sending it.")
    _delete_jobs(session, row)
    row.is_discarded = True


def _delete_jobs(session: Session, row: WriteRow) -> None:
    session.execute(delete(JobRow).filter_by(kind=JobKind.WRITE, subject=row.id))
