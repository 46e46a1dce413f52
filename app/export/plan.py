"""Decides what a regression test must do to fail on the failing builds and pass on the others."""

import math
import re
from dataclasses import dataclass

from app.failures.failure import Failure, Kind
from app.reports.report import Side
from app.runs.run import Mode
from app.verdicts.cell import Cell, reproduced_cells
from app.verdicts.oracles.oracle import Oracle
from app.verdicts.reasons import Reason, Verdict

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
    wanted_error: str | None = None  # a text of the error that the script must end with
    right_outputs: tuple[tuple[str, int], ...] = ()  # each text, and how often a passing build prints it
    wrong_outputs: tuple[tuple[str, int], ...] = ()  # the same for a failing build, if no build passes


def plan_test(code: str, cells: list[Cell], expected: Oracle) -> Plan:
    failing = reproduced_cells(cells) or [cell for cell in cells if cell.settled is Verdict.OTHER_FAILURE]
    texts = (text for cell in reversed(failing) if cell.observed for text in _error_texts(cell.observed))
    rights = _printed_results(cells, expected, Reason.RIGHT_RESULT)
    wanted = [cell.observed for cell in cells if cell.settled is Verdict.PASSED and cell.observed]
    error = next(reversed(wanted), expected.wanted_error)
    return Plan(
        wanted_error=next(iter(_error_texts(error)), error.exception or "Error") if error else None,
        right_outputs=rights,
        wrong_outputs=() if rights else _printed_results(cells, expected, Reason.WRONG_RESULT),
        failing=tuple(cell.build.id for cell in failing),
        passing=tuple(cell.build.id for cell in cells if cell.settled is Verdict.PASSED),
        # If the script itself contains a text, it may print that text on any build.
        error_texts=tuple(text for text in dict.fromkeys(texts) if text not in code)[:MAX_ERROR_TEXTS],
        repeats=max((_repeats_needed(cell) for cell in failing if cell.is_flaky), default=1),
        modes=frozenset(cell.mode for cell in failing),
        is_hidden=any(cell.is_hidden for cell in failing),
    )


def _printed_results(cells: list[Cell], expected: Oracle, reason: Reason) -> tuple[tuple[str, int], ...]:
    """Use the newest build's own text, because the report's may be rounded or in an old format."""
    outcomes = [
        cell.settled_by.outcome for cell in cells if cell.settled_by and cell.settled_by.reason is reason
    ]
    if not (printed := outcomes and outcomes[-1].printed):
        return ()
    is_right = reason is Reason.RIGHT_RESULT
    results = [
        each for each in expected.results if (each.side is Side.RIGHT) is is_right and each.is_comparable
    ]
    results = [each for each in results if each.side is Side.WRONG] or results
    whole = _spaced("".join(text for _, text in printed))
    texts = dict.fromkeys(_spaced(result.printed_in(printed)) for result in results)
    return tuple((text, whole.count(text)) for text in texts if text.strip() and text in whole)


def _spaced(text: str) -> str:
    """Give each word its own spaces, so that a count finds only whole words. The test does the same."""
    return "".join(f" {word} " for word in text.split())


def _error_texts(failure: Failure) -> tuple[str, ...]:
    if failure.kind is Kind.SIGNAL:
        return _SIGNAL_TEXTS
    line = failure.message.partition("\n")[0][:MAX_TEXT_LENGTH].rstrip(": ")
    before_numbers = re.split(r"-?\b\d", line)[0].rstrip(" ([:")  # a check's operands can be garbage
    return next(((text,) for text in (before_numbers, line) if len(text) >= MIN_TEXT_LENGTH), ())


def _repeats_needed(flaky: Cell) -> int:
    return min(MAX_REPEATS, math.ceil(math.log(MISS_CHANCE, 1 - flaky.reproductions / flaky.runs)))
