"""What the cluster pages show of each cluster."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import ColumnElement, case, func, select
from sqlalchemy.orm import Session, aliased

from app.store.tables.clusters import ChosenRow, ClusterRow
from app.store.tables.issues import CellRow, IssueRow
from app.verdicts.reasons import Verdict

HAS_ALL_RIGHTS = "sees all"  # a key in a session's `info`
_WORST_FIRST = [
    Verdict.REPRODUCED,
    Verdict.OTHER_FAILURE,
    Verdict.TIMED_OUT,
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
    """One build's cells across a cluster: the worst verdict, and how many members have it."""

    verdict: Verdict
    count: int
    total: int


def shown_name(session: Session) -> ColumnElement[str | None]:
    """A cluster's name, if this session sees one of the issues that it was given for."""
    if session.info.get(HAS_ALL_RIGHTS):
        return ClusterRow.name.expression
    named = aliased(IssueRow)
    given_for = select(named.id).join(ChosenRow, ChosenRow.issue_id == named.id).correlate(ClusterRow)
    is_seen = given_for.where(ChosenRow.choice_id == ClusterRow.named_by, ~ChosenRow.joined_later).exists()
    return case((is_seen, ClusterRow.name))


def cluster_name(session: Session, cluster_id: int | None) -> str | None:
    return session.scalar(select(shown_name(session)).where(ClusterRow.id == cluster_id))


def list_clusters(
    session: Session, *, limit: int | None, offset: int, only: int | None = None
) -> list[ListedCluster]:
    """The largest first."""
    size, last = func.count(), func.max(IssueRow.created_at)
    # All clusters are ranked by as little as will do, and only those on the page are counted in full.
    ranked = (
        select(IssueRow.cluster_id)
        .where(IssueRow.cluster_id == only if only else IssueRow.cluster_id.is_not(None))
        .group_by(IssueRow.cluster_id)
        .order_by(size.desc(), last.desc(), IssueRow.cluster_id)
    )
    totals = (
        select(
            IssueRow.cluster_id,
            size.label("size"),
            func.count().filter(IssueRow.state == "open").label("open"),
            func.min(IssueRow.created_at).label("first"),
            last.label("last"),
            func.min(IssueRow.id).label("speaker"),  # not its anchor, which the reader may not see
        )
        .where(IssueRow.cluster_id.in_(ranked.limit(limit).offset(offset).correlate(None)))
        .group_by(IssueRow.cluster_id)
        .subquery()
    )
    query = (
        select(
            ClusterRow.id,
            shown_name(session),
            func.coalesce(IssueRow.signature, IssueRow.title),
            *list(totals.c)[1:-1],
        )
        .join(totals, totals.c.cluster_id == ClusterRow.id)
        .join(IssueRow, IssueRow.id == totals.c.speaker)
        .order_by(totals.c.size.desc(), totals.c.last.desc(), ClusterRow.id)
    )
    return [ListedCluster(*row) for row in session.execute(query)]


def combined_cells(
    session: Session, cluster_ids: Collection[int]
) -> dict[int | None, dict[str, CombinedCell]]:
    query = (
        select(IssueRow.cluster_id, CellRow.build_id, CellRow.settled, func.count())
        .join(CellRow)
        .where(IssueRow.cluster_id.in_(cluster_ids), CellRow.settled.is_not(None))
        .group_by(IssueRow.cluster_id, CellRow.build_id, CellRow.settled)
    )
    counts: dict[tuple[int | None, str], dict[Verdict | None, int]] = defaultdict(dict)
    for cluster_id, build_id, verdict, count in session.execute(query):
        counts[cluster_id, build_id][verdict] = count
    combined: dict[int | None, dict[str, CombinedCell]] = defaultdict(dict)
    for (cluster_id, build_id), found in counts.items():
        worst = next(verdict for verdict in _WORST_FIRST if verdict in found)
        combined[cluster_id][build_id] = CombinedCell(worst, found[worst], sum(found.values()))
    return combined
