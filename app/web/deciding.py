"""Checks a viewer's rights for a decision or a merge, and carries it out. The pages and the API share this."""

from collections.abc import Collection, Sequence
from datetime import datetime

from fastapi import HTTPException
from sqlalchemy import ColumnElement, select
from sqlalchemy.orm import Session

from app.errors import InputError
from app.store.queries.issue_list import ISSUE_REFERENCE
from app.store.tables.decisions import Decision, DecisionRow
from app.store.tables.issues import IS_PRESENT, IssueRow, find_issue, select_full_issues
from app.store.tables.repositories import RepositoryRow
from app.text import quantity
from app.triage.actions import decisions
from app.web.auth.viewer import Viewer


def find_referenced(session: Session, text: str, repository: str | None) -> IssueRow:
    """`repository` is that of a bare number."""
    if not (reference := ISSUE_REFERENCE.fullmatch(text.strip()[:500])):
        raise InputError("Give the other issue as a number, as OWNER/NAME#NUMBER, or by its address.")
    if not (repository := reference[1] or repository):
        raise InputError(f"Say which repository #{reference[2]} is in, as OWNER/NAME#{reference[2]}.")
    if not (issue := find_issue(session, repository, int(reference[2]))):
        raise InputError(f"There is no issue {repository}#{reference[2]} here.")
    return issue


def require_triage_of(viewer: Viewer, is_affected: ColumnElement[bool]) -> None:
    """Require triage rights for every affected issue, including the issues that this viewer cannot see."""
    viewer.require_triage()
    repositories = select(RepositoryRow.name).join(IssueRow).where(is_affected, IS_PRESENT).distinct()
    with viewer.service.read() as session:
        names = session.scalars(repositories).all()
    if not names:
        raise HTTPException(404, "That is not here, or is no longer here.")
    viewer.require_triage(names)


def require_right_to_merge(viewer: Viewer, issues: Sequence[IssueRow]) -> None:
    in_their_clusters = IssueRow.cluster_id.in_({issue.cluster_id for issue in issues})
    require_triage_of(viewer, IssueRow.id.in_([issue.id for issue in issues]) | in_their_clusters)


def decide_on(
    viewer: Viewer,
    issue_ids: Collection[int],
    decision: Decision | None,
    note: str,
    original: str,
    seen_at: datetime | None = None,
) -> list[DecisionRow]:
    """Decide on all of the issues, or on none. `original` is what the viewer typed for a duplicate."""
    viewer.require_triage()
    if not 0 < len(issue_ids) <= decisions.MAX_ISSUES:
        raise InputError(f"Select from 1 to {decisions.MAX_ISSUES} issues first.")
    chosen = select_full_issues().where(IssueRow.id.in_(issue_ids)).order_by(IssueRow.id)
    with viewer.read() as session:
        issues = session.scalars(chosen).all()
        if len(issues) < len(set(issue_ids)):
            raise HTTPException(404, "One of these issues is no longer here. Reload the page.")
        first, *others = {issue.repository.name for issue in issues}
        is_duplicate = decision is Decision.DUPLICATE
        target = find_referenced(session, original, None if others else first) if is_duplicate else None
    viewer.require_triage([first, *others])
    if target:
        require_right_to_merge(viewer, [*issues, target])
    with viewer.service.write() as session:
        issues = session.scalars(chosen.where(IS_PRESENT)).all()
        target = target and session.scalars(select_full_issues().where(IssueRow.id == target.id)).one()
        rows = decisions.decide(session, issues, decision, viewer.actor, note, target, seen_at=seen_at)
        if len(rows) > 1 and decision:
            viewer.record_action(session, f"marked {quantity(len(rows), 'issue')} as {decision.label}")
        elif len(rows) > 1:
            viewer.record_action(session, "left a note on several issues")
        return rows


def undo_decisions(viewer: Viewer, decision_ids: Collection[int]) -> None:
    chosen = DecisionRow.id.in_(decision_ids)
    decided = select(DecisionRow.issue_id).where(chosen)
    # Undoing changes the clusters of a duplicate, whether it is one now or becomes one again.
    is_of_decided = DecisionRow.issue_id.in_(decided)
    originals = select(DecisionRow.original_id).filter_by(undone_at=None).where(is_of_decided)
    require_triage_of(viewer, IssueRow.id.in_(decided) | IssueRow.id.in_(originals))
    with viewer.service.write() as session:
        rows = session.scalars(select(DecisionRow).where(chosen).order_by(DecisionRow.id.desc())).all()
        decisions.undo(session, rows, viewer.actor)
