"""Drafts a maintainer's comment from the evidence. A draft claims nothing that the runs did not show."""

from sqlalchemy.orm import Session

from app.github.comment_text import (
    as_code,
    link_to_runs,
    matrix_as_markdown,
    reference_from,
    summary_as_markdown,
)
from app.libraries.registry import library_of
from app.reports.kind import ReportKind
from app.settings import Settings
from app.store.tables.builds import catalogue_of
from app.store.tables.github import WriteKind
from app.store.tables.issues import IssueRow
from app.triage.refresh import assessment_of
from app.verdicts.findings import Fact, Status

_RAN = "We ran the script from this report on several builds."
_THANKS = "Thank you for the report."
_JUDGED = (Status.STILL_BROKEN, Status.CHANGED, Status.FIXED, Status.NOT_REPRODUCED)


def likeliest_kind(session: Session, issue: IssueRow, settings: Settings) -> WriteKind:
    if issue.state != "open":
        return WriteKind.REOPEN if issue.status is Status.STILL_BROKEN else WriteKind.REPLY
    if issue.decision == "duplicate":
        return WriteKind.CLOSE_DUPLICATE
    if issue.status is Status.FIXED:
        return WriteKind.CLOSE_FIXED
    is_incomplete = issue.status is Status.NOT_REPRODUCED or _requests(session, issue, settings)
    return WriteKind.ASK if is_incomplete else WriteKind.REPLY


def draft_comment(
    session: Session, issue: IssueRow, kind: WriteKind, original: IssueRow | None, settings: Settings
) -> str:
    matrix = matrix_as_markdown(issue, catalogue_of(session))
    evidence = (
        [f"{_RAN} {summary_as_markdown(issue)}", matrix, link_to_runs(issue, settings)] if matrix else []
    )
    parts: list[str | None] = []
    if kind is WriteKind.CLOSE_FIXED:
        closing = "We are closing this as fixed. Please tell us if it still happens on the latest release."
        parts = [*(evidence if issue.status is Status.FIXED else []), closing]
    elif kind is WriteKind.CLOSE_DUPLICATE and original:
        has_same_crash = issue.signature and issue.signature == original.signature
        parts = [
            f"Duplicate of {reference_from(issue, original)}",  # GitHub links the issues when it sees this line.
            f"Both reports fail with {as_code(str(issue.signature))}." if has_same_crash else None,
            "Please follow that issue for news.",
        ]
    elif kind is WriteKind.REOPEN:
        parts = [*(evidence if issue.status is Status.STILL_BROKEN else []), "We are reopening this issue."]
    elif kind is WriteKind.REPLY:
        parts = [_THANKS, *(evidence if issue.status in _JUDGED else [])]
    elif kind is WriteKind.ASK:
        wanted = "\n".join(f"- {each}" for each in _missing(session, issue, settings))
        has_tried = issue.status in (Status.NOT_REPRODUCED, Status.CHANGED)
        parts = [_THANKS, *(evidence if has_tried else []), "Could you please add:", wanted]
    return "\n\n".join(filter(None, parts))


def _requests(session: Session, issue: IssueRow, settings: Settings) -> list[str]:
    findings = assessment_of(session, issue, settings).conclusion.findings
    return [finding.text for finding in findings if finding.fact is Fact.ASK]


def _missing(session: Session, issue: IssueRow, settings: Settings) -> list[str]:
    wanted = _requests(session, issue, settings)
    if not wanted:
        wanted.append(
            "the exact script that you ran" if issue.report.candidates else "a complete script that shows it"
        )
        if not issue.report.failure and issue.kind is ReportKind.CRASH:
            wanted.append("the text of the error")
    if not issue.version:
        wanted.append(f"your version of {library_of(issue).title}, and how you installed it")
    return wanted
