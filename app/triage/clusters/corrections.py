"""A maintainer's merges, splits and renames. They are replayed over every recomputation."""

from collections.abc import Collection

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from app.errors import InputError
from app.store.tables.base import now
from app.store.tables.clusters import ChoiceKind, ChoiceRow, ChosenRow, ClusterRow
from app.store.tables.issues import IssueRow
from app.triage.clusters.clustering import unmerged_groups, update_clusters
from app.triage.clusters.names import named_issues

MAX_NAME = 120


def merge(session: Session, issue: IssueRow, other: IssueRow, author: str | None) -> None:
    """Join the other issue, with its whole cluster, to this issue's."""
    if issue.id == other.id:
        raise InputError("An issue cannot be merged with itself.")
    if issue.cluster_id and issue.cluster_id == other.cluster_id:
        return  # such as a form sent twice
    cluster_id = issue.cluster_id
    if cluster_id is None:
        cluster = ClusterRow(anchor_id=issue.id)
        session.add(cluster)
        session.flush()
        cluster_id = cluster.id
    # What earlier merges have brought to either side follows through those, so that each can be undone alone.
    groups = unmerged_groups(session, [issue.id, other.id])
    stay, move = (next(group for group in groups if row.id in group) for row in (issue, other))
    _choose(session, ChoiceKind.MERGE, cluster_id, stay, move - stay or {other.id}, author)


def split(session: Session, cluster: ClusterRow, issue_ids: Collection[int], author: str | None) -> None:
    """Move these members into a cluster of their own. The rest keep the URL and the name."""
    members = _members(session, cluster.id)
    move = members & set(issue_ids)
    if issue_ids and not move:
        return  # they have left already, as when a form is sent twice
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
    members = _members(session, cluster.id)
    shown = session.get(ChoiceRow, cluster.named_by) if cluster.named_by else None
    # In a merged cluster, it renames the bug whose name is shown, or else the one that the others were merged into.
    merged_in = (
        select(ChosenRow.issue_id).join(ChoiceRow).where(ChosenRow.moves, ChoiceRow.undone_at.is_(None))
    )
    merged_in = merged_in.join(IssueRow).where(
        ChoiceRow.kind == ChoiceKind.MERGE, IssueRow.cluster_id == cluster.id
    )
    seeds = named_issues(shown, []) & members if shown else members - set(session.scalars(merged_in))
    groups = unmerged_groups(session, members)
    bug = {issue for group in groups if group & (seeds or members) for issue in group & members}
    given_for = {chosen.issue_id for chosen in shown.chosen if not chosen.joined_later} if shown else bug
    if (cluster.name or "", given_for) == (name, bug):
        return
    choice = ChoiceRow(kind=ChoiceKind.RENAME, cluster_id=cluster.id, name=name or None, author=author)
    choice.first_rename_id = (shown.first_rename_id or shown.id) if shown else None
    choice.chosen = [ChosenRow(issue_id=issue_id, moves=False) for issue_id in bug]
    session.add(choice)
    update_clusters(session, bug)


def undo(session: Session, choice: ChoiceRow) -> None:
    if choice.undone_at:
        return
    choice.undone_at = now()
    anchor = session.get_one(ClusterRow, choice.cluster_id).anchor_id
    concerned = {anchor, *(chosen.issue_id for chosen in choice.chosen)}
    if choice.kind is ChoiceKind.MERGE:
        # Each cluster goes back to its anchor. Left to follow most of its members, the older would change bugs.
        merged = _members(session, session.scalar(select(IssueRow.cluster_id).where(IssueRow.id == anchor)))
        session.execute(update(IssueRow).where(IssueRow.id.in_(merged)).values(cluster_id=None))
        concerned |= merged
    update_clusters(session, concerned)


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
    update_clusters(session, stay | move)
