"""The routes that try a script beside an issue's own, and propose it. They are all that the agent may write."""

from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Request
from pydantic import BaseModel, Field
from sqlalchemy.orm import Session

from app.errors import InputError
from app.reports.edits import parse_edit, parse_typed_script
from app.runs.run import State
from app.store.tables.activity import MODEL_ACTOR
from app.store.tables.runs import Hold
from app.store.tables.trials import TrialKind, TrialRow
from app.triage.actions import trials
from app.triage.edited_reports import library_for_script
from app.triage.private_output import mark_private_output
from app.triage.trials import Trial as JudgedTrial
from app.triage.trials import judge_trial, select_trials
from app.verdicts.conclusions.findings import summarize
from app.verdicts.proposals import NO_CONTROL, check_control
from app.verdicts.report_json import matrix_json
from app.web.api.report import Cell, Conclusion
from app.web.auth.guards import require_api_token
from app.web.auth.viewer import CurrentViewer
from app.web.dependencies import ISSUE_PATH, Address, RowId, ViewedIssue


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
def start_trial(viewer: CurrentViewer, address: Address, body: TrialRequest) -> Trial:
    """Run a script beside the issue's own, with the files of it that you may have. Nothing about the issue changes."""
    with viewer.service.write() as session:
        viewed = _load_for_writing(session, address)
        issue, files = viewed.issue, {}
        if own := issue.report.edit:
            hidden = viewed.output.hidden_files(issue, own.script)  # A script could print them.
            files = {name: digest for name, digest in own.script.files.items() if name not in hidden}
        library = library_for_script(issue, body.code)
        script = parse_typed_script(body.code, body.env, body.args, library, files, viewer.settings.packages)
        edit = parse_edit(script, body.expected, body.wrong, body.right, library, issue.report.failures)
        edit = trials.with_current_expectation(session, issue, edit)
        kind = TrialKind.TRY if viewer.agent else TrialKind.EXPERIMENT
        row = trials.start_trial(session, issue, kind, edit, body.builds, viewer.actor, viewer.settings)
        return _describe(viewed, row)


@router.get("")
def list_trials(address: Address) -> Trials:
    """List the issue's latest trials. The agent gets only its own."""
    with address.read() as viewed:
        rows = _select_visible(viewed)[:MAX_LISTED]
    return Trials(trials=[ListedTrial.model_validate(row) for row in rows])


@router.get("/{trial_id}")
def get_trial(address: Address, trial_id: RowId, logs: bool = False) -> Trial:
    """Get a trial's matrix and conclusion."""
    with address.read() as viewed:
        return _describe(viewed, _load_trial(viewed, trial_id), logs)


@router.post("/{trial_id}/proposal", status_code=202)
def propose(viewer: CurrentViewer, address: Address, trial_id: RowId, body: ProposalRequest) -> Trial:
    """Offer one of the agent's tries as the issue's script. It waits until a maintainer accepts or rejects it."""
    with viewer.service.write() as session:
        viewed = _load_for_writing(session, address)
        row, control = _load_trial(viewed, trial_id), None
        if body.control:
            script, other = _judge(viewed, row), _judge(viewed, _load_trial(viewed, body.control))
            control = check_control(script.edit, script.assessment.cells, other.edit, other.assessment.cells)
        elif viewer.agent == MODEL_ACTOR:
            raise InputError(NO_CONTROL)
        trials.propose(session, viewed.issue, row, body.note.strip(), control, viewer.settings)
        viewer.record_action(session, "proposed a script", viewed.issue.id)
        return _describe(viewed, row)


def _load_for_writing(session: Session, address: Address) -> ViewedIssue:
    """A session that writes hides nothing, so first check that the viewer may see the issue."""
    address.load_visible()
    return ViewedIssue(session, address.viewer, address.load(session))


def _select_visible(viewed: ViewedIssue, **values: object) -> list[TrialRow]:
    agent = viewed.viewer.agent
    if agent == MODEL_ACTOR:  # An earlier draft's proposal may hold text that the issue no longer has.
        values |= {"kind": TrialKind.TRY, "rejected_by": None}
    return [
        row for row in select_trials(viewed.session, viewed.issue, **values) if agent in (None, row.author)
    ]


def _load_trial(viewed: ViewedIssue, trial_id: int) -> TrialRow:
    if not (rows := _select_visible(viewed, id=trial_id)):
        raise HTTPException(404, f"This issue has no trial {trial_id}. It may have been accepted.")
    return rows[0]


def _judge(viewed: ViewedIssue, row: TrialRow) -> JudgedTrial:
    return judge_trial(viewed.session, viewed.issue, row, viewed.unfiltered_assessment, viewed.runs)


def _describe(viewed: ViewedIssue, row: TrialRow, logs: bool = False) -> Trial:
    trial, output = _judge(viewed, row), viewed.output
    cells, conclusion = output.assessment(trial.assessment, trial.runs).cells, trial.assessment.conclusion
    if any(map(output.why_hidden, trial.runs)):
        conclusion = mark_private_output(trial.assessment, viewed.viewer.settings).conclusion
    return Trial(
        **ListedTrial.model_validate(row).model_dump(),
        is_held=any(run.state is State.WAITING and run.hold is not Hold.WORKER for run in trial.runs),
        code=trial.edit.script.code,
        matrix=matrix_json(cells, output.deciding_logs(cells, trial.runs) if logs else None),
        conclusion=Conclusion(status=conclusion.status, summary=summarize(conclusion.without_requests())),
    )
