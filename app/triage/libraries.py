"""Adds and removes libraries, and runs the open issues on each release that appears."""

from dataclasses import replace

from sqlalchemy import func, select, update
from sqlalchemy.orm import Session

from app.errors import InputError
from app.indexes import is_due, look_for_releases
from app.libraries.record import LibraryRecord, LibrarySettings, Release
from app.libraries.registry import BUILT_IN, LIBRARIES, RECORDS
from app.store.tables.issues import IssueRow
from app.store.tables.jobs import JobKind, JobRow, queue_job
from app.store.tables.leases import Priority
from app.store.tables.libraries import LibraryRow, adopt_libraries, store_record, stored_record
from app.store.tables.repositories import RepositoryRow
from app.triage.service import Service
from app.verdicts.findings import Status


def add_library(service: Service, record: LibraryRecord) -> None:
    """Its issues may have come first, so they are read again. What is already resolved stays."""
    with service.write() as session:
        if known := stored_record(session, record.settings.name):
            record = replace(
                record, releases=known.without_failed_resolutions().with_releases(record.releases).releases
            )
        store_record(session, record)
        library = LIBRARIES[record.settings.name]
        repositories = select(RepositoryRow.id).where(
            func.lower(RepositoryRow.name).in_(library.repositories)
        )
        is_about_it = IssueRow.library.in_([library.name, library.package]) | IssueRow.repository_id.in_(
            repositories
        )
        session.execute(update(IssueRow).where(is_about_it).values(is_read=False, priority=Priority.BACKLOG))
        queue_job(session, JobKind.READ, Priority.NEW)


def remove_library(service: Service, name: str) -> None:
    """Its issues and their runs stay, and count again if it is added again."""
    with service.write() as session:
        if name in BUILT_IN:
            raise InputError(f"{name} is built in, and cannot be removed")
        if not (record := stored_record(session, name)) or record.is_removed:
            raise InputError(f"{name} has not been added: `crashgrid libraries list` shows those that have")
        _store_and_follow(session, replace(record, is_removed=True))


def keep_resolved(service: Service, name: str, release: Release) -> None:
    with service.write() as session:
        if record := stored_record(session, name):
            _store_and_follow(session, record.with_releases([release]))


def schedule_release_searches(service: Service) -> None:
    """A built-in library's index is asked only once the library has an issue."""
    if not (minutes := service.settings.release_minutes):
        return
    with service.write() as session:
        adopt_libraries(session)
        for name, library in BUILT_IN.items():
            has_issue = select(IssueRow.id).filter_by(library=name).limit(1)
            if library.releases.project and name not in RECORDS and session.scalar(has_issue):
                store_record(session, LibraryRecord(LibrarySettings(name)))
        due = [name for name, record in RECORDS.items() if is_due(record, minutes) and not record.is_removed]
        has_job = select(JobRow.subject).filter_by(kind=JobKind.RELEASES)
        for row_id in session.scalars(
            select(LibraryRow.id).where(LibraryRow.name.in_(due), LibraryRow.id.not_in(has_job))
        ):
            queue_job(session, JobKind.RELEASES, Priority.UPKEEP, row_id)


def search_for_releases(service: Service, row_id: int) -> bool:
    with service.read() as session:
        record = session.scalar(select(LibraryRow.record).filter_by(id=row_id))
    if record:
        found = look_for_releases(record)
        with service.write() as session:
            current = stored_record(session, record.settings.name)
            if current and current.settings == record.settings:
                current = replace(current, checked_at=found.checked_at, problem=found.problem)
                _store_and_follow(session, current.with_releases(found.releases))
    return False


def _store_and_follow(session: Session, record: LibraryRecord) -> None:
    """If the releases that can be installed have changed, the open issues choose their builds again."""
    name = record.settings.name
    before = stored_record(session, name)
    store_record(session, record)
    states = [
        {(each.version, bool(each.lacks or side.is_removed)) for each in side.releases}
        for side in (before or record, record)
    ]
    if states[0] != states[1]:
        is_followed = (IssueRow.library == name) & (IssueRow.state == "open") & IssueRow.wants_runs
        is_followed &= IssueRow.build_ids != ()
        session.execute(
            update(IssueRow)
            .where(is_followed, IssueRow.status != Status.PENDING)
            .values(priority=Priority.RECOMPUTE)
        )
        session.execute(update(IssueRow).where(is_followed).values(is_stale=True, build_ids=()))
        queue_job(session, JobKind.REFRESH, Priority.UPKEEP)
