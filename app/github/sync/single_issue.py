"""Asks GitHub about one issue: for all its comments, or for what has become of it."""

from dataclasses import replace
from typing import Any

from app.errors import CrashgridError, HostError, InputError
from app.github.client import NOT_GITHUB, Client, GitHubOverloaded, RequestRefused
from app.github.issues import erase, store_issue, transfer
from app.github.repositories import describe
from app.github.webhook.payloads import read_issue
from app.reports.formats.github import read_comment
from app.reports.issue import Issue
from app.store.tables.base import now
from app.store.tables.issues import GONE, IssueRow, load_issue
from app.triage.ingest.reading import read_now
from app.triage.service import Service

# GitHub gives up on a request after 10 s, and a full page of comments can take that.
PAGE_SIZES = (100, 50, 25, 10)


def list_comments(client: Client, issue: IssueRow) -> list[dict[str, Any]]:
    def pages(size: int) -> list[dict[str, Any]]:
        url = f"/repos/{issue.repository.name}/issues/{issue.number}/comments"
        comments, following = client.get(url, per_page=size)
        while following and isinstance(comments, list):
            more, following = client.get(following)
            comments += more
        if not isinstance(comments, list):
            raise HostError(NOT_GITHUB)
        return comments

    for size in PAGE_SIZES[:-1]:
        try:
            return pages(size)
        except GitHubOverloaded:
            continue
    return pages(PAGE_SIZES[-1])


def fetch_job(service: Service, client: Client, issue_id: int) -> bool:
    """If GitHub cannot be asked, the text that we have is read meanwhile, and its conclusion waits."""
    try:
        fetch_comments(service, client, issue_id)
    except CrashgridError:
        read_now(service, [issue_id])
        raise
    read_now(service, [issue_id])
    return False


def fetch_comments(service: Service, client: Client, issue_id: int) -> None:
    """A comment that GitHub leaves out of its issue's own list was deleted."""
    before = _load(service, issue_id)
    if not before.comments_are_due:
        return
    listed = tuple(map(read_comment, list_comments(client, before)))
    ids = {comment.github_id for comment in listed}
    gone = [
        c for c in before.as_issue().comments if c.github_id and c.github_id not in ids and not c.is_deleted
    ]
    told = Issue(comments=listed + tuple(replace(c, body="", author=None, is_deleted=True) for c in gone))
    with service.write() as session:
        row = load_issue(session, issue_id)
        store_issue(session, row.repository, row, told, row.priority, service.settings)
        # Those that came by a transfer or from a file have no id. Any that GitHub still has have now got one.
        if any(not comment.github_id for comment in row.comments):
            row.comments, row.must_erase = [comment for comment in row.comments if comment.github_id], True
        row.comment_count = sum(not comment.is_deleted for comment in row.comments)
        row.comments_are_due = row.is_read = False


def recheck_issue(service: Service, client: Client, issue_id: int) -> None:
    """What GitHub says was deleted is erased. What it only no longer shows is hidden, so a bad token loses nothing."""
    known, settings = _load(service, issue_id), service.settings
    issue, target, is_deleted = None, None, False
    try:
        issue = read_issue(client.get(f"/repos/{known.repository.name}/issues/{known.number}")[0])
        if issue.repository and issue.repository.lower() != known.repository.name.lower():
            target = describe(client, f"/repos/{issue.repository}")
    except RequestRefused as refusal:
        if refusal.status == 401:
            raise
        # GitHub also answers 410 for each issue of a repository whose issues are switched off.
        issue, is_deleted = None, refusal.status == 410 and "disabled" not in refusal.message.lower()
    except InputError:
        pass  # its number is a pull request's
    with service.write() as session:
        row = load_issue(session, issue_id)
        row.listed_at, row.comments_are_due = now(), False
        if row.state in GONE:
            return
        if is_deleted:
            erase(session, row, settings)
        elif not issue:
            row.is_public = False
        elif target and target.id != row.repository.github_id:
            transfer(session, row, target, issue, settings)
        else:
            store_issue(session, row.repository, row, issue, row.priority, settings)
            row.comments_are_due = row.missing_comments != 0


def _load(service: Service, issue_id: int) -> IssueRow:
    with service.read() as session:
        return load_issue(session, issue_id)
