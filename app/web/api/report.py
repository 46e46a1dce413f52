"""The routes that return an issue's report, and that start or cancel its runs."""

from fastapi import APIRouter, Depends
from pydantic import BaseModel, Field

from app.failures.failure import Kind
from app.reports.kind import ReportKind
from app.reports.report import Need
from app.runs.run import State
from app.store.tables.builds import catalogue_of
from app.triage.actions.run_controls import cancel, rerun
from app.triage.refresh import assessment_of
from app.verdicts.findings import Status
from app.verdicts.reasons import Verdict
from app.verdicts.report_json import report_json
from app.web.auth.guards import require_api_token
from app.web.auth.viewer import CurrentViewer
from app.web.dependencies import ISSUE_PATH, Address, CurrentService

router = APIRouter(prefix=f"/api{ISSUE_PATH}")


class Script(BaseModel):
    code: str
    env: dict[str, str]
    args: list[str]
    repairs: list[str]
    origin: str


class Failure(BaseModel):
    kind: Kind
    message: str = Field(description="The message as it was reported.")
    signal: str | None


class Cell(BaseModel):
    verdict: Verdict
    reason: str
    runs: int
    reproductions: int


class Conclusion(BaseModel):
    status: Status
    summary: str


class Report(BaseModel):
    sources: list[str]
    number: int | None
    title: str
    library: str
    kind: ReportKind = Field(description="What the opening post reports.")
    reported_version: str | None
    script: Script | None
    needs: list[Need]
    failure: Failure | None
    signature: str | None
    cluster: str | None = Field(description="Duplicates have the same cluster.")
    matrix: dict[str, Cell] = Field(description="The cell for each build id, from old to new.")
    conclusion: Conclusion


class RunRequest(BaseModel):
    build: str


class Accepted(BaseModel):
    id: int
    build: str
    state: State


class Cancelled(BaseModel):
    cancelled: int


@router.get("")
def get_report(service: CurrentService, viewer: CurrentViewer, address: Address) -> Report:
    """Get the same report that `crashgrid check --json` prints."""
    with viewer.read() as session:
        issue = address.load(session)
        assessment = assessment_of(session, issue, service.settings)
    cluster = str(issue.cluster_id) if issue.cluster_id else None
    return Report.model_validate(report_json(issue.as_issue(), issue.report, assessment, cluster))


@router.post("/runs", status_code=202, dependencies=[Depends(require_api_token)])
def post_run(service: CurrentService, viewer: CurrentViewer, address: Address, body: RunRequest) -> Accepted:
    """Rerun one cell, ahead of all other work. This needs the API token."""
    address.require_triage()
    with service.write() as session:
        issue = address.load(session)
        run = rerun(session, issue, catalogue_of(session).find(body.build), service.settings)
        viewer.record_action(session, f"ran it on {run.build_id}", issue.id)
        return Accepted(id=run.id, build=run.build_id, state=run.state)


@router.delete("/runs", dependencies=[Depends(require_api_token)])
def delete_runs(service: CurrentService, viewer: CurrentViewer, address: Address) -> Cancelled:
    """Cancel the issue's unfinished runs. This needs the API token."""
    address.require_triage()
    with service.write() as session:
        issue = address.load(session)
        viewer.record_action(session, "cancelled its runs", issue.id)
        return Cancelled(cancelled=cancel(session, issue, service.settings))
