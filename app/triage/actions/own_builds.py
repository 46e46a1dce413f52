"""Adds and removes a maintainer's own builds."""

from pathlib import Path

from sqlalchemy import delete, func, select

from app.builds.build import Build
from app.errors import InputError
from app.store.database.wheels import store_wheel
from app.store.tables.builds import BuildRow, ComparisonRow, WheelChunkRow
from app.store.tables.issues import CellRow, IssueRow
from app.store.tables.runs import RequestRow, RunRow
from app.triage.refresh import refresh_soon, refresh_stale
from app.triage.service import Service


def add_build(service: Service, build: Build, wheel: Path) -> None:
    """A name cannot be given to another wheel, or the build's old cells would describe code that never ran."""
    with service.read() as session:
        known = session.get(BuildRow, build.id)
    if known and known.as_build() != build:
        raise InputError(f"{build.id} is another wheel's name: choose a new one, or remove that build first")
    store_wheel(service.database, str(build.digest), wheel)
    with service.write() as session:
        if not session.get(BuildRow, build.id):
            columns = ("name", "library", "version", "backend", "wheel", "digest")
            session.add(BuildRow(**{name: getattr(build, name) for name in columns}))


def count_runs(service: Service, build: Build) -> int:
    with service.read() as session:
        return session.scalar(select(func.count()).where(RunRow.build_id == build.id)) or 0


def delete_build(service: Service, build: Build) -> None:
    """Delete the build, its wheel and its runs."""
    with service.write() as session:
        requesting = select(RequestRow.issue_id).join(RunRow).where(RunRow.build_id == build.id)
        affected = set(session.scalars(requesting))
        issue_builds = select(IssueRow.id, IssueRow.build_ids, IssueRow.asked_builds)
        for issue_id, usual, asked in session.execute(issue_builds).all():
            if build.id in usual + asked:
                issue = session.get_one(IssueRow, issue_id)
                issue.build_ids = tuple(other for other in usual if other != build.id)
                issue.asked_builds = tuple(other for other in asked if other != build.id)
                affected.add(issue_id)
        is_compared = (ComparisonRow.build_id == build.id) | (ComparisonRow.baseline_id == build.id)
        session.execute(delete(ComparisonRow).where(is_compared))
        session.execute(delete(CellRow).filter_by(build_id=build.id))
        session.execute(delete(RunRow).filter_by(build_id=build.id))
        session.execute(delete(BuildRow).filter_by(name=build.id))
        if not session.scalar(select(BuildRow.name).filter_by(digest=build.digest)):
            session.execute(delete(WheelChunkRow).filter_by(digest=build.digest))
        refresh_soon(session, affected, service.settings)
    while refresh_stale(service):  # `serve` may not be running, so do not leave this to its refresh job
        pass
