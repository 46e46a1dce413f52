"""The page that compares two runs side by side."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, Request, Response
from sqlalchemy import select

from app.builds.build import Backend
from app.reports.edits import apply_edit
from app.runs.run import Purpose, State
from app.store.tables.runs import RunRow
from app.store.tables.scripts import RevisionRow
from app.triage.refresh import assessment_of
from app.verdicts.expectation import Expectation, expectation_of
from app.verdicts.judge import judge
from app.verdicts.reasons import Judgement
from app.web.auth.viewer import CurrentViewer
from app.web.dependencies import ISSUE_PATH, Address, CurrentService, load_run, visible_runs
from app.web.private_output import OutputFilter
from app.web.rendering.diffs import diff_logs
from app.web.rendering.templating import render

router = APIRouter(prefix=ISSUE_PATH)
MAX_CHOICES = 200
RunId = Annotated[int, Query(ge=1, lt=2**31)]


@dataclass(frozen=True)
class _RunSummary:
    run: RunRow
    revision: str
    judgement: Judgement | None

    @property
    def name(self) -> str:
        verdict = self.judgement.verdict.label if self.judgement else self.run.state
        return f"{self.run.build_id}, run {self.run.id}, {self.revision}: {verdict}"


@router.get("/compare")
def compare_runs(
    request: Request, service: CurrentService, viewer: CurrentViewer, address: Address, a: RunId, b: RunId
) -> Response:
    with viewer.read() as session:
        issue = address.load(session)
        pair = [load_run(session, viewer, run_id, issue) for run_id in (a, b)]
        output = OutputFilter(session, viewer, service.settings)
        if reason := next(filter(None, map(output.why_hidden, pair)), None):
            raise HTTPException(403, reason)
        is_comparable = (RunRow.state == State.DONE) & (RunRow.purpose != Purpose.MINIMIZE)
        latest_first = visible_runs(viewer, issue).where(is_comparable).order_by(RunRow.id.desc())
        choices = session.scalars(latest_first.limit(MAX_CHOICES)).all()
        default = expectation_of(issue.report, issue.report.likeliest)
        assessment = assessment_of(session, issue, service.settings)
        current = assessment.candidate.hashes if assessment.candidate else set()
        by_script: dict[str, tuple[str, Expectation]] = {}
        revisions = session.scalars(select(RevisionRow).filter_by(issue_id=issue.id).order_by(RevisionRow.id))
        for number, revision in enumerate(revisions, 1):
            edited = apply_edit(issue.report, revision.load_edit(session), revision.origin)
            expected = expectation_of(edited, edited.likeliest)
            name = f"revision {number}{' (current)' if revision.id == issue.revision_id else ''}"
            by_script[revision.script_hash] = name, expected

        def summarize(run: RunRow) -> _RunSummary:
            name, expected = by_script.get(run.script_hash, ("another script", default))
            observation = run.observation
            expected = assessment.expectation if run.script_hash in current else expected
            judgement = judge(observation, expected, run.queue == Backend.GPU) if observation else None
            return _RunSummary(run, name, judgement)

        is_pruned = any(run.is_pruned for run in pair)
        logs = (run.outcome.output if run.outcome else "" for run in pair)
        return render(
            request,
            "compare.html",
            issue=issue,
            sides={"a": summarize(pair[0]), "b": summarize(pair[1])},
            choices=[summarize(run) for run in choices],
            is_pruned=is_pruned,
            changes=[] if is_pruned else diff_logs(*logs),
        )
