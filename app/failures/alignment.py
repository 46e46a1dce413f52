"""Puts several traces side by side, with equal frames on one row."""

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
    """Return the rows, innermost first, in groups that are either all noise or all significant."""
    order: list[tuple[str, bool]] = []
    stacks = [_label_frames(failure) for failure in failures]
    for stack in stacks:
        merged: list[tuple[str, bool]] = []
        matcher = SequenceMatcher(None, order, stack, autojunk=False)
        for change, start, end, stack_start, stack_end in matcher.get_opcodes():
            merged += order[start:end] + ([] if change == "equal" else stack[stack_start:stack_end])
        order = list(dict.fromkeys(merged))
    order.sort(key=lambda frame: frame[0].endswith("()"))  # native frames are deeper than any Python call
    rows = [Row(*frame, tuple(frame in stack for stack in stacks)) for frame in order]
    return [list(group) for _, group in groupby(rows, key=lambda row: row.is_noise)]


def _label_frames(failure: Failure) -> list[tuple[str, bool]]:
    """Return the name of each frame, and whether it is noise."""
    library = library_of(failure)
    native = [(frame, is_noise(frame, library)) for frame in failure.frames]
    noise = library.traces.wrapper_calls | library.traces.waiting_calls
    functions = [call.function for call in failure.calls if not call.in_script]
    python = [(f"{name}()", name in noise) for name in functions if name != "<module>"]
    return list(dict.fromkeys(native + python))
