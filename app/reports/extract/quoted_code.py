"""The last places to look for a script: a traceback, and calls quoted inside sentences."""

import re
from dataclasses import replace

from app.failures.failure import Failure
from app.libraries.library import Library
from app.reports.extract.snippet import Snippet, assemble
from app.reports.extract.statements import ReadingBudget, read_pieces
from app.reports.origin import DESCRIPTION, OriginKind
from app.reports.prose import hints

MAX_SCRAPS = 10

_CELL = re.compile(r"\s*(?:<ipython-input-[\w-]+> in |(?:Cell|Input) In ?\[\d+\])")
_NUMBERED = re.compile(r"(?:-*>)? *\d{1,4}(?: (.*))?$")
_INLINE = re.compile(r"`([^`\n]{6,300}[)\]])`")


def trace_snippets(
    text: str, library: Library, reported: Failure | None, budget: ReadingBudget
) -> list[Snippet]:
    """IPython shows a few lines around each call; Python shows one."""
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
    snippets = (_snippet(lines, OriginKind.TRACEBACK, library, budget) for lines in cells[:MAX_SCRAPS])
    return list(filter(None, snippets))


def sentence_snippets(prose: str, library: Library, budget: ReadingBudget) -> list[Snippet]:
    # `mx.nd.topk()` only names a function.
    calls = [
        found for found in _INLINE.finditer(prose) if not re.fullmatch(r"[\w.]+\((?:\.\.\.)?\)", found[1])
    ]
    return [
        replace(snippet, hint=hints.hint_at(prose, *found.span()))
        for found in calls[:MAX_SCRAPS]
        if (snippet := _snippet([found[1]], OriginKind.SENTENCE, library, budget))
    ]


def _snippet(lines: list[str], kind: OriginKind, library: Library, budget: ReadingBudget) -> Snippet | None:
    return assemble(read_pieces(lines, library, budget), library, DESCRIPTION, kind)
