"""Fetches and stores one page of a repository's issues or comments."""

import logging
from collections import defaultdict
from datetime import datetime, timedelta
from typing import Any

from pydantic import AwareDatetime, BaseModel, TypeAdapter, ValidationError
from sqlalchemy import update
from sqlalchemy.orm import Session

from app.errors import HostError, InputError
from app.github.client import NOT_GITHUB, Client, GitHubOverloaded, RequestRefused
from app.github.issues import enable_comment, store_issue
from app.github.sync.single_issue import PAGE_SIZES
from app.reports.formats.github import read_github
from app.reports.formats.merge import merge_all
from app.reports.issue import Issue
from app.store.tables.base import now
from app.store.tables.issues import UNSEEN, IssueRow, select_full_issues
from app.store.tables.leases import Priority
from app.store.tables.repositories import FirstSync, RepositoryRow, Stage
from app.triage.service import Service

logger = logging.getLogger(__name__)
SECOND = timedelta(seconds=1)
LONGEST_SYNC = timedelta(minutes=10)  # an issue opened during one is older than its end
CURSORS = {Stage.ISSUES: "issues_since", Stage.COMMENTS: "comments_since", Stage.CHECKING: "check_since"}


class _Dated(BaseModel):
    updated_at: AwareDatetime


_PAGE = TypeAdapter(list[_Dated])


def fetch_page(service: Service, client: Client, repository: RepositoryRow, stage: Stage) -> int:
    """Each page is asked for by date, not by number: numbers are capped, and shift when an issue is updated."""
    since: datetime | None = getattr(repository, CURSORS[stage])
    is_comments = stage is Stage.COMMENTS
    size = (is_comments and repository.comments_per_page) or PAGE_SIZES[0]
    query: dict[str, str | int] = {"sort": "updated", "direction": "asc", "per_page": size}
    query |= {} if is_comments else {"state": "all"}
    # GitHub lists what was updated after `since`, and more may have been updated within our last second.
    query |= {"since": f"{since - SECOND:%Y-%m-%dT%H:%M:%SZ}"} if since else {}
    path = f"/repos/{repository.name}/issues{'/comments' if is_comments else ''}"
    try:
        items, following = (
            client.get(repository.next_page) if repository.next_page else client.get(path, **query)
        )
        reached = max(
            filter(None, [since, *(item.updated_at for item in _PAGE.validate_python(items))]), default=None
        )
    except ValidationError:
        raise HostError(NOT_GITHUB) from None
    except GitHubOverloaded:
        if not is_comments:
            raise
        _ask_for_less(service, repository.id, size)
        return 0
    except RequestRefused as refusal:
        if refusal.status != 422 or not (since and repository.next_page):
            raise
        logger.warning("GitHub lists no more of what was updated at %s; going on after it", since)
        items, following, reached = [], path, since + SECOND
    with service.write() as session:
        current = session.get_one(RepositoryRow, repository.id)
        changed = _store(session, current, items, service, only_known=stage is Stage.CHECKING)
        # Another process may be syncing too, and have gone further.
        place = current.sync_stage, getattr(current, CURSORS[stage]), current.next_page
        if place == (stage, since, repository.next_page):
            setattr(current, CURSORS[stage], reached)
            current.next_page = following if reached == since else None  # a whole page within one second
            current.sync_stage = stage if following else stage.following
        current.sync_tried_at = now()
    return changed


def _ask_for_less(service: Service, repository_id: int, size: int) -> None:
    """Smaller pages; and when the smallest fail too, the comments of each issue that has changed."""
    with service.write() as session:
        repository = session.get_one(RepositoryRow, repository_id)
        repository.next_page = None
        repository.comments_per_page = next((smaller for smaller in PAGE_SIZES if smaller < size), None)
        if not repository.comments_per_page:
            changed = (
                update(IssueRow).filter_by(repository_id=repository_id).where(IssueRow.comment_count > 0)
            )
            if repository.comments_since:
                changed = changed.where(IssueRow.updated_at >= repository.comments_since)
            session.execute(changed.values(comments_are_due=True))
            repository.comments_since = repository.issues_since
            repository.sync_stage = Stage.COMMENTS.following


def _store(
    session: Session, repository: RepositoryRow, items: list[Any], service: Service, *, only_known: bool
) -> int:
    by_number: dict[int, list[Issue]] = defaultdict(list)
    for item in items:
        try:
            if (issue := read_github(item)) and issue.number:
                by_number[issue.number].append(issue)
        except InputError as error:
            logger.warning("left out %s: %s", item.get("html_url"), error)
    known = select_full_issues().where(
        IssueRow.repository_id == repository.id, IssueRow.number.in_(by_number)
    )
    rows = {row.number: row for row in session.scalars(known)}
    is_backfill = repository.backfill is FirstSync.RUNNING
    priority = Priority.BACKLOG if is_backfill or only_known else Priority.NEW
    since = None if is_backfill else repository.synced_at or repository.issues_since
    with session.no_autoflush:
        for number, told in by_number.items():
            row, issue = rows.get(number), merge_all(told)[0]
            is_new = not row or row.state == UNSEEN
            if is_new and only_known:
                continue
            row = store_issue(session, repository, row, issue, priority, service.settings)
            row.comments_are_due = row.missing_comments != 0
            if issue.body is not None and repository.check_began_at:
                row.listed_at = now()
            if is_new and since and issue.created_at and issue.created_at >= since - LONGEST_SYNC:
                enable_comment(session, row, service.settings)  # its `opened` was missed
    return sum(map(len, by_number.values()))
