"""An issue's page. Its live part is also a fragment, which the page asks for while runs are under way."""

import contextlib
from datetime import timedelta
from typing import Any

from fastapi import APIRouter, Request, Response
from sqlalchemy import func, select
from sqlalchemy.orm import Session

from app.errors import HostError
from app.github.comment import text_on_github
from app.github.comment_text import comment_text
from app.mxnet.releases import Backend
from app.mxnet.sources import CLONE_URL
from app.mxnet.versions import is_release
from app.reports.report import Need
from app.settings import Settings
from app.store.base import now
from app.store.builds import catalogue_of
from app.store.cluster_lists import cluster_name
from app.store.github import OwnCommentRow
from app.store.issues import IssueRow
from app.store.jobs import JobKind, JobRow, queue_job
from app.store.leases import Priority
from app.store.runs import UNFINISHED, RunRow
from app.store.scripts import RevisionRow
from app.triage.edits import RULINGS
from app.triage.holds import unapproved
from app.triage.minimizing import failing_cell, latest_offer
from app.triage.refresh import assessment_of
from app.triage.requests import issue_runs
from app.triage.service import Service
from app.triage.similar import similar_issues
from app.triage.suspects import known_suspects
from app.triage.timeline import timeline
from app.verdicts.assess import Assessment, usual_builds
from app.verdicts.blame import blame
from app.verdicts.cell import is_forbidden
from app.verdicts.conclusion import Status
from app.verdicts.edges import settling_builds
from app.verdicts.run import Purpose, State
from app.web.cell_panel import cell_panel
from app.web.grid import lay_out
from app.web.lookups import ISSUE_PATH, Address, TheService
from app.web.pacing import WAITING_SECONDS, poll_interval
from app.web.templating import render
from app.web.viewer import TheViewer, Viewer

router = APIRouter(prefix=ISSUE_PATH)


@router.get("")
@router.get("/live")
def show_issue(
    request: Request, service: TheService, viewer: TheViewer, address: Address, build: str = "", run: int = 0
) -> Response:
    with viewer.read() as session:
        issue = address.load(session)
        context = page_context(request, session, viewer, issue, service.settings, build, run)
        page = render(
            request, "issue/live.html" if request.url.path.endswith("/live") else "issue.html", **context
        )
    if context["suspects"]["is_unasked"]:
        _ask_for_suspects(service, issue)
    return page


def page_context(
    request: Request,
    session: Session,
    viewer: Viewer,
    issue: IssueRow,
    settings: Settings,
    build_id: str,
    run_id: int,
) -> dict[str, Any]:
    runs, may_triage = issue_runs(session, issue), viewer.may_triage(issue.repository)
    assessment = assessment_of(session, issue, runs, settings)
    cell = next((cell for cell in assessment.cells if cell.build.id == build_id), None)
    held, offer = unapproved(runs), latest_offer(session, issue, assessment, runs)
    suspects = _suspects(session, issue, assessment, settings)
    was_stopped = any(run.state is State.CANCELLED and run.purpose is not Purpose.MINIMIZE for run in runs)
    is_due = suspects["is_due"] or (offer and offer.is_comparing) or not (issue.is_placed and issue.is_read)
    poll = _poll(request, runs, bool(is_due or issue.is_stale or assessment.wanted))
    is_waiting = assessment.conclusion.status is Status.PENDING or any(
        run.state is State.WAITING for run in runs
    )
    return {
        **_matrix(session, issue, assessment, settings, may_triage),
        **_kin(session, issue),
        "issue": issue,
        "report": issue.report,
        "candidate": assessment.candidate,
        "conclusion": assessment.conclusion,
        "blame": blame(assessment),
        "edit": session.get(RevisionRow, issue.edit_id) if issue.edit_id else None,
        "panel": cell and cell_panel(session, issue, assessment, cell, runs, run_id),
        "offer": offer,
        "suspects": suspects,
        "timeline": timeline(session, issue, is_for_maintainer=may_triage),
        "may_triage": may_triage,
        "may_cancel": any(run.state in UNFINISHED for run in runs),
        "may_run_all": issue.report.candidates and (not issue.build_ids or was_stopped),
        "was_stopped": was_stopped,
        "is_at_limit": any(cell.is_at_limit for cell in assessment.cells),
        "settling": settling_builds(assessment.cells)
        if assessment.conclusion.status is Status.STILL_BROKEN
        else [],
        "has_revisions": session.scalar(select(RevisionRow.id).filter_by(issue_id=issue.id).limit(1)),
        "github_url": issue.url_on(settings.github_url),
        "has_reproduced": bool(failing_cell(assessment)),
        "rulings": RULINGS,
        "unapproved": [found for found in issue.report.candidates if found.script.hash in held],
        "comment": _comment(session, issue, settings),
        "public_url": settings.public_url,
        "is_commenting": settings.github_comment,
        "poll": poll or (poll_interval(request, WAITING_SECONDS) if is_waiting else None),
        "is_only_waiting": not poll,
    }


def _matrix(
    session: Session, issue: IssueRow, assessment: Assessment, settings: Settings, may_triage: bool
) -> dict[str, Any]:
    catalogue, candidate = catalogue_of(session), assessment.candidate
    cells = {cell.build.id: cell for cell in assessment.cells}
    unrun = usual_builds(issue.report, settings.builds, catalogue) if candidate and not cells else ()
    grid = lay_out(catalogue, cells, unrun)
    shown, on_gpu = grid.builds, candidate and Need.GPU in candidate.needs
    runnable = [
        b for b in catalogue.builds.values() if may_triage and candidate and not is_forbidden(candidate, b)
    ]
    more = [b for b in runnable if b not in shown and (on_gpu or b.name or b.backend is not Backend.GPU)]
    return {
        "grid": grid,
        "runnable": set(runnable),
        "more_builds": sorted(more, key=lambda build: not build.name),
        "reported_versions": {build.version for build in shown if is_release(build, issue.version)},
    }


def _kin(session: Session, issue: IssueRow) -> dict[str, Any]:
    size = select(func.count(IssueRow.id)).where(IssueRow.cluster_id == issue.cluster_id)
    return {
        "cluster_name": issue.cluster_id and cluster_name(session, issue.cluster_id),
        "cluster_size": issue.cluster_id and session.scalar(size),
        "similar": similar_issues(session, issue),
    }


def _comment(session: Session, issue: IssueRow, settings: Settings) -> dict[str, Any]:
    own = session.get(OwnCommentRow, issue.id)
    posted = own and text_on_github(issue, own)
    is_on_github = issue.url_on(settings.github_url)
    wanted = is_on_github and comment_text(session, issue, settings, is_posted=bool(posted))
    return {"own": own, "posted": posted, "wanted": wanted}


def _suspects(
    session: Session, issue: IssueRow, assessment: Assessment, settings: Settings
) -> dict[str, Any]:
    edges = known_suspects(session, issue, assessment, settings)
    is_missing = bool(settings.mxnet_clone) and not all(found for _, found in edges)
    job = (
        session.scalar(select(JobRow).filter_by(kind=JobKind.SUSPECTS, subject=issue.id))
        if is_missing
        else None
    )
    return {
        "edges": edges,
        "has_clone": bool(settings.mxnet_clone),
        "clone_url": CLONE_URL,
        "problem": job and job.note,
        "is_unasked": is_missing and not job,
        "is_due": is_missing and not (job and job.state is State.DONE),
    }


def _ask_for_suspects(service: Service, issue: IssueRow) -> None:
    with contextlib.suppress(HostError), service.write() as session:  # a full disk must not hide the page
        queue_job(session, JobKind.SUSPECTS, Priority.SUSPECTS, issue.id, issue.repository_id)


def _poll(request: Request, runs: list[RunRow], is_due: bool) -> str | None:
    active = [run for run in runs if run.state in (State.QUEUED, State.RUNNING)]
    lately = now() - timedelta(seconds=10)
    if any(run.priority == Priority.CLICK and run.created_at > lately for run in active):
        return "250ms"  # someone is looking at it
    return poll_interval(request, 1) if active or is_due else None
