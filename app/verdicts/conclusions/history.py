"""Reads from a matrix when a reproduced bug began and ended, and on which backends it occurs."""

from collections.abc import Iterable
from functools import cached_property
from itertools import pairwise

from app.builds.build import Backend, Build
from app.libraries.registry import library_of
from app.runs.rate import Rate
from app.verdicts.cells.cell import Cell, reproduced_cells
from app.verdicts.cells.reasons import Verdict
from app.verdicts.conclusions import edges
from app.verdicts.conclusions.findings import Fact, Finding

_SEVERITY = (Verdict.PASSED, Verdict.UNDECIDED, Verdict.OTHER_FAILURE, Verdict.REPRODUCED)


class History:
    def __init__(self, cells: list[Cell]) -> None:
        """`cells` go from old to new, and at least one is reproduced."""
        self.cells = cells
        self.reproduced = reproduced_cells(cells)
        self.last_reproduced = self.reproduced[-1]
        self._releases = library_of(self.last_reproduced.build).releases.published
        # Only the backends that had the bug count, because a pass on another one cannot show a fix.
        self._backends = {cell.build.backend for cell in self.reproduced}
        if across := edges.edge_across_backends(cells):
            self._backends.add(across.passing.build.backend)
        self._judged = [cell for cell in cells if cell.build.backend in self._backends and cell.can_judge]
        # The newest version decides the conclusion. Within that version, the worst cell counts.
        newest = _as_new_as(self._judged[-1], self._judged)
        self.deciding = max(newest, key=lambda cell: _SEVERITY.index(cell.settled))
        self.after_bug = _newer_than(self.last_reproduced, self._judged)
        self.after_deciding = _newer_than(self.deciding, cells)
        self.passes = sum(cell.passes for cell in self.after_bug)
        self.flaky_cell = next((cell for cell in reversed(self.reproduced) if cell.is_flaky), None)

    @cached_property
    def chance_of_luck(self) -> float:
        """The chance of getting all the passes after the last reproduction if the bug were still there."""
        # Measure on the deciding backend, because the runs were repeated at its edge.
        repeated = (_on_backend_of(self.deciding, self.reproduced) or self.reproduced)[-1]
        return edges.rarest_rate(repeated, self.cells).chance_of(Rate(0, self.passes))

    @property
    def could_change(self) -> bool:
        """Could a queued or running run change the conclusion? No number of passes undoes a reproduction."""
        active = [cell for cell in self.cells if cell.is_active]
        if any(cell.is_outdated for cell in active):
            return True
        if self.deciding.is_clear and active:
            # The repeats on any build may show that the crash is rare, and then a fix needs more passes.
            has_few_runs = self.last_reproduced.runs < edges.MIN_RUNS
            if self.chance_of_luck > edges.SURE or has_few_runs or self.flaky_cell or self.has_other_packages:
                return True
            return any(cell.settled is not Verdict.REPRODUCED for cell in active)
        return any(
            cell.build.release > self.deciding.build.release
            or (self.after_bug and not cell.settled)
            or (self.after_bug and cell.build.release == self.deciding.build.release)
            for cell in active
        )

    @property
    def has_other_packages(self) -> bool:
        """Does the bug go away only together with a change in the version of a supplied package?"""
        changed = (edge for edge in edges.find_edges(self._judged) if not edge.has_same_packages)
        return any(edge.passing.build.release > edge.failing.build.release for edge in changed)

    @property
    def unfixed_backend_cell(self) -> Cell | None:
        """A backend's last cell, if it reproduces after the fix, or a later release on that backend was not tried."""
        row = _on_backend_of(self.deciding, self._judged)
        last_failing = next((cell for cell in reversed(row) if not cell.is_clear), self.last_reproduced)
        fixed = _newer_than(last_failing, row)
        for cell in reproduced_cells({cell.build.backend: cell for cell in self._judged}.values()):
            is_after_fix = fixed and fixed[0].build.release <= cell.build.release
            if is_after_fix or _has_successor(cell.build, self._releases):
                return cell
        return None

    @property
    def timed_out_cell(self) -> Cell | None:
        same_version = (cell for cell in self.cells if cell.build.release == self.deciding.build.release)
        cells = self.after_deciding + [cell for cell in same_version if cell.build.backend in self._backends]
        return next((cell for cell in cells if cell.settled is Verdict.TIMED_OUT), None)

    @property
    def unanswered_cell(self) -> Cell | None:
        """A cell that could disprove a fix, but that crashgrid has not managed to run on the current harness."""
        newest = reversed(_as_new_as(self.deciding, self.cells))
        unanswered = (cell for cell in newest if cell.settled in (None, Verdict.ERROR) or cell.is_outdated)
        return next((cell for cell in unanswered if cell.build.backend in self._backends), None)

    @property
    def interrupted_cell(self) -> Cell | None:
        """A cell whose repeats were cancelled or are waiting, while the passes could still be luck."""
        if self.chance_of_luck <= edges.SURE and not self.flaky_cell:
            return None
        return next((cell for cell in self.cells if cell.is_interrupted and cell.can_judge), None)

    @property
    def signal_cell(self) -> Cell | None:
        """A cell after the bug that dies of a signal, unless a later one on its backend passes."""
        last_passing = {cell.build.backend: cell.build for cell in self.cells if cell.is_clear}
        for cell in reversed(_newer_than(self.last_reproduced, self.cells)):
            if cell.signal and not _has_successor(cell.build, last_passing.values()):
                return cell
        return None

    @property
    def only_backend(self) -> Backend | None:
        """The only backend with the bug, provided that another one passes in a version that has the bug."""
        first, last = self.reproduced[0].build, self.last_reproduced.build
        passing = self._on_other_backends(Verdict.PASSED)
        has_contrast = any(first.release <= cell.build.release <= last.release for cell in passing)
        return last.backend if has_contrast and len(self._backends) == 1 else None

    @property
    def regression(self) -> Finding | None:
        """A defect that was fixed and came back began again at its latest regression."""
        first = self.reproduced[0]
        since_first = _newer_than(first, _on_backend_of(self.last_reproduced, self._judged))
        for good, bad in reversed(list(pairwise(since_first))):
            if good.is_clear and bad.settled is Verdict.REPRODUCED and not self.flaky_cell:
                return Finding(Fact.CAME_BACK, [good, bad])
        earlier = [cell for cell in self._judged if cell.build.release < first.build.release]
        if not (earlier and earlier[-1].is_clear and edges.Edge(first, earlier[-1]).has_same_packages):
            return None
        old, new = earlier[-1].build, first.build
        has_gap = new.is_nightly or any(old.release < build.release < new.release for build in self._releases)
        return Finding(Fact.REGRESSED_BETWEEN if has_gap else Fact.REGRESSED_IN, [earlier[-1], first])

    @property
    def fix(self) -> tuple[Cell, Cell]:
        """The last cell that fails in any way, and the first one after it. The deciding cell must be clear."""
        failing = [cell for cell in self.after_bug if not cell.is_clear]
        last_failing = failing[-1] if failing else self.last_reproduced
        return last_failing, _newer_than(last_failing, self.after_bug)[0]

    def backend_findings(self) -> list[Finding]:
        findings = [Finding(Fact.ONE_BACKEND, [self.last_reproduced])] if self.only_backend else []
        if failing := self._on_other_backends(Verdict.OTHER_FAILURE):
            findings.append(Finding(Fact.OTHER_FAILURE, failing))
        passing = [cell for cell in _as_new_as(self.deciding, self.cells) if cell.settled is Verdict.PASSED]
        if passing and self.deciding not in passing and not self.only_backend:
            never_failed = all(cell.build.backend not in self._backends for cell in passing)
            findings.append(Finding(Fact.PASSES_ON_OTHER_BACKEND if never_failed else Fact.PASSES, passing))
        return findings

    def _on_other_backends(self, verdict: Verdict) -> list[Cell]:
        return [c for c in self.cells if c.settled is verdict and c.build.backend not in self._backends]


def _newer_than(cell: Cell, cells: list[Cell]) -> list[Cell]:
    return [other for other in cells if other.build.release > cell.build.release]


def _as_new_as(cell: Cell, cells: list[Cell]) -> list[Cell]:
    return [other for other in cells if other.build.release >= cell.build.release]


def _on_backend_of(cell: Cell, cells: list[Cell]) -> list[Cell]:
    return [other for other in cells if other.build.backend is cell.build.backend]


def _has_successor(build: Build, builds: Iterable[Build]) -> bool:
    return any(other.backend is build.backend and other.release > build.release for other in builds)
