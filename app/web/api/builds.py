"""The route that lists the builds, with their numbers of crashes and unfinished runs."""

from fastapi import APIRouter
from pydantic import BaseModel, Field
from sqlalchemy import func, select

from app.builds.build import Backend
from app.libraries.registry import default_ids, library_of
from app.store.queries.overview import count_cells
from app.store.tables.builds import catalogue_of
from app.store.tables.issues import IssueRow
from app.store.tables.runs import UNFINISHED, RequestRow, RunRow
from app.store.tables.workers import live_workers
from app.verdicts.cells.reasons import Verdict
from app.web.auth.viewer import CurrentViewer

router = APIRouter(prefix="/api")


class Build(BaseModel):
    id: str
    library: str
    version: str
    backend: Backend
    wheel: str
    own: bool = Field(description="A maintainer added it.")
    default: bool = Field(description="New reports run on it.")
    installed_on: int = Field(description="The number of workers that have it.")
    reproduced: int = Field(description="The number of issues whose failure reproduces on it.")
    running: int
    queued: int
    waiting: int


class Builds(BaseModel):
    builds: list[Build]


@router.get("/builds")
def list_builds(viewer: CurrentViewer) -> Builds:
    """List all builds, from old to new."""
    is_visible = select(IssueRow.id).join(RequestRow).where(RequestRow.run_id == RunRow.id).exists()
    runs = select(RunRow.build_id, RunRow.state, func.count()).group_by(RunRow.build_id, RunRow.state)
    unfinished = runs.where(RunRow.state.in_(UNFINISHED), is_visible)
    with viewer.read() as session:
        run_counts = {(build_id, state): count for build_id, state, count in session.execute(unfinished)}
        crashes = count_cells(session, [Verdict.REPRODUCED])
        hosts = [row.host for row in live_workers(session) if row.host]
        catalogue = catalogue_of(session)
    builds = [
        Build(
            id=build.id,
            library=build.library,
            version=build.version,
            backend=build.backend,
            wheel=build.wheel,
            own=bool(build.name),
            default=build.id in default_ids(library_of(build), viewer.settings.builds, catalogue),
            installed_on=sum(build.id in host.installed for host in hosts),
            reproduced=crashes[build.id, Verdict.REPRODUCED],
            **{state.value: run_counts.get((build.id, state), 0) for state in UNFINISHED},
        )
        for build in catalogue.builds.values()
    ]
    return Builds(builds=builds)
