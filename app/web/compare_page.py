"""Two runs side by side."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from app.mxnet.releases import Backend
from app.store.runs import RunRow
from app.verdicts.judge import judge
from app.verdicts.run import Purpose, State
from app.web.diffs import diff_logs
from app.web.lookups import ISSUE_PATH, Address, find_run, visible_runs
from app.web.templating import render
from app.web.viewer import TheViewer

router = APIRouter(prefix=ISSUE_PATH)
MAX_CHOICES = 200
RunId = Annotated[int, Query(ge=1, lt=2**31)]


@router.get("/compare")
def compare_runs(request: Request, viewer: TheViewer, address: Address, a: RunId, b: RunId) -> Response:
    with viewer.read() as session:
        issue = address.load(session)
        pair = [find_run(session, run_id, issue) for run_id in (a, b)]
        finished = visible_runs(issue).where(RunRow.state == State.DONE, RunRow.purpose != Purpose.MINIMIZE)
        choices = session.execute(
            finished.with_only_columns(RunRow.id, RunRow.build_id)
            .order_by(RunRow.id.desc())
            .limit(MAX_CHOICES)
        ).all()
    judged = [
        run.outcome and judge(run.outcome, issue.report.failure, run.queue == Backend.GPU) for run in pair
    ]
    return render(
        request,
        "compare.html",
        issue=issue,
        sides=list(zip("ab", pair, judged, strict=True)),
        choices=choices,
        changes=diff_logs(*(run.outcome.output if run.outcome else "" for run in pair)),
    )
