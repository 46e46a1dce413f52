"""Defines the inbox: which issues are in it, their order, and the reasons for that order in words."""

from typing import Any, TypeVar

from sqlalchemy import ColumnElement, Select, case, func, or_, select
from sqlalchemy.orm import aliased

from app.store.tables.decisions import ReturnCause
from app.store.tables.issues import IssueRow
from app.verdicts.conclusions.findings import Status

Query = TypeVar("Query", bound=Select[*tuple[Any, ...]])

# Among issues that are otherwise equal, those with the clearest next step come first.
_NEXT_STEPS = (
    Status.STILL_BROKEN, Status.FIXED, Status.LIKELY_FIXED, Status.CHANGED, Status.NOT_REPRODUCED,
    Status.NO_SCRIPT, Status.BLOCKED, Status.NOT_RUN, Status.PENDING,
)  # fmt: skip
_FAILING = (Status.STILL_BROKEN, Status.CHANGED)


def is_in_inbox(issues: Any) -> ColumnElement[bool]:
    """A closed issue is in the inbox only if it has come back with a new script, or as still broken."""
    is_open = issues.state == "open"
    is_new = is_open & (issues.status != Status.NOT_A_CRASH) & issues.decision.is_(None)
    has_news = (issues.return_cause == ReturnCause.NEW_SCRIPT) | (issues.status == Status.STILL_BROKEN)
    return or_(is_new, issues.return_cause.is_not(None) & (is_open | has_news))


def in_order_of_importance(issues: Query) -> Query:
    member = aliased(IssueRow)
    members = select(member.cluster_id, func.count().label("size")).where(member.cluster_id.is_not(None))
    sizes = members.group_by(member.cluster_id).having(func.count() > 1).subquery()
    next_step = case(*((IssueRow.status == status, rank) for rank, status in enumerate(_NEXT_STEPS)), else_=0)
    return issues.outerjoin(sizes, sizes.c.cluster_id == IssueRow.cluster_id).order_by(
        IssueRow.return_cause.is_(None),
        ~(IssueRow.regression & IssueRow.status.in_(_FAILING)),
        IssueRow.signal.is_(None) & ~IssueRow.is_wrong_result,
        func.coalesce(sizes.c.size, 1).desc(),
        next_step,
        IssueRow.created_at.desc(),
        IssueRow.id.desc(),
    )


def explain_rank(issue: IssueRow) -> str:
    """Leave out what its row says anyway: its kind, its cluster's size, and a regression that its summary names."""
    is_seen = any(cell.signal for cell in issue.cells)
    is_shown = any(cell.reproductions for cell in issue.cells)
    reasons = [
        issue.return_cause and f"It came back because {issue.return_cause.label}",
        issue.regression and issue.status is Status.CHANGED and "It is a regression",
        issue.signal and f"{'A run died' if is_seen else 'It is reported to die'} of {issue.signal}",
        issue.is_wrong_result and is_shown and "A run gave a wrong result",
    ]
    return " ".join(f"{reason}." for reason in reasons if reason)
