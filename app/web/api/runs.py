"""Runs, with their outcomes."""

from datetime import datetime
from typing import Annotated

from fastapi import APIRouter, Query, Request
from pydantic import AliasPath, BaseModel, Field
from sqlalchemy import Select
from sqlalchemy.orm import Session

from app.runs.outcome import Limit
from app.runs.run import Mode, Purpose, State
from app.store.tables.runs import RunRow
from app.web.api.paging import Paged, PerPage, next_page
from app.web.auth.viewer import CurrentViewer
from app.web.dependencies import ISSUE_PATH, PAGE_SIZE, Address, Page, RowId, find_run, visible_runs

router = APIRouter(prefix="/api")


class Outcome(BaseModel, from_attributes=True):
    exit_code: int | None
    signal: str | None
    limit: Limit | None = Field(description="The sandbox's limit that stopped it.")
    error: str | None = Field(description="What failed on our side.")
    lacks: str | None
    seconds: float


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
    fingerprint: str | None = Field(description="Of what was installed.")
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
    request: Request,
    viewer: CurrentViewer,
    state: State | None = None,
    build: Annotated[str | None, Query(pattern=r"^[\w.-]{1,40}$")] = None,
    page: Page = 1,
    per_page: PerPage = PAGE_SIZE,
) -> Runs:
    """The latest first."""
    wanted = {name: value for name, value in {"state": state, "build_id": build}.items() if value}
    with viewer.read() as session:
        return _page(request, session, visible_runs(viewer).filter_by(**wanted), page, per_page)


@router.get(f"{ISSUE_PATH}/runs")
def list_issue_runs(
    request: Request, viewer: CurrentViewer, address: Address, page: Page = 1, per_page: PerPage = PAGE_SIZE
) -> Runs:
    """The latest first. Only maintainers get those of the scripts that it had before."""
    with viewer.read() as session:
        return _page(request, session, visible_runs(viewer, address.load(session)), page, per_page)


@router.get("/runs/{run_id}")
def get_run(viewer: CurrentViewer, run_id: RowId) -> WholeRun:
    """With its log; while it runs, with the end of it."""
    with viewer.read() as session:
        row = find_run(session, viewer, run_id)
        run = WholeRun.model_validate(row)
    run.log = row.outcome.output if row.outcome else row.live_output or ""
    return run


def _page(request: Request, session: Session, runs: Select[RunRow], page: int, per_page: int) -> Runs:
    rows = session.scalars(
        runs.order_by(RunRow.id.desc()).offset((page - 1) * per_page).limit(per_page + 1)
    ).all()
    following = next_page(request, page, len(rows) > per_page)
    return Runs(page=page, next=following, runs=[Run.model_validate(row) for row in rows[:per_page]])
