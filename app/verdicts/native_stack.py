"""Asks for the run that shows where in the native code a script dies, and says what that run found."""

from dataclasses import dataclass

from app.builds.build import Build
from app.reports.report import Candidate
from app.runs.run import Mode, Purpose, Run
from app.verdicts.cell import Cell, reproduced_cells


@dataclass(frozen=True)
class NativeStack:
    build: Build
    signal: str
    frames: tuple[str, ...]  # innermost first; a frame with no name is empty
    note: str  # what is missing from it, and why


def find_native_stack(
    candidate: Candidate, cells: list[Cell], debugger_runs: list[Run]
) -> tuple[NativeStack | None, list[Run]]:
    """Return the stack, or else the run that would give it. The newest build is the likeliest to have symbols."""
    dying = [cell for cell in cells if cell.signal]
    if not dying or any(cell.awaits_verdict for cell in cells):
        return None, []
    cell = (reproduced_cells(dying) or dying)[-1]
    wanted = Run(candidate.script_on(cell.build).hash, cell.build.id, Purpose.DIAGNOSE, Mode.DEBUGGER)
    runs = [
        run
        for run in debugger_runs
        if (run.script_hash, run.build_id) == (wanted.script_hash, wanted.build_id)
    ]
    if not runs:
        return None, [wanted]
    if not (seen := runs[-1].observation):
        return None, []
    outcome, frames, note = seen.outcome, seen.native_frames, ""
    if not frames:
        cause = outcome.error or (outcome.lacks and f"it needs {outcome.lacks}")
        if outcome.signal:
            cause = "the process died before its stack could be read, as it does when the stack overflows"
        note = f"There is no native stack: {cause or 'the script did not crash when it ran on one thread'}."
    elif unnamed := frames.count(""):
        note = f"The build has no symbols for {unnamed} of these {len(frames)} frames, so they have no names."
    return NativeStack(cell.build, outcome.signal or str(cell.signal), frames, note), []
