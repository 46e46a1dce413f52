"""A maintainer's edits and overrulings. Both outlive every recomputation, and every change to the text."""

from sqlalchemy.orm import Session

from app.errors import CrashgridError, InputError
from app.reports.edits import read_failure
from app.reports.read import read_report
from app.reports.script import Script
from app.settings import Settings
from app.store.issues import IssueRow
from app.store.leases import Priority
from app.store.runs import runs_of
from app.store.scripts import RevisionRow, ScriptRow, ensure_script
from app.triage.holds import admit, unapproved
from app.triage.ingest import take_report
from app.triage.refresh import refresh, refresh_scripts
from app.verdicts.conclusion import Overruling, Status
from app.verdicts.run import State

MAX_NOTE = 500
RULINGS = (
    Status.STILL_BROKEN,
    Status.FIXED,
    Status.CHANGED,
    Status.NOT_REPRODUCED,
    Status.BLOCKED,
    Status.NOT_A_CRASH,
)


class Overtaken(CrashgridError):
    """The issue got another revision while this one was being written."""


def save_edit(
    session: Session,
    issue: IssueRow,
    script: Script,
    expected: str | None,
    settings: Settings,
    *,
    author: str,
    base: int,
    origin: str = "an edit",
) -> None:
    """`base` is the revision that the author saw, or 0."""
    current = session.get(RevisionRow, issue.revision_id) if issue.revision_id else None
    if current and issue.edit_id and (current.script_hash, current.expected) == (script.hash, expected):
        return  # such as a form sent twice
    _require_base(issue, base)
    ensure_script(session, script)
    stored = session.get_one(ScriptRow, script.hash)
    stored.approved_by = stored.approved_by or author
    revision = RevisionRow(issue_id=issue.id, script_hash=script.hash, expected=expected, author=author)
    revision.failure, revision.origin, revision.repairs = (
        read_failure(expected) if expected else None,
        origin,
        (),
    )
    session.add(revision)
    session.flush()
    issue.edit_id = revision.id
    _read_again(session, issue, settings)
    if unapproved(runs := runs_of(session, [script.hash])):
        for run in runs:
            if run.state is State.WAITING:
                admit(session, run, settings)
        refresh_scripts(session, [script.hash], settings)


def follow_report(session: Session, issue: IssueRow, settings: Settings, *, base: int) -> None:
    """Back to what the text gives, now and after its next change."""
    _require_base(issue, base)
    issue.edit_id = None
    _read_again(session, issue, settings)


def overrule(
    session: Session, issue: IssueRow, status: Status | None, note: str, author: str, settings: Settings
) -> None:
    """No status withdraws the overruling."""
    if status and status not in RULINGS:
        raise InputError(f"A conclusion cannot be set to {status.label}.")
    if status and not 0 < len(note) <= MAX_NOTE:
        raise InputError(f"Say why, in up to {MAX_NOTE} characters.")
    issue.overruling = Overruling(status, note, author) if status else None
    refresh(session, issue, settings)


def _require_base(issue: IssueRow, base: int) -> None:
    if (issue.revision_id or 0) != base:
        raise Overtaken("The script was changed meanwhile. Reload the page to see how.")


def _read_again(session: Session, issue: IssueRow, settings: Settings) -> None:
    issue.wants_runs, issue.priority = True, Priority.AFTER_CLICK
    issue.build_ids = ()  # it may need a GPU now, or no longer
    take_report(session, issue, read_report(issue.as_issue()), settings)
