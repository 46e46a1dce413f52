"""Looks for the words of a run's error in a report, however it was pasted."""

import functools
import re
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from app.failures.failure import Failure, Kind, statement_of
from app.libraries.registry import library_of
from app.reports.report import Quote, Side

MIN_RARE_WORDS = 3  # A part of a message needs one more than a whole message.
MAX_PLACES = 50  # in one quote

_PATH_OR_WORD = re.compile(r"\S{0,200}/\S*|\b(?P<word>[a-z_]\w*)")
_COUNTER = re.compile(r"(?<!float)(?<!int)(?<!complex)(?<!\d)\d+")  # as in `arg0_1`, but not in `float16`
_COMMON = frozenset(
    "the and are but can for from got has have not that this was when with error failed expected".split()  # noqa: SIM905
)


class _Word(NamedTuple):
    text: str
    start: int
    after: str  # what stands between it and the next word


@functools.lru_cache(maxsize=512)
def _words(text: str) -> list[_Word]:
    matches = [match for match in _PATH_OR_WORD.finditer(text.lower()) if match["word"]]
    ends = [*(match.start() for match in matches[1:]), len(text)]
    return [
        _Word(_COUNTER.sub("", match[0]), match.start(), f"{text}\n"[match.end() : end + (end == len(text))])
        for match, end in zip(matches, ends, strict=False)
    ]


@functools.lru_cache(maxsize=1024)
def find_error(failure: Failure, quotes: tuple[Quote, ...]) -> str | None:
    """Return the report's line that has this error's message, or the beginning of it, or its last clauses."""
    if failure.kind not in (Kind.EXCEPTION, Kind.CHECK) or failure.is_wrapper:
        return None
    first_line = statement_of(failure.message)[:500]
    message = _words(library_of(failure).traces.changing_words.sub("", first_line))
    starts = [0, *(index for index, word in enumerate(message[:-1], 1) if word.after.strip() == ":")]
    texts = [quote.text for quote in quotes if message and quote.side is not Side.RIGHT]
    for text, start in product(texts, starts[:4]):
        subject = message[start - 1].text if start else ""
        for line, rare_words in _find_words(message[start:], text, subject):
            if rare_words + (str(failure.exception) in line) >= MIN_RARE_WORDS + bool(start):
                return line
    return None


def _find_words(message: list[_Word], text: str, subject: str) -> Iterator[tuple[str, int]]:
    """A match must go on until one of the two texts ends. If they part before that, the subject differs."""
    if max(message[0].text.split("_"), key=len) not in text.lower():
        return
    words = _words(text)
    for start in [index for index, word in enumerate(words) if word.text == message[0].text][:MAX_PLACES]:
        before = words[start - 1].text if start and words[start - 1].after == ": " else ""
        if "_" in subject and "_" in before and before != subject:  # Two operators give the same message.
            continue
        pairs = zip(message, words[start : start + len(message)], strict=False)
        length = next((n for n, (one, other) in enumerate(pairs) if one.text != other.text), None)
        length = length or min(len(message), len(words) - start)
        after, pasted_after = message[length - 1].after, words[start + length - 1].after
        has_quote_mark = re.match(r"[.,]?[`'\"](?:\W|$)", pasted_after)
        closes_quote = has_quote_mark and pasted_after.strip() != after.strip()
        is_cut = closes_quote or re.search(r"\n|\.\.\.|…", pasted_after)
        if length == len(message) or is_cut or re.search(r"[.!] ", after):
            rare = {word.text for word in message[:length] if len(word.text) > 2} - _COMMON
            line_start = text.rfind("\n", 0, words[start].start) + 1
            count = len(rare) + sum("_" in word for word in rare) - (length < len(message))
            yield text[line_start:].partition("\n")[0].strip(), count


def names_error(failure: Failure, quotes: tuple[Quote, ...]) -> str | None:
    """Return the line that names the error's class, or has an identifier that the error names too."""
    if failure.exception not in (None, "Exception", "RuntimeError"):
        lines = (line for quote in quotes if quote.side is not Side.RIGHT for line in quote.text.split("\n"))
        if line := next((line for line in lines if re.search(rf"\b{failure.exception}\b", line)), None):
            return line.strip()
    for index, quote in enumerate(quotes):
        names = re.findall(r"`([a-z]\w*_\w+)`" if index else r"[a-z]\w+_\w+", quote.text)
        is_sentence = quote.side is not Side.RIGHT and "\n" not in quote.text
        if is_sentence and any(name in failure.message for name in names):
            return quote.text
    return None
