"""Finds where a matrix turns between reproduced and passed, and plans the runs that narrow and confirm each turn."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Container, Iterator
from dataclasses import dataclass
from itertools import combinations, pairwise
from operator import attrgetter

from app.builds.build import NOT_IMPORTABLE, Backend, Build
from app.libraries.registry import library_of, runtime_of
from app.reports.report import Candidate
from app.runs.rate import Rate
from app.runs.run import Mode, Purpose, Run
from app.verdicts.cells.cell import Cell, reproduced_cells, without_own_builds
from app.verdicts.cells.reasons import Verdict

SURE = 0.01  # passes are repeated until their chance of being luck is this low
MIN_RUNS, MAX_RUNS = 3, 60
MAX_BROKEN = 4  # With more builds that cannot be imported, the cause is hardly in each of them.
_RELEASE = attrgetter("release")


@dataclass(frozen=True)
class Edge:
    failing: Cell
    passing: Cell

    @property
    def has_same_packages(self) -> bool:
        """Otherwise a supplied package, and not the library, may cause the difference."""
        return not set(self.failing.packages).isdisjoint(self.passing.packages)

    def runs_with_same_packages(self) -> list[Run]:
        """Return the next run of one side with the other side's package versions."""
        for cell, other in (self.passing, self.failing), (self.failing, self.passing):
            if self.has_same_packages or other.packages[0] in _tried_pins(cell):
                continue
            if other.is_active and _tried_pins(other):
                break
            mode = Mode.SYNCHRONOUS if runtime_of(cell.build).hides_async_errors else self.failing.mode
            return [cell.new_run(Purpose.SAME_PACKAGES, mode, other.packages[0])]
        return []

    def middle_build(self, tried: Container[Build]) -> Build | None:
        """Releases come first, and then nightlies."""
        old, new = sorted(cell.build.release for cell in (self.failing, self.passing))
        backend, releases = self.passing.build.backend, library_of(self.passing.build).releases
        for builds in releases.usable, releases.nightlies:
            between = builds[bisect_right(builds, old, key=_RELEASE) : bisect_left(builds, new, key=_RELEASE)]
            if untried := [build for build in between if build.backend is backend and build not in tried]:
                return untried[len(untried) // 2]
        return None


def _tried_pins(cell: Cell) -> set[tuple[str, ...]]:
    return {run.pins for run in cell.all_runs if run.purpose is Purpose.SAME_PACKAGES}


def find_edges(cells: list[Cell]) -> Iterator[Edge]:
    """An edge lies between two backends of one version, or between neighbouring cells of one backend."""
    judged = [cell for cell in cells if cell.can_judge]
    by_version = defaultdict(list)
    for cell in judged:
        by_version[cell.build.version].append(cell)
    pairs = [pair for column in by_version.values() for pair in combinations(column, 2)]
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
    if not (failing and passing) or passing[0].build.release <= failing[-1].build.release:
        return None
    known_backends = {cell.build.backend for cell in failing}
    for cell in passing:
        backend_of, error = library_of(cell.build).sources.backend_of, cell.observed
        is_shared = error and not backend_of(f"{error.file} {error.headline}".lower())
        if is_shared and cell.build.backend not in known_backends:
            return Edge(failing[-1], cell)
    return None


def plan_runs(candidate: Candidate, cells: list[Cell], version: str | None, narrow: bool) -> list[Run]:
    """First give every cell a verdict. Then narrow each edge, and repeat the runs on both sides of it."""
    untried = [cell for cell in reversed(cells) if not cell.requested_runs and cell.verdict is Verdict.QUEUED]
    untried.sort(key=lambda cell: not cell.build.is_release(version))  # the reporter's release goes first
    wanted = [cell.new_run(Purpose.CELL) for cell in untried]
    wanted += [cell.new_run(Purpose.CONFIRM, cell.next_mode) for cell in cells if cell.next_mode]
    if wanted or any(cell.awaits_verdict for cell in cells):
        return wanted  # the edges are not known yet
    if builds := _builds_in_place_of_broken(cells) or (narrow and builds_to_confirm_fix(cells)):
        return [Run(candidate.script_on(build).hash, build.id) for build in builds]
    repeats: dict[Cell, tuple[int, Mode]] = {}
    in_matrix = {cell.build for cell in cells}
    newest_clear = {cell.build.backend: cell for cell in cells if cell.is_clear}
    flakiest = sorted((cell for cell in cells if cell.is_flaky), key=lambda cell: cell.rate.share)[:1]
    current = [cell for cell in cells if not cell.is_outdated]
    # The releases decide the conclusion, so an own build between two of them must not hide their edge.
    for edge in dict.fromkeys([*find_edges(without_own_builds(current)), *find_edges(current)]):
        if narrow and (middle := edge.middle_build(in_matrix)):
            wanted.append(Run(candidate.script_on(middle).hash, middle.id))
            continue
        wanted += edge.runs_with_same_packages()
        rarest = rarest_rate(edge.failing, flakiest)
        for cell, total in _runs_to_confirm(edge, rarest, newest_clear[edge.passing.build.backend]).items():
            # If only an unwaited run shows the crash, only an unwaited run can show that it is gone.
            mode = Mode.UNWAITED if cell.passes and edge.failing.mode is Mode.UNWAITED else cell.mode
            repeats[cell] = max(repeats.get(cell, (0, mode)), (total - cell.requested_runs, mode))
    for cell, (count, mode) in repeats.items():
        wanted += cell.repeats(mode, count)
    return wanted


def builds_to_confirm_fix(cells: list[Cell]) -> list[Build]:
    """Return the newest release of each backend that still fails while a later version passes on another."""
    latest = {cell.build.backend: cell for cell in cells if cell.can_judge}
    passing = [cell.build for cell in without_own_builds(cells) if cell.is_clear]
    newest = {build.backend: build for cell in cells[:1] for build in library_of(cell.build).releases.usable}
    wanted = []
    for failing in (cell.build for cell in reproduced_cells(latest.values())):
        build = newest.get(failing.backend, failing)
        is_untried = build.release > failing.release and all(cell.build != build for cell in cells)
        passes_later = any(other.release > failing.release for other in passing)
        if is_untried and passes_later and build.backend is not Backend.GPU:
            wanted.append(build)
    return wanted


def _builds_in_place_of_broken(cells: list[Cell]) -> list[Build]:
    """If the newest or the oldest build cannot be imported, return its neighbour, so that the matrix keeps its span."""
    wanted, tried = [], {cell.build for cell in cells}
    broken = {cell.build for cell in cells if (cell.judgement.outcome.lacks or "").startswith(NOT_IMPORTABLE)}
    for build in broken if len(broken) <= MAX_BROKEN else ():
        releases = library_of(build).releases
        channel = releases.nightlies if build.is_nightly else releases.usable
        row = [each for each in channel if each.backend is build.backend and each not in broken]
        working = [each for each in row if each in tried]
        if not any(each.release > build.release for each in working):
            wanted += [each for each in row if each.release < build.release][-1:]
        elif not (build.is_nightly or any(each.release < build.release for each in working)):
            wanted += [each for each in row if each.release > build.release][:1]
    return [build for build in dict.fromkeys(wanted) if build not in tried]


def rarest_rate(failing: Cell, cells: list[Cell]) -> Rate:
    """A crash that is flaky on any build may be just as rare on `failing`, whatever its few runs showed."""
    return min([failing.rate, *(cell.rate for cell in cells if cell.is_flaky)], key=lambda rate: rate.share)


def _runs_to_confirm(edge: Edge, rarest: Rate, newest_clear: Cell) -> dict[Cell, int]:
    """Return how many runs each cell needs in total to confirm an edge.

    The failing cell is repeated first, because the rarer the crash is, the more passes are needed.
    """
    failing = edge.failing
    if failing.reproductions < MIN_RUNS:
        wanted = min(MAX_RUNS // 3, failing.runs + MIN_RUNS - failing.reproductions)
        if failing.requested_runs < wanted or failing.is_active:
            return {failing: wanted}
    # A flaky crash makes many edges, and each one could be wrong by chance. So each needs stronger proof.
    allowed = SURE / 10 if rarest.is_flaky else SURE
    passes = max(MIN_RUNS, rarest.runs_to_see(allowed, MAX_RUNS))
    return dict.fromkeys([edge.passing, newest_clear] if rarest.is_flaky else [edge.passing], passes)
