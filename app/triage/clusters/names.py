"""Names each cluster. A name belongs to the issues that it was given for, and moves with them."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from sqlalchemy import select
from sqlalchemy.orm import Session

from app.store.tables.clusters import ClusterRow, CorrectedIssueRow, CorrectionKind, CorrectionRow


def renames_by_group(
    groups: list[set[int]], choices: Sequence[CorrectionRow]
) -> dict[int, list[CorrectionRow]]:
    """Map each group's index to the renames of the bugs in it. `choices` must be in force, and oldest first."""
    group_of = {issue: index for index, group in enumerate(groups) for issue in group}
    by_bug: dict[int, list[CorrectionRow]] = defaultdict(list)
    for choice in choices:
        if choice.kind is CorrectionKind.RENAME:
            by_bug[choice.first_rename_id or choice.id].append(choice)
    by_group: dict[int, list[CorrectionRow]] = defaultdict(list)
    for renames in by_bug.values():
        sizes = Counter(group_of[issue] for issue in sorted(named_issues(renames[-1], choices)))
        by_group[sizes.most_common(1)[0][0]] += renames
    return by_group


def named_issues(rename: CorrectionRow, choices: Sequence[CorrectionRow]) -> set[int]:
    """Return the issues that carry the name. Issues that are split off later lose it, unless none would be left."""
    issues = {chosen.issue_id for chosen in rename.chosen}
    for choice in choices:
        if choice.kind is CorrectionKind.SPLIT and choice.id > rename.id:
            issues = issues - {chosen.issue_id for chosen in choice.chosen if chosen.moves} or issues
    return issues


def name_cluster(session: Session, cluster: ClusterRow, renames: list[CorrectionRow]) -> CorrectionRow | None:
    """Give the cluster its latest name, and return that rename. A name given during a now undone split ranks last."""
    latest = {rename.first_rename_id or rename.id: rename for rename in renames}
    named = {first_id: rename for first_id, rename in latest.items() if rename.name}
    ranks = {
        rename: (-_count_undone_splits(session, first_id) if len(named) > 1 else 0, rename.id)
        for first_id, rename in named.items()
    }
    shown = max(ranks, key=ranks.__getitem__, default=None)
    cluster.name, cluster.named_by = (shown.name, shown.id) if shown else (None, None)
    for rename in renames:
        rename.cluster_id = cluster.id  # the rename is listed on this cluster's page
    return shown


def _count_undone_splits(session: Session, first_id: int) -> int:
    """Count the splits that had separated this bug when it was first named, and that were undone later."""
    first = session.get_one(CorrectionRow, first_id)
    issues = {chosen.issue_id for chosen in first.chosen if not chosen.joined_later}
    moved_the_bug = (CorrectedIssueRow.issue_id == min(issues, default=0)) & CorrectedIssueRow.moves
    was_in_force = (CorrectionRow.id < first_id) & (CorrectionRow.undone_at > first.created_at)
    splits = select(CorrectionRow).filter_by(kind=CorrectionKind.SPLIT).join(CorrectedIssueRow)
    return len(session.scalars(splits.where(moved_the_bug, was_in_force)).all())


def extend_name(rename: CorrectionRow, new_members: set[int], group_of: Mapping[int, set[int]]) -> None:
    """Give the name to new reports of the same bug, so that it survives if the first ones are deleted or edited."""
    named = {chosen.issue_id for chosen in rename.chosen}
    joining = (issue for issue in sorted(new_members - named) if not group_of[issue].isdisjoint(named))
    rename.chosen += [CorrectedIssueRow(issue_id=issue, moves=False, joined_later=True) for issue in joining]
