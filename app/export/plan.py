"""What a test must do to tell a matrix's failing builds from its passing ones."""

import math
import re
from dataclasses import dataclass

from app.failures.failure import Failure, Kind
from app.runs.run import Mode
from app.verdicts.cell import Cell
from app.verdicts.reasons import Verdict

MAX_REPEATS, MISS = 20, 0.01  # a flaky crash is repeated until it would slip through this rarely
MAX_SIGNS, MIN_SIGN, MAX_SIGN = 3, 16, 80

# faulthandler's words, and those of a library's own handler, which may take SIGSEGV from it.
_SIGNAL_SIGNS = ("Fatal Python error", "Segmentation fault")


@dataclass(frozen=True)
class Plan:
    failing: tuple[str, ...]  # the ids of the builds that have the bug
    passing: tuple[str, ...]
    signs: tuple[str, ...]  # in the output of a script that catches its error, or whose child has it
    repeats: int
    modes: frozenset[Mode]  # in which the failing builds show it
    is_hidden: bool  # the script catches its error silently


def plan(code: str, cells: list[Cell]) -> Plan:
    failing = _with(Verdict.REPRODUCED, cells) or _with(Verdict.OTHER_FAILURE, cells)
    signs = (sign for cell in reversed(failing) if cell.observed for sign in _signs(cell.observed))
    return Plan(
        failing=tuple(cell.build.id for cell in failing),
        passing=tuple(cell.build.id for cell in _with(Verdict.PASSED, cells)),
        # The script may print its own words whatever the build does.
        signs=tuple(sign for sign in dict.fromkeys(signs) if sign not in code)[:MAX_SIGNS],
        repeats=max(map(_repeats, failing), default=1),
        modes=frozenset(cell.mode for cell in failing),
        is_hidden=any(cell.is_hidden for cell in failing),
    )


def _with(verdict: Verdict, cells: list[Cell]) -> list[Cell]:
    return [cell for cell in cells if cell.settled is verdict]


def _signs(failure: Failure) -> tuple[str, ...]:
    if failure.kind is Kind.SIGNAL:
        return _SIGNAL_SIGNS
    line = failure.message.partition("\n")[0][:MAX_SIGN].rstrip(": ")
    steady = re.split(r"-?\b\d", line)[0].rstrip(" ([:")  # a check's operands can be garbage
    return next(((sign,) for sign in (steady, line) if len(sign) >= MIN_SIGN), ())


def _repeats(cell: Cell) -> int:
    if not cell.is_flaky:
        return 1
    return min(MAX_REPEATS, math.ceil(math.log(MISS, 1 - cell.reproductions / cell.runs)))
