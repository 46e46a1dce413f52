"""An issue's page. Its live part is also a fragment, which the page asks for while runs are under way."""

from typing import Any

from fastapi import APIRouter, Request, Response
from sqlalchemy import func, select
from sqlalchemy.orm import Session

from app.github.comment_text import comment_text
from app.mxnet.releases import CATALOGUE, Backend, in_order
from app.mxnet.versions import is_release
from app.reports.report import Need
from app.settings import Settings
from app.store.clusters import ClusterRow
from app.store.github import OwnCommentRow
from app.store.issues import IssueRow
from app.store.leases import Priority
from app.store.people import ActionRow
from app.store.runs import RunRow
from app.triage.holds import unapproved
from app.triage.refresh import assessment_of, issue_runs
from app.triage.similar import issues_with, similar_issues
from app.verdicts.assess import Assessment, usual_builds
from app.verdicts.blame import blame
from app.verdicts.cell import Cell, is_forbidden
from app.verdicts.judge import Verdict, judge
from app.verdicts.run import Purpose, State
from app.web.grid import lay_out
from app.web.lookups import ISSUE_PATH, Address, TheService
from app.web.templating import render
from app.web.viewer import TheViewer, Viewer

router = APIRouter(prefix=ISSUE_PATH)
MAX_ACTIONS = 20


@router.get("")
def show_issue(
    request: Request, service: TheService, viewer: TheViewer, address: Address, build: str = "", run: int = 0
) -> Response:
    with viewer.read() as session:
        context = page_context(session, viewer, address.load(session), service.settings, build, run)
        return render(request, "issue.html", **context)


@router.get("/live")
def show_live(
    request: Request, service: TheService, viewer: TheViewer, address: Address, build: str = "", run: int = 0
) -> Response:
    with viewer.read() as session:
        context = page_context(session, viewer, address.load(session), service.settings, build, run)
        return render(request, "issue/live.html", **context)


def page_context(
    session: Session, viewer: Viewer, issue: IssueRow, settings: Settings, build_id: str, run_id: int
) -> dict[str, Any]:
    runs = issue_runs(session, issue)
    assessment = assessment_of(issue, runs, settings)
    candidate, cells = assessment.candidate, {cell.build.id: cell for cell in assessment.cells}
    on_gpu = candidate and Need.GPU in candidate.needs
    may_triage, held = viewer.may_triage(issue.repository), unapproved(runs)
    actions = select(ActionRow).where(ActionRow.issue_id == issue.id).order_by(ActionRow.id.desc())
    runnable = [
        build
        for build in CATALOGUE.values()
        if may_triage and candidate and not is_forbidden(candidate, build)
    ]
    grid = lay_out(
        cells, in_order(usual_builds(issue.report, settings.builds)) if candidate and not cells else ()
    )
    active = [run for run in runs if run.state in (State.QUEUED, State.RUNNING)]
    return {
        "issue": issue,
        "report": issue.report,
        "candidate": candidate,
        "conclusion": assessment.conclusion,
        "may_triage": may_triage,
        "may_cancel": any(run.state in (State.QUEUED, State.RUNNING, State.WAITING) for run in runs),
        "may_run_all": issue.report.candidates
        and (not issue.build_ids or any(cell.verdict is Verdict.CANCELLED for cell in assessment.cells)),
        "unapproved": [found for found in issue.report.candidates if found.script.hash in held],
        "actions": session.scalars(actions.limit(MAX_ACTIONS)).all(),
        "comment": comment_text(session, issue, settings) if issue.github_url else None,
        "own_comment": session.get(OwnCommentRow, issue.id),
        "is_commenting": settings.github_comment,
        "grid": grid,
        "runnable": runnable,
        "more_builds": [
            b for b in runnable if b not in grid.builds and (on_gpu or b.backend is not Backend.GPU)
        ],
        "reported_versions": {build.version for build in grid.builds if is_release(build, issue.version)},
        "blame": blame(assessment),
        "panel": _panel(session, issue, assessment, cells[build_id], runs, run_id)
        if build_id in cells
        else None,
        "cluster": session.get(ClusterRow, issue.cluster_id) if issue.cluster_id else None,
        "cluster_size": issue.cluster_id
        and session.scalar(select(func.count(IssueRow.id)).where(IssueRow.cluster_id == issue.cluster_id)),
        "similar": similar_issues(session, issue),
        "poll": ("250ms" if any(run.priority == Priority.CLICK for run in active) else "1s")
        if active or not (issue.is_placed and issue.is_read)
        else None,
    }


def _panel(
    session: Session, issue: IssueRow, assessment: Assessment, cell: Cell, runs: list[RunRow], run_id: int
) -> dict[str, Any]:
    key = assessment.candidate and assessment.candidate.script.hash
    own = [run for run in reversed(runs) if (run.script_hash, run.build_id) == (key, cell.build.id)]
    on_gpu = cell.build.backend is Backend.GPU
    judged = {run.id: judge(run.outcome, issue.report.failure, on_gpu) for run in own if run.outcome}
    finished = [run for run in own if run.outcome]
    # Unless one is asked for, show the run that the verdict rests on.
    telling = (
        run
        for run in finished
        if run.purpose is not Purpose.DIAGNOSE and judged[run.id].verdict is cell.settled
    )
    shown = next((run for run in finished if run.id == run_id), None) or next(
        telling, next(iter(finished), None)
    )
    observed = judged[shown.id].observed if shown else None
    is_other = shown and judged[shown.id].verdict is Verdict.OTHER_FAILURE
    return {
        "cell": cell,
        "runs": own,
        "judged": judged,
        "shown": shown,
        "asked": run_id,
        "observed": observed,
        "owners": issues_with(session, observed, issue) if observed and is_other else [],
    }
