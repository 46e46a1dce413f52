"""Two runs side by side."""

from dataclasses import dataclass, replace
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from sqlalchemy import select

from app.builds.build import Backend
from app.libraries.registry import library_of
from app.reports.edits import read_failure
from app.runs.run import Purpose, State
from app.store.tables.runs import RunRow
from app.store.tables.scripts import RevisionRow
from app.verdicts.expectation import Expectation, expectation_of
from app.verdicts.judge import judge
from app.verdicts.reasons import Judgement
from app.web.auth.viewer import CurrentViewer
from app.web.dependencies import ISSUE_PATH, Address, find_run, visible_runs
from app.web.rendering.diffs import diff_logs
from app.web.rendering.templating import render

router = APIRouter(prefix=ISSUE_PATH)
MAX_CHOICES = 200
RunId = Annotated[int, Query(ge=1, lt=2**31)]


@dataclass(frozen=True)
class _Side:
    run: RunRow
    revision: str
    judged: Judgement | None

    @property
    def name(self) -> str:
        verdict = self.judged.verdict.label if self.judged else self.run.state
        return f"{self.run.build_id}, run {self.run.id}, {self.revision}: {verdict}"


@router.get("/compare")
def compare_runs(request: Request, viewer: CurrentViewer, address: Address, a: RunId, b: RunId) -> Response:
    with viewer.read() as session:
        issue = address.load(session)
        pair = [find_run(session, viewer, run_id, issue) for run_id in (a, b)]
        finished = visible_runs(viewer, issue).where(
            RunRow.state == State.DONE, RunRow.purpose != Purpose.MINIMIZE
        )
        choices = session.scalars(finished.order_by(RunRow.id.desc()).limit(MAX_CHOICES)).all()
        expected, described = expectation_of(issue.report, issue.report.likeliest), {}
        revisions = session.scalars(select(RevisionRow).filter_by(issue_id=issue.id).order_by(RevisionRow.id))
        for number, revision in enumerate(revisions, 1):
            typed = revision.expected and replace(
                expected, failure=read_failure(revision.expected, library_of(issue))
            )
            name = f"revision {number}{' (current)' if revision.id == issue.revision_id else ''}"
            described[revision.script_hash] = name, typed or expected
        is_pruned = any(run.is_pruned for run in pair)
        return render(
            request,
            "compare.html",
            issue=issue,
            sides={name: _side(run, described, expected) for name, run in zip("ab", pair, strict=True)},
            choices=[_side(run, described, expected) for run in choices],
            is_pruned=is_pruned,
            changes=[]
            if is_pruned
            else diff_logs(*(run.outcome.output if run.outcome else "" for run in pair)),
        )


def _side(run: RunRow, described: dict[str, tuple[str, Expectation]], otherwise: Expectation) -> _Side:
    revision, expected = described.get(run.script_hash, ("another script", otherwise))
    seen = run.observation
    return _Side(run, revision, judge(seen, expected, run.queue == Backend.GPU) if seen else None)
