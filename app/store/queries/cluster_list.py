"""The queries for the names, sizes and cells that the cluster pages show."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import ColumnElement, case, func, select
from sqlalchemy.orm import Session, aliased

from app.store.tables.clusters import ClusterRow, CorrectedIssueRow
from app.store.tables.issues import CellRow, IssueRow
from app.verdicts.cells.reasons import Verdict

HAS_ALL_RIGHTS = "sees all"  # a key in a session's `info`
_WORST_FIRST = [
    Verdict.REPRODUCED,
    Verdict.OTHER_FAILURE,
    Verdict.TIMED_OUT,
    Verdict.UNDECIDED,
    Verdict.PASSED,
    Verdict.INCOMPATIBLE,
    Verdict.SKIPPED,
    Verdict.ERROR,
]


@dataclass(frozen=True)
class ListedCluster:
    id: int
    name: str | None
    signature: str
    size: int
    open: int
    first: datetime
    last: datetime


@dataclass(frozen=True)
class CombinedCell:
    """The cells of a cluster's issues on one build: the worst verdict, and how many of the issues have it."""

    verdict: Verdict
    count: int
    total: int


def _visible_name(session: Session) -> ColumnElement[str | None]:
    """A name may be private. Show it only if the viewer may see an issue that the cluster had when it was named."""
    if session.info.get(HAS_ALL_RIGHTS):
        return ClusterRow.name.expression
    named = aliased(IssueRow)
    given_for = select(named.id).join(CorrectedIssueRow, CorrectedIssueRow.issue_id == named.id)
    was_named = (CorrectedIssueRow.choice_id == ClusterRow.named_by) & ~CorrectedIssueRow.joined_later
    is_visible = given_for.where(was_named).correlate(ClusterRow).exists()
    return case((is_visible, ClusterRow.name))


def cluster_name(session: Session, cluster_id: int | None) -> str | None:
    return session.scalar(select(_visible_name(session)).where(ClusterRow.id == cluster_id))


def cluster_names(session: Session) -> dict[int, str]:
    """Return the names that the viewer may see, of the clusters that have members."""
    has_member = select(IssueRow.id).where(IssueRow.cluster_id == ClusterRow.id).exists()
    named = select(ClusterRow.id, _visible_name(session)).where(ClusterRow.name.is_not(None), has_member)
    return {cluster_id: name for cluster_id, name in session.execute(named) if name}


def list_clusters(
    session: Session, *, limit: int | None, offset: int, only: int | None = None
) -> list[ListedCluster]:
    """Return the clusters with the largest first."""
    size, last = func.count(), func.max(IssueRow.created_at)
    # Rank all clusters with a cheap query, and compute the other totals only for those on the page.
    is_wanted = IssueRow.cluster_id == only if only else IssueRow.cluster_id.is_not(None)
    ids = select(IssueRow.cluster_id).where(is_wanted).group_by(IssueRow.cluster_id)
    ranked = ids.order_by(size.desc(), last.desc(), IssueRow.cluster_id)
    totals = (
        select(
            IssueRow.cluster_id,
            size.label("size"),
            func.count().filter(IssueRow.state == "open").label("open"),
            func.min(IssueRow.created_at).label("first"),
            last.label("last"),
            func.min(IssueRow.id).label("example_id"),  # the viewer may not be allowed to see the anchor
        )
        .where(IssueRow.cluster_id.in_(ranked.limit(limit).offset(offset).correlate(None)))
        .group_by(IssueRow.cluster_id)
        .subquery()
    )
    signature = func.coalesce(IssueRow.signature, IssueRow.title)
    numbers = totals.c.size, totals.c.open, totals.c.first, totals.c.last
    query = (
        select(ClusterRow.id, _visible_name(session), signature, *numbers)
        .join(totals, totals.c.cluster_id == ClusterRow.id)
        .join(IssueRow, IssueRow.id == totals.c.example_id)
        .order_by(totals.c.size.desc(), totals.c.last.desc(), ClusterRow.id)
    )
    return [ListedCluster(*row) for row in session.execute(query)]


def combined_cells(
    session: Session, cluster_ids: Collection[int]
) -> dict[int | None, dict[str, CombinedCell]]:
    group = IssueRow.cluster_id, CellRow.build_id, CellRow.settled
    query = select(*group, func.count()).join(CellRow).group_by(*group)
    query = query.where(IssueRow.cluster_id.in_(cluster_ids), CellRow.settled.is_not(None))
    counts: dict[tuple[int | None, str], dict[Verdict | None, int]] = defaultdict(dict)
    for cluster_id, build_id, verdict, count in session.execute(query):
        counts[cluster_id, build_id][verdict] = count
    combined: dict[int | None, dict[str, CombinedCell]] = defaultdict(dict)
    for (cluster_id, build_id), by_verdict in counts.items():
        worst = next(verdict for verdict in _WORST_FIRST if verdict in by_verdict)
        combined[cluster_id][build_id] = CombinedCell(worst, by_verdict[worst], sum(by_verdict.values()))
    return combined
