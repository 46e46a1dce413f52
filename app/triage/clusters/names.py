"""Gives each cluster its name. A name belongs to the issues that it was given for, and goes where they go."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from sqlalchemy import select
from sqlalchemy.orm import Session

from app.store.tables.clusters import ChoiceKind, ChoiceRow, ChosenRow, ClusterRow


def renames_by_group(groups: list[set[int]], choices: Sequence[ChoiceRow]) -> dict[int, list[ChoiceRow]]:
    """For each group's position, the renames of the bugs that it holds. `choices` are in force, oldest first."""
    group_of = {issue: number for number, group in enumerate(groups) for issue in group}
    by_bug: dict[int, list[ChoiceRow]] = defaultdict(list)
    for choice in choices:
        if choice.kind is ChoiceKind.RENAME:
            by_bug[choice.first_rename_id or choice.id].append(choice)
    found: dict[int, list[ChoiceRow]] = defaultdict(list)
    for renames in by_bug.values():
        sizes = Counter(group_of[issue] for issue in sorted(named_issues(renames[-1], choices)))
        found[sizes.most_common(1)[0][0]] += renames
    return found


def named_issues(rename: ChoiceRow, choices: Sequence[ChoiceRow]) -> set[int]:
    """Those who are split off leave the name behind, unless they are all that it was given for."""
    issues = {chosen.issue_id for chosen in rename.chosen}
    for choice in choices:
        if choice.kind is ChoiceKind.SPLIT and choice.id > rename.id:
            issues = issues - {chosen.issue_id for chosen in choice.chosen if chosen.moves} or issues
    return issues


def name_cluster(session: Session, cluster: ClusterRow, renames: list[ChoiceRow]) -> ChoiceRow | None:
    """Show the latest name, but not that of a part whose split was undone. Return the rename that is shown."""
    latest = {rename.first_rename_id or rename.id: rename for rename in renames}
    named = {first_id: rename for first_id, rename in latest.items() if rename.name}
    ranks = {
        rename: (-_undone_splits(session, first_id) if len(named) > 1 else 0, rename.id)
        for first_id, rename in named.items()
    }
    shown = max(ranks, key=ranks.__getitem__, default=None)
    cluster.name, cluster.named_by = (shown.name, shown.id) if shown else (None, None)
    for rename in renames:
        rename.cluster_id = cluster.id  # which is where it is listed
    return shown


def _undone_splits(session: Session, first_id: int) -> int:
    """How many undone splits had moved this bug away when it first got a name."""
    first = session.get_one(ChoiceRow, first_id)
    issues = {chosen.issue_id for chosen in first.chosen if not chosen.joined_later}
    splits = (
        select(ChoiceRow).join(ChosenRow).where(ChosenRow.issue_id == min(issues, default=0), ChosenRow.moves)
    )
    splits = splits.where(
        ChoiceRow.kind == ChoiceKind.SPLIT, ChoiceRow.id < first_id, ChoiceRow.undone_at > first.created_at
    )
    return len(session.scalars(splits).all())


def extend_name(rename: ChoiceRow, arrivals: set[int], own_group: Mapping[int, set[int]]) -> None:
    """New reports of a named bug carry its name on, should the first ones be deleted or edited."""
    named = {chosen.issue_id for chosen in rename.chosen}
    joining = (issue for issue in sorted(arrivals - named) if not own_group[issue].isdisjoint(named))
    rename.chosen += [ChosenRow(issue_id=issue, moves=False, joined_later=True) for issue in joining]
