"""Keeps our one comment on an issue up to date."""

import secrets
from typing import Any

from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session

from app.errors import HostError, RetryLater
from app.github.client import Client, RequestRefused
from app.github.comment_text import comment_text
from app.github.sync.single_issue import list_comments
from app.reports.formats.github import read_comment
from app.reports.issue import OWN_COMMENT_MARK, Issue
from app.runs.run import State
from app.store.tables.github import OwnCommentRow
from app.store.tables.issues import GONE, IssueRow, load_issue, select_listed_issues
from app.store.tables.jobs import JobKind, JobRow, queue_job
from app.store.tables.leases import Priority
from app.triage.ingest.storing import update_text
from app.triage.service import Service

_REFUSALS = {
    403: "the repository is archived, the issue is locked, or the token may not write",
    404: "the issue or our comment is gone",
    410: "the issue is gone",
}


def update_comment(service: Service, client: Client, issue_id: int) -> bool:
    with service.read() as session:
        issue = session.scalars(select_listed_issues().where(IssueRow.id == issue_id)).one()
        if not (own := session.get(OwnCommentRow, issue_id)):
            return False
        text = comment_text(session, issue, service.settings, is_posted=own.text is not None)
        same = select(JobRow.id).where(JobRow.kind == JobKind.COMMENT, JobRow.subject == issue_id)
        # An earlier try is pausing, and its POST may still be on its way through GitHub.
        is_pausing = session.scalar(same.where(JobRow.state == State.WAITING))
    is_wanted = service.settings.github_comment and not own.refusal and issue.state not in GONE
    if not is_wanted or not text or (text == own.text and not own.is_unsure) or is_pausing:
        return False
    if not issue.is_clustered:
        raise RetryLater(0, "its cluster")
    _note(service, own, is_unsure=True)
    try:
        written = _publish(client, issue, own, text)
    except HostError as error:
        if isinstance(error, RequestRefused) and error.status in _REFUSALS:
            _note(service, own, refusal=f"{_REFUSALS[error.status]} ({error})", failure=None)
            return False
        _note(service, own, failure=str(error))
        raise
    if written:
        _keep(service, own, written, text)
    else:  # a retry posts a new one, with a mark that nobody has seen
        refusal = "our comment was deleted on GitHub"
        _note(service, own, refusal=refusal, github_id=None, text=None, nonce=secrets.token_hex(8))
    return False


def _publish(client: Client, issue: IssueRow, own: OwnCommentRow, text: str) -> dict[str, Any] | None:
    """Return the comment as GitHub has it, or None if it was deleted there.

    A write that timed out or got a 502 may have gone through, so after one, look first.
    """
    mark = f"{OWN_COMMENT_MARK}{own.nonce} -->"
    issues, body = f"/repos/{issue.repository.name}/issues", f"{mark}\n{text}"
    github_id = own.github_id
    if own.is_unsure and (found := _find_own(client, issue, mark, github_id)):
        github_id = int(found["id"])
        if found["body"] == body:
            return found
    if not github_id:
        return dict(client.write("POST", f"{issues}/{issue.number}/comments", {"body": body}))
    try:
        return dict(client.write("PATCH", f"{issues}/comments/{github_id}", {"body": body}))
    except RequestRefused as refusal:
        if refusal.status == 404 and not _find_own(client, issue, mark, github_id):
            return None
        raise


def _find_own(client: Client, issue: IssueRow, mark: str, github_id: int | None) -> dict[str, Any] | None:
    """By its id, or else the first with our mark: nobody can copy its nonce before we have posted it."""
    for comment in list_comments(client, issue):
        if comment["id"] == github_id if github_id else (comment.get("body") or "").startswith(mark):
            return comment
    return None


def _keep(service: Service, own: OwnCommentRow, written: dict[str, Any], text: str) -> None:
    """It is stored like any comment, so that later deliveries and syncs keep it as GitHub has it."""
    comment = read_comment(written)
    with service.write() as session:
        issue = load_issue(session, own.issue_id)
        if issue.state not in GONE:
            was_read = issue.is_read
            update_text(issue, Issue(comments=(comment,)))
            issue.is_read = was_read  # it is no part of the report
        values = {"github_id": comment.github_id, "text": text, "is_unsure": False, "failure": None}
        session.execute(update(OwnCommentRow).filter_by(issue_id=own.issue_id).values(values))


def _note(service: Service, own: OwnCommentRow, **values: str | int | None) -> None:
    with service.write() as session:
        session.execute(update(OwnCommentRow).where(OwnCommentRow.issue_id == own.issue_id).values(values))


def text_on_github(issue: IssueRow, own: OwnCommentRow) -> str | None:
    """As far as we know, which includes a deletion or an edit by someone else."""
    stored = next(
        (comment for comment in issue.comments if own.github_id and comment.github_id == own.github_id), None
    )
    if not stored:
        return own.text
    return (
        None if stored.is_deleted else stored.body.removeprefix(f"{OWN_COMMENT_MARK}{own.nonce} -->").lstrip()
    )


def retry_comment(session: Session, issue: IssueRow) -> None:
    if own := session.get(OwnCommentRow, issue.id):
        if own.github_id and text_on_github(issue, own) is None:
            own.github_id, own.text, own.nonce = None, None, secrets.token_hex(8)
        own.refusal, own.failure, own.is_unsure = None, None, True
        same = delete(JobRow).filter_by(kind=JobKind.COMMENT, subject=issue.id, state=State.DONE)
        session.execute(same)
        queue_job(session, JobKind.COMMENT, Priority.CLICK, issue.id, issue.repository_id)
