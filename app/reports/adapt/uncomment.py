"""Uncomments the lines that the reporter says to uncomment."""

import re
import textwrap
from collections.abc import Iterator

from app.reports import syntax
from app.reports.report import Adaptation, Change

MAX_GUESSES = 2
ASKS_TO_UNCOMMENT = re.compile(r"(?i)\bun-?comment|\bcomment(?:ing)? (?:\w+ ){0,3}back in|\bthe commented")
_COMMENT = re.compile(r"(\s*)#+ ?(.*)")


def uncomment(code: str, text: str) -> Iterator[tuple[str, Adaptation]]:
    """Yield the script with one group of lines uncommented. Groups that a comment points to come first."""
    lines = code.split("\n")
    groups = _commented_code(lines) if ASKS_TO_UNCOMMENT.search(text) else []
    marked = [
        group
        for group in groups
        if ASKS_TO_UNCOMMENT.search("\n".join(lines[max(0, group[0] - 1) : group[-1] + 2]))
    ]
    for group in (marked or groups)[:MAX_GUESSES]:
        changed = [
            _COMMENT.sub(r"\1\2", line, 1) if index in group else line for index, line in enumerate(lines)
        ]
        if syntax.compiles(adapted := "\n".join(changed)):
            statement = changed[group[0]].partition("#")[0].strip()[:120]
            yield adapted, Adaptation(Change.UNCOMMENTED, f"`{statement}`")


def _commented_code(lines: list[str]) -> list[range]:
    """Return the longest runs of comment lines that are valid Python and do something."""
    comments = [match[2] if (match := _COMMENT.match(line)) else None for line in lines[:600]]
    groups, start = list[range](), 0
    while start < len(comments) and len(groups) < 10:
        end, length = start, 0
        while end < min(len(comments), start + 10) and comments[end] is not None:
            end += 1
            candidate = textwrap.dedent("\n".join(map(str, comments[start:end])))
            if re.match(r"[^#\n]*[=(]", candidate) and syntax.parse(candidate):
                length = end - start
        groups += [range(start, start + length)] if length else []
        start += length or 1
    return groups
