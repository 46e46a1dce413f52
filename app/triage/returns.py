"""Brings a decided issue back to the inbox when something has happened that its maintainer did not know."""

import hashlib

from sqlalchemy import select
from sqlalchemy.orm import Session

from app.reports.report import Report
from app.store.tables.base import now
from app.store.tables.decisions import Decision, DecisionRow, ReturnCause
from app.store.tables.issues import IssueRow
from app.verdicts.findings import Status

SEVERITIES = {Status.CHANGED: 1, Status.STILL_BROKEN: 2}  # Every other conclusion has 0.


def severity_of(status: Status, is_regression: bool) -> int:
    return SEVERITIES.get(status, 0) + (status is Status.STILL_BROKEN and is_regression)


def digests_of(issue: IssueRow) -> frozenset[str]:
    """Return the digests of the issue's posts and of its scripts."""
    scripts = (candidate.script.hash for candidate in issue.report.candidates)
    return frozenset(
        map(_digest, [issue.body or "", *(comment.body for comment in issue.comments), *scripts])
    )


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def latest_decision(session: Session, issue: IssueRow) -> DecisionRow | None:
    rows = (
        select(DecisionRow)
        .filter_by(issue_id=issue.id, undone_at=None)
        .where(DecisionRow.decision.is_not(None))
    )
    return session.scalar(rows.order_by(DecisionRow.id.desc()).limit(1))


def copy_to_issue(issue: IssueRow, latest: DecisionRow | None) -> None:
    issue.return_cause = latest.return_cause if latest else None
    issue.decision = latest.decision if latest and not latest.return_cause else None


def return_if_script_was_added(session: Session, issue: IssueRow, report: Report) -> None:
    """`report` is as it was read, without any edit. A script that new rules find in old text does not count."""
    if not issue.decision or not (latest := latest_decision(session, issue)):
        return
    posts = [
        (issue.author, issue.body or ""),
        *((comment.author, comment.body) for comment in issue.comments),
    ]
    for candidate in report.candidates:
        new_posts = [
            posts[number] for number in candidate.origin.posts if _digest(posts[number][1]) not in latest.seen
        ]
        # Code from someone else may be a workaround, so it counts only if it is offered as showing the defect.
        is_offered = any(author == issue.author or not candidate.is_guess for author, _ in new_posts)
        if is_offered and _digest(candidate.script.hash) not in latest.seen:
            _bring_back(issue, latest, ReturnCause.NEW_SCRIPT)
            return


def return_if_worse(session: Session, issue: IssueRow) -> None:
    """Call this when the conclusion has settled."""
    if not issue.decision or not (latest := latest_decision(session, issue)):
        return
    severity = severity_of(issue.status, issue.regression)
    if issue.overruling or issue.status is Status.FIXED:  # A later conclusion is compared with this one.
        latest.severity = severity
    elif severity > latest.severity:
        _bring_back(issue, latest, ReturnCause.WORSE)


def return_if_finished(session: Session, issue: IssueRow) -> None:
    """Call this when the issue is reopened."""
    if issue.decision in (Decision.DONE, Decision.DUPLICATE) and (latest := latest_decision(session, issue)):
        _bring_back(issue, latest, ReturnCause.REOPENED)


def _bring_back(issue: IssueRow, latest: DecisionRow, cause: ReturnCause) -> None:
    latest.return_cause, latest.returned_at, issue.changed_at = cause, now(), now()
    copy_to_issue(issue, latest)
