"""The life of a bug that has reproduced, as its matrix shows it."""

from functools import cached_property

from packaging.version import Version

from app.mxnet.releases import CATALOGUE, Backend
from app.mxnet.versions import is_release
from app.verdicts import edges, phrases
from app.verdicts.cell import Cell
from app.verdicts.judge import Verdict

_WORST_LAST = [Verdict.PASSED, Verdict.OTHER_FAILURE, Verdict.REPRODUCED]


class History:
    def __init__(self, cells: list[Cell]) -> None:
        """`cells` go from old to new, and at least one is reproduced."""
        self.cells = cells
        self.reproduced = [cell for cell in cells if cell.settled is Verdict.REPRODUCED]
        self.last = self.reproduced[-1]
        # A pass on one backend says nothing about another backend's bug.
        self.backends = {cell.build.backend for cell in self.reproduced}
        self.lineage = [c for c in cells if c.build.backend in self.backends and c.settled in _WORST_LAST]
        self.deciding = max(
            self.lineage, key=lambda c: (c.build.release, _WORST_LAST.index(c.settled or Verdict.PASSED))
        )
        self.later = [cell for cell in self.lineage if cell.build.release > self.last.build.release]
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
        latest = {cell.build.backend: cell for cell in self.lineage}
        return [cell for cell in latest.values() if cell.settled is Verdict.REPRODUCED]

    @property
    def uncured(self) -> Cell | None:
        """One that still failed where the deciding backend had been mended, so that this fix is not its fix."""
        own = [cell for cell in self.lineage if cell.build.backend is self.deciding.build.backend]
        last_failing = max(cell.build.release for cell in own if cell.settled is not Verdict.PASSED)
        mended = [cell.build.release for cell in own if cell.build.release > last_failing]
        return next((cell for cell in self.left_failing if mended and mended[0] <= cell.build.release), None)

    @property
    def timed_out(self) -> Cell | None:
        beside = [
            c
            for c in self.cells
            if c.build.release == self.deciding.build.release and c.build.backend in self.backends
        ]
        return next((cell for cell in self.newer + beside if cell.settled is Verdict.TIMED_OUT), None)

    @property
    def unanswered(self) -> Cell | None:
        """A build that could speak against a fix, and has not been heard for reasons of our own."""
        return next(
            (
                cell
                for cell in reversed(self.cells)
                if cell.build.backend in self.backends
                and cell.build.release >= self.deciding.build.release
                and (cell.settled in (None, Verdict.ERROR) or cell.is_outdated)
            ),
            None,
        )

    @property
    def interrupted(self) -> Cell | None:
        """One whose repeats were cancelled or wait, while the passes could still be luck."""
        is_sure = self.luck <= edges.SURE and not self.flaky
        return (
            None
            if is_sure
            else next((cell for cell in self.cells if cell.is_interrupted and cell.judges), None)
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
    def regression(self) -> str | None:
        bad = self.reproduced[0].build
        earlier = [cell for cell in self.lineage if cell.build.release < bad.release]
        if not earlier or earlier[-1].settled is not Verdict.PASSED:
            return None
        good = earlier[-1].build
        skipped = any(good.release < build.release < bad.release for build in CATALOGUE.values())
        return f"Regressed between {good.label} and {bad.label}" if skipped else f"Regressed in {bad.label}"

    def still_broken(self) -> str:
        newest, oldest = self.deciding.build, self.reproduced[0].build.label
        if self.regression:
            return f"{self.regression}, and still broken on {newest.id}"
        since = "" if oldest == newest.label else f", as far back as {oldest}"
        return f"Still broken on {newest.id}{since}"

    def fixed(self, reported_version: str | None) -> str:
        failing = [self.last, *(cell for cell in self.later if cell.settled is Verdict.OTHER_FAILURE)][-1]
        first = next(cell.build for cell in self.later if cell.build.release > failing.build.release)
        text = f"Fixed between {failing.build.label} and {first.label}"
        if failing is not self.last:
            text += f" (it failed in another way after {self.last.build.label})"
        text += f", and passes on {self.deciding.build.id}"
        if self.luck > edges.SURE:
            text += f", though the evidence is thin ({phrases.count(self.passes, 'pass', 'es')})"
        for last in (cell.build for cell in self.left_failing):
            if any(b.backend is last.backend and b.release > last.release for b in CATALOGUE.values()):
                text += f"; {last.backend.label} was last judged on {last.label}, where it still failed"
        reported = Version(reported_version) if reported_version else None
        if reported and reported.release[:2] > first.release.release[:2]:
            text += f"; yet it was reported on the later {reported_version}, so the script may miss something"
        elif reported and is_release(first, reported_version):
            text += f"; it was reported on {reported_version}, so check that this was a build from before that release"
        return text

    def backend_notes(self) -> list[str]:
        notes = [f"{self.only_backend.label} only"] if self.only_backend else []
        if failing := self._others(Verdict.OTHER_FAILURE):
            fails = "also fails" if self.deciding.settled is Verdict.OTHER_FAILURE else "fails"
            notes.append(f"it {fails} in another way on {phrases.builds(failing)}")
        passing = [
            c
            for c in self.cells
            if c.settled is Verdict.PASSED and c.build.release >= self.deciding.build.release
        ]
        if passing and self.deciding not in passing and not self.only_backend:
            is_apart = all(cell.build.backend not in self.backends for cell in passing)
            why = ", but was never seen on that backend" if is_apart else ""
            notes.append(f"it passes on {phrases.builds(passing)}{why}")
        return notes

    def _others(self, verdict: Verdict) -> list[Cell]:
        return [
            cell for cell in self.cells if cell.settled is verdict and cell.build.backend not in self.backends
        ]
