"""What the original's matrix says about a smaller script."""

from collections.abc import Sequence

from app.builds.build import Backend, Build
from app.failures.matching import is_same_failure
from app.verdicts.cell import Cell
from app.verdicts.reasons import Judgement, Verdict


def control_build(build: Build, cells: Sequence[Cell]) -> Build | None:
    """The build on which a smaller script should still pass: the nearest, and one with the fix if any.

    Never a GPU build, since the search may hold the host's only card.
    """
    passing = [c.build for c in cells if c.settled is Verdict.PASSED and c.build.backend is not Backend.GPU]
    newer = [other for other in passing if other.release > build.release]
    older = [other for other in reversed(passing) if other.release <= build.release and other != build]
    return min(newer or older, key=lambda other: other.backend is not build.backend, default=None)


def differences(original: Sequence[Cell], smaller: Sequence[Cell]) -> list[str]:
    """A phrase for each build on which both have run, and fared differently."""
    before = {cell.build: cell for cell in original}
    pairs = [(before[cell.build], cell) for cell in smaller if cell.build in before]
    changes = {
        now.build.id: change(was.judgement, now.judgement)
        for was, now in pairs
        if was.settled and now.settled
    }
    return [f"{build_id}: {phrase}" for build_id, phrase in changes.items() if phrase]


def change(was: Judgement, now: Judgement) -> str | None:
    if was.verdict is not now.verdict:
        return f"{was.verdict.label} before, {now.verdict.label} now"
    # Where no failure was reported, any crash counts as reproduced.
    if now.verdict is Verdict.REPRODUCED and was.observed and now.observed:
        return None if is_same_failure(was.observed, now.observed) else "another failure now"
    return None
