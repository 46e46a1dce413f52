"""The page that compares two runs side by side."""

import functools
from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Query, Response
from sqlalchemy import select

from app.builds.build import Backend
from app.runs.run import Purpose, State
from app.store.tables.builds import catalogue_of
from app.store.tables.runs import RunRow
from app.store.tables.scripts import RevisionRow
from app.triage.edited_reports import report_with_edit
from app.verdicts.assess import assess
from app.verdicts.cells.judge import judge
from app.verdicts.cells.reasons import Judgement
from app.verdicts.oracles.fails import Fails
from app.verdicts.oracles.oracle import Oracle
from app.web.dependencies import ISSUE_PATH, Address
from app.web.private_output import visible_runs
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
def compare_runs(address: Address, a: RunId, b: RunId) -> Response:
    with address.read() as viewed:
        session, viewer, issue, output = viewed.session, viewed.viewer, viewed.issue, viewed.output
        pair = [output.load_readable_run(run_id, issue) for run_id in (a, b)]
        is_comparable = (RunRow.state == State.DONE) & (RunRow.purpose != Purpose.MINIMIZE)
        latest_first = visible_runs(viewer, issue).where(is_comparable).order_by(RunRow.id.desc())
        choices = session.scalars(latest_first.limit(MAX_CHOICES)).all()
        tried = viewed.unfiltered_assessment.tried
        current = {script_hash: each.oracle for each in tried for script_hash in each.candidate.hashes}
        revisions = session.scalars(select(RevisionRow).filter_by(issue_id=issue.id).order_by(RevisionRow.id))
        numbered = {revision.script_hash: (number, revision) for number, revision in enumerate(revisions, 1)}

        @functools.cache
        def oracle_of(script_hash: str) -> Oracle:
            if script_hash in current or script_hash not in numbered:
                return current.get(script_hash, Fails(issue.report.failures))
            report = report_with_edit(issue, numbered[script_hash][1].load_edit(session))
            runs = [run.as_run() for run in reversed(choices) if run.script_hash == script_hash]
            only_edit = report.with_only(report.candidates[0].hashes)
            return assess(only_edit, [], runs, catalogue=catalogue_of(session)).oracle

        def summarize(run: RunRow) -> _RunSummary:
            name, observation = "another script", run.observation
            if run.script_hash in numbered:
                number, revision = numbered[run.script_hash]
                name = f"revision {number}{' (current)' if revision.id == issue.revision_id else ''}"
            if not observation:
                return _RunSummary(run, name, None)
            oracle = oracle_of(run.script_hash).on(run.build_id)
            judgement = judge(observation, oracle, run.queue == Backend.GPU)
            return _RunSummary(run, name, output.judgement(judgement, run))

        is_pruned = any(run.is_pruned for run in pair)
        logs = (run.outcome.output if run.outcome else "" for run in pair)
        return render(
            viewer,
            "compare.html",
            issue=issue,
            sides={"a": summarize(pair[0]), "b": summarize(pair[1])},
            choices=[summarize(run) for run in choices],
            is_pruned=is_pruned,
            changes=[] if is_pruned else diff_logs(*logs),
        )
