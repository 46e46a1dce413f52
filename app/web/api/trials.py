"""The routes that try a script beside an issue's own, and propose it. They are all that the agent may write."""

from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Request
from pydantic import BaseModel, Field
from sqlalchemy.orm import Session

from app.errors import InputError
from app.reports.edits import parse_edit, parse_typed_script
from app.runs.run import State
from app.settings import Settings
from app.store.tables.activity import MODEL_ACTOR
from app.store.tables.issues import IssueRow
from app.store.tables.runs import Hold
from app.store.tables.trials import TrialKind, TrialRow
from app.triage.actions import trials
from app.triage.edited_reports import library_for_script
from app.triage.private_output import mark_private_output
from app.triage.queue.requests import issue_runs
from app.triage.refresh import assessment_of
from app.triage.trials import Trial as JudgedTrial
from app.triage.trials import judge_trial, select_trials
from app.verdicts.conclusions.findings import summarize
from app.verdicts.proposals import NO_CONTROL, check_control
from app.verdicts.report_json import matrix_json
from app.web.api.report import Cell, Conclusion
from app.web.auth.guards import require_api_token
from app.web.auth.viewer import CurrentViewer, Viewer
from app.web.dependencies import ISSUE_PATH, Address, CurrentService, RowId
from app.web.private_output import OutputFilter


def _require_a_token(request: Request, viewer: CurrentViewer) -> None:
    if not viewer.agent:
        require_api_token(request)


router = APIRouter(prefix=f"/api{ISSUE_PATH}/trials", dependencies=[Depends(_require_a_token)])
Text = Annotated[str, Field(pattern=r"^[^\x00]*$")]
MAX_LISTED = 30


class TrialRequest(BaseModel, extra="forbid"):
    code: Text
    env: Text = Field("", description="NAME=VALUE, as in a shell.")
    args: Text = Field("", description="As in a shell.")
    builds: list[str] = Field([], max_length=trials.MAX_BUILDS, description="By default, the issue's builds.")
    expected: Text = Field("", description="The failure to look for. By default, the reported one.")
    wrong: Text = Field("", description="The output that shows the bug.")
    right: Text = Field("", description="The output or the error that is right.")


class ProposalRequest(BaseModel):
    note: Text = Field(description="Why this script shows the reported bug.")
    control: int | None = Field(
        None, ge=1, lt=2**31, description="A trial of the script without the reported trigger. It must pass."
    )


class ListedTrial(BaseModel, from_attributes=True):
    id: int
    kind: TrialKind
    rejected_by: str | None


class Trials(BaseModel):
    trials: list[ListedTrial]


class Trial(ListedTrial):
    code: str
    matrix: dict[str, Cell]
    conclusion: Conclusion
    is_held: bool = Field(description="Its runs wait for approval, or for the hourly limit to reset.")


@router.post("", status_code=202)
def start_trial(
    service: CurrentService, viewer: CurrentViewer, address: Address, body: TrialRequest
) -> Trial:
    """Run a script beside the issue's own, with the files of it that you may have. Nothing about the issue changes."""
    settings = service.settings
    with service.write() as session:
        issue = _load_issue(session, viewer, address)
        own, library = issue.report.edit, library_for_script(issue, body.code)
        output = OutputFilter(session, viewer, settings)
        hidden = output.hidden_files(issue, own.script) if own else set()  # A script could print them.
        files = (
            {name: digest for name, digest in own.script.files.items() if name not in hidden} if own else {}
        )
        script = parse_typed_script(body.code, body.env, body.args, library, files, settings.packages)
        edit = parse_edit(script, body.expected, body.wrong, body.right, library, issue.report.failures)
        edit = trials.with_current_expectation(session, issue, edit)
        kind, author = (TrialKind.TRY, viewer.agent) if viewer.agent else (TrialKind.EXPERIMENT, viewer.name)
        row = trials.start_trial(session, issue, kind, edit, body.builds, author, settings)
        return _describe(output, issue, row)


@router.get("")
def list_trials(viewer: CurrentViewer, address: Address) -> Trials:
    """List the issue's latest trials. The agent gets only its own."""
    with viewer.read() as session:
        rows = _select_visible(session, viewer, address.load(session))[:MAX_LISTED]
    return Trials(trials=[ListedTrial.model_validate(row) for row in rows])


@router.get("/{trial_id}")
def get_trial(
    service: CurrentService, viewer: CurrentViewer, address: Address, trial_id: RowId, logs: bool = False
) -> Trial:
    """Get a trial's matrix and conclusion."""
    with viewer.read() as session:
        issue = address.load(session)
        row = _load_trial(session, viewer, issue, trial_id)
        return _describe(OutputFilter(session, viewer, service.settings), issue, row, logs)


@router.post("/{trial_id}/proposal", status_code=202)
def propose(
    service: CurrentService, viewer: CurrentViewer, address: Address, trial_id: RowId, body: ProposalRequest
) -> Trial:
    """Offer one of the agent's tries as the issue's script. It waits until a maintainer accepts or rejects it."""
    with service.write() as session:
        issue = _load_issue(session, viewer, address)
        row = _load_trial(session, viewer, issue, trial_id)
        control = None
        if body.control:
            rows = row, _load_trial(session, viewer, issue, body.control)
            script, other = (_judge(session, issue, each, service.settings) for each in rows)
            control = check_control(script.edit, script.assessment.cells, other.edit, other.assessment.cells)
        elif viewer.agent == MODEL_ACTOR:
            raise InputError(NO_CONTROL)
        trials.propose(session, issue, row, body.note.strip(), control, service.settings)
        viewer.record_action(session, "proposed a script", issue.id)
        return _describe(OutputFilter(session, viewer, service.settings), issue, row)


def _load_issue(session: Session, viewer: Viewer, address: Address) -> IssueRow:
    """A session that writes hides nothing, so first check that the viewer may see the issue."""
    with viewer.read() as restricted:
        address.load(restricted)
    return address.load(session)


def _select_visible(session: Session, viewer: Viewer, issue: IssueRow, **values: object) -> list[TrialRow]:
    if viewer.agent == MODEL_ACTOR:  # An earlier draft's proposal may hold text that the issue no longer has.
        values |= {"kind": TrialKind.TRY, "rejected_by": None}
    return [row for row in select_trials(session, issue, **values) if viewer.agent in (None, row.author)]


def _load_trial(session: Session, viewer: Viewer, issue: IssueRow, trial_id: int) -> TrialRow:
    if not (rows := _select_visible(session, viewer, issue, id=trial_id)):
        raise HTTPException(404, f"This issue has no trial {trial_id}. It may have been accepted.")
    return rows[0]


def _judge(session: Session, issue: IssueRow, row: TrialRow, settings: Settings) -> JudgedTrial:
    runs = issue_runs(session, issue)
    return judge_trial(session, issue, row, assessment_of(session, issue, settings, runs), runs)


def _describe(output: OutputFilter, issue: IssueRow, row: TrialRow, logs: bool = False) -> Trial:
    trial = _judge(output.session, issue, row, output.settings)
    cells, conclusion = output.assessment(trial.assessment, trial.runs).cells, trial.assessment.conclusion
    if any(map(output.why_hidden, trial.runs)):
        conclusion = mark_private_output(trial.assessment, output.settings).conclusion
    return Trial(
        **ListedTrial.model_validate(row).model_dump(),
        is_held=any(run.state is State.WAITING and run.hold is not Hold.WORKER for run in trial.runs),
        code=trial.edit.script.code,
        matrix=matrix_json(cells, output.deciding_logs(cells, trial.runs) if logs else None),
        conclusion=Conclusion(status=conclusion.status, summary=summarize(conclusion.without_requests())),
    )
