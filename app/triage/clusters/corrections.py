"""Stores a maintainer's merges, splits and renames. They are applied again after every recomputation."""

from collections.abc import Collection

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from app.errors import InputError
from app.store.tables.base import now
from app.store.tables.clusters import ClusterRow, CorrectedIssueRow, CorrectionKind, CorrectionRow
from app.store.tables.decisions import DecisionRow, select_duplicates
from app.store.tables.issues import IssueRow
from app.triage.clusters.clustering import divide_clusters, unmerged_groups, update_clusters
from app.triage.clusters.names import named_issues

MAX_NAME = 120


def merge(session: Session, issue: IssueRow, other: IssueRow, author: str | None) -> CorrectionRow | None:
    """Add the other issue and its whole cluster to this issue's cluster. Return None if it is there already."""
    if issue.id == other.id:
        raise InputError("An issue cannot be merged with itself.")
    if issue.library != other.library:
        raise InputError("These issues are about different libraries, so they cannot be merged.")
    if issue.cluster_id and issue.cluster_id == other.cluster_id:
        return None
    cluster_id = issue.cluster_id
    if cluster_id is None:
        cluster = ClusterRow(anchor_id=issue.id)
        session.add(cluster)
        session.flush()
        cluster_id = cluster.id
    # Leave out the issues that earlier merges brought in, so that each merge can be undone separately.
    groups = unmerged_groups(session, [issue.id, other.id])
    stay, move = (next(group for group in groups if row.id in group) for row in (issue, other))
    choice = CorrectionRow(kind=CorrectionKind.MERGE, cluster_id=cluster_id, author=author)
    _store_choice(session, choice, stay, move - stay or {other.id})
    return choice


def split(session: Session, cluster: ClusterRow, issue_ids: Collection[int], author: str | None) -> None:
    """Move these members into a new cluster. The other members keep the URL and the name."""
    members = _member_ids(session, cluster.id)
    move = members & set(issue_ids)
    if issue_ids and not move:
        return  # these issues have already left, perhaps because the form was sent twice
    if not move or move == members:
        raise InputError("Tick the reports to split off, and leave at least one.")
    is_member = DecisionRow.issue_id.in_(select(IssueRow.id).where(IssueRow.cluster_id == cluster.id))
    for marked in session.scalars(select_duplicates().where(is_member)):
        if (marked.issue_id in move) != (marked.original_id in move):
            duplicate = session.get_one(IssueRow, marked.issue_id).number
            original = session.get_one(IssueRow, marked.original_id).number
            problem = f"#{duplicate} is marked as a duplicate of #{original}."
            raise InputError(f"{problem} Undo that first, or tick both.")
    if cluster.anchor_id in move:
        cluster.anchor_id = min(members - move)
    # Remove the leaving issues first, so that the cluster does not follow them even if they are the majority.
    session.execute(update(IssueRow).where(IssueRow.id.in_(move)).values(cluster_id=None))
    choice = CorrectionRow(kind=CorrectionKind.SPLIT, cluster_id=cluster.id, author=author)
    _store_choice(session, choice, members - move, move)


def rename(session: Session, cluster: ClusterRow, name: str, author: str | None) -> None:
    """An empty name makes the cluster show its signature again."""
    name = " ".join(name.replace("\0", "").split())
    if len(name) > MAX_NAME:
        raise InputError(f"A name may have up to {MAX_NAME} characters.")
    members = _member_ids(session, cluster.id)
    shown = session.get(CorrectionRow, cluster.named_by) if cluster.named_by else None
    given_for = {chosen.issue_id for chosen in shown.chosen if not chosen.joined_later} if shown else members
    if (cluster.name or "", given_for) == (name, members):
        return
    choice = CorrectionRow(kind=CorrectionKind.RENAME, cluster_id=cluster.id, author=author)
    choice.name = name or None
    # The new name follows the majority. A smaller bug that was merged in keeps its own name for later.
    if shown and (not name or 2 * len(named_issues(shown, []) & members) > len(members)):
        choice.first_rename_id = shown.first_rename_id or shown.id
    _store_choice(session, choice, members, set())


def undo(session: Session, choice: CorrectionRow) -> None:
    if choice.undone_at:
        return
    choice.undone_at = now()
    anchor = session.get_one(ClusterRow, choice.cluster_id).anchor_id
    affected = {anchor, *(chosen.issue_id for chosen in choice.chosen)}
    if choice.kind is CorrectionKind.MERGE:
        divide_clusters(session, affected)
    else:
        update_clusters(session, affected)


def _member_ids(session: Session, cluster_id: int) -> set[int]:
    return set(session.scalars(select(IssueRow.id).where(IssueRow.cluster_id == cluster_id)))


def _store_choice(session: Session, choice: CorrectionRow, stay: set[int], move: set[int]) -> None:
    choice.chosen = [CorrectedIssueRow(issue_id=issue_id, moves=issue_id in move) for issue_id in stay | move]
    session.add(choice)
    update_clusters(session, stay | move)
