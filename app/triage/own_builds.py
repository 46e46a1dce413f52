"""Adds and removes a maintainer's own builds."""

from pathlib import Path

from sqlalchemy import delete, select

from app.errors import InputError
from app.mxnet.releases import Build
from app.store.builds import BuildRow, WheelChunkRow, store_wheel
from app.store.issues import IssueRow
from app.store.runs import RunRow
from app.store.scripts import CandidateRow
from app.triage.refresh import refresh_each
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
            session.add(
                BuildRow(
                    name=build.id,
                    version=build.version,
                    backend=build.backend,
                    wheel=build.wheel,
                    digest=build.digest,
                )
            )


def forget_build(service: Service, build: Build) -> int:
    """With its runs, whose number it returns."""
    with service.write() as session:
        scripts = session.scalars(select(RunRow.script_hash).filter_by(build_id=build.id)).all()
        own = select(RunRow.script_hash).filter_by(build_id=build.id)
        concerned = set(
            session.scalars(select(CandidateRow.issue_id).where(CandidateRow.script_hash.in_(own)))
        )
        for issue_id, build_ids in session.execute(select(IssueRow.id, IssueRow.build_ids)).all():
            if build.id in build_ids:
                session.get_one(IssueRow, issue_id).build_ids = tuple(b for b in build_ids if b != build.id)
                concerned.add(issue_id)
        session.execute(delete(RunRow).filter_by(build_id=build.id))
        session.execute(delete(BuildRow).filter_by(name=build.id))
        if not session.scalar(select(BuildRow.name).filter_by(digest=build.digest)):
            session.execute(delete(WheelChunkRow).filter_by(digest=build.digest))
        refresh_each(session, concerned, service.settings)
    return len(scripts)
