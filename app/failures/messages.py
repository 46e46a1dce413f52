"""Removes the parts of an error message that change between runs, hosts or releases."""

import functools
import re

from app.failures.failure import Failure, statement_of
from app.libraries.library import Library
from app.libraries.registry import library_of

NUMBER = "N"  # replaces every number
QUOTES = "'`"  # a word in these is a name, and keeps them

_PATH = re.compile(r"(?<![\w/])(?:[A-Za-z]:|~|\.\.?)?[/\\][\w.@+-]+(?:[/\\][\w.@+-]+)+")
_SHAPE = re.compile(r"(?:(?<!\w)\[|\()\s*(?:(?:-?\d++L?|None|\?)[\s,]*+)*+[\])]")
_NUMBER = re.compile(r"(?<!\w)-?(?:0x[0-9a-fA-F]+|\d+(?:\.\d*)?(?:e[+-]?\d+)?(?:[UuLlf]{1,3}|-?th)?)(?!\w)")
# This matches the 0 in `dense0_weight`, but not the 16 in `float16`.
_LAYER_NUMBER = re.compile(r"(?<=[a-z])(?<!float)(?<!(?<![a-tv-z])int)\d+(?![a-zA-Z\d])")
_OPERANDS = re.compile(r" ?\([^()]{0,200} vs\.? [^()]{0,200}\)")  # the values that a check compared
# Python adds what it was doing when the stack ran out, which depends on how deep the stack was at the start.
_AFTER_RECURSION = re.compile(r"(?<=maximum recursion depth exceeded).*")
_WORD = re.compile(r"'[^'\s]+'|`[^`\s]+`|\w+|[<>=!]=?")


@functools.lru_cache(maxsize=4096)
def stable_text(message: str, library: Library) -> str:
    """For example, `dense0_weight in /data/a.params has shape (2, 3)` becomes `dense_weight in PATH has shape (N)`."""
    text = library.traces.changing_words.sub("", statement_of(message)[:500]).replace('"', "'")
    text = _AFTER_RECURSION.sub("", text)
    text = _PATH.sub("PATH", re.sub(r"\b[ub]'", "'", text)).replace("<type '", "<class '")
    text = _SHAPE.sub(lambda shape: shape[0] if shape[0] == "()" else f"({NUMBER})", text)
    text = _LAYER_NUMBER.sub("", _NUMBER.sub(NUMBER, text)).replace(f"({NUMBER}) vs", f"{NUMBER} vs")
    text = _OPERANDS.sub(":", text.replace(f"vs. ({NUMBER})", f"vs. {NUMBER}"))
    return re.sub(r":(?: +:)+|(?<=\w)::(?= |$)", ":", " ".join(text.split())).rstrip(":. ")


def stable_words(message: str, library: Library) -> list[str]:
    return _WORD.findall(stable_text(message, library))


def message_words(failure: Failure) -> list[str]:
    return stable_words(failure.message, library_of(failure))
