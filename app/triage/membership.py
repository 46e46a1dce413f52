"""Why an issue is in its cluster."""

from collections import Counter
from collections.abc import Sequence

from sqlalchemy import select
from sqlalchemy.orm import Session

from app.failures.likeness import key_term
from app.failures.signature import sign
from app.store.clusters import ChoiceKind, ChoiceRow, ChosenRow, TermRow
from app.store.issues import IssueRow


def cluster_choices(session: Session, cluster_id: int) -> Sequence[ChoiceRow]:
    """Those in force that were made on this cluster or about one of its members, the latest first."""
    about = select(ChosenRow.choice_id).join(IssueRow).where(IssueRow.cluster_id == cluster_id)
    concerns = (ChoiceRow.cluster_id == cluster_id) | ChoiceRow.id.in_(about)
    return session.scalars(
        select(ChoiceRow).where(concerns, ChoiceRow.undone_at.is_(None)).order_by(ChoiceRow.id.desc())
    ).all()


def reasons(
    session: Session, cluster_id: int, members: Sequence[IssueRow], choices: Sequence[ChoiceRow]
) -> dict[int, str]:
    keys = select(TermRow.term).join(IssueRow).where(IssueRow.cluster_id == cluster_id, TermRow.is_key)
    holders = Counter(session.scalars(keys))
    moved = {
        chosen.issue_id: choice.kind
        for choice in reversed(choices)
        for chosen in choice.chosen
        if chosen.moves
    }
    return {member.id: _reason(member, holders, moved.get(member.id)) for member in members}


def _reason(member: IssueRow, holders: Counter[str], choice: ChoiceKind | None) -> str:
    if choice:
        return f"A maintainer {'merged it in' if choice is ChoiceKind.MERGE else 'split it off'}."
    shared = {key for key in member.evidence.keys if holders[key_term(key)] > 1}
    if not shared:
        return "It started the cluster."
    pasted = member.report.failure and sign(member.report.failure).key in shared
    if all(key.startswith("script ") for key in shared):
        return "It has the same script, and that reproduces."
    if not member.evidence.reproduces_on:
        return "Its pasted trace has the signature."
    lead = "Its pasted trace and its runs have the signature" if pasted else "Its runs have the signature"
    return f"{lead}, and its matrix agrees."
