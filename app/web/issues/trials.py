"""The buttons that keep, discard and approve an issue's trials."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Depends, Response
from sqlalchemy.orm import Session

from app.errors import Conflict
from app.store.tables.issues import IssueRow
from app.store.tables.trials import TrialKind, TrialRow
from app.triage.actions import trials
from app.triage.actions.run_controls import approve_scripts
from app.triage.trials import select_trials
from app.web.dependencies import ISSUE_PATH, FormBool, FormInt, FormStr, RowId
from app.web.issues.run_controls import Control
from app.web.rendering.templating import redirect

router = APIRouter(prefix=ISSUE_PATH)


@dataclass
class _ShownTrial:
    """The trial of a button, as its page showed it."""

    trial_id: RowId
    was_proposal: FormBool = False
    was_rejected: FormBool = False

    def load(self, session: Session, issue: IssueRow) -> TrialRow:
        rows = select_trials(session, issue, id=self.trial_id)
        if not rows:
            change = "It has been kept or discarded"
        elif rows[0].rejected_by and not self.was_rejected:
            change = f"{rows[0].rejected_by} has rejected this script"
        elif self.was_proposal and rows[0].kind is not TrialKind.PROPOSAL:
            change = "The agent has proposed another script"
        else:
            return rows[0]
        raise Conflict(f"{change} since you opened the page, so nothing was changed. Reload the page.")


ShownTrial = Annotated[_ShownTrial, Depends()]


@router.post("/trials/{trial_id}/keep")
def keep(control: Control, trial: ShownTrial, base: FormInt = 0, list_query: FormStr = "") -> Response:
    """A button in a list gives the list's query, and leads back to it."""

    def action(session: Session, issue: IssueRow) -> None:
        row, viewer = trial.load(session, issue), control.viewer
        trials.keep_trial(session, issue, row, viewer.settings, author=viewer.actor, base=base)

    response = control.perform(None, action)
    return redirect(f"/?{list_query.partition('?')[2]}") if list_query else response


@router.post("/trials/{trial_id}/discard")
def discard(control: Control, trial: ShownTrial) -> Response:
    def action(session: Session, issue: IssueRow) -> None:
        row = trial.load(session, issue)
        if row.kind is TrialKind.TRY:  # Only a proposal has this button.
            raise Conflict("This script is no longer proposed, so nothing was changed. Reload the page.")
        if row.kind is TrialKind.PROPOSAL:
            control.viewer.record_action(session, f"rejected {row.author}'s proposal", issue.id)
        trials.discard_trial(session, issue, row, control.viewer.actor)

    return control.perform(None, action)


@router.post("/trials/{trial_id}/approve")
def approve(control: Control, trial: ShownTrial) -> Response:
    def action(session: Session, issue: IssueRow) -> None:
        hashes = [trial.load(session, issue).script_hash]
        approve_scripts(session, hashes, control.viewer.actor, control.viewer.settings)

    return control.perform("approved a try of the agent", action)


@router.post("/approve-agent")
def approve_agent(control: Control, approved: FormBool = True) -> Response:
    approver = control.viewer.actor if approved else None
    return control.perform(
        "approved all of the agent's tries" if approved else "withdrew the approval of the agent's tries",
        lambda session, issue: trials.approve_agent(session, issue, approver, control.viewer.settings),
    )
