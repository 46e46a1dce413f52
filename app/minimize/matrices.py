"""What the original's matrix says about a smaller script."""

from collections.abc import Sequence

from app.mxnet.releases import Backend, Build
from app.verdicts.cell import Cell
from app.verdicts.judge import Verdict


def control_for(build: Build, cells: Sequence[Cell]) -> Build | None:
    """The build on which a smaller script should still pass: the nearest, and one with the fix if any.

    Never a GPU build, since the search may hold the host's only card.
    """
    passing = [c.build for c in cells if c.settled is Verdict.PASSED and c.build.backend is not Backend.GPU]
    newer = [other for other in passing if other.release > build.release]
    older = [other for other in reversed(passing) if other.release <= build.release and other != build]
    return min(newer or older, key=lambda other: other.backend is not build.backend, default=None)


def differences(original: Sequence[Cell], smaller: Sequence[Cell]) -> list[str]:
    """A phrase for each build on which both have a verdict, and not the same one."""
    before = {cell.build: cell.settled for cell in original}
    return [
        f"{cell.build.id}: {was.label} before, {cell.settled.label} now"
        for cell in smaller
        if (was := before.get(cell.build)) and cell.settled and cell.settled is not was
    ]
