"""Several traces side by side, with equal frames on one row."""

from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import groupby

from app.failures.failure import Failure
from app.failures.signature import is_noise
from app.libraries.registry import library_of


@dataclass(frozen=True)
class Row:
    frame: str
    is_noise: bool
    present: tuple[bool, ...]  # for each trace


def align(failures: list[Failure]) -> list[list[Row]]:
    """Innermost first, in runs that are either all noise or all telling."""
    order: list[tuple[str, bool]] = []
    stacks = [_stack(failure) for failure in failures]
    for stack in stacks:
        merged: list[tuple[str, bool]] = []
        for change, start, end, own_start, own_end in SequenceMatcher(
            None, order, stack, autojunk=False
        ).get_opcodes():
            merged += order[start:end] + ([] if change == "equal" else stack[own_start:own_end])
        order = list(dict.fromkeys(merged))
    order.sort(key=lambda frame: frame[0].endswith("()"))  # every native frame lies inside every Python call
    rows = [Row(*frame, tuple(frame in stack for stack in stacks)) for frame in order]
    return [list(run) for _, run in groupby(rows, key=lambda row: row.is_noise)]


def _stack(failure: Failure) -> list[tuple[str, bool]]:
    native = [(frame, is_noise(frame, library_of(failure))) for frame in failure.frames]
    traces = library_of(failure).traces
    noise = traces.wrapper_calls | traces.waiting_calls
    python = [
        (f"{call.function}()", call.function in noise)
        for call in failure.calls
        if not call.in_script and call.function != "<module>"
    ]
    return list(dict.fromkeys(native + python))
