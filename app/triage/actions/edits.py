"""Saves a maintainer's edits, overrulings and corrections. All survive recomputation and new text."""

from sqlalchemy.orm import Session

from app.errors import Conflict, InputError
from app.reports.edits import Edit
from app.reports.kind import ReportKind
from app.reports.origin import Origin, OriginKind
from app.settings import Settings
from app.store.tables.issues import IssueRow
from app.store.tables.queue import Priority
from app.store.tables.scripts import RevisionRow
from app.triage.actions.run_controls import approve_scripts
from app.triage.edited_reports import edited_claim, report_with_edit
from app.triage.refresh import refresh
from app.verdicts.conclusions.findings import KindCorrection, Overruling, Status

MAX_NOTE = 500
OVERRULING_STATUSES = (
    Status.STILL_BROKEN,
    Status.FIXED,
    Status.LIKELY_FIXED,
    Status.CHANGED,
    Status.NOT_REPRODUCED,
    Status.BLOCKED,
)


def save_edit(
    session: Session,
    issue: IssueRow,
    edit: Edit,
    settings: Settings,
    *,
    author: str,
    base: int,
    kind: OriginKind = OriginKind.EDIT,
) -> None:
    """`base` is the id of the revision that the author saw, or 0. The issue is marked as unread."""
    current = session.get(RevisionRow, issue.revision_id) if issue.revision_id else None
    if current and issue.edit_id and current.load_edit(session) == edit:
        return  # the form may have been sent twice
    _require_base(issue, base)
    revision = RevisionRow(issue_id=issue.id, author=author)
    revision.store_edit(session, edit)
    approve_scripts(session, [edit.script.hash], author, settings)
    revision.origin, revision.repairs = Origin(kind), ()
    session.add(revision)
    session.flush()
    issue.edit_id = issue.revision_id = revision.id
    if issue.dismissals and (claim := edited_claim(report_with_edit(issue, edit))):
        # The script of a dismissed claim would never run.
        issue.dismissals = {key: name for key, name in issue.dismissals.items() if key != claim.key}
    _mark_unread(issue)


def drop_edit(issue: IssueRow, *, base: int) -> None:
    """Drop the edit, so that the script comes from the issue's text again. The issue is marked as unread."""
    if issue.edit_id:
        _require_base(issue, base)
        issue.edit_id = None
        _mark_unread(issue)


def overrule(
    session: Session, issue: IssueRow, status: Status | None, note: str, author: str, settings: Settings
) -> None:
    """A `status` of None removes the overruling."""
    if status is Status.NOT_A_CRASH:
        raise InputError("To set an issue aside, correct its kind.")
    if status and status not in OVERRULING_STATUSES:
        raise InputError(f"A conclusion cannot be set to {status.label}.")
    if status and not 0 < len(note) <= MAX_NOTE:
        raise InputError(f"Give a reason, in up to {MAX_NOTE} characters.")
    issue.overruling = Overruling(status, note, author) if status else None
    refresh(session, issue, settings)


def correct_kind(issue: IssueRow, kind: ReportKind | None, note: str, author: str) -> None:
    """A `kind` of None removes the correction. The issue is marked as unread."""
    if len(note) > MAX_NOTE:
        raise InputError(f"A reason can have up to {MAX_NOTE} characters.")
    issue.kind_correction = KindCorrection(kind, note, author) if kind else None
    issue.priority, issue.is_read = Priority.AFTER_CLICK, False


def _require_base(issue: IssueRow, base: int) -> None:
    if (issue.revision_id or 0) != base:
        raise Conflict("The script has changed since you opened it. Reload the page to see the change.")


def _mark_unread(issue: IssueRow) -> None:
    issue.wants_runs, issue.priority, issue.is_read = True, Priority.AFTER_CLICK, False
