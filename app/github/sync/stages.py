"""Syncs a repository one request at a time. Each step is saved, so a sync can stop and resume anywhere."""

from datetime import timedelta

from sqlalchemy import ColumnElement, delete, func, select
from sqlalchemy.orm import Session

from app.errors import InputError
from app.github.client import Client
from app.github.errors import RequestRefused
from app.github.remote_issue import PAGE_SIZES
from app.github.repositories import fetch_repository, store_repository
from app.github.sync.listings import CURSORS, fetch_page
from app.github.sync.single_issue import fetch_comments, recheck_issue
from app.runs.run import State
from app.store.tables.base import now
from app.store.tables.issues import IS_PRESENT, IssueRow
from app.store.tables.queue import JobKind, JobRow, Priority, queue_job
from app.store.tables.repositories import IS_FOLLOWED, FirstSync, RepositoryRow, SyncStage, find_repository
from app.triage.ingest.reading import UNREAD, read_batch
from app.triage.service import Service

CHECK_PAUSE = timedelta(hours=20)  # between searches for deletions, which list every issue
_ADVICE = {
    401: "check CRASHGRID_GITHUB_TOKEN, or the App",
    404: "check the name; a private one needs CRASHGRID_GITHUB_TOKEN or the App",
}


def begin_sync(service: Service, client: Client, name: str, *, full: bool = False) -> int:
    """Start a sync, and return the repository's id. The first such sync goes back to the oldest issue.

    With `full`, it searches for deletions even if the last search was recent.
    """
    with service.read() as session:
        known = find_repository(session, name)
    repository_id = _refresh_repository(service, client, name, f"/repos/{name}", known)
    with service.write() as session:
        repository = session.get_one(RepositoryRow, repository_id)
        if not repository.backfill:
            repository.backfill, repository.sync_stage = FirstSync.RUNNING, None
            repository.check_began_at = repository.checked_at = None
            repository.issues_since = repository.comments_since = repository.next_page = None
        _start_stages(repository, full=full)
    return repository_id


def _refresh_repository(
    service: Service, client: Client, name: str, url: str, known: RepositoryRow | None
) -> int:
    try:
        received = fetch_repository(client, name, url)
    except RequestRefused as refusal:
        if known and known.github_id and refusal.status in (404, 451):
            with service.write() as session:  # it is hidden until GitHub shows it again
                session.get_one(RepositoryRow, known.id).is_private = True
        advice = _ADVICE.get(refusal.status, "check the token and its rights")
        raise InputError(f"cannot sync {name}: {refusal}; {advice}") from None
    with service.write() as session:
        return store_repository(session, received, wins_tie=True).id


def _start_stages(repository: RepositoryRow, *, full: bool = False) -> None:
    """An interrupted sync continues. Going back to the first stage costs little, because the cursors stay."""
    repository.sync_tried_at = now()
    is_due = full or not repository.checked_at or repository.checked_at < now() - CHECK_PAUSE
    if is_due and not repository.check_began_at:
        repository.check_began_at, repository.check_since, repository.sync_stage = now(), None, None
    if not repository.sync_stage:
        repository.sync_stage, repository.next_page, repository.failed_pages = SyncStage.ISSUES, None, 0


def run_sync_step(service: Service, client: Client, repository_id: int) -> tuple[SyncStage, int] | None:
    """Return the step's stage and the number of items that it handled, or None when the sync is complete."""
    client = client.for_sync()
    with service.read() as session:
        repository = session.get_one(RepositoryRow, repository_id)
        if not (stage := repository.sync_stage):
            return None
        is_listing = _needs_listing(session, repository, stage)
        issue_id = _next_issue(session, repository, stage)
    if is_listing:
        return stage, fetch_page(service, client, repository, stage)
    if issue_id:
        fetch = recheck_issue if stage is SyncStage.RECHECKING_UNLISTED else _fetch_or_recheck
        fetch(service, client, issue_id)
        return stage, 1
    # All text is stored before any is read, so that each issue is read once.
    unread = UNREAD & (IssueRow.repository_id == repository_id)
    if stage is SyncStage.READING and (count := read_batch(service, unread)):
        return stage, count
    with service.write() as session:
        repository = session.get_one(RepositoryRow, repository_id)
        if repository.sync_stage is stage:  # otherwise another process has gone further
            _end_stage(repository, stage)
    return run_sync_step(service, client, repository_id)


def _end_stage(repository: RepositoryRow, stage: SyncStage) -> None:
    repository.sync_stage = None if stage is SyncStage.READING else stage.following
    repository.next_page = None
    if stage is SyncStage.RECHECKING_UNLISTED and repository.check_began_at:
        repository.checked_at, repository.check_began_at = repository.check_began_at, None
    if stage is SyncStage.READING:
        repository.synced_at, repository.backfill = now(), repository.backfill and FirstSync.DONE


def _is_unlisted(repository: RepositoryRow) -> ColumnElement[bool]:
    """Match the issues that came from GitHub, but that it has not listed since this search for deletions began."""
    is_unlisted = IssueRow.listed_at.is_(None) | (IssueRow.listed_at < repository.check_began_at)
    return (IssueRow.repository_id == repository.id) & IS_PRESENT & IssueRow.from_github & is_unlisted


def _needs_listing(session: Session, repository: RepositoryRow, stage: SyncStage) -> bool:
    """If only a few of a repository's issues are stored, fetching each one takes fewer requests than listing all."""
    if stage is not SyncStage.FINDING_DELETIONS:
        return stage in CURSORS
    if not repository.check_began_at:
        return False
    if repository.check_since:
        return True
    highest = session.scalar(select(func.max(IssueRow.number)).filter_by(repository_id=repository.id)) or 0
    unlisted = session.scalar(select(func.count()).where(_is_unlisted(repository))) or 0
    return unlisted > highest // PAGE_SIZES[0]


def _next_issue(session: Session, repository: RepositoryRow, stage: SyncStage) -> int | None:
    first = select(IssueRow.id).limit(1)
    if stage is SyncStage.RECHECKING_UNLISTED and repository.check_began_at:
        return session.scalar(first.where(_is_unlisted(repository)))
    if stage is SyncStage.COMMENTS_BY_ISSUE:
        return session.scalar(first.where(IssueRow.comments_are_due, IssueRow.repository_id == repository.id))
    return None


def _fetch_or_recheck(service: Service, client: Client, issue_id: int) -> None:
    try:
        fetch_comments(service, client, issue_id)
    except RequestRefused:
        recheck_issue(service, client, issue_id)
        with service.write() as session:
            session.get_one(IssueRow, issue_id).comments_are_due = False  # until the next sync that lists it


def run_scheduled_step(service: Service, client: Client, repository_id: int) -> bool:
    with service.read() as session:
        known = session.scalar(select(RepositoryRow).where(RepositoryRow.id == repository_id, IS_FOLLOWED))
    if not known:
        return False
    url = f"/repositories/{known.github_id}"  # by id, because another repository may have the name by now
    try:
        if known.sync_stage is None:
            _refresh_repository(service, client, known.name, url, known)
            with service.write() as session:
                _start_stages(session.get_one(RepositoryRow, repository_id))
        return run_sync_step(service, client, repository_id) is not None
    except RequestRefused:  # it may have turned private in the middle of a sync
        _refresh_repository(service, client, known.name, url, known)
        raise


def schedule_syncs(service: Service) -> None:
    """With no token or App, the rate limit is low. Then a repository known only from the webhook syncs once a day."""
    settings = service.settings
    if not settings.sync_minutes:
        return
    cutoff = now() - timedelta(minutes=settings.sync_minutes)
    is_due = RepositoryRow.sync_tried_at.is_(None) | (RepositoryRow.sync_tried_at < cutoff)
    if not settings.has_github_access:
        last = func.coalesce(RepositoryRow.checked_at, RepositoryRow.issues_since)
        is_due &= RepositoryRow.backfill.is_not(None) | (last < now() - CHECK_PAUSE)
    with service.write() as session:
        for repository in session.scalars(select(RepositoryRow).where(IS_FOLLOWED, is_due)):
            repository.sync_tried_at = now()
            failed = delete(JobRow).filter_by(kind=JobKind.SYNC, subject=repository.id, state=State.DONE)
            session.execute(failed)  # otherwise a sync that keeps failing would fill the list of failed jobs
            queue_job(session, JobKind.SYNC, Priority.BACKLOG, repository.id, repository.id)
