"""A maintainer's merges, splits and renames. They are replayed over every recomputation."""

from collections.abc import Collection

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from app.errors import InputError
from app.store.base import now
from app.store.clusters import ChoiceKind, ChoiceRow, ChosenRow, ClusterRow
from app.store.github import OwnCommentRow
from app.store.issues import IssueRow
from app.store.jobs import JobKind, queue_job
from app.store.leases import Priority
from app.triage.placing import place

MAX_NAME = 120


def merge(session: Session, issue: IssueRow, other: IssueRow, author: str | None) -> None:
    """Join the other issue, with its whole cluster, to this issue's."""
    if issue.id == other.id or (issue.cluster_id and issue.cluster_id == other.cluster_id):
        raise InputError("Those two are already in one cluster.")
    cluster_id = issue.cluster_id
    if cluster_id is None:
        cluster = ClusterRow(anchor_id=issue.id)
        session.add(cluster)
        session.flush()
        cluster_id = cluster.id
    stay = _members(session, issue.cluster_id) or {issue.id}
    _choose(
        session, ChoiceKind.MERGE, cluster_id, stay, _members(session, other.cluster_id) or {other.id}, author
    )


def split(session: Session, cluster: ClusterRow, issue_ids: Collection[int], author: str | None) -> None:
    """Move these members into a cluster of their own. The rest keep the URL and the name."""
    members = _members(session, cluster.id)
    move = members & set(issue_ids)
    if not move or move == members:
        raise InputError("Tick the reports to split off, and leave at least one.")
    if cluster.anchor_id in move:
        cluster.anchor_id = min(members - move)
    # Those who leave have left already, so the cluster does not follow them even if they are the most.
    session.execute(update(IssueRow).where(IssueRow.id.in_(move)).values(cluster_id=None))
    _choose(session, ChoiceKind.SPLIT, cluster.id, members - move, move, author)


def rename(session: Session, cluster: ClusterRow, name: str, author: str | None) -> None:
    """An empty name brings the signature back."""
    if len(name := " ".join(name.replace("\0", "").split())) > MAX_NAME:
        raise InputError(f"A name may have up to {MAX_NAME} characters.")
    session.add(ChoiceRow(kind=ChoiceKind.RENAME, cluster_id=cluster.id, name=name or None, author=author))
    place(session, [cluster.anchor_id])


def undo(session: Session, choice: ChoiceRow) -> None:
    choice.undone_at = choice.undone_at or now()
    anchor = session.get_one(ClusterRow, choice.cluster_id).anchor_id
    concerned = {anchor, *(chosen.issue_id for chosen in choice.chosen)}
    if choice.kind is ChoiceKind.MERGE:
        # Each cluster goes back to its anchor. Left to follow most of its members, the older would change bugs.
        merged = _members(session, session.scalar(select(IssueRow.cluster_id).where(IssueRow.id == anchor)))
        session.execute(update(IssueRow).where(IssueRow.id.in_(merged)).values(cluster_id=None))
        concerned |= merged
    _regroup(session, concerned)


def _members(session: Session, cluster_id: int | None) -> set[int]:
    return (
        set(session.scalars(select(IssueRow.id).where(IssueRow.cluster_id == cluster_id)))
        if cluster_id
        else set()
    )


def _choose(
    session: Session, kind: ChoiceKind, cluster_id: int, stay: set[int], move: set[int], author: str | None
) -> None:
    chosen = [ChosenRow(issue_id=issue_id, moves=issue_id in move) for issue_id in stay | move]
    session.add(ChoiceRow(kind=kind, cluster_id=cluster_id, chosen=chosen, author=author))
    _regroup(session, stay | move)


def _regroup(session: Session, issue_ids: set[int]) -> None:
    """Our comments on these issues name their duplicates, so they follow."""
    place(session, issue_ids)
    commented = select(IssueRow.id, IssueRow.repository_id).join(OwnCommentRow)
    for issue_id, repository_id in session.execute(commented.where(IssueRow.id.in_(issue_ids))).all():
        queue_job(session, JobKind.COMMENT, Priority.COMMENT, issue_id, repository_id)
