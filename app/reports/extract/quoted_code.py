"""Finds code in tracebacks and inside sentences."""

import re
from dataclasses import replace

from app.failures.failure import Failure
from app.libraries.library import Library
from app.reports.extract.snippet import Snippet, assemble
from app.reports.extract.statements import Budget, read_pieces
from app.reports.origin import DESCRIPTION, OriginKind
from app.reports.prose import hints

MAX_QUOTES = 10
POSITION = 10_000  # Notes on quoted code come after those on the blocks.

_CELL = re.compile(r"\s*(?:<ipython-input-[\w-]+> in |(?:Cell|Input) In ?\[\d+\])")
_NUMBERED = re.compile(r"(?:-*>)? *\d{1,4}(?: (.*))?$")
_INLINE_CODE = re.compile(r"`([^`\n]{6,300}[)\]])`")
_FUNCTION_NAME = re.compile(r"[\w.]+\((?:\.\.\.)?\)")  # `np.sum()` in a sentence is not a call.


def trace_snippets(text: str, library: Library, reported: Failure | None, budget: Budget) -> list[Snippet]:
    """An IPython traceback quotes a few lines around each call, and a Python traceback quotes one line."""
    cells: list[list[str]] = []
    in_cell = False
    for line in text.split("\n"):
        if _CELL.match(line):
            cells.append([])
            in_cell = True
        elif in_cell and (numbered := _NUMBERED.match(line.strip())):
            cells[-1].append(numbered[1] or "")
        else:
            in_cell = False
    if reported and not cells:
        cells = [[call.code] for call in reported.calls if call.function == "<module>" and call.in_script]
    snippets = (_read_snippet(lines, OriginKind.TRACEBACK, library, budget) for lines in cells[:MAX_QUOTES])
    return list(filter(None, snippets))


def sentence_snippets(prose: str, library: Library, budget: Budget) -> list[Snippet]:
    calls = [match for match in _INLINE_CODE.finditer(prose) if not _FUNCTION_NAME.fullmatch(match[1])]
    return [
        replace(snippet, hint=hints.hint_at(prose, *match.span()))
        for match in calls[:MAX_QUOTES]
        if (snippet := _read_snippet([match[1]], OriginKind.SENTENCE, library, budget))
    ]


def _read_snippet(lines: list[str], kind: OriginKind, library: Library, budget: Budget) -> Snippet | None:
    snippet = assemble(read_pieces(lines, library, budget, set()), library, DESCRIPTION, kind)
    return replace(snippet, position=POSITION) if snippet and not budget.is_spent else None
