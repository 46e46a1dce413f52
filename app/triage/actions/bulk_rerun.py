"""Reruns or cancels many issues at once. The request stores a plan, and a job carries it out in small steps."""

import contextlib
from collections.abc import Sequence

from sqlalchemy import ColumnElement, delete, insert, select
from sqlalchemy.orm import Session

from app.builds.build import Backend, Build
from app.errors import InputError
from app.libraries.registry import LIBRARIES
from app.reports.report import Report
from app.runs.run import Purpose
from app.settings import Settings
from app.store.tables.builds import catalogue_of
from app.store.tables.issues import IS_PRESENT, CellRow, IssueRow, RunsOn, select_full_issues
from app.store.tables.queue import MAX_ATTEMPTS, JobKind, Priority, RerunRow, queue_job
from app.store.tables.runs import UNFINISHED, RequestRow, RunRow
from app.store.tables.scripts import RevisionRow
from app.triage.actions.run_controls import cancel, rerun_each
from app.triage.service import Service
from app.verdicts.assess import usual_builds
from app.verdicts.cells.reasons import Verdict

MAX_SMALL_RERUN = 20  # a rerun of up to this many issues goes ahead of new reports
ISSUES_PER_STEP = 5
_UNFINISHED = [verdict for verdict in Verdict if verdict.is_unfinished]

Plan = Sequence[tuple[int, str | None]]  # (issue id, build id); a build id of None cancels the issue's runs


def plan_rerun(
    session: Session, filters: list[ColumnElement[bool]], build: Build | None, settings: Settings
) -> Plan:
    """Plan runs on `build`. Without one, use each issue's cells, or the usual builds if it has never run."""
    runnable = select(IssueRow.id, IssueRow.library, IssueRow.runs_on)
    runnable = runnable.where(IS_PRESENT, *filters, IssueRow.runs_on.is_not(None))
    if build:
        fitting = runnable if build.backend is Backend.GPU else runnable.filter_by(runs_on=RunsOn.ANY)
        issue_ids = session.scalars(fitting.filter_by(library=build.library))
        return [(issue_id, build.id) for issue_id in issue_ids]
    usual: dict[tuple[str, RunsOn | None], list[str]] = {}
    for name, library in LIBRARIES.items():
        usual[name, RunsOn.ANY] = usual_builds(Report(library=name), settings.builds, catalogue_of(session))
        usual[name, RunsOn.GPU] = list(filter(None, [library.releases.default_gpu_id]))
    plan: list[tuple[int, str]] = []
    cells = runnable.add_columns(CellRow.build_id, CellRow.verdict).outerjoin(CellRow)
    for issue_id, name, runs_on, build_id, verdict in session.execute(cells):
        if verdict is None:
            plan += [(issue_id, usual_id) for usual_id in usual.get((name, runs_on), ())]
        elif verdict not in (Verdict.SKIPPED, *_UNFINISHED):
            plan.append((issue_id, build_id))
    return plan


def plan_cancel(session: Session, filters: list[ColumnElement[bool]]) -> Plan:
    busy = IssueRow.id.in_(select(CellRow.issue_id).where(CellRow.verdict.in_(_UNFINISHED)))
    searching = select(RequestRow.issue_id).join(RunRow).where(RunRow.purpose == Purpose.BISECT)
    on_commits = IssueRow.id.in_(searching.where(RunRow.state.in_(UNFINISHED)))  # A commit has no cell.
    planned = IssueRow.id.in_(select(RerunRow.issue_id))
    issue_ids = session.scalars(select(IssueRow.id).where(IS_PRESENT, *filters, busy | on_commits | planned))
    return [(issue_id, None) for issue_id in issue_ids]


def rerun_failed_installs(service: Service, build: Build) -> None:
    """Rerun the cells that are errors only because this build could not be installed at the time."""
    is_of_cell = (RunRow.script_hash == RevisionRow.script_hash) & (RunRow.build_id == build.id)
    was_tried = RunRow.fingerprint.is_not(None) | (RunRow.attempts >= MAX_ATTEMPTS)
    has_run = select(RunRow.id).where(is_of_cell, was_tried).exists()
    failed = select(IssueRow.id).join(CellRow).join(RevisionRow, RevisionRow.id == IssueRow.revision_id)
    is_error = (CellRow.build_id == build.id) & (CellRow.verdict == Verdict.ERROR)
    failed = failed.where(IS_PRESENT, is_error, ~has_run)
    with service.read() as session:
        plan = [(issue_id, build.id) for issue_id in session.scalars(failed)]
    if plan:
        with service.write() as session:
            store_plan(session, plan)


def store_plan(session: Session, plan: Plan) -> None:
    """Store the plan. A large rerun gets the backlog's priority, so that it does not delay new reports."""
    is_urgent = plan[0][1] is None or len({issue_id for issue_id, _ in plan}) <= MAX_SMALL_RERUN
    priority = Priority.SMALL_RERUN if is_urgent else Priority.BACKLOG
    session.execute(insert(RerunRow), [{"issue_id": i, "build_id": b, "priority": priority} for i, b in plan])
    queue_job(session, JobKind.RERUN, priority, subject=priority)


def run_next_batch(service: Service, priority: int) -> bool:
    with service.write() as session:
        first = select(RerunRow.issue_id).filter_by(priority=priority).order_by(RerunRow.id).limit(40)
        issue_ids = list(dict.fromkeys(session.scalars(first)))[:ISSUES_PER_STEP]
        for issue in session.scalars(select_full_issues().where(IssueRow.id.in_(issue_ids))).all():
            build_ids = select(RerunRow.build_id).filter_by(issue_id=issue.id).order_by(RerunRow.id)
            _apply_plan(session, issue, session.scalars(build_ids).all(), priority, service.settings)
        session.execute(delete(RerunRow).where(RerunRow.issue_id.in_(issue_ids)))
    return bool(issue_ids)


def _apply_plan(
    session: Session, issue: IssueRow, build_ids: Sequence[str | None], priority: int, settings: Settings
) -> None:
    """A cancellation also drops the reruns that were planned before it."""
    known, builds = catalogue_of(session).builds, dict[str, Build]()
    for build_id in build_ids:
        if build_id is None:
            cancel(session, issue, settings)
            builds.clear()
        elif build_id in known:
            builds[build_id] = known[build_id]
    if builds:
        with contextlib.suppress(InputError):  # the script may have changed since the plan was made
            rerun_each(session, issue, list(builds.values()), priority, settings)
