"""The builds, and the workers that run them."""

from fastapi import APIRouter, Request, Response
from sqlalchemy import func, select

from app.mxnet.releases import CATALOGUE, DEFAULT_BUILDS
from app.store.issues import CellRow, IssueRow
from app.store.runs import RunRow
from app.store.scripts import CandidateRow
from app.store.workers import live_workers
from app.verdicts.judge import Verdict
from app.verdicts.run import State
from app.web.lookups import TheService
from app.web.templating import render
from app.web.viewer import TheViewer

router = APIRouter()


@router.get("/builds")
def list_builds(request: Request, service: TheService, viewer: TheViewer) -> Response:
    unfinished = RunRow.state.in_([State.RUNNING, State.QUEUED, State.WAITING])
    runs = (
        select(RunRow.build_id, RunRow.state, func.count())
        .where(unfinished, RunRow.script_hash.in_(select(CandidateRow.script_hash).join(IssueRow)))
        .group_by(RunRow.build_id, RunRow.state)
    )
    crashes = (
        select(CellRow.build_id, func.count())
        .join(IssueRow)
        .where(CellRow.settled == Verdict.REPRODUCED)
        .group_by(CellRow.build_id)
    )
    with viewer.read() as session:
        return render(
            request,
            "builds.html",
            builds=list(CATALOGUE.values())[::-1],
            defaults=service.settings.builds or DEFAULT_BUILDS,
            runs={(build, state): count for build, state, count in session.execute(runs)},
            crashes=dict(session.execute(crashes).all()),
            workers=live_workers(session),
        )
