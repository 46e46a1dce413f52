"""Keeps the stored clusters equal to what the evidence and the maintainers' choices say."""

import functools
import time
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from typing import Any

from sqlalchemy import Select, Text, select, type_coerce, update
from sqlalchemy.orm import InstrumentedAttribute, Session

from app.failures.clusters import Evidence, partition
from app.store.tables.base import DerivedJson
from app.store.tables.clusters import ChoiceKind, ChoiceRow, ChosenRow, ClusterRow, TermRow
from app.store.tables.github import OwnCommentRow
from app.store.tables.issues import IssueRow
from app.store.tables.jobs import JobKind, queue_job
from app.store.tables.leases import Priority
from app.triage.clusters.names import extend_name, name_cluster, renames_by_group
from app.triage.service import Service

BATCH = 2000
NAMED_IN_A_COMMENT = 5  # the oldest duplicates
_EVIDENCE = DerivedJson(Evidence, Evidence())
_IN_FORCE = ChoiceRow.undone_at.is_(None)


def cluster_all(service: Service) -> None:
    while True:
        with service.write() as session:
            if not cluster_next_batch(session):
                return
        time.sleep(0.2)  # the other writers' turn


def cluster_next_batch(session: Session) -> bool:
    """True if there may be more."""
    issue_ids = session.scalars(select(IssueRow.id).where(~IssueRow.is_clustered).limit(BATCH)).all()
    update_clusters(session, issue_ids)
    return len(issue_ids) == BATCH


def update_clusters(session: Session, issue_ids: Iterable[int]) -> None:
    """Work out afresh every cluster that these issues touch. So the order of arrival cannot matter."""
    session.flush()
    rows, evidence, choices = _load(session, issue_ids)
    before: dict[int, int | None] = {row.id: row.cluster_id for row in rows}
    automatic = partition(evidence)
    groups = sorted(_after_choices(automatic, choices), key=min)
    renames = {min(groups[number]): found for number, found in renames_by_group(groups, choices).items()}
    # With nothing to match on, an issue has no cluster until a maintainer gives it one.
    groups = [
        group for group in groups if len(group) > 1 or evidence[min(group)].keys or min(group) in renames
    ]
    after: dict[int, int] = {}
    unplaced = {row.id for row in rows if not row.is_clustered}
    own_group = {issue: group for group in automatic for issue in group}
    for group, cluster in zip(groups, _assign_clusters(session, groups, before), strict=True):
        after |= dict.fromkeys(group, cluster.id)
        if shown := name_cluster(session, cluster, renames.get(min(group), [])):
            extend_name(
                shown, {issue for issue in group & unplaced if before[issue] != cluster.id}, own_group
            )
    _update_comments(session, rows, after)
    changes = [
        {"id": row.id, "cluster_id": after.get(row.id), "is_clustered": True}
        for row in rows
        if not row.is_clustered or row.cluster_id != after.get(row.id)
    ]
    if changes:
        session.execute(update(IssueRow), changes)


def unmerged_groups(session: Session, issue_ids: Iterable[int]) -> list[set[int]]:
    """The groups that these issues and their relatives would form if no maintainer had merged any."""
    _, evidence, choices = _load(session, issue_ids)
    return _after_choices(
        partition(evidence), [choice for choice in choices if choice.kind is ChoiceKind.SPLIT]
    )


def _load(
    session: Session, issue_ids: Iterable[int]
) -> tuple[list[Any], dict[int, Evidence], list[ChoiceRow]]:
    """These issues and their relatives, the evidence of each, and the choices in force about them, oldest first."""
    related = _related(session, set(issue_ids))
    # A large cluster's members have few distinct evidences, so each text is decoded once.
    decode = functools.cache(_EVIDENCE.decode)
    stored = type_coerce(IssueRow.evidence, Text).label("evidence")
    placed = select(IssueRow.id, stored, IssueRow.cluster_id, IssueRow.is_clustered, IssueRow.created_at)
    rows = list(_among(session, placed, IssueRow.id, related))
    in_force = select(ChoiceRow).join(ChosenRow).where(_IN_FORCE).distinct()
    choices = {row[0] for row in _among(session, in_force, ChosenRow.issue_id, related)}
    return rows, {row.id: decode(row.evidence) for row in rows}, sorted(choices, key=lambda choice: choice.id)


def _update_comments(session: Session, rows: list[Any], after: dict[int, int]) -> None:
    """Our comment on an issue names the oldest of its duplicates, so it follows when those change."""
    members: tuple[dict[int | None, list[int]], ...] = defaultdict(list), defaultdict(list)
    for row in sorted(rows, key=lambda row: (row.created_at, row.id)):
        members[0][row.cluster_id].append(row.id)
        members[1][after.get(row.id)].append(row.id)

    def oldest(when: int, cluster_id: int | None) -> list[int]:
        return members[when][cluster_id][: NAMED_IN_A_COMMENT + 1] if cluster_id else []

    changed = [row.id for row in rows if oldest(0, row.cluster_id) != oldest(1, after.get(row.id))]
    posted = (
        select(IssueRow.id, IssueRow.repository_id).join(OwnCommentRow).where(OwnCommentRow.text.is_not(None))
    )
    for issue_id, repository_id in list(_among(session, posted, IssueRow.id, changed)):
        queue_job(session, JobKind.COMMENT, Priority.UPKEEP, issue_id, repository_id)


def _related(session: Session, fresh: set[int]) -> set[int]:
    """All that these issues reach through a key, a cluster or a choice."""
    links = [
        (TermRow.issue_id, TermRow.term, TermRow.is_key),
        (IssueRow.id, IssueRow.cluster_id, IssueRow.cluster_id.is_not(None)),
        (
            ChosenRow.issue_id,
            ChosenRow.choice_id,
            ChosenRow.choice_id.in_(select(ChoiceRow.id).where(_IN_FORCE)),
        ),
    ]
    found: set[int] = set()
    followed: list[set[object]] = [set() for _ in links]
    while fresh:
        found |= fresh
        reached: set[int] = set()
        for (issue, link, counts), known in zip(links, followed, strict=True):
            new = {
                row[0] for row in _among(session, select(link).where(counts).distinct(), issue, fresh)
            } - known
            known |= new
            reached |= {row[0] for row in _among(session, select(issue), link, new)}
        fresh = reached - found
    return found


def _after_choices(groups: list[set[int]], choices: list[ChoiceRow]) -> list[set[int]]:
    """In the order they were made, so that a later choice overrules an earlier one."""
    for choice in choices:
        if choice.kind is ChoiceKind.MERGE:
            named = {chosen.issue_id for chosen in choice.chosen}
            merged = {issue for group in groups if group & named for issue in group}
            groups = [*(group for group in groups if not group & named), merged]
        elif choice.kind is ChoiceKind.SPLIT:
            moved = {chosen.issue_id for chosen in choice.chosen if chosen.moves}
            groups = [*(group - moved for group in groups if group - moved), moved]
    return groups


def _assign_clusters(
    session: Session, groups: list[set[int]], before: dict[int, int | None]
) -> list[ClusterRow]:
    """A cluster follows most of its members. Where several meet, the oldest lives on and the rest lead to it."""
    group_of = {issue: number for number, group in enumerate(groups) for issue in group}
    former: dict[int | None, list[int]] = defaultdict(list)
    for issue in sorted(group_of):
        former[before[issue]].append(issue)

    anchored: dict[int, list[ClusterRow]] = defaultdict(list)
    clusters = [row[0] for row in _among(session, select(ClusterRow), ClusterRow.anchor_id, before)]
    for cluster in sorted(clusters, key=lambda cluster: cluster.id):
        sizes = Counter(group_of[issue] for issue in former[cluster.id])
        if sizes and sizes[group_of.get(cluster.anchor_id, -1)] < max(sizes.values()):
            largest = sizes.most_common(1)[0][0]
            cluster.anchor_id = next(issue for issue in former[cluster.id] if group_of[issue] == largest)
        anchored[group_of.get(cluster.anchor_id, -1)].append(cluster)
    for number, group in enumerate(groups):
        if not anchored[number]:
            anchored[number].append(ClusterRow(anchor_id=min(group)))
            session.add(anchored[number][0])
    session.flush()

    return [anchored[number][0] for number in range(len(groups))]


def _among(
    session: Session,
    query: Select[*tuple[Any, ...]],
    column: InstrumentedAttribute[Any],
    values: Collection[object],
) -> Iterator[Any]:
    """In pieces, since a statement takes only so many parameters."""
    listed = list(values)
    for start in range(0, len(listed), 10_000):
        yield from session.execute(query.where(column.in_(listed[start : start + 10_000])))
