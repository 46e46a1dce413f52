"""Collects what a build fixed and broke, from `crashgrid compare` or else from the issues' own cells."""

from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import Session, aliased

from app.builds.build import Build
from app.builds.catalogue import Catalogue
from app.store.tables.builds import ComparisonRow, catalogue_of
from app.store.tables.issues import CellRow, IssueRow
from app.verdicts.comparison import FIX_IN_DOUBT, Comparison, Effect, Side, effect_of
from app.verdicts.reasons import Verdict

_JUDGING = [verdict for verdict in Verdict if verdict.can_judge]


class ComparedIssue(NamedTuple):
    issue_id: int
    baseline_id: str | None  # the build that it is compared with
    comparison: Comparison


def earlier_releases(catalogue: Catalogue, build: Build) -> list[str]:
    releases = [other for other in catalogue.builds.values() if not other.name and other != build]
    alike = [other for other in releases if (other.library, other.backend) == (build.library, build.backend)]
    return [other.id for other in alike if other.release <= build.release]


def compared_issues(session: Session, build: Build) -> list[ComparedIssue]:
    """Return the newest issue first."""
    stored = select(ComparisonRow).join(IssueRow)
    stored = stored.where(
        ComparisonRow.build_id == build.id, ComparisonRow.revision_id == IssueRow.revision_id
    )
    by_issue = _compare_cells(session, build)
    for row in session.scalars(stored):
        if row.effect is not Effect.UNKNOWN or row.issue_id not in by_issue:
            by_issue[row.issue_id] = ComparedIssue(row.issue_id, row.baseline_id, row.as_comparison())
    return sorted(by_issue.values(), key=lambda each: -each.issue_id)


def _compare_cells(session: Session, build: Build) -> dict[int, ComparedIssue]:
    """Compare each cell with that of the latest earlier release that judged the issue on the same backend."""
    earlier, old = earlier_releases(catalogue_of(session), build), aliased(CellRow)
    pairs = (
        select(
            IssueRow.id,
            IssueRow.status,
            CellRow.verdict,
            CellRow.signal,
            old.build_id,
            old.settled,
            old.signal,
        )
        .join(CellRow, (CellRow.issue_id == IssueRow.id) & (CellRow.build_id == build.id))
        .outerjoin(old, (old.issue_id == IssueRow.id) & old.build_id.in_(earlier) & old.settled.in_(_JUDGING))
    )
    position = {build_id: number for number, build_id in enumerate(earlier)}
    oldest_first = sorted(session.execute(pairs), key=lambda row: position.get(row.build_id, -1))
    compared = {}
    for issue_id, status, verdict, signal, baseline_id, old_verdict, old_signal in oldest_first:
        before, after = Side(old_verdict or Verdict.SKIPPED, old_signal), Side(verdict, signal)
        effect = effect_of(before, after, is_fix_in_doubt=status in FIX_IN_DOUBT)
        reason = f"It dies of {signal}." if signal else ""
        compared[issue_id] = ComparedIssue(
            issue_id, baseline_id, Comparison(effect, before.verdict, verdict, reason)
        )
    return compared
