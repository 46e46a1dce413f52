"""Why an issue is in its cluster."""

from collections import Counter
from collections.abc import Sequence

from sqlalchemy import select
from sqlalchemy.orm import Session

from app.failures.signature import signature_of
from app.failures.similarity import key_term
from app.store.queries.cluster_list import HAS_ALL_RIGHTS
from app.store.tables.clusters import ChoiceKind, ChoiceRow, ChosenRow, TermRow
from app.store.tables.issues import IssueRow
from app.verdicts.cluster_evidence import SCRIPT_KEY


def cluster_choices(session: Session, cluster_id: int) -> dict[ChoiceRow, int]:
    """Those in force on this cluster or about a member, the latest first, with the number of issues moved.

    Only issues that the session sees count, and a merge or split needs one on each side.
    """
    about = select(ChosenRow.choice_id).join(IssueRow).where(IssueRow.cluster_id == cluster_id)
    is_here = (ChoiceRow.cluster_id == cluster_id) | (
        ChoiceRow.id.in_(about) & (ChoiceRow.kind != ChoiceKind.RENAME)
    )
    concerns = is_here & ChoiceRow.undone_at.is_(None)
    seen = select(ChosenRow.choice_id, ChosenRow.moves).join(IssueRow).join(ChoiceRow)
    seen = seen.where(concerns, ~ChosenRow.joined_later)
    sides = Counter((choice_id, moves) for choice_id, moves in session.execute(seen))
    return {
        choice: sides[choice.id, True]
        for choice in session.scalars(select(ChoiceRow).where(concerns).order_by(ChoiceRow.id.desc()))
        if session.info.get(HAS_ALL_RIGHTS)
        or (sides[choice.id, False] and (choice.kind is ChoiceKind.RENAME or sides[choice.id, True]))
    }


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
    pasted = member.report.failure and signature_of(member.report.failure).key in shared
    if all(key.startswith(SCRIPT_KEY) for key in shared):
        return "It has the same script, and that reproduces."
    if not member.evidence.reproduces_on:
        return "Its pasted trace has the signature."
    lead = "Its pasted trace and its runs have the signature" if pasted else "Its runs have the signature"
    return f"{lead}, and its matrix agrees."
