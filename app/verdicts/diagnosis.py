"""Finds where a failure begins: the line of the script, the operator, and for a signal the native stack."""

from collections.abc import Mapping
from dataclasses import dataclass

from app.builds.build import Build
from app.failures.failure import Failure, Kind
from app.failures.matching import is_same_failure
from app.failures.signature import operator_of
from app.libraries.registry import library_of, runtime_of
from app.reports.report import Candidate
from app.reports.script import SCRIPT_FILE
from app.runs.run import Mode, Purpose, Run
from app.verdicts.cells.cell import Cell, reproduced_cells


def diagnose(candidate: Candidate, cells: list[Cell]) -> tuple[Failure | None, list[Run]]:
    """Return the failure with a trace that names the right line, or else the run that would give one.

    An asynchronous error appears on a later line than its cause. A synchronous run fails on the line itself.
    """
    failing = reproduced_cells(cells)
    if not failing or not (observed := failing[-1].observed) or observed.kind is Kind.HANG:
        return None, []
    is_synchronous = library_of(observed).is_synchronous(candidate.script.env)
    is_synchronous |= not runtime_of(failing[-1].build).is_asynchronous
    was_raised_in_place = observed.kind is not Kind.SIGNAL and not observed.appeared_late
    if observed.calls and (is_synchronous or was_raised_in_place):
        return observed, []
    diagnostic = [run for cell in cells for run in cell.all_runs if run.purpose is Purpose.DIAGNOSE]
    if not diagnostic and not any(cell.awaits_verdict for cell in cells):
        return None, [failing[-1].new_run(Purpose.DIAGNOSE, Mode.SYNCHRONOUS)]
    observations = (run.observation for run in diagnostic if run.observation)
    traced = (failure for each in observations for failure in (*each.failures, *each.hidden) if failure.calls)
    expected = [cell.observed for cell in failing if cell.observed]
    matching = (failure for failure in traced if any(is_same_failure(each, failure) for each in expected))
    return next(matching, None), []


@dataclass(frozen=True)
class FailingLine:
    line: int
    operator: str | None


def failing_line(diagnosis: Failure | None) -> FailingLine | None:
    calls = diagnosis.calls if diagnosis else ()
    line = next((call.line for call in calls if call.file == SCRIPT_FILE), None)
    return FailingLine(line, operator_of(diagnosis)) if diagnosis and line else None


@dataclass(frozen=True)
class NativeStack:
    build: Build
    signal: str
    frames: tuple[str, ...]  # innermost first; a frame with no name is empty
    note: str  # what is missing from it, and why


def find_native_stack(
    cells: list[Cell], debugger_runs: Mapping[tuple[str, str], list[Run]]
) -> tuple[NativeStack | None, list[Run]]:
    """Return the stack, or else the run that would give it. The newest build is the likeliest to have symbols."""
    dying = [cell for cell in cells if cell.signal]
    if not dying or any(cell.awaits_verdict for cell in cells):
        return None, []
    cell = (reproduced_cells(dying) or dying)[-1]
    if not (runs := debugger_runs.get((cell.script_hash, cell.build.id))):
        return None, [cell.new_run(Purpose.DIAGNOSE, Mode.DEBUGGER)]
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
