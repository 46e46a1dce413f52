"""Collects what an issue's page shows about its trials."""

from dataclasses import replace
from typing import Any

from app.reports.edits import Edit
from app.store.tables.issues import IssueRow
from app.store.tables.runs import RunRow
from app.store.tables.scripts import RevisionRow
from app.store.tables.trials import TrialKind
from app.triage.private_output import mark_private_output
from app.triage.queue.admission import unapproved_hashes
from app.triage.trials import Trial, judge_trial, select_trials
from app.verdicts.assess import Assessment
from app.web.issues.draft import as_text
from app.web.private_output import OutputFilter, deciding_run
from app.web.rendering.diffs import TOO_LONG, diff

MAX_TRIES_SHOWN = 3


def trial_panels(
    output: OutputFilter, issue: IssueRow, assessment: Assessment, runs: list[RunRow], may_triage: bool
) -> list[dict[str, Any]]:
    """Visitors see only a minimised script, because the others may use what is hidden from them."""
    session = output.session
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
            panels.append(_panel(judge_trial(session, issue, row, assessment, runs), own, output))
    return panels


def _panel(trial: Trial, own: Edit | None, output: OutputFilter) -> dict[str, Any]:
    changes = diff(as_text(own), as_text(trial.edit)) if own else []
    shows_diff = (
        own and trial.row.kind is TrialKind.EXPERIMENT and all(line.text != TOO_LONG for line in changes)
    )
    cells, control = output.assessment(trial.assessment, trial.runs).cells, trial.row.control
    return {
        "row": trial.row,
        "edit": trial.edit,
        "conclusion": mark_private_output(trial.assessment, output.settings).conclusion,
        "changes": changes if shows_diff else None,
        "is_outdated": bool(own and trial.row.base_hash != own.script.hash),
        "losses": _losses(own, trial.edit) if own else [],
        "replacement": changes,
        "cells": [(trial.before.get(cell.build.id), cell, deciding_run(cell, trial.runs)) for cell in cells],
        "runs": trial.runs,
        "control": control and diff(as_text(trial.edit), as_text(replace(trial.edit, script=control.script))),
        "needs_approval": trial.row.script_hash in unapproved_hashes(trial.runs),
    }


def _losses(own: Edit, new: Edit) -> list[str]:
    """Name what the issue has now, besides its code, that keeping the trial would remove or replace."""
    old_script, script = own.script, new.script
    losses = [
        f"the file {name}" for name, digest in old_script.files.items() if script.files.get(name) != digest
    ]
    losses += [
        f"the variable {name}" for name, value in old_script.env.items() if script.env.get(name) != value
    ]
    parts = {
        "the arguments": (old_script.args, script.args),
        "the expected failure": (own.expected, new.expected),
        "the wrong result": (own.wrong, new.wrong),
        "the right result": (own.right, new.right),
    }
    return losses + [name for name, (before, after) in parts.items() if before and before != after]
