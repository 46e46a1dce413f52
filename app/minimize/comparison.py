"""Compares a smaller script with the matrix of the original script."""

from collections.abc import Sequence

from app.builds.build import Backend, Build
from app.failures.matching import is_same_failure
from app.verdicts.cells.cell import Cell
from app.verdicts.cells.reasons import Judgement, Verdict


def choose_control_build(build: Build, cells: Sequence[Cell]) -> Build | None:
    """Return the nearest build on which a smaller script must stay clear of the defect. Prefer one that has the fix."""
    # A GPU build is never chosen, because the search may be using the host's only GPU.
    passing = [c.build for c in cells if c.is_clear and c.build.backend is not Backend.GPU]
    newer = [other for other in passing if other.release > build.release]
    older = [other for other in reversed(passing) if other.release <= build.release and other != build]
    return min(newer or older, key=lambda other: other.backend is not build.backend, default=None)


def describe_differences(original: Sequence[Cell], smaller: Sequence[Cell]) -> list[str]:
    """Describe each build on which both scripts have run, with different results."""
    before = {cell.build: cell for cell in original if cell.settled}
    differences = []
    for cell in (cell for cell in smaller if cell.settled and cell.build in before):
        if change := _describe_change(before[cell.build].judgement, cell.judgement):
            differences.append(f"{cell.build.id}: {change}")
    return differences


def _describe_change(before: Judgement, now: Judgement) -> str | None:
    if before.verdict is not now.verdict:
        return f"{before.verdict.label} before, {now.verdict.label} now"
    # If no failure was reported, any crash counts as reproduced, so the two crashes may differ.
    if now.verdict is Verdict.REPRODUCED and before.observed and now.observed:
        return None if is_same_failure(before.observed, now.observed) else "another failure now"
    return None
