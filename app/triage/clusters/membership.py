"""Explains why each issue is in its cluster."""

from collections import Counter
from collections.abc import Sequence

from sqlalchemy import select
from sqlalchemy.orm import Session

from app.failures.signature import signature_of
from app.failures.similarity import key_term
from app.store.queries.cluster_list import HAS_ALL_RIGHTS
from app.store.tables.clusters import CorrectedIssueRow, CorrectionKind, CorrectionRow, TermRow
from app.store.tables.decisions import Decision, DecisionRow, select_duplicates
from app.store.tables.issues import IssueRow, select_listed_issues
from app.verdicts.cluster_evidence import SCRIPT_KEY_PREFIX


def cluster_choices(session: Session, cluster_id: int) -> dict[CorrectionRow, int]:
    """Map each choice in force on this cluster or its members, latest first, to the number of issues it moved.

    Only issues that the viewer may see count. A merge or split is shown only with such an issue on each side.
    """
    of_members = select(CorrectedIssueRow.choice_id).join(IssueRow).where(IssueRow.cluster_id == cluster_id)
    is_about_member = CorrectionRow.id.in_(of_members) & (CorrectionRow.kind != CorrectionKind.RENAME)
    applies = ((CorrectionRow.cluster_id == cluster_id) | is_about_member) & CorrectionRow.undone_at.is_(None)
    visible = select(CorrectedIssueRow.choice_id, CorrectedIssueRow.moves).join(IssueRow).join(CorrectionRow)
    visible = visible.where(applies, ~CorrectedIssueRow.joined_later)
    counts = Counter((choice_id, moves) for choice_id, moves in session.execute(visible))
    return {
        choice: counts[choice.id, True]
        for choice in session.scalars(select(CorrectionRow).where(applies).order_by(CorrectionRow.id.desc()))
        if session.info.get(HAS_ALL_RIGHTS)
        or (counts[choice.id, False] and (choice.kind is CorrectionKind.RENAME or counts[choice.id, True]))
    }


def cluster_duplicates(
    session: Session, members: Sequence[IssueRow]
) -> list[tuple[DecisionRow, IssueRow, IssueRow]]:
    """Return each decision that marks one of these as a duplicate, with both issues, if the viewer may see them."""
    by_id = {member.id: member for member in members}
    decisions = select_duplicates().where(DecisionRow.issue_id.in_(by_id)).order_by(DecisionRow.id.desc())
    marked = session.scalars(decisions).all()
    originals = select_listed_issues().where(IssueRow.id.in_({row.original_id for row in marked}))
    by_id |= {issue.id: issue for issue in session.scalars(originals)} if marked else {}
    return [(row, by_id[row.issue_id], by_id[row.original_id]) for row in marked if row.original_id in by_id]


def explain_members(
    session: Session, cluster_id: int, members: Sequence[IssueRow], choices: Sequence[CorrectionRow]
) -> dict[int, str]:
    keys = select(TermRow.term).join(IssueRow).where(IssueRow.cluster_id == cluster_id, TermRow.is_key)
    key_counts = Counter(session.scalars(keys))
    moved = {row.issue_id: choice.kind for choice in reversed(choices) for row in choice.chosen if row.moves}
    return {member.id: _explain_member(member, key_counts, moved.get(member.id)) for member in members}


def _explain_member(member: IssueRow, key_counts: Counter[str], choice: CorrectionKind | None) -> str:
    if member.decision is Decision.DUPLICATE:
        return "A maintainer marked it as a duplicate."
    if choice:
        return f"A maintainer {'merged it in' if choice is CorrectionKind.MERGE else 'split it off'}."
    shared = {key for key in member.evidence.keys if key_counts[key_term(key)] > 1}
    if not shared:
        return "It started the cluster."
    pasted = any(signature_of(failure).key in shared for failure in member.report.failures)
    if all(key.startswith(SCRIPT_KEY_PREFIX) for key in shared):
        return "It has the same script as another report, and that script reproduces."
    if not member.evidence.reproduces_on:
        return "Its pasted trace has the signature."
    match = "Its pasted trace and its runs have the signature" if pasted else "Its runs have the signature"
    return f"{match}, and its matrix agrees with the other reports."
