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
from app.github.writes.requests import why_not_writable
from app.libraries.registry import BUILT_IN, library_of, missing_everywhere
from app.reports.kind import ReportKind
from app.reports.report import Need
from app.runs.run import Purpose, State
from app.settings import Settings, clone_setting_name, env_variable_name
from app.store.queries.cluster_list import cluster_name
from app.store.tables.base import now
from app.store.tables.builds import catalogue_of
from app.store.tables.github import BotCommentRow
from app.store.tables.issues import IssueRow, select_listed_issues
from app.store.tables.jobs import JobKind, JobRow, queue_job
from app.store.tables.leases import Priority
from app.store.tables.runs import UNFINISHED, RunRow
from app.store.tables.scripts import RevisionRow, hidden_files
from app.triage.actions.edits import OVERRULING_STATUSES
from app.triage.actions.minimizing import cell_to_minimize, latest_search
from app.triage.actions.publishing import text_digest
from app.triage.clusters.similar import similar_issues
from app.triage.drafts import latest_draft
from app.triage.queue.admission import unapproved_hashes
from app.triage.queue.requests import issue_runs
from app.triage.refresh import assessment_of
from app.triage.rules_version import was_read_by_other_rules
from app.triage.suspects import stored_suspects
from app.triage.timeline import timeline
from app.verdicts.assess import Assessment, usual_builds
from app.verdicts.cells.cell import is_missing_gpu, reproduced_cells, without_quiet_nightlies
from app.verdicts.conclusions.edges import builds_to_confirm_fix
from app.verdicts.conclusions.findings import Status
from app.verdicts.diagnosis import failing_line
from app.verdicts.explanation import explain
from app.verdicts.labels import suggest_labels
from app.web.auth.viewer import CurrentViewer, Viewer
from app.web.dependencies import ISSUE_PATH, Address, CurrentService
from app.web.issues.cell_panel import cell_panel
from app.web.issues.claim_panels import claim_panels
from app.web.issues.decision_panel import decision_panel
from app.web.issues.expected import expected_of
from app.web.issues.trial_panels import trial_panels
from app.web.polling import WAITING_SECONDS, poll_interval
from app.web.private_output import OutputFilter
from app.web.rendering.matrix import build_grid
from app.web.rendering.templating import render

router = APIRouter(prefix=ISSUE_PATH)


@router.get("")
@router.get("/live")
def show_issue(
    request: Request,
    service: CurrentService,
    viewer: CurrentViewer,
    address: Address,
    build: str = "",
    run: int = 0,
) -> Response:
    template = "issue/live.html" if request.url.path.endswith("/live") else "issue.html"
    with viewer.read() as session:
        issue = address.load(session)
        context = page_context(request, session, viewer, issue, service.settings, build, run)
        page = render(request, template, **context)
    if context["suspects"]["needs_job"]:
        with contextlib.suppress(HostError), service.write() as session:  # a full disk must not hide the page
            queue_job(session, JobKind.SUSPECTS, Priority.SUSPECTS, issue.id, issue.repository_id)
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
    runs = issue_runs(session, issue)
    may_triage = viewer.may_triage(issue.repository)
    output = OutputFilter(session, viewer, settings)
    assessment = output.assessment(assessment_of(session, issue, settings, runs), runs)
    status, candidate = assessment.conclusion.status, assessment.candidate
    edited, expected = issue.report.edit, expected_of(output, issue, assessment, runs)
    cell = next((cell for cell in assessment.cells if cell.build.id == build_id), None)
    waiting_hashes = unapproved_hashes(runs)
    trials = trial_panels(output, issue, assessment, runs, may_triage)
    all_runs = runs + [run for trial in trials for run in trial["runs"]]
    suspects = _suspects_context(session, issue, assessment, settings)
    was_stopped = any(
        run.state is State.CANCELLED and run.purpose is not Purpose.MINIMIZE for run in all_runs
    )
    is_up_to_date = issue.is_clustered and issue.is_read and not issue.is_stale
    decided = decision_panel(session, issue) if may_triage else None
    draft = latest_draft(session, issue) if may_triage else None
    has_pending_work = suspects["is_pending"] or assessment.wanted_runs or (decided and decided["is_sending"])
    poll = _active_poll_interval(request, all_runs, will_change=bool(has_pending_work or not is_up_to_date))
    is_waiting = status is Status.PENDING or any(run.state is State.WAITING for run in all_runs)
    is_waiting = is_waiting or bool(draft and draft.due_at and settings.model)
    cluster_size = select(func.count(IssueRow.id)).where(IssueRow.cluster_id == issue.cluster_id)
    return {
        **_matrix_context(session, issue, assessment, settings, may_triage),
        "cluster_name": issue.cluster_id and cluster_name(session, issue.cluster_id),
        "cluster_size": issue.cluster_id and session.scalar(cluster_size),
        "labels": suggest_labels(issue.report, assessment),
        "may_label": may_triage and not why_not_writable(issue, settings),
        "similar": similar_issues(session, issue),
        "issue": issue,
        "report": issue.report,
        "candidate": candidate,
        "expected": expected,
        "claims": claim_panels(output, issue, assessment, runs),
        "has_old_rules": was_read_by_other_rules(issue.rules_version),
        "edited": edited,
        "is_edited": assessment.is_edited,
        "reasoning": explain(issue.report, assessment),
        "kinds": ReportKind,
        "conclusion": assessment.conclusion,
        "failing_line": failing_line(assessment.diagnosis),
        "native_stack": assessment.native_stack,
        "edit": session.get(RevisionRow, issue.edit_id) if issue.edit_id else None,
        "panel": cell and cell_panel(output, issue, assessment, expected, cell, runs, run_id),
        "search": latest_search(session, issue, assessment, runs),
        "trials": trials,
        "draft": draft,
        "model": may_triage and settings.model,
        "may_be_sent": settings.model_reads_hidden or (issue.is_public and not issue.repository.is_private),
        "packages": assessment.packages,
        "suspects": suspects,
        "commits": [
            (turn, _issues_of_commit(session, issue, turn.commit.sha))
            for turn in assessment.turns
            if turn.commit
        ],
        "timeline": timeline(session, issue, is_for_maintainer=may_triage),
        "may_triage": may_triage,
        "decided": decided,
        "may_cancel": any(run.state in UNFINISHED for run in all_runs),
        "may_run_all": was_stopped
        or (issue.report.is_run and issue.report.candidates and not issue.build_ids),
        "hidden_files": hidden_files(session, issue.id, edited.script) if edited else set(),
        "text_digest": text_digest(issue) if may_triage and not issue.from_github else None,
        "was_stopped": was_stopped,
        "is_at_limit": any(cell.is_at_limit for cell in assessment.cells),
        "confirming_builds": builds_to_confirm_fix(assessment.cells) if status is Status.STILL_BROKEN else [],
        "has_revisions": session.scalar(select(RevisionRow.id).filter_by(issue_id=issue.id).limit(1)),
        "github_url": issue.url_on(settings.github_url),
        "has_reproduced": bool(reproduced_cells(assessment.cells)),
        "may_minimize": may_triage and cell_to_minimize(assessment),
        "overruling_statuses": OVERRULING_STATUSES,
        "unapproved": [each for each in issue.report.candidates if each.script.hash in waiting_hashes],
        "comment": _comment_context(session, Results(issue, assessment, runs), settings),
        "public_url": settings.public_url,
        "is_commenting": settings.github_comment,
        "poll": poll or (poll_interval(request, WAITING_SECONDS) if is_waiting else None),
        "is_only_waiting": not poll,
    }


def _matrix_context(
    session: Session, issue: IssueRow, assessment: Assessment, settings: Settings, may_triage: bool
) -> dict[str, Any]:
    catalogue, candidate = catalogue_of(session), assessment.candidate
    cells = {cell.build.id: cell for cell in without_quiet_nightlies(assessment.cells)}
    unrun = usual_builds(issue.report, settings.builds, catalogue) if candidate and not cells else ()
    grid = build_grid(catalogue, cells, unrun)
    shown = grid.builds
    needs_gpu = candidate and (Need.GPU in candidate.needs or candidate.gpu_script)
    library_builds = [build for build in catalogue.builds.values() if build.library == issue.library]
    newest = library_of(issue).releases.nightlies[-2:]
    library_builds = [b for b in library_builds if not b.is_nightly or b in newest or b in shown]
    runnable = [b for b in library_builds if may_triage and candidate and not is_missing_gpu(candidate, b)]
    more = [b for b in runnable if b not in shown and (needs_gpu or b.name or b.backend is not Backend.GPU)]
    more = [build for build in more if not missing_everywhere(build)]
    return {
        "grid": grid,
        "runnable": set(runnable),
        "more_builds": sorted(more, key=lambda build: bool(build.name))[::-1],  # own ones, then the newest
        "reported_versions": {build.version for build in shown if build.is_release(issue.version)},
    }


def _issues_of_commit(session: Session, issue: IssueRow, sha: str) -> Sequence[IssueRow]:
    has_commit = (IssueRow.introduced_by == sha) | (IssueRow.resolved_by == sha)
    return session.scalars(
        select_listed_issues().where(has_commit, IssueRow.id != issue.id).order_by(IssueRow.id).limit(20)
    ).all()


def _comment_context(session: Session, results: Results, settings: Settings) -> dict[str, Any]:
    issue = results.issue
    row = session.get(BotCommentRow, issue.id)
    posted = row and text_on_github(issue, row)
    is_on_github = issue.url_on(settings.github_url)
    wanted = is_on_github and comment_text(session, issue, settings, is_posted=bool(posted), results=results)
    return {"row": row, "posted": posted, "wanted": wanted}


def _suspects_context(
    session: Session, issue: IssueRow, assessment: Assessment, settings: Settings
) -> dict[str, Any]:
    edges = stored_suspects(session, issue, assessment, settings)
    clone = settings.clone_of(library_of(issue))
    is_missing = (
        bool(clone) and not library_of(issue).builds_commits and not all(ranking for _, ranking in edges)
    )
    job_query = select(JobRow).filter_by(kind=JobKind.SUSPECTS, subject=issue.id)
    job = session.scalar(job_query) if is_missing else None
    return {
        "edges": edges,
        "has_clone": bool(clone),
        "is_shown": (clone or issue.library in BUILT_IN) and not library_of(issue).builds_commits,
        "clone_variable": env_variable_name(clone_setting_name(library_of(issue))),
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
