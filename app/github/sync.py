"""Fetches a repository's issues and comments, a page at a time. Each step is saved, so any can be the last."""

import logging
from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from pydantic import AwareDatetime, BaseModel, TypeAdapter, ValidationError
from sqlalchemy import delete, or_, select
from sqlalchemy.orm import Session

from app.errors import HostError, InputError
from app.github.client import Client, Refused
from app.github.issues import promise_comment, store_issue
from app.github.repositories import Repository, store_repository
from app.reports.formats.github import read_github
from app.reports.formats.merge import merge_all
from app.reports.issue import Issue
from app.store.base import now
from app.store.issues import UNSEEN, IssueRow, select_whole
from app.store.jobs import JobKind, JobRow, queue_job
from app.store.leases import Priority
from app.store.repositories import Backfill, RepositoryRow, Stage
from app.triage.reading import read_unread
from app.triage.service import Service
from app.verdicts.run import State

logger = logging.getLogger(__name__)
PAGE_SIZE = 100
LONGEST_SYNC = timedelta(minutes=10)  # an issue opened during one is older than its end


class _Dated(BaseModel):
    updated_at: AwareDatetime


_PAGE = TypeAdapter(list[_Dated])


@dataclass(frozen=True)
class Progress:
    stage: Stage
    count: int


def begin(service: Service, client: Client, name: str) -> int:
    """The repository's id. The sync goes back to its first issue, unless that has been done."""
    told = _describe(client, name, f"/repos/{name}")
    with service.write() as session:
        repository = store_repository(session, told, is_news=True)
        if not repository.backfill:
            repository.backfill, repository.sync_stage = Backfill.RUNNING, None
            repository.issues_since = repository.comments_since = repository.next_page = None
        repository.sync_stage, repository.sync_tried_at = repository.sync_stage or Stage.ISSUES, now()
        return repository.id


def _describe(client: Client, name: str, url: str) -> Repository:
    try:
        return Repository.model_validate(client.get(url)[0])
    except Refused as refusal:
        cures = {
            401: "check CRASHGRID_GITHUB_TOKEN",
            404: "check the name; a private one needs CRASHGRID_GITHUB_TOKEN",
        }
        raise InputError(
            f"cannot sync {name}: {refusal}; {cures.get(refusal.status, 'check the token and its rights')}"
        ) from None
    except ValidationError:
        raise HostError("that is not GitHub's answer: check CRASHGRID_GITHUB_API_URL") from None


def step(service: Service, client: Client, repository_id: int) -> Progress | None:
    """None once the sync is complete. All text is stored before any is read, so that each issue is read once."""
    with service.read() as session:
        repository = session.get_one(RepositoryRow, repository_id)
    if repository.sync_stage in (Stage.ISSUES, Stage.COMMENTS):
        return Progress(repository.sync_stage, _fetch_page(service, client, repository))
    if count := read_unread(service, IssueRow.repository_id == repository_id):
        return Progress(Stage.READING, count)
    with service.write() as session:
        repository = session.get_one(RepositoryRow, repository_id)
        if repository.sync_stage is Stage.READING:
            repository.sync_stage, repository.synced_at = None, now()
            repository.backfill = repository.backfill and Backfill.DONE
        # Another process may have begun again meanwhile.
        return Progress(repository.sync_stage, 0) if repository.sync_stage else None


def sync_job(service: Service, client: Client, repository_id: int) -> bool:
    with service.read() as session:
        repository = session.get_one(RepositoryRow, repository_id)
    if repository.sync_stage is None:
        # By id, since its name may be another repository's by now.
        told = _describe(client, repository.name, f"/repositories/{repository.github_id}")
        with service.write() as session:
            repository = store_repository(session, told, is_news=True)
            repository.sync_stage = repository.sync_stage or Stage.ISSUES
    return step(service, client, repository_id) is not None


def schedule_syncs(service: Service) -> None:
    """Of each repository that was synced by command and, given a token, each that the webhook has told of."""
    settings = service.settings
    if not settings.sync_minutes:
        return
    followed = (
        RepositoryRow.github_id.is_not(None) if settings.github_token else RepositoryRow.backfill.is_not(None)
    )
    started = RepositoryRow.issues_since.is_not(None) | RepositoryRow.backfill.is_not(None)
    is_due = or_(
        RepositoryRow.sync_tried_at.is_(None),
        RepositoryRow.sync_tried_at < now() - timedelta(minutes=settings.sync_minutes),
    )
    with service.write() as session:
        for repository in session.scalars(select(RepositoryRow).where(followed, started, is_due)):
            repository.sync_tried_at = now()
            failed = delete(JobRow).filter_by(kind=JobKind.SYNC, subject=repository.id, state=State.DONE)
            session.execute(failed)  # or one that keeps failing would fill the list of failed jobs
            queue_job(session, JobKind.SYNC, Priority.BACKLOG, repository.id, repository.id)


def _fetch_page(service: Service, client: Client, repository: RepositoryRow) -> int:
    """Each page is asked for by date, not by number: numbers are capped, and shift when an issue is updated."""
    stage = repository.sync_stage
    cursor = "issues_since" if stage is Stage.ISSUES else "comments_since"
    since: datetime | None = getattr(repository, cursor)
    query: dict[str, str | int] = {"sort": "updated", "direction": "asc", "per_page": PAGE_SIZE}
    query |= {"state": "all"} if stage is Stage.ISSUES else {}
    query |= {"since": f"{since:%Y-%m-%dT%H:%M:%SZ}"} if since else {}
    path = f"/repos/{repository.name}/issues{'' if stage is Stage.ISSUES else '/comments'}"
    try:
        items, following = (
            client.get(repository.next_page) if repository.next_page else client.get(path, **query)
        )
        reached = max((item.updated_at for item in _PAGE.validate_python(items)), default=since)
    except ValidationError:
        raise HostError("that is not GitHub's answer: check CRASHGRID_GITHUB_API_URL") from None
    except Refused as refusal:
        if refusal.status != 422 or not (since and repository.next_page):
            raise
        logger.warning(
            "GitHub lists no more of the %s that were updated at %s; going on after it", stage, since
        )
        items, following, reached = [], path, since + timedelta(seconds=1)
    with service.write() as session:
        current = session.get_one(RepositoryRow, repository.id)
        changed = _store(session, current, items, service)
        # Another process may be syncing too, and have gone further.
        if (current.sync_stage, getattr(current, cursor), current.next_page) == (
            stage,
            since,
            repository.next_page,
        ):
            setattr(current, cursor, reached)
            current.next_page = following if reached == since else None  # a whole page within one second
            if not following:
                current.sync_stage = Stage.COMMENTS if stage is Stage.ISSUES else Stage.READING
        current.sync_tried_at = now()
    return changed


def _store(session: Session, repository: RepositoryRow, items: list[Any], service: Service) -> int:
    by_number: dict[int, list[Issue]] = defaultdict(list)
    for item in items:
        try:
            if (issue := read_github(item)) and issue.number:
                by_number[issue.number].append(issue)
        except InputError as error:
            logger.warning("left out %s: %s", item.get("html_url"), error)
    known = select_whole().where(IssueRow.repository_id == repository.id, IssueRow.number.in_(by_number))
    rows = {row.number: row for row in session.scalars(known)}
    is_backfill = repository.backfill is Backfill.RUNNING
    priority = Priority.BACKLOG if is_backfill else Priority.NEW
    since = None if is_backfill else repository.synced_at or repository.issues_since
    with session.no_autoflush:
        for number, told in by_number.items():
            row, issue = rows.get(number), merge_all(told)[0]
            is_new = not row or row.state == UNSEEN
            row = store_issue(session, repository, row, issue, priority, service.settings)
            if is_new and since and issue.created_at and issue.created_at >= since - LONGEST_SYNC:
                promise_comment(session, row, service.settings)  # its `opened` was missed
    return sum(map(len, by_number.values()))
