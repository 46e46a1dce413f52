"""Decides what a regression test must do to fail on the failing builds and pass on the others."""

import math
import re
from dataclasses import dataclass

from app.failures.failure import Failure, Kind
from app.runs.run import Mode
from app.verdicts.cell import Cell, reproduced_cells
from app.verdicts.reasons import Verdict

MAX_REPEATS = 20
MISS_CHANCE = 0.01  # a flaky script is repeated until the chance of missing its crash is below this
MAX_ERROR_TEXTS = 3
MIN_TEXT_LENGTH, MAX_TEXT_LENGTH = 16, 80

# faulthandler prints the first. A library may replace the SIGSEGV handler with one that prints the second.
_SIGNAL_TEXTS = ("Fatal Python error", "Segmentation fault")


@dataclass(frozen=True)
class Plan:
    failing: tuple[str, ...]  # the ids of the builds that have the bug
    passing: tuple[str, ...]
    # The test searches the output for these, in case the script catches the error or a child process crashes.
    error_texts: tuple[str, ...]
    repeats: int
    modes: frozenset[Mode]  # the modes in which the failing builds show the bug
    is_hidden: bool  # the script catches its error silently


def plan_test(code: str, cells: list[Cell]) -> Plan:
    failing = reproduced_cells(cells) or [cell for cell in cells if cell.settled is Verdict.OTHER_FAILURE]
    texts = (text for cell in reversed(failing) if cell.observed for text in _error_texts(cell.observed))
    return Plan(
        failing=tuple(cell.build.id for cell in failing),
        passing=tuple(cell.build.id for cell in cells if cell.settled is Verdict.PASSED),
        # If the script itself contains a text, it may print that text on any build.
        error_texts=tuple(text for text in dict.fromkeys(texts) if text not in code)[:MAX_ERROR_TEXTS],
        repeats=max((_repeats_needed(cell) for cell in failing if cell.is_flaky), default=1),
        modes=frozenset(cell.mode for cell in failing),
        is_hidden=any(cell.is_hidden for cell in failing),
    )


def _error_texts(failure: Failure) -> tuple[str, ...]:
    if failure.kind is Kind.SIGNAL:
        return _SIGNAL_TEXTS
    line = failure.message.partition("\n")[0][:MAX_TEXT_LENGTH].rstrip(": ")
    before_numbers = re.split(r"-?\b\d", line)[0].rstrip(" ([:")  # a check's operands can be garbage
    return next(((text,) for text in (before_numbers, line) if len(text) >= MIN_TEXT_LENGTH), ())


def _repeats_needed(flaky: Cell) -> int:
    return min(MAX_REPEATS, math.ceil(math.log(MISS_CHANCE, 1 - flaky.reproductions / flaky.runs)))
