"""Finds where a matrix turns between reproduced and passed, and how many runs must confirm each turn."""

from collections.abc import Container, Iterator
from dataclasses import dataclass
from itertools import combinations, pairwise

from app.builds.build import NOT_IMPORTABLE, Backend, Build
from app.libraries.registry import library_of
from app.runs.rate import Rate
from app.verdicts.cells.cell import Cell, reproduced_cells
from app.verdicts.cells.reasons import Verdict

SURE = 0.01  # passes are repeated until their chance of being luck is this low
MIN_RUNS, MAX_RUNS = 3, 60
MAX_BROKEN = 4  # With more builds that cannot be imported, the cause is hardly in each of them.


@dataclass(frozen=True)
class Edge:
    failing: Cell
    passing: Cell

    @property
    def has_same_packages(self) -> bool:
        """Otherwise a supplied package, and not the library, may cause the difference."""
        return not set(self.failing.packages).isdisjoint(self.passing.packages)

    def side_to_run_again(self) -> tuple[Cell, tuple[str, ...]] | None:
        """Return the next side to run with the other side's package versions, and those versions."""
        for cell, other in (self.passing, self.failing), (self.failing, self.passing):
            if not self.has_same_packages and other.packages[0] not in cell.tried_pins:
                return None if other.is_active and other.tried_pins else (cell, other.packages[0])
        return None

    def builds_between(self, tried: Container[Build] = ()) -> list[Build]:
        """Releases come first, and then nightlies."""
        old, new = sorted(cell.build.release for cell in (self.failing, self.passing))
        backend, releases = self.passing.build.backend, library_of(self.passing.build).releases
        between = (
            [
                build
                for build in builds
                if build.backend is backend and old < build.release < new and build not in tried
            ]
            for builds in (releases.usable, releases.nightlies)
        )
        return next(filter(None, between), [])


def find_edges(cells: list[Cell]) -> Iterator[Edge]:
    """An edge lies between two backends of one version, or between neighbouring cells of one backend."""
    judged = [cell for cell in cells if cell.can_judge]
    pairs = [(a, b) for a, b in combinations(judged, 2) if a.build.version == b.build.version]
    for backend in Backend:
        on_backend = [cell for cell in judged if cell.build.backend is backend]
        pairs += pairwise(cell for cell in on_backend if cell.settled is not Verdict.OTHER_FAILURE)
    for a, b in pairs:
        for failing, passing in (a, b), (b, a):
            if failing.settled is Verdict.REPRODUCED and passing.is_clear:
                yield Edge(failing, passing)
    yield from filter(None, [edge_across_backends(cells)])


def edge_across_backends(cells: list[Cell]) -> Edge | None:
    """A pass says nothing of another backend, unless it is a wanted error from code that all backends share."""
    failing = reproduced_cells(cells)
    passing = [cell for cell in cells if cell.settled is Verdict.PASSED and cell.observed]
    for cell in passing if failing else ():
        is_known = any(each.build.backend is cell.build.backend for each in failing)
        backend_of, error = library_of(cell.build).sources.backend_of, cell.observed
        is_shared = error and not backend_of(f"{error.file} {error.headline}".lower())
        if is_shared and not is_known and passing[0].build.release > failing[-1].build.release:
            return Edge(failing[-1], cell)
    return None


def builds_to_confirm_fix(cells: list[Cell]) -> list[Build]:
    """Return the newest release of each backend that still fails while a later version passes on another."""
    latest = {cell.build.backend: cell for cell in cells if cell.can_judge}
    failing = [
        cell.build for cell in reproduced_cells(latest.values()) if cell.build.backend is not Backend.GPU
    ]
    passing = [cell.build for cell in cells if cell.is_clear and not cell.build.name]
    newest = {build.backend: build for cell in cells[:1] for build in library_of(cell.build).releases.usable}
    return [
        newest[build.backend]
        for build in failing
        if build.release < newest.get(build.backend, build).release
        and any(other.release > build.release for other in passing)
        and all(cell.build != newest[build.backend] for cell in cells)
    ]


def builds_in_place_of_broken(cells: list[Cell]) -> list[Build]:
    """If the newest or the oldest build cannot be imported, return its neighbour, so that the matrix keeps its span."""
    wanted, tried = [], {cell.build for cell in cells}
    broken = {cell.build for cell in cells if (cell.judgement.outcome.lacks or "").startswith(NOT_IMPORTABLE)}
    for build in broken if len(broken) <= MAX_BROKEN else ():
        releases = library_of(build).releases
        row = [
            each
            for each in (releases.nightlies if build.is_nightly else releases.usable)
            if each.backend is build.backend
        ]
        working = [each for each in row if each in tried - broken]
        if not any(each.release > build.release for each in working):
            wanted += [each for each in row if each.release < build.release and each not in broken][-1:]
        elif not (build.is_nightly or any(each.release < build.release for each in working)):
            wanted += [each for each in row if each.release > build.release and each not in broken][:1]
    return [build for build in dict.fromkeys(wanted) if build not in tried]


def rarest_rate(failing: Cell, cells: list[Cell]) -> Rate:
    """A crash that is flaky on any build may be just as rare on `failing`, whatever its few runs showed."""
    return min([failing.rate, *(cell.rate for cell in cells if cell.is_flaky)], key=lambda rate: rate.share)


def runs_wanted(edge: Edge, cells: list[Cell]) -> dict[Cell, int]:
    """Return how many runs each cell needs in total to confirm an edge.

    The failing cell is repeated first, because the rarer the crash is, the more passes are needed.
    """
    failing = edge.failing
    if failing.reproductions < MIN_RUNS:
        wanted = min(MAX_RUNS // 3, failing.runs + MIN_RUNS - failing.reproductions)
        if failing.requested_runs < wanted or failing.is_active:
            return {failing: wanted}
    rarest = rarest_rate(failing, cells)
    # A flaky crash makes many edges, and each one could be wrong by chance. So each needs stronger proof.
    allowed = SURE / 10 if rarest.is_flaky else SURE
    passes = max(MIN_RUNS, rarest.runs_to_see(allowed, MAX_RUNS))
    backend = edge.passing.build.backend
    newest = [cell for cell in cells if cell.build.backend is backend and cell.is_clear][-1]
    return dict.fromkeys([edge.passing, newest] if rarest.is_flaky else [edge.passing], passes)
