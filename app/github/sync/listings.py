"""Fetches and stores one page of a repository's issues or comments."""

import logging
from collections import defaultdict
from datetime import datetime, timedelta
from typing import Any

from pydantic import AwareDatetime, BaseModel
from sqlalchemy import func, select, update
from sqlalchemy.orm import Session

from app.errors import InputError, RetryLater
from app.github.client import Client
from app.github.errors import GitHubOverloaded, RequestRefused, read_answer
from app.github.issues import enable_comment, store_issue
from app.github.remote_issue import PAGE_SIZES
from app.github.repositories import fetch_repository
from app.reports.formats.github import read_github
from app.reports.formats.merge import merge_all
from app.reports.issue import Issue
from app.settings import Settings
from app.store.tables.base import now
from app.store.tables.issues import UNSEEN, IssueRow, select_full_issues
from app.store.tables.queue import Priority
from app.store.tables.repositories import FirstSync, RepositoryRow, SyncStage
from app.triage.service import Service

logger = logging.getLogger(__name__)
SECOND = timedelta(seconds=1)
# A sync may miss an issue that is opened while it runs. It is assumed to take at most this long.
LONGEST_SYNC = timedelta(minutes=10)
CURSORS = {
    SyncStage.ISSUES: "issues_since",
    SyncStage.COMMENTS: "comments_since",
    SyncStage.FINDING_DELETIONS: "check_since",
}


class _Dated(BaseModel):
    updated_at: AwareDatetime


def fetch_page(service: Service, client: Client, repository: RepositoryRow, stage: SyncStage) -> int:
    """Fetch and store the next page, and return the number of its items.

    Pages are requested by date, because GitHub limits page numbers, and they shift when an issue is updated.
    """
    since: datetime | None = getattr(repository, CURSORS[stage])
    is_comments = stage is SyncStage.COMMENTS
    smallness = min(repository.failed_pages, len(PAGE_SIZES) - 1)
    query: dict[str, str | int] = {"sort": "updated", "direction": "asc", "per_page": PAGE_SIZES[smallness]}
    query |= {} if is_comments else {"state": "all"}
    # GitHub lists what was updated after `since`, and more may have changed in the last second that was fetched.
    query |= {"since": f"{since - SECOND:%Y-%m-%dT%H:%M:%SZ}"} if since else {}
    path = f"/repos/{repository.name}/issues{'/comments' if is_comments else ''}"
    try:
        if repository.next_page:
            items, next_url = client.get(repository.name, repository.next_page)
        else:
            items, next_url = client.get(repository.name, path, **query)
        dates = [item.updated_at for item in read_answer(list[_Dated], items)]
        newest_date = max(filter(None, [since, *dates]), default=None)
    except GitHubOverloaded as error:
        _recover_from_failed_page(service, client, repository, error)
        return 0
    except RequestRefused as refusal:
        if refusal.status != 422 or not (since and repository.next_page):
            raise
        logger.warning("GitHub lists no more items with the timestamp %s; skipping to the next second", since)
        items, next_url, newest_date = [], path, since + SECOND
    with service.write() as session:
        current = session.get_one(RepositoryRow, repository.id)
        item_count = _store_page(session, current, stage, items, service.settings)
        # Another process may be syncing too, and have gone further.
        position = current.sync_stage, getattr(current, CURSORS[stage]), current.next_page
        if position == (stage, since, repository.next_page):
            setattr(current, CURSORS[stage], newest_date)
            current.next_page = next_url if newest_date == since else None  # the whole page had one timestamp
            current.sync_stage = stage if next_url else stage.following
        current.sync_tried_at, current.failed_pages = now(), max(smallness - 1, 0)
    return item_count


def _recover_from_failed_page(
    service: Service, client: Client, repository: RepositoryRow, error: GitHubOverloaded
) -> None:
    """Pause, and then ask for a smaller page. If comments cannot be listed at all, fetch them issue by issue.

    That takes a request for each issue, so the listing gets more tries if there are many issues.
    """
    failures = repository.failed_pages + 1
    has_changed = (IssueRow.repository_id == repository.id) & (IssueRow.comment_count > 0)
    if repository.comments_since:
        has_changed &= IssueRow.updated_at >= repository.comments_since
    with service.write() as session:
        current = session.get_one(RepositoryRow, repository.id)
        current.next_page, current.failed_pages = None, failures
        issue_count = session.scalar(select(func.count()).where(has_changed)) or 0
    if failures <= len(PAGE_SIZES) + issue_count.bit_length():
        raise RetryLater(failures, f"GitHub to recover ({error})")
    if repository.sync_stage is not SyncStage.COMMENTS:
        raise error
    # This fails if all of GitHub is down, and then the sync stays here.
    fetch_repository(client, repository.name)
    with service.write() as session:
        session.execute(update(IssueRow).where(has_changed).values(comments_are_due=True))
        current = session.get_one(RepositoryRow, repository.id)
        current.comments_since, current.failed_pages = current.issues_since, 0
        current.sync_stage = SyncStage.COMMENTS.following


def _store_page(
    session: Session, repository: RepositoryRow, stage: SyncStage, items: list[Any], settings: Settings
) -> int:
    by_number: dict[int, list[Issue]] = defaultdict(list)
    for item in items:
        try:
            if (issue := read_github(item)) and issue.number:
                by_number[issue.number].append(issue)
        except InputError as error:
            logger.warning("left out %s: %s", item.get("html_url"), error)
    issues = select_full_issues().where(IssueRow.repository_id == repository.id)
    rows = {row.number: row for row in session.scalars(issues.where(IssueRow.number.in_(by_number)))}
    is_backfill, only_known = repository.backfill is FirstSync.RUNNING, stage is SyncStage.FINDING_DELETIONS
    priority = Priority.BACKLOG if is_backfill or only_known else Priority.NEW
    since = None if is_backfill else repository.synced_at or repository.issues_since
    with session.no_autoflush:
        for number, parts in by_number.items():
            row, issue = rows.get(number), merge_all(parts)[0]
            is_new = not row or row.state == UNSEEN
            if is_new and only_known:
                continue
            row = store_issue(session, repository, row, issue, priority, settings)
            row.comments_are_due = row.missing_comments != 0
            if issue.body is not None and repository.check_began_at:
                row.listed_at = now()
            if is_new and since and issue.created_at and issue.created_at >= since - LONGEST_SYNC:
                enable_comment(session, row, settings)  # the webhook missed its "opened" event
    return sum(map(len, by_number.values()))
