"""Decides what a regression test must do to fail on the failing builds and pass on the others."""

import re
from dataclasses import dataclass

from app.failures.failure import Failure, Kind
from app.runs.run import Mode
from app.verdicts.assess import Assessment
from app.verdicts.cells.cell import Cell, reproduced_cells
from app.verdicts.cells.reasons import Reason, Verdict
from app.verdicts.conclusions.findings import Unproved
from app.verdicts.oracles.raises import Raises

MAX_REPEATS = 20
MISS_CHANCE = 0.01  # a flaky script is repeated until the chance of missing its crash is below this
MAX_ERROR_TEXTS = 3
MIN_TEXT_LENGTH, MAX_TEXT_LENGTH = 16, 80

# faulthandler prints the first. A library may replace the SIGSEGV handler with one that prints the second.
_SIGNAL_TEXTS = ("Fatal Python error", "Segmentation fault")

Output = tuple[tuple[str, int], ...]  # each compared line, and how often a build prints it


@dataclass(frozen=True)
class Plan:
    failing: tuple[str, ...]  # the ids of the builds that have the bug
    passing: tuple[str, ...]
    # The test searches the output for these, in case the script catches the error or a child process crashes.
    error_texts: tuple[str, ...]
    repeats: int
    modes: frozenset[Mode]  # the modes in which the failing builds show the bug
    is_hidden: bool  # the script catches its error silently
    wanted_error: str | None = None  # a text of the error that the script must meet
    catches_wanted_error: bool = False
    is_refused: bool = False  # a crash has become the wanted error, which the report did not ask for
    right_output: Output = ()
    wrong_outputs: tuple[Output, ...] = ()  # if no build prints the right one; releases format it differently


def plan_test(code: str, assessment: Assessment) -> Plan:
    cells, oracle = assessment.cells, assessment.oracle
    failing = reproduced_cells(cells) or [cell for cell in cells if cell.settled is Verdict.OTHER_FAILURE]
    texts = (text for cell in reversed(failing) if cell.observed for text in _error_texts(cell.observed))
    doubts = assessment.conclusion.doubts
    refusing = [cell for doubt in doubts if doubt.fact is Unproved.REFUSED for cell in doubt.cells]
    refusing = [cell for cell in cells if cell in refusing]  # The doubt may be about another claim's script.
    passing = refusing or [cell for cell in cells if cell.is_clear]
    raising = next((cell.settled_by for cell in reversed(passing) if cell.observed), None)
    error = raising.observed if raising else oracle.error if isinstance(oracle, Raises) else None
    catches_error = bool(raising and raising.outcome.exit_code == 0)
    rights = _outputs(cells, Reason.RIGHT_RESULT)
    repeats = (cell.rate.runs_to_see(MISS_CHANCE, MAX_REPEATS) for cell in failing if cell.is_flaky)
    return Plan(
        failing=tuple(cell.build.id for cell in failing),
        passing=tuple(cell.build.id for cell in passing),
        # If the script itself contains a text, it may print that text on any build.
        error_texts=tuple(text for text in dict.fromkeys(texts) if text not in code)[:MAX_ERROR_TEXTS],
        repeats=max(repeats, default=1),
        modes=frozenset(cell.mode for cell in failing),
        is_hidden=catches_error or any(cell.settled_by and cell.settled_by.is_hidden for cell in failing),
        wanted_error=next(iter(_error_texts(error)), error.exception or "Error") if error else None,
        catches_wanted_error=catches_error,
        is_refused=bool(refusing),
        right_output=rights[-1] if rights else (),
        wrong_outputs=() if rights else tuple(dict.fromkeys(_outputs(cells, Reason.WRONG_RESULT))),
    )


def _outputs(cells: list[Cell], reason: Reason) -> list[Output]:
    """Use each build's own text, because the report's may be rounded or in an old format."""
    outputs = []
    for judgement in (cell.settled_by for cell in cells if cell.settled_by and cell.reason is reason):
        whole = _spaced("".join(text for _, text in judgement.outcome.printed or ()))
        texts = dict.fromkeys(_spaced(line.printed) for line in judgement.lines)
        # A line that two statements printed together is not made of whole words.
        texts = dict.fromkeys(text if text in whole else text.strip() for text in texts)
        outputs.append(tuple((text, whole.count(text)) for text in texts if text and text in whole))
    return list(filter(None, outputs))


def _spaced(text: str) -> str:
    """Give each word its own spaces, so that a count finds only whole words. The test does the same."""
    return "".join(f" {word} " for word in text.split())


def _error_texts(failure: Failure) -> tuple[str, ...]:
    if failure.kind is Kind.SIGNAL:
        return _SIGNAL_TEXTS
    line = failure.message.partition("\n")[0][:MAX_TEXT_LENGTH].rstrip(": ")
    before_numbers = re.split(r"-?\b\d", line)[0].rstrip(" ([:")  # a check's operands can be garbage
    return next(((text,) for text in (before_numbers, line) if len(text) >= MIN_TEXT_LENGTH), ())
