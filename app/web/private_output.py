"""Keeps unpublished files from visitors, and any output that may hold their data or facts about the host."""

from dataclasses import dataclass, replace

from sqlalchemy import select
from sqlalchemy.orm import Session

from app.reports.script import Script
from app.settings import Settings
from app.store.tables.activity import AGENT_ACTOR
from app.store.tables.issues import IssueRow
from app.store.tables.runs import RequestRow, RunRow
from app.store.tables.scripts import hidden_files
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
    settings: Settings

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
        if not (viewer.agent == AGENT_ACTOR or viewer.is_maintainer) and may_tell_of_host(
            self._sandbox_of(run), self.settings
        ):
            return "Only maintainers see this log, because Landlock cannot hide every fact about its host."
        if run.script.files and not self._may_have_files(run):
            return "Only maintainers see this log, because the script's files are not published."
        return None

    def log(self, run: RunRow) -> str:
        """Return what the run has printed, or else why the viewer does not get it."""
        return self.why_hidden(run) or (run.outcome.output if run.outcome else run.live_output or "")

    def judgement(self, judgement: Judgement, run: RunRow | None) -> Judgement:
        """A verdict's sentence quotes the run's error, so that is left out too."""
        is_hidden = (
            (judgement.observed or judgement.lines or judgement.difference) and run and self.why_hidden(run)
        )
        return without_error_text(judgement) if is_hidden else judgement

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
    outcome = cell.settled_by and cell.settled_by.outcome
    return next((run for run in runs if run.observation and run.observation.outcome is outcome), None)
