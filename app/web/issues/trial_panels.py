"""Collects what an issue's page shows about its trials."""

from typing import Any

from sqlalchemy.orm import Session

from app.reports.edits import Edit
from app.store.tables.issues import IssueRow
from app.store.tables.runs import RunRow
from app.store.tables.scripts import RevisionRow
from app.store.tables.trials import TrialKind
from app.triage.queue.admission import unapproved_hashes
from app.triage.trials import Trial, judge_trial, select_trials
from app.verdicts.assess import Assessment
from app.web.issues.cell_panel import deciding_run
from app.web.issues.draft import as_text
from app.web.rendering.diffs import TOO_LONG, diff

MAX_TRIES_SHOWN = 3


def trial_panels(
    session: Session, issue: IssueRow, assessment: Assessment, runs: list[RunRow], may_triage: bool
) -> list[dict[str, Any]]:
    """Visitors see only a minimised script, because the others may use what is hidden from them."""
    rows = (
        select_trials(session, issue)
        if may_triage
        else select_trials(session, issue, kind=TrialKind.MINIMIZED)
    )
    current = session.get(RevisionRow, issue.revision_id) if issue.revision_id and rows else None
    own = current.load_edit(session) if current else None
    panels = []
    for kind in TrialKind:
        of_kind = [row for row in rows if row.kind is kind]
        if kind is TrialKind.MINIMIZED:
            of_kind = [row for row in of_kind[:1] if own and row.base_hash == own.script.hash]
        for row in of_kind[:MAX_TRIES_SHOWN] if kind is TrialKind.TRY else of_kind:
            panels.append(_panel(judge_trial(session, issue, row, assessment, runs), own))
    return panels


def _panel(trial: Trial, own: Edit | None) -> dict[str, Any]:
    changes = diff(as_text(own), as_text(trial.edit)) if own else []
    shows_diff = (
        own and trial.row.kind is TrialKind.EXPERIMENT and all(line.text != TOO_LONG for line in changes)
    )
    cells = trial.assessment.cells
    return {
        "row": trial.row,
        "edit": trial.edit,
        "conclusion": trial.assessment.conclusion,
        "changes": changes if shows_diff else None,
        "cells": [(trial.before.get(cell.build.id), cell, deciding_run(cell, trial.runs)) for cell in cells],
        "runs": trial.runs,
        "needs_approval": trial.row.script_hash in unapproved_hashes(trial.runs),
    }
