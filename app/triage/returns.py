"""Brings a decided issue back to the inbox when something has happened that its maintainer did not know."""

import hashlib
from collections.abc import Collection
from dataclasses import replace
from datetime import datetime

from sqlalchemy import ColumnElement, select
from sqlalchemy.orm import Session

from app.reports.report import Report
from app.runs.run import State
from app.store.tables.activity import EventRow
from app.store.tables.base import now
from app.store.tables.builds import catalogue_of
from app.store.tables.decisions import Decision, DecisionRow, Known, ReturnCause
from app.store.tables.issues import IssueRow
from app.store.tables.queue import JobKind, Priority, queue_job
from app.store.tables.runs import UNFINISHED, RunRow
from app.store.tables.scripts import RevisionRow
from app.triage.edited_reports import unedited_report
from app.triage.queue.requests import requested_by
from app.verdicts.cells.reasons import Verdict
from app.verdicts.conclusions.findings import Status

SEVERITIES = {Status.CHANGED: 1, Status.STILL_BROKEN: 2}  # Every other conclusion has 0.


def severity_of(status: Status, is_regression: bool) -> int:
    return SEVERITIES.get(status, 0) + (status is Status.STILL_BROKEN and is_regression)


def what_is_known(
    session: Session, issue: IssueRow, decision: Decision | None, seen_at: datetime | None
) -> Known:
    """`seen_at` is when the maintainer's page was loaded. They know nothing that has happened since then."""
    seen_at = seen_at or now()
    texts = _known_texts(session, issue, seen_at)
    return Known(_known_severity(session, issue, decision, seen_at), frozenset(map(_digest, texts)))


def _known_severity(session: Session, issue: IssueRow, decision: Decision | None, seen_at: datetime) -> int:
    """While runs are in progress, the maintainer knows the last conclusion, or the bug that they confirm."""
    concluded = select(EventRow.status).filter_by(issue_id=issue.id).where(EventRow.status.is_not(None))
    has_news = session.scalar(concluded.where(EventRow.created_at > seen_at).limit(1))
    if issue.status is not Status.PENDING and not has_news:
        return severity_of(issue.status, issue.regression)
    seen = concluded.where(EventRow.created_at <= seen_at)
    last = session.scalar(seen.order_by(EventRow.id.desc()).limit(1))
    status = Status.STILL_BROKEN if decision is Decision.CONFIRMED else last or Status.PENDING
    return severity_of(status, is_regression=True)


def _known_texts(session: Session, issue: IssueRow, seen_at: datetime) -> list[str]:
    """Return the posts and the scripts' hashes. An edit replaces a script of the report, but revisions keep that."""
    revisions = session.scalars(select(RevisionRow).filter_by(issue_id=issue.id)).all()
    unseen = {number for each in revisions if each.created_at > seen_at for number in each.origin.posts}
    for number, comment in enumerate(issue.comments, 1):
        if comment.created_at and comment.created_at > seen_at:
            unseen.add(number)
    return [
        *(text for number, (_, text) in enumerate(issue.posts) if number not in unseen),
        *(each.script_hash for each in revisions if each.created_at <= seen_at),
        *(each.script.hash for each in issue.report.candidates if unseen.isdisjoint(each.origin.posts)),
    ]


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def latest_decision(session: Session, issue: IssueRow) -> DecisionRow | None:
    rows = select(DecisionRow).filter_by(issue_id=issue.id, undone_at=None)
    rows = rows.where(DecisionRow.decision.is_not(None))
    return session.scalar(rows.order_by(DecisionRow.id.desc()).limit(1))


def copy_to_issue(issue: IssueRow, latest: DecisionRow | None) -> None:
    issue.return_cause = latest.return_cause if latest else None
    issue.decision = latest.decision if latest and not latest.return_cause else None


def _decision_in_force(session: Session, issue: IssueRow) -> DecisionRow | None:
    return latest_decision(session, issue) if issue.decision else None


def has_unknown_text(session: Session, issue: IssueRow) -> bool:
    """Does a decided issue have a post or an edit that its maintainer did not know?"""
    if not (latest := _decision_in_force(session, issue)):
        return False
    texts = [text for _, text in issue.posts]
    if issue.edit_id:
        texts.append(session.get_one(RevisionRow, issue.edit_id).script_hash)
    return not latest.known.digests.issuperset(map(_digest, texts))


def expect_new_rules(session: Session, issue: IssueRow, builds_before: Collection[str]) -> None:
    """Call this when new rules have read old text, before they ask for runs. What they find is no news.

    Runs that were in progress, or a newer build, may bring real news. Then a worse conclusion still counts.
    """
    if not (latest := _decision_in_force(session, issue)):
        return
    found = {_digest(each.script.hash) for each in unedited_report(issue).candidates}
    latest.known = replace(latest.known, digests=latest.known.digests | found)
    is_active = requested_by(issue) & RunRow.state.in_([State.QUEUED, State.RUNNING])
    was_busy = issue.is_stale or any(cell.verdict.is_active for cell in issue.cells)
    if was_busy or session.scalar(select(RunRow.id).where(is_active).limit(1)):
        return
    if not _has_newer_build(session, issue, builds_before):
        latest.known = replace(latest.known, recomputed_at=latest.known.recomputed_at or now())


def _has_newer_build(session: Session, issue: IssueRow, builds_before: Collection[str]) -> bool:
    builds = catalogue_of(session).builds
    before = [builds[each].release for each in builds_before if each in builds]
    after = [builds[each].release for each in issue.build_ids if each in builds]
    return bool(before and after) and max(after) > max(before)


def forget_new_rules(session: Session, issue: IssueRow) -> None:
    """Call this when something else than new rules may change the conclusion."""
    if (latest := _decision_in_force(session, issue)) and latest.known.recomputed_at:
        latest.known = replace(latest.known, recomputed_at=None)


def return_if_script_was_added(session: Session, issue: IssueRow, report: Report) -> None:
    """`report` is as it was read, without any edit. A script that new rules find in old text does not count."""
    if not (latest := _decision_in_force(session, issue)):
        return
    posts = issue.posts
    for candidate in report.candidates:
        sources = [posts[number] for number in candidate.origin.posts]
        new_authors = [author for author, text in sources if _digest(text) not in latest.known.digests]
        # Code from someone else may be a workaround, so it counts only if it is offered as showing the defect.
        is_offered = any(author == issue.author or not candidate.is_guess for author in new_authors)
        if is_offered and _digest(candidate.script.hash) not in latest.known.digests:
            _bring_back(session, issue, latest, ReturnCause.NEW_SCRIPT)
            return


def return_if_worse(session: Session, issue: IssueRow) -> None:
    """Call this when the conclusion has settled."""
    if not (latest := _decision_in_force(session, issue)):
        return
    severity = severity_of(issue.status, issue.regression)
    if since := latest.known.recomputed_at:
        is_left = requested_by(issue) & RunRow.state.in_(UNFINISHED) & (RunRow.created_at >= since)
        has_runs_left = session.scalar(select(RunRow.id).where(is_left).limit(1))
        worst = max(severity, latest.known.severity)
        latest.known = replace(latest.known, severity=worst, recomputed_at=since if has_runs_left else None)
    if issue.overruling or issue.status.is_gone:  # A later conclusion is compared with this one.
        latest.known = replace(latest.known, severity=severity)
    elif severity > latest.known.severity:
        _bring_back(session, issue, latest, ReturnCause.WORSE)


def return_if_broken_again(session: Session, issue: IssueRow) -> None:
    """A closed issue that nobody has decided on comes back if it fails after it was seen to be fixed."""
    if issue.state != "closed" or issue.status is not Status.STILL_BROKEN or issue.decision:
        return
    # If no build passes, new rules or a new script have changed the conclusion, and the library has not.
    has_passed = issue.regression or any(cell.settled is Verdict.PASSED for cell in issue.cells)
    if has_passed and session.scalar(select(IssueRow.id).filter_by(id=issue.id).where(was_last_fixed())):
        issue.return_cause = ReturnCause.WORSE


def was_last_fixed() -> ColumnElement[bool]:
    """Has the issue been fixed, and not still broken since? One bad nightly may give it any other conclusion."""
    gone = [status for status in Status if status.is_gone]
    events = select(EventRow.status).where(
        EventRow.issue_id == IssueRow.id, EventRow.status.in_([*gone, Status.STILL_BROKEN])
    )
    return events.order_by(EventRow.id.desc()).limit(1).scalar_subquery().in_(gone)


def return_if_finished(session: Session, issue: IssueRow) -> None:
    """Call this when the issue is reopened."""
    if issue.decision in (Decision.DONE, Decision.DUPLICATE) and (latest := latest_decision(session, issue)):
        _bring_back(session, issue, latest, ReturnCause.REOPENED)


def return_duplicates_of(session: Session, deleted: IssueRow) -> None:
    """Otherwise their bug would be out of sight."""
    marked = select(DecisionRow.issue_id).filter_by(original_id=deleted.id)
    duplicates = select(IssueRow).where(IssueRow.id.in_(marked), IssueRow.decision == Decision.DUPLICATE)
    for issue in session.scalars(duplicates).all():
        if (latest := latest_decision(session, issue)) and latest.original_id == deleted.id:
            _bring_back(session, issue, latest, ReturnCause.ORIGINAL_DELETED)


def return_if_changed_since(session: Session, issue: IssueRow) -> None:
    """Call this when a decision comes into force, because its maintainer may have seen the issue long before."""
    if issue.is_read:
        return_if_script_was_added(session, issue, unedited_report(issue))
    return_if_worse(session, issue)


def _bring_back(session: Session, issue: IssueRow, latest: DecisionRow, cause: ReturnCause) -> None:
    if latest.decision is Decision.DUPLICATE:  # That decision no longer keeps it in its cluster.
        issue.is_clustered = False
        queue_job(session, JobKind.CLUSTER, Priority.NEW)
    latest.return_cause, latest.returned_at, issue.changed_at = cause, now(), now()
    copy_to_issue(issue, latest)
