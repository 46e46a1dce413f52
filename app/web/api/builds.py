"""The catalogue, with what each build has to do."""

from fastapi import APIRouter
from pydantic import BaseModel, Field
from sqlalchemy import func, select

from app.builds.build import Backend
from app.store.tables.builds import catalogue_of
from app.store.tables.issues import CellRow, IssueRow
from app.store.tables.runs import UNFINISHED, RequestRow, RunRow
from app.store.tables.workers import live_workers
from app.verdicts.reasons import Verdict
from app.web.auth.viewer import CurrentViewer
from app.web.dependencies import CurrentService

router = APIRouter(prefix="/api")


class Build(BaseModel):
    id: str
    version: str
    backend: Backend
    wheel: str
    own: bool = Field(description="A maintainer added it.")
    default: bool = Field(description="New reports run on it.")
    installed_on: int = Field(description="The number of workers that have it.")
    reproduced: int = Field(description="The number of issues that fail on it as reported.")
    running: int
    queued: int
    waiting: int


class Builds(BaseModel):
    builds: list[Build]


@router.get("/builds")
def list_builds(service: CurrentService, viewer: CurrentViewer) -> Builds:
    """All of them, from old to new."""
    is_seen = select(IssueRow.id).join(RequestRow).where(RequestRow.run_id == RunRow.id).exists()
    unfinished = select(RunRow.build_id, RunRow.state, func.count()).where(
        RunRow.state.in_(UNFINISHED), is_seen
    )
    reproduced = (
        select(CellRow.build_id, func.count()).join(IssueRow).where(CellRow.settled == Verdict.REPRODUCED)
    )
    with viewer.read() as session:
        runs = {
            (b, state): n
            for b, state, n in session.execute(unfinished.group_by(RunRow.build_id, RunRow.state))
        }
        crashes = dict(session.execute(reproduced.group_by(CellRow.build_id)).all())
        hosts, catalogue = [row.host for row in live_workers(session) if row.host], catalogue_of(session)
    builds = [
        Build(
            id=build.id,
            version=build.version,
            backend=build.backend,
            wheel=build.wheel,
            own=bool(build.name),
            default=build.id in service.settings.default_builds,
            installed_on=sum(build.id in host.installed for host in hosts),
            reproduced=crashes.get(build.id, 0),
            **{state.value: runs.get((build.id, state), 0) for state in UNFINISHED},
        )
        for build in catalogue.builds.values()
    ]
    return Builds(builds=builds)
