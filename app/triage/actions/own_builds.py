"""Adds and removes a maintainer's own builds."""

from dataclasses import asdict
from pathlib import Path

from sqlalchemy import delete, func, select

from app.builds.build import Build
from app.errors import InputError
from app.store.database.wheels import store_wheel
from app.store.tables.builds import BuildRow, WheelChunkRow
from app.store.tables.issues import CellRow, IssueRow
from app.store.tables.runs import RequestRow, RunRow
from app.triage.refresh import refresh_soon, refresh_stale
from app.triage.service import Service


def add_build(service: Service, build: Build, wheel: Path) -> None:
    """A name keeps its wheel, or its old cells would speak for code that never ran."""
    with service.read() as session:
        known = session.get(BuildRow, build.id)
    if known and known.as_build() != build:
        raise InputError(f"{build.id} is another wheel's name: choose a new one, or remove that build first")
    store_wheel(service.database, str(build.digest), wheel)
    with service.write() as session:
        if not session.get(BuildRow, build.id):
            session.add(BuildRow(**asdict(build)))


def count_runs(service: Service, build: Build) -> int:
    with service.read() as session:
        return session.scalar(select(func.count()).where(RunRow.build_id == build.id)) or 0


def delete_build(service: Service, build: Build) -> None:
    """Delete the build, its wheel and its runs."""
    with service.write() as session:
        concerned = set(
            session.scalars(select(RequestRow.issue_id).join(RunRow).where(RunRow.build_id == build.id))
        )
        for issue_id, usual, asked in session.execute(
            select(IssueRow.id, IssueRow.build_ids, IssueRow.asked_builds)
        ).all():
            if build.id in usual + asked:
                issue = session.get_one(IssueRow, issue_id)
                issue.build_ids, issue.asked_builds = (
                    tuple(b for b in ids if b != build.id) for ids in (usual, asked)
                )
                concerned.add(issue_id)
        session.execute(delete(CellRow).filter_by(build_id=build.id))
        session.execute(delete(RunRow).filter_by(build_id=build.id))
        session.execute(delete(BuildRow).filter_by(name=build.id))
        if not session.scalar(select(BuildRow.name).filter_by(digest=build.digest)):
            session.execute(delete(WheelChunkRow).filter_by(digest=build.digest))
        refresh_soon(session, concerned, service.settings)
    has_more = True
    while has_more:  # the service may not be up to do it
        with service.write() as session:
            has_more = refresh_stale(session, service.settings)
