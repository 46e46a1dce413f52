"""The routes that return an issue's report, and that start or cancel its runs."""

from fastapi import APIRouter, Depends
from pydantic import BaseModel, Field

from app.failures.failure import Kind
from app.reports.kind import ReportKind
from app.reports.report import Need
from app.runs.compiled_calls import Difference
from app.runs.run import State
from app.store.tables.builds import catalogue_of
from app.triage.actions.run_controls import cancel, rerun
from app.verdicts.cells.reasons import Verdict
from app.verdicts.conclusions.claims import ClaimState
from app.verdicts.conclusions.findings import Status, summarize
from app.verdicts.report_json import report_json, text_json
from app.web.auth.guards import require_api_token
from app.web.auth.viewer import CurrentViewer
from app.web.dependencies import ISSUE_PATH, Address

router = APIRouter(prefix=f"/api{ISSUE_PATH}")


class Script(BaseModel):
    code: str
    env: dict[str, str]
    args: list[str]
    repairs: list[str]
    adaptations: list[str] = Field(description="Each guess that changed what the reporter's code does.")
    packages: list[str] = Field(description="The packages that were supplied, as name==version.")
    files: list[str] = Field(description="The names of the attached files.")
    origin: str


class Failure(BaseModel):
    kind: Kind
    message: str = Field(description="The message as it was reported.")
    signal: str | None


class NativeStack(BaseModel):
    build: str
    signal: str
    frames: list[str | None] = Field(description="Innermost first. A frame that has no name is null.")
    note: str = Field(description="What is missing from the stack, and why.")


class Cell(BaseModel):
    verdict: Verdict
    reason: str
    runs: int
    reproductions: int
    difference: Difference | None = Field(
        None, exclude_if=lambda found: found is None, description="The first between compiled and eager code."
    )
    log: str | None = Field(None, exclude_if=lambda log: log is None, description="Only with `logs`.")


class Turn(BaseModel):
    after: str = Field(description="The last release or nightly before the change.")
    by: str = Field(description="The first one with it.")
    commit: str | None = Field(description="It is named only if it and its parent were both run.")
    subject: str | None
    pull_request: int | None


class Conclusion(BaseModel):
    status: Status
    summary: str
    introduced: Turn | None = None
    resolved: Turn | None = None


class Claim(BaseModel):
    text: str
    state: ClaimState


class Label(BaseModel):
    name: str
    reason: str


class Report(BaseModel):
    sources: list[str]
    number: int | None
    title: str
    library: str
    kind: ReportKind = Field(description="What the opening post reports.")
    reported_version: str | None
    claims: list[Claim] = Field(description="Each thing that is said to be wrong, the main one first.")
    script: Script | None
    needs: list[Need]
    failure: Failure | None
    signature: str | None
    stage: str | None = Field(description="The first stage of compiling that shows the defect.")
    labels_suggested: list[Label] = Field(
        description="Labels of the library's repository, the likeliest first."
    )
    native_stack: NativeStack | None = Field(description="Where the script dies, if it dies of a signal.")
    cluster: str | None = Field(description="Duplicates have the same cluster.")
    matrix: dict[str, Cell] = Field(description="The cell for each build id, from old to new.")
    conclusion: Conclusion


class Post(BaseModel):
    author: str | None
    body: str


class Text(BaseModel):
    posts: list[Post] = Field(description="The description, followed by the comments.")
    code: list[str] = Field(description="The scripts and the fragments that were found in them.")


class RunRequest(BaseModel):
    build: str


class Accepted(BaseModel):
    id: int
    build: str
    state: State


class Cancelled(BaseModel):
    cancelled: int


@router.get("")
def get_report(viewer: CurrentViewer, address: Address, logs: bool = False) -> Report:
    """Get the same report that `crashgrid check --json` prints."""
    with address.read() as viewed:
        issue, assessment = viewed.issue, viewed.assessment
        texts = viewed.output.deciding_logs(assessment.cells, viewed.runs) if logs else None
    cluster = str(issue.cluster_id) if issue.cluster_id else None
    report = Report.model_validate(report_json(issue.as_issue(), issue.report, assessment, cluster, texts))
    conclusion = assessment.conclusion.without_requests() if viewer.agent else assessment.conclusion
    report.conclusion.summary = summarize(conclusion, for_maintainer=viewed.may_triage)
    if assessment.conclusion.has_private_output and not viewed.may_triage:
        report.signature = issue.signature
    return report


@router.get("/text")
def get_text(address: Address) -> Text:
    """Get the issue as it was written. Anyone may have written it."""
    issue = address.load_visible()
    return Text.model_validate(text_json(issue.as_issue(), issue.report))


@router.post("/runs", status_code=202, dependencies=[Depends(require_api_token)])
def post_run(viewer: CurrentViewer, address: Address, body: RunRequest) -> Accepted:
    """Rerun one cell, ahead of all other work. This needs the API token."""
    with address.change() as (session, issue):
        run = rerun(session, issue, catalogue_of(session).find(body.build), viewer.settings)
        viewer.record_action(session, f"ran it on {run.build_id}", issue.id)
        return Accepted(id=run.id, build=run.build_id, state=run.state)


@router.delete("/runs", dependencies=[Depends(require_api_token)])
def delete_runs(viewer: CurrentViewer, address: Address) -> Cancelled:
    """Cancel the issue's unfinished runs. This needs the API token."""
    with address.change() as (session, issue):
        if count := cancel(session, issue, viewer.settings):
            viewer.record_action(session, "cancelled its runs", issue.id)
        return Cancelled(cancelled=count)
