"""The buttons that keep, discard and approve an issue's trials."""

from collections.abc import Callable
from typing import Annotated

from fastapi import APIRouter, Depends, Form, Response
from sqlalchemy.orm import Session

from app.store.tables.issues import IssueRow
from app.store.tables.trials import TrialKind, TrialRow
from app.triage.actions import trials
from app.triage.actions.run_controls import approve_scripts
from app.triage.trials import select_trials
from app.web.auth.guards import require_same_origin
from app.web.dependencies import ISSUE_PATH, RowId
from app.web.issues.run_controls import Action, Control

router = APIRouter(prefix=ISSUE_PATH, dependencies=[Depends(require_same_origin)])


def _on_trial(trial_id: int, action: Callable[[Session, IssueRow, TrialRow], object]) -> Action:
    """If the trial is gone, the form was sent twice, and nothing is done."""
    return lambda session, issue: [
        action(session, issue, row) for row in select_trials(session, issue, id=trial_id)
    ]


@router.post("/trials/{trial_id}/keep")
def keep(control: Control, trial_id: RowId, base: Annotated[int, Form()] = 0) -> Response:
    def action(session: Session, issue: IssueRow, row: TrialRow) -> None:
        trials.keep_trial(session, issue, row, control.settings, author=control.actor, base=base)

    return control.perform(None, _on_trial(trial_id, action))


@router.post("/trials/{trial_id}/discard")
def discard(control: Control, trial_id: RowId) -> Response:
    def action(session: Session, issue: IssueRow, row: TrialRow) -> None:
        if row.kind is TrialKind.PROPOSAL:
            control.viewer.record_action(session, "rejected the agent's proposal", issue.id)
        trials.discard_trial(session, issue, row, control.actor)

    return control.perform(None, _on_trial(trial_id, action))


@router.post("/trials/{trial_id}/approve")
def approve(control: Control, trial_id: RowId) -> Response:
    def action(session: Session, issue: IssueRow, row: TrialRow) -> None:
        approve_scripts(session, [row.script_hash], control.actor, control.settings)

    return control.perform("approved a try of the agent", _on_trial(trial_id, action))


@router.post("/approve-agent")
def approve_agent(control: Control, approved: Annotated[bool, Form()] = True) -> Response:
    approver = control.actor if approved else None
    return control.perform(
        "approved all of the agent's tries" if approved else "withdrew the approval of the agent's tries",
        lambda session, issue: trials.approve_agent(session, issue, approver, control.settings),
    )
