"""The routes that return runs, with their outcomes."""

from datetime import datetime
from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import AliasPath, BaseModel, Field
from sqlalchemy import Select

from app.runs.outcome import Limit
from app.runs.run import Mode, Purpose, State
from app.store.tables.runs import RunRow
from app.web.api.paging import Paged, PerPage, next_page
from app.web.auth.viewer import CurrentViewer, Viewer
from app.web.dependencies import ISSUE_PATH, PAGE_SIZE, Address, Page, RowId
from app.web.private_output import OutputFilter, load_run, visible_runs

router = APIRouter(prefix="/api")


class Outcome(BaseModel, from_attributes=True):
    exit_code: int | None
    signal: str | None
    limit: Limit | None = Field(description="The sandbox's limit that stopped it.")
    error: str | None = Field(description="What failed in crashgrid or on its host.")
    lacks: str | None  # what the host would have needed for this run
    seconds: float
    forked: bool = Field(description="It ran in a fork of a process that had imported the library.")
    sandbox: str | None = Field(description="`bubblewrap` or `landlock`.")


class Run(BaseModel, from_attributes=True):
    id: int
    build: str = Field(validation_alias="build_id")
    script_hash: str
    purpose: Purpose
    mode: Mode
    state: State
    note: str | None = Field(description="Why it waits, or what it is doing.")
    attempts: int
    host: str | None
    fingerprint: str | None = Field(description="The fingerprint of the installed build.")
    created_at: datetime
    started_at: datetime | None
    ended_at: datetime | None
    outcome: Outcome | None = Field(None, validation_alias=AliasPath("observation", "outcome"))


class WholeRun(Run):
    log: str = ""
    is_pruned: bool


class Runs(Paged):
    runs: list[Run]


@router.get("/runs")
def list_runs(
    viewer: CurrentViewer,
    state: State | None = None,
    build: Annotated[str | None, Query(pattern=r"^[\w.-]{1,40}$")] = None,
    page: Page = 1,
    per_page: PerPage = PAGE_SIZE,
) -> Runs:
    """List the runs, the latest first."""
    filters = {name: value for name, value in {"state": state, "build_id": build}.items() if value}
    return _load_page(viewer, visible_runs(viewer).filter_by(**filters), page, per_page)


@router.get(f"{ISSUE_PATH}/runs")
def list_issue_runs(
    viewer: CurrentViewer, address: Address, page: Page = 1, per_page: PerPage = PAGE_SIZE
) -> Runs:
    """List an issue's runs, the latest first. Only maintainers get the runs of its earlier scripts."""
    return _load_page(viewer, visible_runs(viewer, address.load_visible()), page, per_page)


@router.get("/runs/{run_id}")
def get_run(viewer: CurrentViewer, run_id: RowId) -> WholeRun:
    """Get one run with its log. Until the run ends, the log has only the latest output."""
    with viewer.read() as session:
        row = load_run(session, viewer, run_id)
        run = WholeRun.model_validate(row)
        run.log = OutputFilter(session, viewer).log(row)
    return run


def _load_page(viewer: Viewer, runs: Select[RunRow], page: int, per_page: int) -> Runs:
    latest_first = runs.order_by(RunRow.id.desc())
    with viewer.read() as session:
        rows = session.scalars(latest_first.offset((page - 1) * per_page).limit(per_page + 1)).all()
        listed = [Run.model_validate(row) for row in rows[:per_page]]
    return Runs(page=page, next=next_page(viewer.request, page, len(rows) > per_page), runs=listed)
