"""Collects what a build fixed and broke, from `crashgrid compare` or else from the issues' own cells."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from sqlalchemy import Text, cast, func, null, select
from sqlalchemy.orm import Session, aliased

from app.builds.build import Build
from app.builds.catalogue import Catalogue
from app.store.tables.builds import ComparisonRow, catalogue_of
from app.store.tables.issues import CellRow, IssueRow
from app.verdicts.comparison import FIX_IN_DOUBT, Comparison, Effect, Side, effect_of
from app.verdicts.reasons import JUDGING_VERDICTS, Verdict


class Compared(NamedTuple):
    baseline_id: str | None  # the build that it is compared with
    comparison: Comparison


def earlier_releases(catalogue: Catalogue, build: Build) -> list[str]:
    releases = [other for other in catalogue.builds.values() if not other.name and other != build]
    alike = [other for other in releases if (other.library, other.backend) == (build.library, build.backend)]
    return [other.id for other in alike if other.release <= build.release]


def compared_issues(session: Session, build: Build) -> dict[int, Compared]:
    """Return each issue's comparison by the issue's id."""
    stored = select(ComparisonRow).join(IssueRow)
    stored = stored.where(
        ComparisonRow.build_id == build.id, ComparisonRow.revision_id == IssueRow.revision_id
    )
    by_issue = _compare_cells(session, build)
    for row in session.scalars(stored):
        if row.effect is not Effect.UNKNOWN or row.issue_id not in by_issue:
            by_issue[row.issue_id] = Compared(row.baseline_id, row.as_comparison())
    return by_issue


def _compare_cells(session: Session, build: Build) -> dict[int, Compared]:
    """Compare each cell with that of the latest earlier release that judged the issue on the same backend."""
    in_doubt = set(session.scalars(select(IssueRow.id).where(IssueRow.status.in_(FIX_IN_DOUBT))))
    compared: dict[int, Compared] = {}
    for verdict, signal, baseline_id, old_verdict, old_signal, ids in _group_pairs(session, build):
        before, after = Side(old_verdict or Verdict.SKIPPED, old_signal), Side(verdict, signal)
        reason = f"It dies of {signal}." if signal else ""
        by_doubt = {}
        for doubt in (False, True):
            effect = effect_of(before, after, is_fix_in_doubt=doubt)
            by_doubt[doubt] = Compared(baseline_id, Comparison(effect, before.verdict, verdict, reason))
        compared |= {issue_id: by_doubt[issue_id in in_doubt] for issue_id in map(int, ids.split())}
    return compared


def _group_pairs(session: Session, build: Build) -> Iterable[Any]:
    """Thousands of issues have the same pair of cells, so each pair comes once, with the ids of its issues."""
    old, other = aliased(CellRow), aliased(CellRow)
    # COALESCE stops at the first release that has judged the issue, which is usually the first one that it tries.
    latest_first = [
        select(other.build_id)
        .where(
            other.issue_id == CellRow.issue_id,
            other.build_id == build_id,
            other.settled.in_(JUDGING_VERDICTS),
        )
        .correlate(CellRow)
        .scalar_subquery()
        for build_id in reversed(earlier_releases(catalogue_of(session), build))
    ]
    is_baseline = old.build_id == func.coalesce(*latest_first, null(), "")
    pair = CellRow.verdict, CellRow.signal, old.build_id, old.settled, old.signal
    return session.execute(
        select(*pair, func.aggregate_strings(cast(CellRow.issue_id, Text), " "))
        .select_from(CellRow)
        .outerjoin(old, (old.issue_id == CellRow.issue_id) & is_baseline)
        .where(CellRow.build_id == build.id, CellRow.issue_id.in_(select(IssueRow.id)))
        .group_by(*pair)
    )
