"""Collects what an issue's page shows about its trials."""

from dataclasses import replace

from app.reports.edits import Edit
from app.store.tables.scripts import RevisionRow
from app.store.tables.trials import TrialKind, TrialRow
from app.triage.private_output import mark_private_output
from app.triage.queue.admission import unapproved_hashes
from app.triage.trials import judge_trial, select_trials
from app.web.dependencies import ViewedIssue
from app.web.issues.editor_form import as_text
from app.web.private_output import deciding_run
from app.web.rendering.diffs import TOO_LONG, diff

MAX_TRIES_SHOWN = 3


class TrialPanel:
    def __init__(self, viewed: ViewedIssue, row: TrialRow, own: Edit | None) -> None:
        """`own` is the issue's current script, with what is expected of it."""
        trial = judge_trial(viewed.session, viewed.issue, row, viewed.assessment, viewed.runs)
        self.row, self.edit, self.runs = row, trial.edit, trial.runs
        self.conclusion = mark_private_output(trial.assessment, viewed.viewer.settings).conclusion
        self.needs_approval = row.script_hash in unapproved_hashes(trial.runs)
        self.is_outdated = own and row.base_hash != own.script.hash
        self.losses = _losses(own, trial.edit) if own else []
        self.changes = diff(as_text(own), as_text(trial.edit)) if own else []
        is_compared = own and all(line.text != TOO_LONG for line in self.changes)
        self.shows_changes = is_compared and row.kind is TrialKind.EXPERIMENT
        self.control = []
        if row.control:
            self.control = diff(as_text(trial.edit), as_text(replace(trial.edit, script=row.control.script)))
        cells = viewed.output.assessment(trial.assessment, trial.runs).cells
        self.cells = [
            (trial.before.get(cell.build.id), cell, deciding_run(cell, trial.runs)) for cell in cells
        ]


def trial_panels(viewed: ViewedIssue) -> list[TrialPanel]:
    """Visitors see only a minimised script, because the others may use what is hidden from them."""
    session, issue = viewed.session, viewed.issue
    only_minimized = {} if viewed.may_triage else {"kind": TrialKind.MINIMIZED}
    rows = select_trials(session, issue, **only_minimized)
    current = session.get(RevisionRow, issue.revision_id) if issue.revision_id and rows else None
    own = current.load_edit(session) if current else None
    panels = []
    for kind in TrialKind:
        shown = [row for row in rows if row.kind is kind]
        if kind is TrialKind.MINIMIZED:
            shown = [row for row in shown[:1] if own and row.base_hash == own.script.hash]
        elif kind is TrialKind.TRY:
            shown = shown[:MAX_TRIES_SHOWN]
        panels += [TrialPanel(viewed, row, own) for row in shown]
    return panels


def _losses(own: Edit, new: Edit) -> list[str]:
    """Name what the issue has now, besides its code, that keeping the trial would remove or replace."""
    files, env = new.script.files, new.script.env
    losses = [f"the file {name}" for name, digest in own.script.files.items() if files.get(name) != digest]
    losses += [f"the variable {name}" for name, value in own.script.env.items() if env.get(name) != value]
    parts = {
        "the arguments": (own.script.args, new.script.args),
        "the expected failure": (own.expected, new.expected),
        "the wrong result": (own.wrong, new.wrong),
        "the right result": (own.right, new.right),
    }
    return losses + [name for name, (before, after) in parts.items() if before and before != after]
