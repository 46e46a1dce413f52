"""What a build fixed and broke, against the nearest release before it on the same backend."""

from dataclasses import dataclass
from enum import StrEnum

from sqlalchemy import select
from sqlalchemy.orm import Session, aliased

from app.builds.build import Build
from app.builds.catalogue import Catalogue
from app.store.tables.builds import catalogue_of
from app.store.tables.issues import CellRow, IssueRow
from app.verdicts.reasons import Verdict

_JUDGING = [verdict for verdict in Verdict if verdict.judges]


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
    baseline: str | None = None
    was: Verdict | None = None
    earlier_signal: str | None = None

    @property
    def effect(self) -> Effect:
        if self.verdict.is_unfinished:
            return Effect.UNFINISHED  # one pass is no fix while its repeats are under way
        if self.was is Verdict.PASSED and self.verdict in (Verdict.INCOMPATIBLE, Verdict.TIMED_OUT):
            return Effect.CHANGED
        if self.was and self.signal and not self.earlier_signal:
            return Effect.BROKE
        if not self.was or not self.verdict.judges:
            return Effect.UNKNOWN
        if self.was is self.verdict:
            return Effect.STILL_PASSES if self.verdict is Verdict.PASSED else Effect.STILL_FAILS
        if self.was is Verdict.PASSED:
            return Effect.BROKE
        return (
            Effect.FIXED
            if (self.was, self.verdict) == (Verdict.REPRODUCED, Verdict.PASSED)
            else Effect.CHANGED
        )


def earlier_releases(catalogue: Catalogue, build: Build) -> list[str]:
    return [
        other.id
        for other in catalogue.builds.values()
        if not other.name
        and other != build
        and (other.library, other.backend) == (build.library, build.backend)
        and other.release <= build.release
    ]


def compare(session: Session, build: Build) -> list[Comparison]:
    """The newest issue first."""
    earlier = earlier_releases(catalogue_of(session), build)
    old = aliased(CellRow)
    pairs = (
        select(IssueRow.id, CellRow.verdict, CellRow.signal, old.build_id, old.settled, old.signal)
        .join(CellRow, (CellRow.issue_id == IssueRow.id) & (CellRow.build_id == build.id))
        .outerjoin(old, (old.issue_id == IssueRow.id) & old.build_id.in_(earlier) & old.settled.in_(_JUDGING))
        .order_by(IssueRow.id.desc())
    )
    place: dict[str | None, int] = {build_id: number for number, build_id in enumerate(earlier)}
    nearest: dict[int, Comparison] = {}
    for found in (Comparison(*row) for row in session.execute(pairs)):
        known = nearest.setdefault(found.issue_id, found)
        if place.get(found.baseline, -1) > place.get(known.baseline, -1):
            nearest[found.issue_id] = found
    return list(nearest.values())
