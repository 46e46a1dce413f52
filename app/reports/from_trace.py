"""A script that a report shows only in its traceback."""

import re

from app.failures.failure import Failure
from app.reports.snippets import Snippet, assemble
from app.reports.statements import Budget, read_pieces

_CELL = re.compile(r"\s*(?:<ipython-input-[\w-]+> in |(?:Cell|Input) In ?\[\d+\])")
_NUMBERED = re.compile(r"\s*(?:-*> *)?(\d{1,4})(?: (.*))?$")


def trace_snippets(text: str, place: str, reported: Failure | None, budget: Budget) -> list[Snippet]:
    """IPython shows a few lines around each call. They count only if they start at the cell's top."""
    cells: list[dict[int, str]] = []
    in_cell = False
    for line in text.split("\n") if "In" in text or "<ipython" in text else []:
        if _CELL.match(line):
            cells.append({})
            in_cell = True
        elif in_cell and (numbered := _NUMBERED.match(line)):
            cells[-1][int(numbered[1])] = numbered[2] or ""
        else:
            in_cell = False
    excerpts = [list(cell.values()) for cell in cells[:5] if cell]
    if reported and not excerpts:
        excerpts = [[call.code] for call in reported.calls if call.function == "<module>" and call.in_script]
    snippets = [assemble(read_pieces(lines, budget), place, "the traceback") for lines in excerpts]
    return [snippet for snippet in snippets if snippet]
