"""Fetches all comments of one issue, or checks whether the issue was deleted, hidden or transferred."""

from dataclasses import replace

from app.errors import CrashgridError, InputError
from app.github import issues
from app.github.client import Client
from app.github.errors import RequestRefused
from app.github.remote_issue import RemoteIssue
from app.github.repositories import fetch_repository
from app.github.webhook.payloads import read_issue
from app.reports.formats.github import read_comment
from app.reports.issue import Issue
from app.store.tables.base import now
from app.store.tables.issues import GONE_STATES, IssueRow, load_issue
from app.triage.ingest.reading import read_now
from app.triage.service import Service


def fetch_and_read(service: Service, client: Client, issue_id: int) -> None:
    """If the fetch fails, still read the stored text. The conclusion then waits for the missing comments."""
    try:
        fetch_comments(service, client, issue_id)
    except CrashgridError:
        read_now(service, [issue_id])
        raise
    read_now(service, [issue_id])


def fetch_comments(service: Service, client: Client, issue_id: int) -> None:
    """A stored comment that is missing from GitHub's list for the issue was deleted."""
    before = _load_snapshot(service, issue_id)
    if not before.comments_are_due:
        return
    listed = tuple(map(read_comment, RemoteIssue(client, before).comments()))
    ids = {comment.github_id for comment in listed}
    from_github = [comment for comment in before.as_issue().comments if comment.github_id]
    gone = [comment for comment in from_github if comment.github_id not in ids and not comment.is_deleted]
    deletions = tuple(replace(comment, body="", author=None, is_deleted=True) for comment in gone)
    received = Issue(comments=listed + deletions)
    with service.write() as session:
        row = load_issue(session, issue_id)
        issues.store_issue(session, row.repository, row, received, row.priority, service.settings)
        # Comments from a transfer or a file had no id. Those that are still on GitHub have one now, so drop the rest.
        if any(not comment.github_id for comment in row.comments):
            row.comments, row.must_erase = [comment for comment in row.comments if comment.github_id], True
        row.comment_count = sum(not comment.is_deleted for comment in row.comments)
        row.comments_are_due = row.is_read = False


def recheck_issue(service: Service, client: Client, issue_id: int) -> None:
    """Erase the issue if GitHub says it was deleted. If it is only missing, hide it, so a bad token loses nothing."""
    known, settings = _load_snapshot(service, issue_id), service.settings
    issue, target, is_deleted = None, None, False
    try:
        issue = read_issue(RemoteIssue(client, known).fetch())
        if issue.repository and issue.repository.lower() != known.repository.name.lower():
            target = fetch_repository(client, issue.repository)
    except RequestRefused as refusal:
        if refusal.status == 401:
            raise
        # GitHub also answers 410 for each issue of a repository whose issues are switched off.
        issue, is_deleted = None, refusal.status == 410 and "disabled" not in refusal.message.lower()
    except InputError:
        pass  # the number belongs to a pull request
    with service.write() as session:
        row = load_issue(session, issue_id)
        row.listed_at, row.comments_are_due = now(), False
        if row.state in GONE_STATES:
            return
        if is_deleted:
            issues.erase(session, row, settings)
        elif not issue:
            row.is_public = False
        elif target and target.id != row.repository.github_id:
            issues.transfer(session, row, target, issue, settings)
        else:
            issues.store_issue(session, row.repository, row, issue, row.priority, settings)
            row.comments_are_due = row.missing_comments != 0


def _load_snapshot(service: Service, issue_id: int) -> IssueRow:
    with service.read() as session:
        return load_issue(session, issue_id)
