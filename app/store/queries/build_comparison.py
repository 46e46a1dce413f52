"""Compares each result of a build with the latest earlier release that judged the issue on the same backend."""

from dataclasses import dataclass
from enum import StrEnum

from sqlalchemy import select
from sqlalchemy.orm import Session, aliased

from app.builds.build import Build
from app.builds.catalogue import Catalogue
from app.store.tables.builds import catalogue_of
from app.store.tables.issues import CellRow, IssueRow
from app.verdicts.reasons import Verdict

_JUDGING = [verdict for verdict in Verdict if verdict.can_judge]


class Effect(StrEnum):
    BROKE = "broke"
    FIXED = "fixed"
    CHANGED = "changed"
    STILL_FAILS = "still fails"
    STILL_PASSES = "still passes"
    UNKNOWN = "cannot be compared"
    UNFINISHED = "not finished"


@dataclass(frozen=True)
class Comparison:
    issue_id: int
    verdict: Verdict
    signal: str | None = None
    baseline: str | None = None  # the id of that earlier release
    earlier_verdict: Verdict | None = None  # the verdict on the baseline
    earlier_signal: str | None = None

    @property
    def effect(self) -> Effect:
        if self.verdict.is_unfinished:
            return Effect.UNFINISHED  # one pass does not show a fix while its repeats are unfinished
        if self.earlier_verdict is Verdict.PASSED and self.verdict in (
            Verdict.INCOMPATIBLE,
            Verdict.TIMED_OUT,
        ):
            return Effect.CHANGED
        if self.earlier_verdict and self.signal and not self.earlier_signal:
            return Effect.BROKE
        if not self.earlier_verdict or not self.verdict.can_judge:
            return Effect.UNKNOWN
        if self.earlier_verdict is self.verdict:
            return Effect.STILL_PASSES if self.verdict is Verdict.PASSED else Effect.STILL_FAILS
        if self.earlier_verdict is Verdict.PASSED:
            return Effect.BROKE
        is_fixed = self.earlier_verdict is Verdict.REPRODUCED and self.verdict is Verdict.PASSED
        return Effect.FIXED if is_fixed else Effect.CHANGED


def earlier_releases(catalogue: Catalogue, build: Build) -> list[str]:
    releases = [other for other in catalogue.builds.values() if not other.name and other != build]
    alike = [other for other in releases if (other.library, other.backend) == (build.library, build.backend)]
    return [other.id for other in alike if other.release <= build.release]


def compare_with_earlier_releases(session: Session, build: Build) -> list[Comparison]:
    """Return one comparison for each issue, with the newest issue first."""
    earlier = earlier_releases(catalogue_of(session), build)
    old = aliased(CellRow)
    pairs = (
        select(IssueRow.id, CellRow.verdict, CellRow.signal, old.build_id, old.settled, old.signal)
        .join(CellRow, (CellRow.issue_id == IssueRow.id) & (CellRow.build_id == build.id))
        .outerjoin(old, (old.issue_id == IssueRow.id) & old.build_id.in_(earlier) & old.settled.in_(_JUDGING))
        .order_by(IssueRow.id.desc())
    )
    position: dict[str | None, int] = {build_id: number for number, build_id in enumerate(earlier)}
    nearest: dict[int, Comparison] = {}
    for comparison in (Comparison(*row) for row in session.execute(pairs)):
        best = nearest.setdefault(comparison.issue_id, comparison)
        if position.get(comparison.baseline, -1) > position.get(best.baseline, -1):
            nearest[comparison.issue_id] = comparison
    return list(nearest.values())
