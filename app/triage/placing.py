"""Keeps the stored clusters equal to what the evidence and the maintainers' choices say."""

import functools
import time
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from typing import Any

from sqlalchemy import Select, Text, select, type_coerce, update
from sqlalchemy.orm import InstrumentedAttribute, Session

from app.failures.clusters import Evidence, partition
from app.store.base import Opinion
from app.store.clusters import ChoiceKind, ChoiceRow, ChosenRow, ClusterRow, TermRow
from app.store.issues import IssueRow
from app.triage.service import Service

BATCH = 2000
_EVIDENCE = Opinion(Evidence, Evidence())
_IN_FORCE = ChoiceRow.undone_at.is_(None)


def place_all(service: Service) -> None:
    while True:
        with service.write() as session:
            if not place_unplaced(session):
                return
        time.sleep(0.2)  # the other writers' turn


def place_unplaced(session: Session) -> bool:
    """True if there may be more."""
    issue_ids = session.scalars(select(IssueRow.id).where(~IssueRow.is_placed).limit(BATCH)).all()
    place(session, issue_ids)
    return len(issue_ids) == BATCH


def place(session: Session, issue_ids: Iterable[int]) -> None:
    """Work out afresh every cluster that these issues touch. So the order of arrival cannot matter."""
    session.flush()
    related = _related(session, set(issue_ids))
    # A large cluster's members have few distinct evidences, so each text is decoded once.
    decode = functools.cache(_EVIDENCE.decode)
    stored = type_coerce(IssueRow.evidence, Text).label("evidence")
    placed = select(IssueRow.id, stored, IssueRow.cluster_id, IssueRow.is_placed)
    rows = list(_among(session, placed, IssueRow.id, related))
    evidence: dict[int, Evidence] = {row.id: decode(row.evidence) for row in rows}
    before: dict[int, int | None] = {row.id: row.cluster_id for row in rows}
    choices = {
        row[0]
        for row in _among(
            session, select(ChoiceRow).join(ChosenRow).where(_IN_FORCE), ChosenRow.issue_id, related
        )
    }
    groups = _after_choices(partition(evidence), sorted(choices, key=lambda choice: choice.id))
    # With nothing to match on, an issue has no cluster until a maintainer gives it one.
    groups = [group for group in groups if len(group) > 1 or evidence[min(group)].keys]
    after = _assign_clusters(session, groups, before)
    changes = [
        {"id": row.id, "cluster_id": after.get(row.id), "is_placed": True}
        for row in rows
        if not row.is_placed or row.cluster_id != after.get(row.id)
    ]
    if changes:
        session.execute(update(IssueRow), changes)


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
) -> dict[int, int]:
    """A cluster follows most of its members. Where several meet, the oldest lives on and the rest lead to it."""
    groups.sort(key=min)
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

    renames = select(ChoiceRow.cluster_id, ChoiceRow.id, ChoiceRow.name).where(
        ChoiceRow.kind == ChoiceKind.RENAME, _IN_FORCE
    )
    rows = _among(
        session, renames.order_by(ChoiceRow.id), ChoiceRow.cluster_id, [cluster.id for cluster in clusters]
    )
    names = {row.cluster_id: (row.id, row.name) for row in rows}
    for number in range(len(groups)):
        anchored[number][0].name = max(names.get(cluster.id, (0, None)) for cluster in anchored[number])[1]
    return {issue: anchored[number][0].id for issue, number in group_of.items()}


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
