"""Finds the ranges of releases in which a matrix turns between failing and passing.

A conclusion's edges need the reported failure. Here any failure counts, because a commit began or ended it.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from itertools import pairwise, permutations
from operator import attrgetter

from app.builds.build import Backend
from app.verdicts.cells.cell import Cell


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
        return Direction.FIX if self.newer.is_clear else Direction.REGRESSION


def release_ranges(cells: list[Cell]) -> list[ReleaseRange]:
    """`cells` go from old to new, and so does the result."""
    usable = [cell for cell in cells if cell.can_judge and not cell.build.name]  # an own build has no tag
    by_backend = [[cell for cell in usable if cell.build.backend is backend] for backend in Backend]
    pairs = [pair for backend_cells in by_backend for pair in pairwise(backend_cells)]
    pairs += _pairs_across_backends(by_backend)
    ranges: list[ReleaseRange] = []
    for older, newer in sorted(pairs, key=lambda pair: pair[0].build.release):
        if older.is_clear == newer.is_clear:
            continue
        new = ReleaseRange(older, newer, (newer if older.is_clear else older,))
        if overlapping := next((other for other in ranges if _is_same_edge(other, new)), None):
            ranges[ranges.index(overlapping)] = _intersect(overlapping, new)
        else:
            ranges.append(new)
    return ranges


def _pairs_across_backends(by_backend: list[list[Cell]]) -> Iterator[tuple[Cell, Cell]]:
    """If a backend's last or first build fails, pair it with the next build beyond it on another backend.

    Skip the other backend if its builds show that it did not have the failure.
    """
    for cells, other_cells in permutations(filter(None, by_backend), 2):
        first, last = cells[0], cells[-1]
        until = [cell for cell in other_cells if cell.build.release <= last.build.release]
        after = other_cells[len(until) :]
        if after and not last.is_clear and not (until and until[-1].is_clear):
            yield last, after[0]
        before = [cell for cell in other_cells if cell.build.release < first.build.release]
        since = other_cells[len(before) :]
        if before and not first.is_clear and not (since and since[0].is_clear):
            yield before[-1], first


def _is_same_edge(a: ReleaseRange, b: ReleaseRange) -> bool:
    """If two backends turn the same way in overlapping ranges, one commit most likely caused both."""
    overlaps = a.older.build.release < b.newer.build.release and b.older.build.release < a.newer.build.release
    return overlaps and a.direction is b.direction


def _intersect(a: ReleaseRange, b: ReleaseRange) -> ReleaseRange:
    release = attrgetter("build.release")
    failing = sorted(dict.fromkeys(a.failing + b.failing), key=release, reverse=a.direction is Direction.FIX)
    older, newer = max(a.older, b.older, key=release), min(a.newer, b.newer, key=release)
    return ReleaseRange(older, newer, tuple(failing))
