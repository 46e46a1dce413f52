"""Adds and removes libraries, and runs the open issues on each release that appears."""

from dataclasses import replace

from sqlalchemy import ColumnElement, delete, func, select, update
from sqlalchemy.orm import Session

from app.errors import InputError
from app.indexes import is_due, look_for_releases
from app.libraries.record import LibraryRecord, LibrarySettings, Release
from app.libraries.registry import BUILT_IN, LIBRARIES, RECORDS, RELEASES, default_ids, library_named
from app.runs.run import Purpose, State
from app.settings import Settings
from app.store.queries.inbox import in_order_of_importance
from app.store.tables.builds import CommitRangeRow
from app.store.tables.issues import IssueRow, RunsOn
from app.store.tables.libraries import LibraryRow, adopt_libraries, store_record, stored_record
from app.store.tables.queue import JobKind, JobRow, Priority, queue_job
from app.store.tables.repositories import RepositoryRow
from app.store.tables.runs import RequestRow, RunRow
from app.triage.actions.run_controls import add_asked_builds
from app.triage.returns import was_last_fixed
from app.triage.service import Service
from app.verdicts.conclusions.findings import Status


def add_library(service: Service, record: LibraryRecord) -> None:
    """Its issues may have come first, so they are read again. What is already resolved stays."""
    with service.write() as session:
        if known := stored_record(session, record.settings.name):
            kept = known.without_failed_resolutions().with_found(record)
            record = replace(record, releases=kept.releases)
        store_record(session, record)
        library = LIBRARIES[record.settings.name]
        _forget_what_the_clone_lacked(session, library.releases.prefix)
        is_listed = func.lower(RepositoryRow.name).in_(library.repositories)
        is_in_repository = IssueRow.repository_id.in_(select(RepositoryRow.id).where(is_listed))
        is_about_it = IssueRow.library.in_([library.name, library.package]) | is_in_repository
        session.execute(update(IssueRow).where(is_about_it).values(is_read=False, priority=Priority.BACKLOG))
        queue_job(session, JobKind.READ, Priority.NEW)


def _forget_what_the_clone_lacked(session: Session, prefix: str) -> None:
    """It may have been fetched or repaired. A run with no fingerprint never reached the sandbox."""
    session.execute(delete(CommitRangeRow))
    unbuilt = select(RunRow.id).filter_by(purpose=Purpose.BISECT, state=State.DONE, fingerprint=None)
    unbuilt = unbuilt.where(RunRow.build_id.startswith(prefix, autoescape=True))
    session.execute(delete(RequestRow).where(RequestRow.run_id.in_(unbuilt)))
    session.execute(delete(RunRow).where(RunRow.id.in_(unbuilt)))


def remove_library(service: Service, name: str) -> None:
    """Its issues and their runs stay, and count again if it is added again."""
    with service.write() as session:
        if name in BUILT_IN:
            raise InputError(f"{name} is built in, and cannot be removed")
        if not (record := stored_record(session, name)) or record.is_removed:
            raise InputError(f"{name} has not been added: `crashgrid libraries list` shows those that have")
        _store_and_follow(session, replace(record, is_removed=True), service.settings)


def keep_resolved(service: Service, name: str, release: Release) -> None:
    with service.write() as session:
        if record := stored_record(session, name):
            _store_and_follow(session, record.with_releases([release]), service.settings)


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
        to_search = select(LibraryRow.id).where(LibraryRow.name.in_(due), LibraryRow.id.not_in(has_job))
        for row_id in session.scalars(to_search):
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
                _store_and_follow(session, current.with_found(found), service.settings)
    return False


def _store_and_follow(session: Session, record: LibraryRecord, settings: Settings) -> None:
    """If a release has come or gone, all open issues choose their builds again. A nightly gets only some."""
    name = record.settings.name
    adopt_libraries(session)
    before = library_named(name).releases
    store_record(session, record)
    after = library_named(name).releases
    is_open = (IssueRow.library == name) & (IssueRow.state == "open") & (IssueRow.build_ids != ())
    if (before.published, before.usable) != (after.published, after.usable):
        _choose_builds_again(session, is_open)
    newest, usual_ids = after.nightlies[-1:], default_ids(library_named(name), settings.builds, RELEASES)
    if newest and newest != before.nightlies[-1:] and newest[0].id in usual_ids:
        has_run = (IssueRow.library == name) & (IssueRow.runs_on == RunsOn.ANY)
        is_fixed = IssueRow.status.in_([Status.FIXED, Status.LIKELY_FIXED])
        was_fixed = (IssueRow.state == "closed") & (is_fixed | was_last_fixed())
        followed = select(IssueRow.id).where(has_run, (IssueRow.state == "open") | was_fixed)
        ids = session.scalars(in_order_of_importance(followed).limit(settings.nightly_issues)).all()
        _choose_builds_again(session, IssueRow.id.in_(ids) & (is_open | was_fixed))
        # A closed issue has no usual builds. It keeps only one nightly, or a new script would run on them all.
        older = {build.id for build in after.builds if build.is_nightly}
        for issue in session.scalars(select(IssueRow).where(IssueRow.id.in_(ids), was_fixed)):
            issue.asked_builds = tuple(each for each in issue.asked_builds if each not in older)
            add_asked_builds(issue, newest)


def _choose_builds_again(session: Session, condition: ColumnElement[bool]) -> None:
    is_idle = IssueRow.status != Status.PENDING
    session.execute(update(IssueRow).where(condition, is_idle).values(priority=Priority.RECOMPUTE))
    session.execute(update(IssueRow).where(condition).values(is_stale=True, build_ids=()))
    queue_job(session, JobKind.REFRESH, Priority.UPKEEP)
