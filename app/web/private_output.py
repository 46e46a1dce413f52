"""Keeps from visitors the runs of other scripts, unpublished files, and output that may hold private facts."""

from dataclasses import dataclass, replace

from fastapi import HTTPException
from sqlalchemy import Select, select
from sqlalchemy.orm import Session, aliased, undefer

from app.reports.script import Script
from app.runs.run import State
from app.store.tables.activity import AGENT_ACTOR
from app.store.tables.issues import IssueRow
from app.store.tables.runs import NO_TRIAL, RequestRow, RunRow
from app.store.tables.scripts import CandidateRow, hidden_files
from app.store.tables.workers import WorkerRow
from app.triage.private_output import may_tell_of_host
from app.verdicts.assess import Assessment
from app.verdicts.cells.cell import Cell
from app.verdicts.cells.reasons import Judgement
from app.verdicts.cells.withholding import without_error_text
from app.web.auth.viewer import Viewer


@dataclass(frozen=True)
class OutputFilter:
    session: Session
    viewer: Viewer

    def hidden_files(self, issue: IssueRow, script: Script) -> set[str]:
        """Return the names of the script's files that the viewer may not have."""
        if self.viewer.sees_all or issue.repository_id in self.viewer.triage_ids:
            return set()
        return hidden_files(self.session, issue.id, script)

    def why_hidden(self, run: RunRow) -> str | None:
        """Return None if the viewer may read what the run printed."""
        viewer = self.viewer
        if viewer.sees_all:
            return None
        # The operator starts the agent, and it cannot write scripts without their logs.
        may_know_host = viewer.agent == AGENT_ACTOR or viewer.is_maintainer
        if not may_know_host and may_tell_of_host(self._sandbox_of(run), viewer.settings):
            return "Only maintainers see this log, because Landlock cannot hide every fact about its host."
        if run.script.files and not self._may_have_files(run):
            return "Only maintainers see this log, because the script's files are not published."
        return None

    def load_readable_run(self, run_id: int, issue: IssueRow) -> RunRow:
        run = load_run(self.session, self.viewer, run_id, issue)
        if reason := self.why_hidden(run):
            raise HTTPException(403, reason)
        return run

    def log(self, run: RunRow) -> str:
        """Return what the run has printed, or else why the viewer does not get it."""
        return self.why_hidden(run) or (run.outcome.output if run.outcome else run.live_output or "")

    def judgement(self, judgement: Judgement, run: RunRow | None) -> Judgement:
        """A verdict's sentence quotes the run's error, so that is left out too."""
        quotes_output = judgement.observed or judgement.lines or judgement.difference or judgement.detail
        return without_error_text(judgement) if quotes_output and run and self.why_hidden(run) else judgement

    def assessment(self, assessment: Assessment, runs: list[RunRow]) -> Assessment:
        cells = [
            replace(cell, judgement=self.judgement(cell.judgement, deciding_run(cell, runs)))
            for cell in assessment.cells
        ]
        return replace(assessment, cells=cells)

    def deciding_logs(self, cells: list[Cell], runs: list[RunRow]) -> dict[str, str]:
        return {cell.build.id: self.log(run) for cell in cells if (run := deciding_run(cell, runs))}

    def _sandbox_of(self, run: RunRow) -> str | None:
        if not run.lease:
            return run.observation.outcome.sandbox if run.observation else None
        worker = self.session.get(WorkerRow, run.worker)
        return worker.host.sandbox if worker and worker.host else "landlock"  # Assume the worse one.

    def _may_have_files(self, run: RunRow) -> bool:
        """Issues with the same script share its runs, so one of them is enough."""
        users = select(RequestRow.issue_id).join(RunRow).where(RunRow.script_hash == run.script_hash)
        issues = self.session.scalars(select(IssueRow).where(IssueRow.id.in_(users))).all()
        return any(not self.hidden_files(issue, run.script.as_script()) for issue in issues)


def deciding_run(cell: Cell, runs: list[RunRow]) -> RunRow | None:
    if not cell.settled_by:
        return None
    outcome = cell.settled_by.outcome
    observed = [(run, run.observation) for run in runs if run.build_id == cell.build.id]
    outcomes = [(run, observation.outcome) for run, observation in observed if observation]
    same = [run for run, each in outcomes if each is outcome]
    # Until an upgrade has recomputed a run, its observation is made anew each time, and so is only equal.
    equal = (run for run, each in outcomes if each == outcome)
    return same[0] if same else next(equal, None)


def visible_runs(viewer: Viewer, issue: IssueRow | None = None) -> Select[RunRow]:
    """Select the runs of one issue, or of all visible issues. Only maintainers see those of other scripts."""
    requested = aliased(RunRow)
    is_same_cell = (requested.script_hash == RunRow.script_hash) & (requested.build_id == RunRow.build_id)
    is_current = select(CandidateRow).filter_by(issue_id=IssueRow.id, script_hash=RunRow.script_hash)
    issues = select(IssueRow.id).join(RequestRow).join(requested, requested.id == RequestRow.run_id)
    issues = issues.where(
        is_same_cell,
        (requested.id == RunRow.id) | (RunRow.state == State.DONE),
        IssueRow.repository_id.in_(viewer.triage_ids)
        | (is_current.correlate(IssueRow, RunRow).exists() & (RequestRow.trial_id == NO_TRIAL)),
    )
    if not issue:
        return select(RunRow).where(issues.exists())
    scripts = select(requested.script_hash).join(RequestRow, RequestRow.run_id == requested.id)
    has_issue_script = RunRow.script_hash.in_(scripts.where(RequestRow.issue_id == issue.id))
    return select(RunRow).where(has_issue_script, issues.where(IssueRow.id == issue.id).exists())


def load_run(session: Session, viewer: Viewer, run_id: int, issue: IssueRow | None = None) -> RunRow:
    runs = visible_runs(viewer, issue).options(undefer(RunRow.outcome), undefer(RunRow.live_output))
    if not (run := session.scalar(runs.where(RunRow.id == run_id))):
        raise HTTPException(404, f"There is no run {run_id} here.")
    return run
