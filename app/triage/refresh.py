"""Brings an issue's opinions up to date with its evidence, and queues the runs still wanted."""

import logging
from collections.abc import Iterable
from dataclasses import replace

from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session

from app.reports.edits import edited
from app.reports.read import read_report
from app.reports.report import Report
from app.settings import Settings
from app.store.builds import catalogue_of
from app.store.database import is_outage
from app.store.github import OwnCommentRow
from app.store.issues import IssueRow, select_whole
from app.store.jobs import JobKind, queue_job
from app.store.leases import Priority
from app.store.runs import RunRow, runs_of
from app.store.scripts import CandidateRow, RevisionRow, ScriptRow, ensure_script
from app.triage.holds import admit, unapproved
from app.triage.opinions import store_opinions
from app.triage.rules import rules_version
from app.verdicts.assess import Assessment, assess, usual_builds
from app.verdicts.conclusion import Status
from app.verdicts.run import Run, State

logger = logging.getLogger(__name__)


def issue_runs(session: Session, issue: IssueRow) -> list[RunRow]:
    hashes = [candidate.script.hash for candidate in issue.report.candidates]
    return runs_of(session, hashes) if hashes else []


def assessment_of(session: Session, issue: IssueRow, runs: list[RunRow], settings: Settings) -> Assessment:
    known = (run.as_run() for run in runs)
    found = assess(
        issue.report, issue.build_ids, known, narrow=settings.narrow, catalogue=catalogue_of(session)
    )
    return (
        replace(found, conclusion=issue.overruling.applied_to(found.conclusion))
        if issue.overruling
        else found
    )


def _set_report(session: Session, issue: IssueRow, report: Report) -> bool:
    """True if it brings a new script."""
    if issue.edit_id:
        edit = session.get_one(RevisionRow, issue.edit_id)
        script = session.get_one(ScriptRow, edit.script_hash).as_script()
        report = edited(report, script, edit.origin, edit.expected)
    issue.report, issue.version = report, report.version
    session.flush()
    hashes = {candidate.script.hash for candidate in report.candidates}
    linked = set(session.scalars(select(CandidateRow.script_hash).where(CandidateRow.issue_id == issue.id)))
    for candidate in report.candidates:
        if candidate.script.hash not in linked:
            ensure_script(session, candidate.script)
            session.add(CandidateRow(issue_id=issue.id, script_hash=candidate.script.hash))
    if dropped := linked - hashes:
        session.execute(
            delete(CandidateRow).where(
                CandidateRow.issue_id == issue.id, CandidateRow.script_hash.in_(dropped)
            )
        )
        orphaned = ~select(CandidateRow).where(CandidateRow.script_hash == RunRow.script_hash).exists()
        unstarted = RunRow.state.in_([State.QUEUED, State.WAITING]) & RunRow.script_hash.in_(dropped)
        session.execute(delete(RunRow).where(unstarted, orphaned))
    return bool(hashes - linked)


def refresh_scripts(session: Session, script_hashes: Iterable[str], settings: Settings) -> None:
    concerned = select(CandidateRow.issue_id).where(CandidateRow.script_hash.in_(set(script_hashes)))
    refresh_each(session, session.scalars(concerned.distinct()).all(), settings)


def refresh_each(session: Session, issue_ids: Iterable[int], settings: Settings) -> None:
    """A fault in the rules costs one issue its update. If it were raised, that issue would block its queue."""
    for issue_id in sorted(issue_ids):
        try:
            with session.begin_nested():
                refresh(
                    session, session.scalars(select_whole().where(IssueRow.id == issue_id)).one(), settings
                )
        except Exception as error:
            if is_outage(error):
                raise
            note_fault(session, issue_id, settings)


def note_fault(session: Session, issue_id: int, settings: Settings) -> None:
    """Its last conclusion may be out of date now, and must not stand."""
    logger.exception("the rules failed on the issue with id %d", issue_id)
    summary = "crashgrid failed on this report, and its log says how."
    tried = update(IssueRow).where(IssueRow.id == issue_id)
    session.execute(
        tried.values(
            status=Status.BLOCKED, summary=summary, is_read=True, rules_version=rules_version(settings)
        )
    )


def refresh(session: Session, issue: IssueRow, settings: Settings, report: Report | None = None) -> None:
    """`report` is the reading of a new text."""
    is_outdated = issue.rules_version != rules_version(settings)
    issue.rules_version = rules_version(settings)
    if report or is_outdated:
        has_new_script = _set_report(session, issue, report or read_report(issue.as_issue()))
        is_idle = not any(cell.verdict.is_active for cell in issue.cells)
        if not report and (has_new_script or is_idle):
            issue.priority = Priority.RECOMPUTE  # nobody is waiting for what only the rules ask for
    if issue.wants_runs and issue.report.candidates:
        issue.build_ids = issue.build_ids or tuple(
            usual_builds(issue.report, settings.builds, catalogue_of(session))
        )
    runs = issue_runs(session, issue)
    if report:  # its script may be waiting already, because a stranger posted it first
        ask_to_vet(session, issue, runs)
    assessment = assessment_of(session, issue, runs, settings)
    while assessment.wanted:
        # Follow-ups go ahead of other issues' first runs, so that conclusions arrive one by one.
        priority = issue.priority - 1 if runs else issue.priority
        added = _queue_wanted(session, issue, assessment.wanted, priority, settings)
        if all(run.state is State.QUEUED for run in added):
            break
        runs += added  # a waiting run holds nothing back, so others may be wanted now
        assessment = assessment_of(session, issue, runs, settings)
    store_opinions(session, issue, assessment, has_new_text=bool(report), has_new_rules=is_outdated)
    own_comment = session.get(OwnCommentRow, issue.id) if settings.github_comment else None
    if own_comment and not own_comment.refusal and issue.status is not Status.PENDING:
        queue_job(session, JobKind.COMMENT, Priority.COMMENT, issue.id, issue.repository_id)


def new_run(session: Session, issue: IssueRow, run: Run, priority: int) -> RunRow:
    """Not yet admitted. A backlog is exempt from the cap, since it holds nobody else up."""
    row = RunRow(
        script_hash=run.script_hash, build_id=run.build_id, purpose=run.purpose, naive_engine=run.naive_engine
    )
    row.queue = str(catalogue_of(session).find(run.build_id).backend)
    row.priority, row.needs_approval = priority, issue.from_github
    if issue.from_github and issue.priority == Priority.NEW:
        row.author = next(reversed(issue.authors_of(run.script_hash)), None) or "ghost"
    return row


def _queue_wanted(
    session: Session, issue: IssueRow, wanted: list[Run], priority: int, settings: Settings
) -> list[RunRow]:
    added = [new_run(session, issue, run, priority) for run in wanted]
    for row in added:
        admit(session, row, settings)
        session.add(row)
    ask_to_vet(session, issue, added)
    return added


def ask_to_vet(session: Session, issue: IssueRow, runs: list[RunRow]) -> None:
    """A script that waits for approval needs none if GitHub says that maintainers wrote it."""
    if unapproved(runs):
        queue_job(session, JobKind.VET, issue.priority, issue.id, issue.repository_id)
