"""The page of an issue. While runs are in progress, the page polls `/live` for the part that changes."""

import contextlib
import re
from collections.abc import Sequence
from datetime import timedelta
from pathlib import Path
from typing import Any

from fastapi import APIRouter, Request, Response
from sqlalchemy import func, select
from sqlalchemy.orm import Session

from app.builds.build import Backend
from app.errors import HostError
from app.github.comment import text_on_github
from app.github.comment_text import comment_text
from app.github.results import Results
from app.github.writes.requests import is_being_sent, latest_write, why_not_writable
from app.libraries.registry import BUILT_IN, library_of, missing_everywhere
from app.reports.report import Need
from app.runs.run import Purpose, State
from app.settings import Settings, clone_setting_name, env_variable_name
from app.store.queries.cluster_list import cluster_name
from app.store.tables.base import now
from app.store.tables.builds import catalogue_of
from app.store.tables.decisions import DecisionRow
from app.store.tables.github import BotCommentRow
from app.store.tables.issues import IssueRow, select_listed_issues
from app.store.tables.queue import JobKind, JobRow, Priority, queue_job
from app.store.tables.runs import UNFINISHED, RunRow
from app.store.tables.scripts import RevisionRow, hidden_files
from app.triage.actions.edits import OVERRULING_STATUSES
from app.triage.actions.minimizing import cell_to_minimize, latest_search
from app.triage.actions.publishing import text_digest
from app.triage.clusters.similar import similar_issues
from app.triage.drafts import latest_draft
from app.triage.queue.admission import unapproved_hashes
from app.triage.rules_version import was_read_by_other_rules
from app.triage.suspects import stored_suspects
from app.triage.timeline import timeline
from app.verdicts.assess import usual_builds
from app.verdicts.cells.cell import is_missing_gpu, reproduced_cells, without_quiet_nightlies
from app.verdicts.conclusions.edges import builds_to_confirm_fix
from app.verdicts.conclusions.findings import Status
from app.verdicts.diagnosis import failing_line
from app.verdicts.explanation import explain
from app.verdicts.labels import suggest_labels
from app.web.auth.viewer import CurrentViewer
from app.web.dependencies import ISSUE_PATH, Address, ViewedIssue
from app.web.issues.cell_panel import CellPanel
from app.web.issues.claim_panels import ClaimPanel
from app.web.issues.expected import expected_of
from app.web.issues.trial_panels import trial_panels
from app.web.polling import WAITING_SECONDS, poll_interval
from app.web.rendering.matrix import build_grid, without_old_nightlies
from app.web.rendering.templating import render

router = APIRouter(prefix=ISSUE_PATH)
MAX_DECISIONS = 50


@router.get("")
@router.get("/live")
def show_issue(viewer: CurrentViewer, address: Address, build: str = "", run: int = 0) -> Response:
    template = "issue/live.html" if viewer.request.url.path.endswith("/live") else "issue.html"
    with address.read() as viewed:
        context, issue = page_context(viewed, build, run), viewed.issue
        page = render(viewer, template, **context)
    if context["suspects"]["needs_job"]:
        # A full disk must not hide the page.
        with contextlib.suppress(HostError), viewer.service.write() as session:
            queue_job(session, JobKind.SUSPECTS, Priority.SUSPECTS, issue.id, issue.repository_id)
    return page


def page_context(viewed: ViewedIssue, build_id: str, run_id: int = 0) -> dict[str, Any]:
    session, issue, settings = viewed.session, viewed.issue, viewed.viewer.settings
    assessment, runs, may_triage = viewed.assessment, viewed.runs, viewed.may_triage
    report, status, expected = issue.report, assessment.conclusion.status, expected_of(viewed)
    cell = next((cell for cell in assessment.cells if cell.build.id == build_id), None)
    waiting_hashes = unapproved_hashes(runs)
    trials = trial_panels(viewed)
    all_runs = runs + [run for trial in trials for run in trial.runs]
    cancelled = [run for run in all_runs if run.state is State.CANCELLED]
    was_stopped = any(run.purpose is not Purpose.MINIMIZE for run in cancelled)
    suspects = _suspects_context(viewed)
    decided = _decisions_context(session, issue) if may_triage else None
    draft = latest_draft(session, issue) if may_triage else None
    is_up_to_date = issue.is_clustered and issue.is_read and not issue.is_stale
    has_pending_work = suspects["is_pending"] or assessment.wanted_runs or (decided and decided["is_sending"])
    request = viewed.viewer.request
    poll = _active_poll_interval(request, all_runs, will_change=bool(has_pending_work or not is_up_to_date))
    is_waiting = status is Status.PENDING or any(run.state is State.WAITING for run in all_runs)
    is_waiting = is_waiting or bool(draft and draft.due_at and settings.model)
    commits = [(turn, _others_with(viewed, turn.commit.sha)) for turn in assessment.turns if turn.commit]
    cluster_size = select(func.count(IssueRow.id)).where(IssueRow.cluster_id == issue.cluster_id)
    return {
        **_matrix_context(viewed),
        "issue": issue,
        "report": report,
        "assessment": assessment,
        "candidate": assessment.candidate,
        "conclusion": assessment.conclusion,
        "expected": expected,
        "cluster_name": issue.cluster_id and cluster_name(session, issue.cluster_id),
        "cluster_size": issue.cluster_id and session.scalar(cluster_size),
        "labels": suggest_labels(report, assessment),
        "may_label": may_triage and not why_not_writable(issue, settings),
        "similar": similar_issues(session, issue),
        "claims": [ClaimPanel(viewed, each) for each in assessment.listed_claims],
        "has_old_rules": was_read_by_other_rules(issue.rules_version),
        "reasoning": explain(report, assessment),
        "failing_line": failing_line(assessment.diagnosis),
        "edit": session.get(RevisionRow, issue.edit_id) if issue.edit_id else None,
        "panel": cell and CellPanel(viewed, expected, cell, run_id),
        "search": latest_search(session, issue, assessment, runs),
        "trials": trials,
        "draft": draft,
        "may_be_sent": settings.model_reads_hidden or (issue.is_public and not issue.repository.is_private),
        "suspects": suspects,
        "commits": commits,
        "timeline": timeline(session, issue, is_for_maintainer=may_triage),
        "may_triage": may_triage,
        "decided": decided,
        "may_cancel": any(run.state in UNFINISHED for run in all_runs),
        "may_run_all": was_stopped or (report.is_run and report.candidates and not issue.build_ids),
        "hidden_files": hidden_files(session, issue.id, report.edit.script) if report.edit else set(),
        "text_digest": text_digest(issue) if may_triage and not issue.from_github else None,
        "was_stopped": was_stopped,
        "is_at_limit": any(cell.is_at_limit for cell in assessment.cells),
        "confirming_builds": builds_to_confirm_fix(assessment.cells) if status is Status.STILL_BROKEN else [],
        "has_revisions": session.scalar(select(RevisionRow.id).filter_by(issue_id=issue.id).limit(1)),
        "github_url": issue.url_on(settings.github_url),
        "has_reproduced": bool(reproduced_cells(assessment.cells)),
        "may_minimize": may_triage and cell_to_minimize(assessment),
        "overruling_statuses": OVERRULING_STATUSES,
        "unapproved": [each for each in report.candidates if each.script.hash in waiting_hashes],
        "comment": _comment_context(session, Results(issue, assessment, runs), settings),
        "poll": poll or (poll_interval(request, WAITING_SECONDS) if is_waiting else None),
        "is_only_waiting": not poll,
    }


def _matrix_context(viewed: ViewedIssue) -> dict[str, Any]:
    issue, catalogue, candidate = viewed.issue, catalogue_of(viewed.session), viewed.assessment.candidate
    cells = {cell.build.id: cell for cell in without_quiet_nightlies(viewed.assessment.cells)}
    settings = viewed.viewer.settings
    unrun = usual_builds(issue.report, settings.builds, catalogue) if candidate and not cells else ()
    grid = build_grid(catalogue, cells, unrun)
    shown = grid.builds
    needs_gpu = candidate and (Need.GPU in candidate.needs or candidate.gpu_script)
    library_builds = [build for build in catalogue.builds.values() if build.library == issue.library]
    offered = without_old_nightlies(library_builds, {build.id for build in shown})
    runnable = [b for b in offered if viewed.may_triage and candidate and not is_missing_gpu(candidate, b)]
    more = [b for b in runnable if b not in shown and (needs_gpu or b.name or b.backend is not Backend.GPU)]
    more = [build for build in more if not missing_everywhere(build)]
    return {
        "grid": grid,
        "runnable": set(runnable),
        "more_builds": sorted(more, key=lambda build: bool(build.name))[::-1],  # own ones, then the newest
        "reported_versions": {build.version for build in shown if build.is_release(issue.version)},
    }


def _others_with(viewed: ViewedIssue, sha: str) -> Sequence[IssueRow]:
    """Return the other issues that this commit introduced or resolved."""
    has_commit = (IssueRow.introduced_by == sha) | (IssueRow.resolved_by == sha)
    others = select_listed_issues().where(has_commit, IssueRow.id != viewed.issue.id)
    return viewed.session.scalars(others.order_by(IssueRow.id).limit(20)).all()


def _decisions_context(session: Session, issue: IssueRow) -> dict[str, Any]:
    rows = select(DecisionRow).filter_by(issue_id=issue.id, undone_at=None).order_by(DecisionRow.id.desc())
    decisions = session.scalars(rows.limit(MAX_DECISIONS)).all()
    ids = {row.original_id for row in decisions if row.original_id}
    originals = session.scalars(select_listed_issues().where(IssueRow.id.in_(ids))).all() if ids else ()
    write = latest_write(session, issue)
    return {
        "decisions": decisions,
        "originals": {original.id: original for original in originals},
        "write": write,
        "is_sending": bool(write and not write.done_at and is_being_sent(session, write)),
    }


def _comment_context(session: Session, results: Results, settings: Settings) -> dict[str, Any]:
    issue = results.issue
    row = session.get(BotCommentRow, issue.id)
    posted = row and text_on_github(issue, row)
    is_on_github = issue.url_on(settings.github_url)
    wanted = is_on_github and comment_text(session, issue, settings, is_posted=bool(posted), results=results)
    return {"row": row, "posted": posted, "wanted": wanted}


def _suspects_context(viewed: ViewedIssue) -> dict[str, Any]:
    library, settings = library_of(viewed.issue), viewed.viewer.settings
    edges = stored_suspects(viewed.session, viewed.issue, viewed.assessment, settings)
    clone = settings.clone_of(library)
    is_missing = bool(clone) and not library.builds_commits and not all(ranking for _, ranking in edges)
    job_query = select(JobRow).filter_by(kind=JobKind.SUSPECTS, subject=viewed.issue.id)
    job = viewed.session.scalar(job_query) if is_missing else None
    return {
        "edges": edges,
        "has_clone": bool(clone),
        "is_shown": (clone or viewed.issue.library in BUILT_IN) and not library.builds_commits,
        "clone_variable": env_variable_name(clone_setting_name(library)),
        "problem": job and job.note and _without_path(job.note, clone),
        "needs_job": is_missing and not job,
        "is_pending": is_missing and not (job and job.state is State.DONE),
    }


def _without_path(problem: str, clone: Path | None) -> str:
    for path in (clone.resolve(), clone.absolute(), clone) if clone else ():
        problem = re.sub(rf"(?<![\w/]){re.escape(str(path))}(?![\w/])", "the clone", problem)
    return problem


def _active_poll_interval(request: Request, runs: list[RunRow], will_change: bool) -> str | None:
    active = [run for run in runs if run.state in (State.QUEUED, State.RUNNING)]
    recently = now() - timedelta(seconds=10)
    if any(run.priority == Priority.CLICK and run.created_at > recently for run in active):
        return "250ms"  # someone has just clicked, and is watching the page
    return poll_interval(request, 1) if active or will_change else None
