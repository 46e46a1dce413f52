"""Recomputes an issue's derived values from its evidence, and queues the runs that it still needs."""

import contextlib
import logging
import time
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial

from sqlalchemy import select, update
from sqlalchemy.orm import Session
from sqlalchemy.orm.attributes import flag_modified

from app.builds.build import Build
from app.reports.edits import apply_edit, apply_kind
from app.reports.report import Report
from app.runs.run import Purpose, State
from app.settings import Settings
from app.store.database.connection import is_outage
from app.store.issue_rows import replace_rows_of_issue, replacing_rows_together, values_of_issue
from app.store.tables.builds import catalogue_of, stored_commit_range
from app.store.tables.github import BotCommentRow
from app.store.tables.issues import IssueRow, load_issue
from app.store.tables.queue import JobKind, Priority, queue_job
from app.store.tables.runs import RunRow
from app.store.tables.scripts import CandidateRow, RevisionRow, ensure_script
from app.store.tables.trials import TrialRow
from app.triage import returns
from app.triage.derived import Change, store_derived
from app.triage.drafts import queue_draft_of_new_text
from app.triage.nightlies import find_old_quiet_runs, keep_conclusion_during_nightly
from app.triage.private_output import mark_private_output
from app.triage.queue.admission import unapproved_hashes
from app.triage.queue.requests import issue_runs, issues_affected_by, request_runs, requested_by, withdraw
from app.triage.rules_version import rules_version, was_read_by_other_rules
from app.triage.service import Service
from app.triage.trials import refresh_trial, select_trials
from app.verdicts.assess import Assessment, assess, usual_builds
from app.verdicts.cells.cell import reproduced_cells
from app.verdicts.conclusions.findings import Conclusion, Fact, Status

logger = logging.getLogger(__name__)
MAX_REFRESHED_AT_ONCE = 3  # the number of issues that are refreshed in the caller's transaction
STEP_SECONDS = 0.1  # how long one step of the refresh job keeps starting on more issues
_UNSTARTED = RunRow.state.in_([State.QUEUED, State.WAITING])


def assessment_of(
    session: Session, issue: IssueRow, settings: Settings, runs: list[RunRow] | None = None
) -> Assessment:
    """A caller that has already loaded the issue's `runs` can pass them in."""
    rows = issue_runs(session, issue) if runs is None else runs
    all_runs = [row.as_run() for row in rows]

    def assess_without(awaited: set[str]) -> Assessment:
        return assess(
            issue.report,
            [each for each in issue.build_ids if each not in awaited],
            [run for run in all_runs if not (run.is_active and run.build_id in awaited)],
            asked_for=[each for each in issue.asked_builds if each not in awaited],
            narrow=settings.narrow,
            find_commits=partial(stored_commit_range, session) if settings.narrow else None,
            catalogue=catalogue_of(session),
        )

    assessment = keep_conclusion_during_nightly(issue.status, assess_without)
    assessment = mark_private_output(assessment, settings)
    if issue.kind_correction:
        assessment = replace(assessment, conclusion=issue.kind_correction.applied_to(assessment.conclusion))
    if issue.overruling:
        return replace(assessment, conclusion=issue.overruling.applied_to(assessment.conclusion))
    if reproduced_cells(assessment.cells):
        return assessment
    # The script that reproduces the bug may be in text that has not been read yet.
    if issue.comments_are_due and (missing := issue.missing_comments) > 0:
        pending = Conclusion.of(Status.PENDING, Fact.COMMENTS_MISSING, number=missing)
        return replace(assessment, conclusion=pending)
    if not issue.is_read and not issue.report.candidates:
        return replace(assessment, conclusion=Conclusion.of(Status.PENDING, Fact.UNREAD))
    return assessment


def store_reports(session: Session, reports: dict[IssueRow, Report], settings: Settings) -> None:
    """Store them together, which is faster. If the rules fail on one, start again and store each by itself."""
    try:
        with session.begin_nested(), replacing_rows_together(session):
            for issue, report in reports.items():
                store_report(session, issue, report, settings)
    except Exception as error:
        if is_outage(error):
            raise
        for issue, report in reports.items():
            with isolating_errors(session, issue.id, settings):
                store_report(session, load_issue(session, issue.id), report, settings)


def store_report(session: Session, issue: IssueRow, report: Report, settings: Settings) -> None:
    """Store the report that was read because the issue's text is new, or because the rules have changed."""
    was_unread, has_new_rules = not issue.is_read, issue.rules_version != rules_version(settings)
    is_idle = not any(cell.verdict.is_active for cell in issue.cells)
    issue.is_read, issue.rules_version = True, rules_version(settings)
    builds_before = issue.build_ids
    has_new_script = _store_candidates(session, issue, report)
    if not was_unread and (has_new_script or is_idle):
        issue.priority = Priority.RECOMPUTE  # nobody waits for runs that only a rule change asked for
    _choose_builds(session, issue, settings)
    if was_unread and returns.has_unknown_text(session, issue):
        returns.forget_new_rules(session, issue)
    elif has_new_rules:
        returns.expect_new_rules(session, issue, builds_before)
    returns.return_if_script_was_added(session, issue, report)
    if was_unread and settings.model:
        queue_draft_of_new_text(session, issue, is_news=issue.priority == Priority.NEW and not has_new_rules)
    if was_unread and issue.wants_runs and not is_idle:  # its runs may be far back in the queue
        less_urgent = requested_by(issue) & _UNSTARTED & (RunRow.priority > issue.priority)
        session.execute(update(RunRow).where(less_urgent).values(priority=issue.priority))
    refresh(session, issue, settings, Change.RULES if has_new_rules else Change.TEXT)


def _store_candidates(session: Session, issue: IssueRow, report: Report) -> bool:
    """Store the report and link the issue to its scripts. Return whether any script is new to the issue."""
    if issue.edit_id:
        edit = session.get_one(RevisionRow, issue.edit_id)
        report = replace(apply_edit(report, edit.load_edit(session), edit.origin), unedited=report)
    if correction := issue.kind_correction:
        report = apply_kind(report, correction.kind)
    if issue.dismissals:
        report = report.with_dismissed(issue.dismissals)
    issue.report = report
    issue.library, issue.kind, issue.version = report.library, report.kind, report.version
    hashes = {candidate.script.hash for candidate in report.candidates}
    linked = set(values_of_issue(session, CandidateRow.script_hash, issue.id))
    for candidate in report.candidates:
        if candidate.script.hash not in linked:
            ensure_script(session, candidate.script)
    if hashes != linked:
        replace_rows_of_issue(session, CandidateRow, issue.id, [{"script_hash": each} for each in hashes])
    claimed = (each for claim in report.claims if not claim.is_dismissed for each in claim.candidates)
    if dropped := linked - {each.script.hash for each in (*claimed, *report.guesses)}:
        withdraw(session, issue, _UNSTARTED & RunRow.script_hash.in_(dropped))
    return bool(hashes - linked)


def _choose_builds(session: Session, issue: IssueRow, settings: Settings) -> None:
    """Start from the same builds that `crashgrid check` would use for this text."""
    has_script, before = bool(issue.report.candidates), set(issue.build_ids)
    usual = usual_builds(issue.report, settings.builds, catalogue_of(session))
    issue.build_ids = tuple(usual) if issue.wants_runs and has_script else ()
    if dropped := before - {*usual, *issue.asked_builds}:
        withdraw(session, issue, _UNSTARTED & RunRow.build_id.in_(dropped) & (RunRow.purpose == Purpose.CELL))


def refresh(session: Session, issue: IssueRow, settings: Settings, change: Change = Change.RUNS) -> None:
    issue.is_stale = False
    if issue.wants_runs and not issue.build_ids:
        _choose_builds(session, issue, settings)
    if was_read_by_other_rules(issue.rules_version):
        # Its old report could give a wrong conclusion and a wrong event. Reading it again also refreshes it.
        issue.is_read = False
        queue_job(session, JobKind.READ, Priority.NEW)
        return
    runs = issue_runs(session, issue)
    assessment = assessment_of(session, issue, settings, runs)
    if not assessment.wanted_runs and (old := find_old_quiet_runs(issue, assessment, runs)):
        fewer_runs = [run for run in runs if run not in old]
        without = assessment_of(session, issue, settings, fewer_runs)
        if without.conclusion.status is assessment.conclusion.status and not without.wanted_runs:
            withdraw(session, issue, RunRow.id.in_([run.id for run in old]))
            runs, assessment = fewer_runs, without
    may_need_approval = change is not Change.RUNS
    while assessment.wanted_runs:
        added = request_runs(session, issue, assessment.wanted_runs, runs, settings)
        expected_count = len(runs) + len(added)
        runs, may_need_approval = issue_runs(session, issue), True
        if len(runs) == expected_count and all(run.state is State.QUEUED for run in added):
            break  # the assessment already assumed that these runs are queued
        assessment = assessment_of(session, issue, settings, runs)
    if missing_ranges(session, assessment):
        queue_job(session, JobKind.COMMITS, Priority.UPKEEP, issue.id, issue.repository_id)
    if may_need_approval:
        queue_automatic_approval(session, issue, runs)
    store_derived(session, issue, assessment, change)
    if values_of_issue(session, TrialRow.id, issue.id):  # This is faster, and few issues have a trial.
        for trial in select_trials(session, issue):
            if trial.is_active or change is not Change.RUNS:
                refresh_trial(session, issue, trial, assessment, runs, settings)
    comment = session.get(BotCommentRow, issue.id) if settings.github_comment else None
    if comment and not comment.refusal and issue.status is not Status.PENDING:
        queue_job(session, JobKind.COMMENT, Priority.COMMENT, issue.id, issue.repository_id)


def missing_ranges(session: Session, assessment: Assessment) -> list[tuple[Build, Build]]:
    searched = ((turn.after.build, turn.by.build) for turn in assessment.turns if turn.finding)
    return [ends for ends in searched if not stored_commit_range(session, *ends)]


def refresh_for_runs(session: Session, runs: Iterable[RunRow], settings: Settings) -> None:
    # Issues are locked in order of id, so that two outcomes of one issue are judged one after the other.
    affected = issues_affected_by(runs).order_by(IssueRow.id).with_for_update(key_share=True)
    refresh_soon(session, session.scalars(affected).all(), settings)


def refresh_soon(session: Session, issue_ids: Iterable[int], settings: Settings) -> None:
    """Refresh a few issues now. A job does the rest (maybe thousands), so that no other writer waits long."""
    ordered = sorted(issue_ids)
    for issue_id in ordered[:MAX_REFRESHED_AT_ONCE]:
        _refresh_one(session, issue_id, settings)
    for start in range(MAX_REFRESHED_AT_ONCE, len(ordered), 10_000):
        later = update(IssueRow).where(IssueRow.id.in_(ordered[start : start + 10_000]), ~IssueRow.is_stale)
        session.execute(later.values(is_stale=True), execution_options={"synchronize_session": False})
        queue_job(session, JobKind.REFRESH, Priority.UPKEEP)


def refresh_stale(service: Service) -> bool:
    """Do one short step, and return whether there may be more."""
    with service.write() as session:
        deadline = time.monotonic() + STEP_SECONDS
        while issue_id := session.scalar(select(IssueRow.id).where(IssueRow.is_stale).limit(1)):
            _refresh_one(session, issue_id, service.settings)
            if time.monotonic() > deadline:
                return True
    return False


def _refresh_one(session: Session, issue_id: int, settings: Settings) -> None:
    with isolating_errors(session, issue_id, settings):
        issue = load_issue(session, issue_id)
        flag_modified(issue, "is_stale")  # the session may have loaded the issue before it was marked stale
        refresh(session, issue, settings)


@contextlib.contextmanager
def isolating_errors(session: Session, issue_id: int, settings: Settings) -> Iterator[None]:
    """Log an error in the rules and mark the issue as blocked. If it were raised, the issue would stop its queue."""
    try:
        with session.begin_nested():
            yield
    except Exception as error:
        if is_outage(error):
            raise
        logger.exception("the rules failed on the issue with id %d", issue_id)
        mark = update(IssueRow).where(IssueRow.id == issue_id)
        mark = mark.values(is_read=True, is_stale=False, rules_version=rules_version(settings))
        summary = "crashgrid failed on this report. See its log for the error."
        session.execute(mark.values(status=Status.BLOCKED, summary=summary))


def queue_automatic_approval(session: Session, issue: IssueRow, runs: list[RunRow]) -> None:
    """Queue the job that approves a waiting script if GitHub says that maintainers wrote it."""
    if unapproved_hashes(runs):
        queue_job(session, JobKind.APPROVE, issue.priority, issue.id, issue.repository_id)
