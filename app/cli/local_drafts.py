"""Implements `check --draft`. The model's tools get the answers that a dashboard would give, from local runs."""

import asyncio
from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any

from mcp.server.mcpserver.exceptions import ToolError

from app.agent.drafter import Drafter
from app.agent.model import ModelFailed, load_model
from app.cli.local_queue import LocalIssue, LocalQueue
from app.cli.local_runner import logs_by_build
from app.errors import HostError, InputError, RetryLater
from app.libraries.registry import library_of
from app.reports.edits import Edit, apply_edit, parse_edit, parse_typed_script
from app.reports.origin import Origin, OriginKind
from app.settings import Settings
from app.store.tables.base import now
from app.store.tables.trials import DraftRow
from app.triage.actions.trials import MAX_BUILDS, MAX_NOTE, builds_for_new_script
from app.triage.private_output import mark_private_output, may_tell_of_host
from app.verdicts.assess import Assessment
from app.verdicts.cells.withholding import without_error_text
from app.verdicts.proposals import NO_CONTROL, check_control, summarize_proposal
from app.verdicts.report_json import matrix_json, report_json, text_json

_ISSUE = "local/report#1"


class LocalDrafts:
    def __init__(self, settings: Settings) -> None:
        self._settings, self._model, self._spent = settings, load_model(settings), 0
        self._loop = asyncio.Runner()  # The provider's connections belong to one event loop.

    def draft(self, local: LocalIssue) -> dict[str, Any]:
        settings, draft = self._settings, DraftRow(tokens=0, due_at=now())
        dashboard = _LocalDashboard(settings, local)
        drafter = Drafter(settings, self._model, dashboard)
        if local.issue.is_private and not settings.model_reads_hidden:
            draft.due_at, draft.note = None, "It is private, and CRASHGRID_MODEL_READS_HIDDEN is not set."
        try:
            while draft.due_at:
                self._loop.run(drafter.step(draft, _ISSUE, draft.tokens, self._spent + draft.tokens))
        except (ModelFailed, HostError) as error:
            draft.note = str(error)
        except RetryLater:
            draft.note = "This command has used the tokens of CRASHGRID_MODEL_TOKENS_PER_DAY."
        self._spent += draft.tokens
        proposal = dashboard.proposal
        return {"model": settings.model, "tokens": draft.tokens, "result": draft.note, "proposal": proposal}


class _LocalDashboard:
    def __init__(self, settings: Settings, local: LocalIssue) -> None:
        self._settings, self._local = settings, local
        self._usual = local.build_ids or builds_for_new_script(local.report, settings, local.catalogue)
        self._trials: list[tuple[Edit, LocalIssue]] = []
        self.proposal: dict[str, Any] | None = None

    async def get(self, path: str, **params: str | int) -> Any:
        match path.split("/")[5:]:
            case _ if path == "/builds":
                builds = library_of(self._local.report).releases.published
                plain = {"library": self._local.report.library, "installed_on": 0, "own": False}
                return {"builds": [plain | {"id": b.id, "default": b.id in self._usual} for b in builds]}
            case ["text"]:
                return text_json(self._local.issue, self._local.report)
            case ["trials"]:
                return {"trials": []}
            case ["trials", number]:
                return self._describe(self._trial(int(number))[1])
        return self._describe(self._local)

    async def post(self, path: str, **body: Any) -> Any:
        try:
            if path.endswith("/proposal"):
                return self._propose(int(path.split("/")[-2]), **body)
            return self._try(**body)
        except InputError as error:
            raise ToolError(str(error)) from None

    def _try(self, code: str, builds: list[str], env: str, args: str, **expectation: str) -> dict[str, Any]:
        report, library = self._local.report, library_of(self._local.report)
        if len(builds) > MAX_BUILDS or self._local.catalogue.of_library(library.name, builds) != builds:
            raise InputError(f"name up to {MAX_BUILDS} of the builds that list_builds gives")
        script = parse_typed_script(code, env, args, library, {}, self._settings.packages)
        edit = parse_edit(script, **expectation, library=library, shown=report.failures)
        report = apply_edit(report, edit, Origin(OriginKind.DRAFT))
        report = report.with_only(report.candidates[0].hashes)
        trial = replace(self._local, report=report, runs=[], narrow=False)
        self._run(trial, builds or self._usual)
        self._trials.append((edit, trial))
        return {"id": len(self._trials)}

    def _run(self, trial: LocalIssue, build_ids: Sequence[str]) -> None:
        trial.build_ids = list(dict.fromkeys(build_ids))
        LocalQueue(self._settings, keeps_logs=True).run([trial])

    def _propose(self, number: int, note: str, control: int | None) -> dict[str, Any]:
        if not control:
            raise InputError(NO_CONTROL)
        (edit, trial), (other_edit, other) = self._trial(number), self._trial(control)
        checked = check_control(edit, trial.assess().cells, other_edit, other.assess().cells)
        self._run(trial, [*trial.build_ids, *self._usual])
        cells = trial.assess().cells
        self.proposal = {
            "summary": summarize_proposal(self._local.report, edit, cells, checked),
            "note": note[:MAX_NOTE],
            **asdict(edit),
            "control": asdict(checked.script),
            "matrix": matrix_json(cells),
        }
        return self.proposal

    def _trial(self, number: int) -> tuple[Edit, LocalIssue]:
        if number > len(self._trials):
            raise ToolError(f"This issue has no trial {number}.")
        return self._trials[number - 1]

    def _describe(self, local: LocalIssue) -> dict[str, Any]:
        assessment = self._as_visitors_see(local.assess())
        logs = logs_by_build(assessment)
        assessment = replace(assessment, conclusion=assessment.conclusion.without_requests())
        return report_json(local.issue, local.report, assessment, None, logs) | {"is_held": False}

    def _as_visitors_see(self, assessment: Assessment) -> Assessment:
        sandboxes = {cell.judgement.outcome.sandbox for cell in assessment.cells}
        is_private = any(may_tell_of_host(sandbox, self._settings) for sandbox in sandboxes)
        if self._settings.model_reads_hidden or not is_private:
            return assessment
        cells = []
        for cell in assessment.cells:
            outcome = replace(cell.judgement.outcome, output="")
            judgement = replace(without_error_text(cell.judgement), outcome=outcome)
            cells.append(replace(cell, judgement=judgement))
        return replace(mark_private_output(assessment, self._settings), cells=cells)
