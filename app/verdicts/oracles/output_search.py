"""Looks for the lines that a run printed in a report. Pasted output is a transcript of the bad run."""

import functools
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby, permutations
from typing import NamedTuple, TypeVar

from app.libraries.library import Library
from app.reports.report import Quote, Side
from app.reports.values import REMARK, is_same_output, read_values
from app.runs.outcome import Place, Printed

MAX_LINES = 200  # of a run's output, counted from its end
MAX_BLOCKS = 20
_OWN_LABEL = re.compile(r"(?i)^(?:result|output):")
_ECHOED_TEXT = re.compile(r"(?m)^(?:Out\[\d+\]: )?(['\"]).*\1$")
_PREFERRED = (Side.WRONG, Side.SHOWN, Side.UNCLEAR)
_Item = TypeVar("_Item")


class Key(NamedTuple):
    """Names one line of output in the same way on every build."""

    place: Place
    number: int  # among the lines that this statement printed


def by_key(items: Iterable[tuple[Place, _Item]]) -> dict[Key, _Item]:
    keyed, counts = {}, Counter[Place]()
    for place, item in items:
        keyed[Key(place, counts[place])] = item
        counts[place] += 1
    return keyed


class Pasted(NamedTuple):
    quote: int
    number: int  # within the quote
    text: str
    side: Side


def _split(text: str) -> Iterator[str]:
    """An array is one line, however it is wrapped, and so is a note such as `<NDArray 2x3>` below it.

    An echoed string has the same lines as a printed one.
    """
    line, text = "", _ECHOED_TEXT.sub(lambda echo: echo[0].replace("\\n", "\n"), text)
    for piece in re.split(r"\n(?!<\w+ \d)", text):
        line = f"{line}\n{piece}" if line else piece
        is_open = line.count("[") > line.count("]") or (line.count("(") > line.count(")") and "([" in line)
        if not is_open or len(line) > 4000:
            yield from [line.strip()] if re.search(r"\w", line) else []
            line = ""
    yield from filter(str.strip, line.split("\n"))


@functools.lru_cache(maxsize=256)
def printed_lines(printed: Printed) -> dict[Key, str]:
    lines = by_key((place, line) for place, text in printed for line in _split(text))
    return dict(list(lines.items())[-MAX_LINES:])


@functools.lru_cache(maxsize=64)
def pasted_lines(quotes: tuple[Quote, ...]) -> tuple[Pasted, ...]:
    return tuple(
        Pasted(index, number, line, quote.side)
        for index, quote in enumerate(quotes)
        for number, line in enumerate(_split(quote.text))
    )


@functools.lru_cache(maxsize=64)
def paired_lines(quotes: tuple[Quote, ...], library: Library) -> list[dict[Pasted, str]]:
    """For each output that is pasted beside its right form, return the lines that differ and their right form."""
    blocks = [list(lines) for _, lines in groupby(pasted_lines(quotes), lambda each: each.quote)]
    blocks = [block for block in blocks if len(block) > 1][:MAX_BLOCKS]
    paired = []
    for seen, right in permutations(blocks, 2):
        if (seen[0].side, right[0].side, len(seen)) != (Side.WRONG, Side.RIGHT, len(right)):
            continue
        pairs = {
            one: other.text
            for one, other in zip(seen, right, strict=True)
            if not is_paste_of(other.text, one.text, library)
        }
        is_whole = pairs and not any("..." in text for text in pairs.values())
        if is_whole and all(is_same_statement(text, one.text, library) for one, text in pairs.items()):
            paired.append(pairs)
    return paired


@functools.lru_cache(maxsize=4096)
def _forms(pasted: str) -> frozenset[str]:
    bare = REMARK.sub("", pasted)
    return frozenset([pasted, bare, _OWN_LABEL.sub("", bare), re.sub(r" \([A-Za-z][^*+/]*\)$", "", pasted)])


def is_paste_of(pasted: str, printed: str, library: Library) -> bool:
    """A person may have added a remark."""
    return any(is_same_output(form, printed, library) for form in _forms(pasted))


def is_same_statement(pasted: str, printed: str, library: Library) -> bool:
    """Could the statement that printed this line have printed the pasted one, with another result?"""
    labels = [re.match(r"[^\d:=\[(]{2,80}(?=[:=])|", text) for text in (pasted, printed)]
    if labels[0] and labels[1] and labels[0][0] and labels[0][0].split() == labels[1][0].split():
        return True
    seen, forms = read_values(printed, library), (read_values(form, library) for form in _forms(pasted))
    return any(0 < len(form.values) == len(seen.values) and {*form.words} <= {*seen.words} for form in forms)


@functools.lru_cache(maxsize=256)
def find_lines(
    lines: tuple[tuple[Key, str], ...], quotes: tuple[Quote, ...], library: Library
) -> dict[Key, Pasted]:
    """Each pasted line is used once, and those of one quote in their order."""
    by_count: dict[int, list[Pasted]] = {}
    for pasted in (each for each in pasted_lines(quotes) if each.side is not Side.RIGHT):
        for count in {len(read_values(form, library).values) for form in _forms(pasted.text)}:
            by_count.setdefault(count, []).append(pasted)
    found, last_used = {}, dict[int, int]()
    for key, text in lines:
        alike = by_count.get(len(read_values(text, library).values), [])
        unused = (each for each in alike if each.number > last_used.get(each.quote, -1))
        matches = [each for each in unused if is_paste_of(each.text, text, library)]
        if best := min(matches, key=lambda each: _PREFERRED.index(each.side), default=None):
            found[key] = best
            last_used[best.quote] = best.number
    return found
