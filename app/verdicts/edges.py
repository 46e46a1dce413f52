"""Where a matrix turns from reproduced to passed, and how many runs make that turn believable."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, pairwise

from app.builds.build import Backend, Build
from app.libraries.registry import library_of
from app.verdicts.cell import Cell
from app.verdicts.reasons import Verdict

SURE, DOUBTFUL = 0.01, 0.05  # chances that the passes were luck
MIN_RUNS, MAX_RUNS = 3, 60


@dataclass(frozen=True)
class Edge:
    failing: Cell
    passing: Cell

    def builds_between(self) -> list[Build]:
        old, new = sorted(cell.build.release for cell in (self.failing, self.passing))
        backend, releases = self.passing.build.backend, library_of(self.passing.build).releases.builds
        return [build for build in releases if build.backend is backend and old < build.release < new]


def edges(cells: list[Cell]) -> Iterator[Edge]:
    """Between neighbouring releases of a backend, and between the backends of a release."""
    telling = [cell for cell in cells if cell.judges]
    pairs = [(a, b) for a, b in combinations(telling, 2) if a.build.version == b.build.version]
    for backend in Backend:
        same_backend_cells = [cell for cell in telling if cell.build.backend is backend]
        pairs += pairwise(cell for cell in same_backend_cells if cell.settled is not Verdict.OTHER_FAILURE)
    for a, b in pairs:
        if {a.settled, b.settled} == {Verdict.REPRODUCED, Verdict.PASSED}:
            yield Edge(a, b) if a.settled is Verdict.REPRODUCED else Edge(b, a)


def builds_to_confirm_fix(cells: list[Cell]) -> list[Build]:
    """The newest release of each backend that last failed, while a later release passes on another."""
    latest = {cell.build.backend: cell for cell in cells if cell.judges}
    newest = {build.backend: build for cell in cells[:1] for build in library_of(cell.build).releases.builds}
    passing = [cell.build.release for cell in cells if cell.settled is Verdict.PASSED]
    return [
        newest[backend]
        for backend, cell in latest.items()
        if cell.settled is Verdict.REPRODUCED
        and backend is not Backend.GPU
        and cell.build.release < min(newest[backend].release, max(passing, default=cell.build.release))
        and all(other.build != newest[backend] for other in cells)
    ]


def rarest(failing: Cell, cells: list[Cell]) -> Cell:
    """A crash that is flaky on any build may only have been lucky on this one."""
    return min(
        [failing, *(cell for cell in cells if cell.is_flaky)], key=lambda cell: cell.reproductions / cell.runs
    )


def luck(failing: Cell, passes: int) -> float:
    """The chance of this many passes in a row if the bug were as frequent as in the failing cell.

    Its true rate is unknown, so this is Laplace's rule of succession, applied once for each pass.
    """
    misses = failing.runs - failing.reproductions
    return math.prod((misses + 1 + run) / (failing.runs + 2 + run) for run in range(passes))


def runs_wanted(edge: Edge, cells: list[Cell]) -> dict[Cell, int]:
    """First on the failing side, to learn how rare the crash is; then as many passes as that calls for."""
    failing = edge.failing
    if failing.reproductions < MIN_RUNS:
        wanted = min(MAX_RUNS // 3, failing.runs + MIN_RUNS - failing.reproductions)
        if failing.asked < wanted or failing.is_active:
            return {failing: wanted}
    rare = rarest(failing, cells)
    # A flaky crash has many edges, and each is one more chance to be fooled.
    allowed = SURE / 10 if rare.is_flaky else SURE
    passes = next((n for n in range(MIN_RUNS, MAX_RUNS) if luck(rare, n) <= allowed), MAX_RUNS)
    backend = edge.passing.build.backend
    newest = [cell for cell in cells if cell.build.backend is backend and cell.settled is Verdict.PASSED][-1]
    return dict.fromkeys([edge.passing, newest] if rare.is_flaky else [edge.passing], passes)
