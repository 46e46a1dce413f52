"""Posts crashgrid's single comment on an issue, and keeps it up to date."""

import secrets
from typing import Any

from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session

from app.errors import HostError, RetryLater
from app.github.client import Client
from app.github.comment_text import comment_text
from app.github.errors import RequestRefused
from app.github.remote_issue import RemoteIssue, has_mark, hidden_mark
from app.reports.formats.github import read_comment
from app.reports.issue import Issue
from app.runs.run import State
from app.store.tables.github import BotCommentRow
from app.store.tables.issues import GONE_STATES, IssueRow, load_issue
from app.store.tables.queue import JobKind, JobRow, Priority, queue_job
from app.triage.ingest.storing import update_text
from app.triage.service import Service

_REFUSALS = {
    403: "the repository is archived, the issue is locked, or the token may not write",
    404: "the issue or our comment is gone",
    410: "the issue is gone",
}


def update_comment(service: Service, client: Client, issue_id: int) -> None:
    with service.read() as session:
        if not (row := session.get(BotCommentRow, issue_id)):
            return
        issue = load_issue(session, issue_id)
        text = comment_text(session, issue, service.settings, is_posted=row.text is not None)
        jobs = select(JobRow.id).where(JobRow.kind == JobKind.COMMENT, JobRow.subject == issue_id)
        # If an earlier attempt is waiting for its retry, GitHub may still be processing its POST.
        is_retry_waiting = session.scalar(jobs.where(JobRow.state == State.WAITING))
    is_wanted = service.settings.github_comment and not row.refusal and issue.state not in GONE_STATES
    if not is_wanted or not text or (text == row.text and not row.is_unsure) or is_retry_waiting:
        return
    if not issue.is_clustered:
        raise RetryLater(0, "its cluster")
    _update_row(service, row, is_unsure=True)
    try:
        written = _publish(client, issue, row, text)
    except HostError as error:
        if isinstance(error, RequestRefused) and error.status in _REFUSALS:
            _update_row(service, row, refusal=f"{_REFUSALS[error.status]} ({error})", failure=None)
            return
        _update_row(service, row, failure=str(error))
        raise
    if not written:  # a retry posts a new comment, with a nonce that nobody has seen
        refusal = "our comment was deleted on GitHub"
        _update_row(service, row, refusal=refusal, github_id=None, text=None, nonce=secrets.token_hex(8))
        return
    with service.write() as session:
        github_id = store_posted_comment(session, issue_id, written)
        values = {"github_id": github_id, "text": text, "is_unsure": False, "failure": None}
        session.execute(update(BotCommentRow).filter_by(issue_id=issue_id).values(values))


def _publish(client: Client, issue: IssueRow, row: BotCommentRow, text: str) -> Any:
    """Return the comment as GitHub has it, or None if it was deleted there."""
    remote, name = RemoteIssue(client, issue), issue.repository.name
    body, github_id = f"{hidden_mark(row.nonce)}\n{text}", row.github_id
    # A write that timed out or got a 502 may still have succeeded, so look for the comment before writing again.
    if row.is_unsure and (existing := _find_comment(remote, row.nonce, github_id)):
        github_id = int(existing["id"])
        if existing["body"] == body:
            return existing
    if not github_id:
        return remote.write("POST", "/comments", {"body": body})
    try:
        return client.write(name, "PATCH", f"/repos/{name}/issues/comments/{github_id}", {"body": body})
    except RequestRefused as refusal:
        if refusal.status == 404 and not _find_comment(remote, row.nonce, github_id):
            return None
        raise


def _find_comment(remote: RemoteIssue, nonce: str, github_id: int | None) -> dict[str, Any] | None:
    """Without an id, use the first comment that has the mark. Nobody can copy the nonce before it is posted."""
    if github_id:
        return next((comment for comment in remote.comments() if comment["id"] == github_id), None)
    return next((comment for comment in remote.comments() if has_mark(comment, nonce)), None)


def store_posted_comment(session: Session, issue_id: int, posted: dict[str, Any]) -> int | None:
    """Store it like any other, so that later deliveries and syncs keep it up to date. Return its id on GitHub."""
    issue, comment = load_issue(session, issue_id), read_comment(posted)
    if issue.state not in GONE_STATES:
        was_read = issue.is_read
        update_text(issue, Issue(comments=(comment,), is_script=issue.is_script))
        issue.is_read = was_read  # this comment is not part of the report
    return comment.github_id


def _update_row(service: Service, row: BotCommentRow, **values: str | int | None) -> None:
    with service.write() as session:
        session.execute(update(BotCommentRow).where(BotCommentRow.issue_id == row.issue_id).values(values))


def text_on_github(issue: IssueRow, row: BotCommentRow) -> str | None:
    """Return the comment's last known text. Someone else may have edited or deleted it."""
    for comment in issue.comments:
        if row.github_id and comment.github_id == row.github_id:
            text = comment.body.removeprefix(hidden_mark(row.nonce)).lstrip()
            return None if comment.is_deleted else text
    return row.text


def retry_comment(session: Session, issue: IssueRow) -> None:
    if row := session.get(BotCommentRow, issue.id):
        if row.github_id and text_on_github(issue, row) is None:
            row.github_id, row.text, row.nonce = None, None, secrets.token_hex(8)
        row.refusal, row.failure, row.is_unsure = None, None, True
        session.execute(delete(JobRow).filter_by(kind=JobKind.COMMENT, subject=issue.id, state=State.DONE))
        queue_job(session, JobKind.COMMENT, Priority.CLICK, issue.id, issue.repository_id)
