"""Keeps the stored clusters in line with the evidence, and with maintainers' corrections and duplicates."""

import functools
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import Any

from sqlalchemy import Select, Text, select, type_coerce, update
from sqlalchemy.orm import QueryableAttribute, Session

from app.failures.clusters import Evidence, group_issues, join_groups
from app.store.tables.base import DerivedJson
from app.store.tables.clusters import ClusterRow, CorrectedIssueRow, CorrectionKind, CorrectionRow, TermRow
from app.store.tables.decisions import DecisionRow, select_duplicates
from app.store.tables.github import BotCommentRow
from app.store.tables.issues import IssueRow
from app.store.tables.queue import JobKind, Priority, queue_job
from app.triage.clusters.names import extend_name, name_cluster, renames_by_group
from app.triage.service import Service

BATCH = 2000
MAX_DUPLICATES_IN_COMMENT = 5  # our GitHub comment names this many duplicates, the oldest ones
_EVIDENCE = DerivedJson(Evidence, Evidence())
_IN_FORCE = CorrectionRow.undone_at.is_(None)
_DUPLICATES = select_duplicates().with_only_columns(DecisionRow.issue_id, DecisionRow.original_id)


def cluster_all(service: Service, after_batch: Callable[[], None] = lambda: None) -> None:
    while True:
        with service.write() as session:
            if not cluster_next_batch(session):
                return
        after_batch()
        time.sleep(0.2)  # let other writers use the database


def cluster_next_batch(session: Session) -> bool:
    """Return whether more issues may be waiting."""
    issue_ids = session.scalars(select(IssueRow.id).where(~IssueRow.is_clustered).limit(BATCH)).all()
    update_clusters(session, issue_ids)
    return len(issue_ids) == BATCH


def update_clusters(session: Session, issue_ids: Iterable[int]) -> None:
    """Recompute from scratch every cluster that these issues touch, so that their order of arrival cannot matter."""
    session.flush()
    rows, evidence, choices = _load_related(session, issue_ids)
    before: dict[int, int | None] = {row.id: row.cluster_id for row in rows}
    automatic = group_issues(evidence)
    # Duplicates are joined last, so that no correction can make a cluster disagree with a decision.
    duplicates = list(_select_in(session, _DUPLICATES, DecisionRow.issue_id, before))
    groups = sorted(join_groups(_apply_choices(automatic, choices), duplicates), key=min)
    renames = {min(groups[index]): each for index, each in renames_by_group(groups, choices).items()}
    # An issue with no key to match on has no cluster until a maintainer gives it one.
    groups = [g for g in groups if len(g) > 1 or evidence[min(g)].keys or min(g) in renames]
    after: dict[int, int] = {}
    unclustered = {row.id for row in rows if not row.is_clustered}
    automatic_group_of = {issue: group for group in automatic for issue in group}
    for group, cluster in zip(groups, _assign_clusters(session, groups, before), strict=True):
        after |= dict.fromkeys(group, cluster.id)
        if shown_rename := name_cluster(session, cluster, renames.get(min(group), [])):
            new_members = {issue for issue in group & unclustered if before[issue] != cluster.id}
            extend_name(shown_rename, new_members, automatic_group_of)
    _queue_comment_updates(session, rows, after)
    changes = [
        {"id": row.id, "cluster_id": after.get(row.id), "is_clustered": True}
        for row in rows
        if not row.is_clustered or row.cluster_id != after.get(row.id)
    ]
    if changes:
        session.execute(update(IssueRow), changes)


def divide_clusters(session: Session, issue_ids: Collection[int]) -> None:
    """Recompute the clusters of these issues after something that had joined them was undone.

    Each earlier cluster goes back to its anchor. By following its majority, the oldest could get the wrong bug.
    """
    clusters = select(IssueRow.cluster_id).where(IssueRow.id.in_(issue_ids))
    is_member = IssueRow.cluster_id.in_(session.scalars(clusters).all())
    members = session.scalars(select(IssueRow.id).where(is_member)).all()
    session.execute(update(IssueRow).where(is_member).values(cluster_id=None))
    update_clusters(session, [*issue_ids, *members])


def unmerged_groups(session: Session, issue_ids: Iterable[int]) -> list[set[int]]:
    """Return the groups that these issues and the related ones would form without maintainers' merges."""
    _, evidence, choices = _load_related(session, issue_ids)
    splits = [choice for choice in choices if choice.kind is CorrectionKind.SPLIT]
    return _apply_choices(group_issues(evidence), splits)


def _load_related(
    session: Session, issue_ids: Iterable[int]
) -> tuple[list[Any], dict[int, Evidence], list[CorrectionRow]]:
    """Load these issues and the related ones, their evidence, and the choices in force on them, oldest first."""
    related = _find_related(session, set(issue_ids))
    # Most members of a large cluster have the same evidence, so each distinct JSON text is decoded once.
    decode = functools.cache(_EVIDENCE.decode)
    as_json = type_coerce(IssueRow.evidence, Text).label("evidence")
    query = select(IssueRow.id, as_json, IssueRow.cluster_id, IssueRow.is_clustered, IssueRow.created_at)
    rows = list(_select_in(session, query, IssueRow.id, related))
    in_force = select(CorrectionRow).join(CorrectedIssueRow).where(_IN_FORCE).distinct()
    choices = {row[0] for row in _select_in(session, in_force, CorrectedIssueRow.issue_id, related)}
    return rows, {row.id: decode(row.evidence) for row in rows}, sorted(choices, key=lambda choice: choice.id)


def _queue_comment_updates(session: Session, rows: list[Any], after: dict[int, int]) -> None:
    """Our GitHub comment on an issue names its oldest duplicates, so queue an update when those change."""
    old: dict[int | None, list[int]] = defaultdict(list)
    new: dict[int | None, list[int]] = defaultdict(list)
    for row in sorted(rows, key=lambda row: (row.created_at, row.id)):
        old[row.cluster_id].append(row.id)
        new[after.get(row.id)].append(row.id)

    def oldest(members: dict[int | None, list[int]], cluster_id: int | None) -> list[int]:
        return members[cluster_id][: MAX_DUPLICATES_IN_COMMENT + 1] if cluster_id else []

    changed = [row.id for row in rows if oldest(old, row.cluster_id) != oldest(new, after.get(row.id))]
    posted = select(IssueRow.id, IssueRow.repository_id).join(BotCommentRow)
    posted = posted.where(BotCommentRow.text.is_not(None))
    for issue_id, repository_id in list(_select_in(session, posted, IssueRow.id, changed)):
        queue_job(session, JobKind.COMMENT, Priority.UPKEEP, issue_id, repository_id)


def _find_related(session: Session, to_visit: set[int]) -> set[int]:
    """Return all issues that these reach through shared keys, clusters, choices or duplicates, including themselves."""
    in_force = select(CorrectionRow.id).where(_IN_FORCE)
    links = [  # the issue's id, the column that linked issues share, and which rows count
        (TermRow.issue_id, TermRow.term, TermRow.is_key),
        (IssueRow.id, IssueRow.cluster_id, IssueRow.cluster_id.is_not(None)),
        (CorrectedIssueRow.issue_id, CorrectedIssueRow.choice_id, CorrectedIssueRow.choice_id.in_(in_force)),
    ]
    related: set[int] = set()
    followed: list[set[object]] = [set() for _ in links]
    while to_visit:
        related |= to_visit
        reached: set[int] = set()
        for (issue_id, link, condition), seen in zip(links, followed, strict=True):
            link_values = select(link).where(condition).distinct()
            new = {row[0] for row in _select_in(session, link_values, issue_id, to_visit)} - seen
            seen |= new
            reached |= {row[0] for row in _select_in(session, select(issue_id), link, new)}
        for side in (DecisionRow.issue_id, DecisionRow.original_id):
            reached.update(*_select_in(session, _DUPLICATES, side, to_visit))
        to_visit = reached - related
    return related


def _apply_choices(groups: list[set[int]], choices: list[CorrectionRow]) -> list[set[int]]:
    """Apply merges and splits in the order in which they were made, so that a later one overrides an earlier one."""
    for choice in choices:
        if choice.kind is CorrectionKind.MERGE:
            issue_ids = {chosen.issue_id for chosen in choice.chosen}
            merged = {issue for group in groups if group & issue_ids for issue in group}
            groups = [*(group for group in groups if not group & issue_ids), merged]
        elif choice.kind is CorrectionKind.SPLIT:
            moved = {chosen.issue_id for chosen in choice.chosen if chosen.moves}
            groups = [*(group - moved for group in groups if group - moved), moved]
    return groups


def _assign_clusters(
    session: Session, groups: list[set[int]], before: dict[int, int | None]
) -> list[ClusterRow]:
    """Return a cluster for each group. A cluster goes to the group that has most of its members.

    If several clusters go to one group, the oldest is used, and the URLs of the others redirect to it.
    """
    group_of = {issue: index for index, group in enumerate(groups) for issue in group}
    old_members: dict[int | None, list[int]] = defaultdict(list)
    for issue in sorted(group_of):
        old_members[before[issue]].append(issue)

    anchored: dict[int, list[ClusterRow]] = defaultdict(list)
    clusters = [row[0] for row in _select_in(session, select(ClusterRow), ClusterRow.anchor_id, before)]
    for cluster in sorted(clusters, key=lambda cluster: cluster.id):
        sizes = Counter(group_of[issue] for issue in old_members[cluster.id])
        if sizes and sizes[group_of.get(cluster.anchor_id, -1)] < max(sizes.values()):
            largest = sizes.most_common(1)[0][0]
            cluster.anchor_id = next(issue for issue in old_members[cluster.id] if group_of[issue] == largest)
        anchored[group_of.get(cluster.anchor_id, -1)].append(cluster)
    for index, group in enumerate(groups):
        if not anchored[index]:
            anchored[index].append(ClusterRow(anchor_id=min(group)))
            session.add(anchored[index][0])
    session.flush()
    return [anchored[index][0] for index in range(len(groups))]


def _select_in(
    session: Session, query: Select[*tuple[Any, ...]], column: QueryableAttribute[Any], values: Iterable[Any]
) -> Iterator[Any]:
    """Add `column IN values` to the query and run it in batches, because a statement's parameters are limited."""
    listed = list(values)
    for start in range(0, len(listed), 10_000):
        yield from session.execute(query.where(column.in_(listed[start : start + 10_000])))
