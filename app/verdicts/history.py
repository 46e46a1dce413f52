"""The life of a bug that has reproduced, as its matrix shows it."""

from functools import cached_property

from packaging.version import Version

from app.builds.build import Backend
from app.libraries.registry import library_of
from app.verdicts import edges
from app.verdicts.cell import Cell, reproduced
from app.verdicts.findings import Fact, Finding
from app.verdicts.reasons import Verdict

_WORST_LAST = [Verdict.PASSED, Verdict.OTHER_FAILURE, Verdict.REPRODUCED]


class History:
    def __init__(self, cells: list[Cell]) -> None:
        """`cells` go from old to new, and at least one is reproduced."""
        self.cells = cells
        self.reproduced = reproduced(cells)
        self.last = self.reproduced[-1]
        self._releases = library_of(self.last.build).releases.builds
        # A pass on one backend says nothing about another backend's bug.
        self.backends = {cell.build.backend for cell in self.reproduced}
        self.same_backend_cells = [
            c for c in cells if c.build.backend in self.backends and c.settled in _WORST_LAST
        ]
        self.deciding = max(
            self.same_backend_cells,
            key=lambda c: (c.build.release, _WORST_LAST.index(c.settled or Verdict.PASSED)),
        )
        self.later = [
            cell for cell in self.same_backend_cells if cell.build.release > self.last.build.release
        ]
        self.newer = [cell for cell in cells if cell.build.release > self.deciding.build.release]
        self.passes = sum(cell.passes for cell in self.later)

    @cached_property
    def luck(self) -> float:
        # The repeats went to the edge on the deciding backend.
        repeated = [cell for cell in self.reproduced if cell.build.backend is self.deciding.build.backend][-1]
        return edges.luck(edges.rarest(repeated, self.cells), self.passes)

    @property
    def could_change(self) -> bool:
        """Could a run that is under way change the answer? No number of passes undoes a reproduction."""
        active = [cell for cell in self.cells if cell.is_active]
        if any(cell.is_outdated for cell in active):
            return True
        if self.deciding.settled is Verdict.PASSED and active:
            # A rare crash shows itself in the repeats, wherever they run.
            if self.luck > edges.SURE or self.last.runs < edges.MIN_RUNS or self.flaky:
                return True
            return any(cell.settled is not Verdict.REPRODUCED for cell in active)
        return any(
            cell.build.release > self.deciding.build.release
            or (self.later and not cell.settled)
            or (self.later and cell.build.release == self.deciding.build.release)
            for cell in active
        )

    @property
    def left_failing(self) -> list[Cell]:
        """The reproductions that are their backend's last word."""
        latest = {cell.build.backend: cell for cell in self.same_backend_cells}
        return reproduced(latest.values())

    @property
    def unfixed_backend_cell(self) -> Cell | None:
        """One that still failed where the deciding backend had been mended, so that this fix is not its fix."""
        own = [cell for cell in self.same_backend_cells if cell.build.backend is self.deciding.build.backend]
        last_failing = max(cell.build.release for cell in own if cell.settled is not Verdict.PASSED)
        mended = [cell.build.release for cell in own if cell.build.release > last_failing]
        return next((cell for cell in self.left_failing if mended and mended[0] <= cell.build.release), None)

    @property
    def timed_out(self) -> Cell | None:
        same_version = (cell for cell in self.cells if cell.build.release == self.deciding.build.release)
        beside = [cell for cell in same_version if cell.build.backend in self.backends]
        return next((cell for cell in self.newer + beside if cell.settled is Verdict.TIMED_OUT), None)

    @property
    def unanswered(self) -> Cell | None:
        """A build that could speak against a fix, and has not been heard for reasons of our own."""
        own = (cell for cell in reversed(self.cells) if cell.build.backend in self.backends)
        newest = (cell for cell in own if cell.build.release >= self.deciding.build.release)
        return next(
            (cell for cell in newest if cell.settled in (None, Verdict.ERROR) or cell.is_outdated), None
        )

    @property
    def interrupted(self) -> Cell | None:
        """One whose repeats were cancelled or wait, while the passes could still be luck."""
        is_sure = self.luck <= edges.SURE and not self.flaky
        return next(
            (cell for cell in self.cells if cell.is_interrupted and cell.judges and not is_sure), None
        )

    @property
    def dying(self) -> Cell | None:
        """A build that is as new as the fix and dies of a signal, with no later release of its backend passing."""
        passing = [cell.build for cell in self.cells if cell.settled is Verdict.PASSED]
        for cell in reversed(self.cells):
            build = cell.build
            is_mended = any(b.backend is build.backend and b.release > build.release for b in passing)
            if cell.signal and build.release > self.last.build.release and (build.name or not is_mended):
                return cell
        return None

    @property
    def flaky(self) -> Cell | None:
        return next((cell for cell in reversed(self.reproduced) if cell.is_flaky), None)

    @property
    def only_backend(self) -> Backend | None:
        """Said only when another backend passes among the releases that have the bug."""
        first, last = self.reproduced[0].build.release, self.last.build.release
        spared = any(first <= cell.build.release <= last for cell in self._others(Verdict.PASSED))
        return self.last.build.backend if spared and len(self.backends) == 1 else None

    @property
    def regression(self) -> Finding | None:
        bad = self.reproduced[0]
        earlier = [cell for cell in self.same_backend_cells if cell.build.release < bad.build.release]
        if not earlier or (good := earlier[-1]).settled is not Verdict.PASSED:
            return None
        has_gap = any(good.build.release < build.release < bad.build.release for build in self._releases)
        return Finding(Fact.REGRESSED_BETWEEN if has_gap else Fact.REGRESSED_IN, [good, bad])

    def still_broken(self) -> list[Finding]:
        oldest, newest = self.reproduced[0], self.deciding
        if self.regression or oldest.build.label == newest.build.label:
            return list(filter(None, [self.regression, Finding(Fact.STILL_BROKEN, [newest])]))
        return [Finding(Fact.BROKEN_SINCE, [oldest, newest])]

    def fixed(self, reported_version: str | None) -> list[Finding]:
        failing = [self.last, *(cell for cell in self.later if cell.settled is Verdict.OTHER_FAILURE)][-1]
        first = next(cell for cell in self.later if cell.build.release > failing.build.release)
        findings = [Finding(Fact.FIXED, [failing, first]), Finding(Fact.PASSES, [self.deciding])]
        if self.luck > edges.SURE:
            findings.append(Finding(Fact.BUT_FEW_PASSES, number=self.passes))
        if failing is not self.last:
            findings.append(Finding(Fact.CHANGED_BEFORE_FIX, [self.last]))
        for cell in self.left_failing:
            if any(
                b.backend is cell.build.backend and b.release > cell.build.release for b in self._releases
            ):
                findings.append(Finding(Fact.BACKEND_NOT_RETRIED, [cell]))
        if reported_version and Version(reported_version).release[:2] > first.build.release.release[:2]:
            findings.append(Finding(Fact.REPORTED_AFTER_FIX, text=reported_version))
        elif reported_version and first.build.is_release(reported_version):
            findings.append(Finding(Fact.REPORTED_ON_FIX, text=reported_version))
        return findings

    def backend_findings(self) -> list[Finding]:
        findings = [Finding(Fact.ONE_BACKEND, [self.last])] if self.only_backend else []
        if failing := self._others(Verdict.OTHER_FAILURE):
            findings.append(Finding(Fact.OTHER_FAILURE, failing))
        newest = (cell for cell in self.cells if cell.build.release >= self.deciding.build.release)
        passing = [cell for cell in newest if cell.settled is Verdict.PASSED]
        if passing and self.deciding not in passing and not self.only_backend:
            never_failed = all(cell.build.backend not in self.backends for cell in passing)
            findings.append(Finding(Fact.PASSES_ON_OTHER_BACKEND if never_failed else Fact.PASSES, passing))
        return findings

    def _others(self, verdict: Verdict) -> list[Cell]:
        return [
            cell for cell in self.cells if cell.settled is verdict and cell.build.backend not in self.backends
        ]
