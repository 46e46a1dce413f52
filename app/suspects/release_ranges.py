"""Where a matrix turns between failing and passing, as ranges of releases.

A verdict's edges need the reported failure. Here any failure counts, because a commit ended or began it.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from itertools import pairwise

from app.builds.build import Backend
from app.verdicts.cell import Cell
from app.verdicts.reasons import Verdict


class Direction(StrEnum):
    FIX = "fix"
    REGRESSION = "regression"


@dataclass(frozen=True)
class ReleaseRange:
    older: Cell
    newer: Cell
    failing: tuple[Cell, ...]  # one for each backend that turns here, the nearest first

    @property
    def direction(self) -> Direction:
        return Direction.FIX if _passes(self.newer) else Direction.REGRESSION


def release_ranges(cells: list[Cell]) -> list[ReleaseRange]:
    """`cells` go from old to new, and so does the result."""
    # A maintainer's own build has no tag.
    telling = [cell for cell in cells if cell.judges and not cell.build.name]
    lineages = [[cell for cell in telling if cell.build.backend is backend] for backend in Backend]
    pairs = [pair for same_backend_cells in lineages for pair in pairwise(same_backend_cells)]
    pairs += _across_backends([same_backend_cells for same_backend_cells in lineages if same_backend_cells])
    found: list[ReleaseRange] = []
    for older, newer in sorted(pairs, key=lambda pair: pair[0].build.release):
        if _passes(older) == _passes(newer):
            continue
        release_range = ReleaseRange(older, newer, (newer if _passes(older) else older,))
        twin = next((other for other in found if _overlap(other, release_range)), None)
        if twin:
            found[found.index(twin)] = _shared(twin, release_range)
        else:
            found.append(release_range)
    return found


def _passes(cell: Cell) -> bool:
    return cell.settled is Verdict.PASSED


def _across_backends(lineages: list[list[Cell]]) -> Iterator[tuple[Cell, Cell]]:
    """Where a backend's builds end on a failure, another's carry on, unless that one is seen to be spared."""
    for own in lineages:
        first, last = own[0], own[-1]
        for other in (same_backend_cells for same_backend_cells in lineages if same_backend_cells is not own):
            until = [cell for cell in other if cell.build.release <= last.build.release]
            after = other[len(until) :]
            if after and not _passes(last) and not (until and _passes(until[-1])):
                yield last, after[0]
            before = [cell for cell in other if cell.build.release < first.build.release]
            since = other[len(before) :]
            if before and not _passes(first) and not (since and _passes(since[0])):
                yield before[-1], first


def _overlap(a: ReleaseRange, b: ReleaseRange) -> bool:
    return (
        a.direction is b.direction
        and a.older.build.release < b.newer.build.release
        and b.older.build.release < a.newer.build.release
    )


def _shared(a: ReleaseRange, b: ReleaseRange) -> ReleaseRange:
    """Two backends that turn the same way in overlapping ranges most likely did so by one commit."""
    failing = sorted(
        dict.fromkeys(a.failing + b.failing),
        key=lambda cell: cell.build.release,
        reverse=a.direction is Direction.FIX,
    )
    return ReleaseRange(
        max(a.older, b.older, key=lambda cell: cell.build.release),
        min(a.newer, b.newer, key=lambda cell: cell.build.release),
        tuple(failing),
    )
