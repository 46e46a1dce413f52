"""Skips a slow regular expression when the text has none of the words that a match would contain."""

import itertools
import re
from collections.abc import Callable, Iterable, Iterator
from re import _parser  # type: ignore[attr-defined]
from typing import Any


class ScreenedPattern:
    """Gives the same results as `re.compile`. Use it for a pattern that is slow and that few texts match.

    Unless a pattern starts with plain text, `re` tries it at each position, which is many times slower than `in`.
    """

    def __init__(self, pattern: str, flags: int = 0) -> None:
        self._pattern = re.compile(pattern, flags)
        is_caseless = self._pattern.flags & re.IGNORECASE
        words = {""} if is_caseless else _required_words(_parser.parse(pattern, flags))
        self.words = sorted(word for word in words if not any(other in word for other in words - {word}))

    def search(self, text: str) -> re.Match[str] | None:
        return self._pattern.search(text) if self._may_match(text) else None

    def finditer(self, text: str) -> Iterator[re.Match[str]]:
        return self._pattern.finditer(text) if self._may_match(text) else iter(())

    def split(self, text: str) -> list[str]:
        return self._pattern.split(text) if self._may_match(text) else [text]

    def sub(self, replacement: str | Callable[[re.Match[str]], str], text: str) -> str:
        return self._pattern.sub(replacement, text) if self._may_match(text) else text

    def _may_match(self, text: str) -> bool:
        for word in self.words:  # noqa: SIM110 (`any` takes twice as long)
            if word in text:
                return True
        return False


def _required_words(parts: Iterable[tuple[Any, Any]]) -> set[str]:
    """Return words of which the text must have one. If nothing is required, that is the empty word."""
    choices = [{""}]
    for operator, group in itertools.groupby(parts, key=lambda part: part[0].name):
        values = [value for _, value in group]
        if operator == "LITERAL":
            choices.append({"".join(map(chr, values))})
        elif operator == "BRANCH":
            choices += [set().union(*map(_required_words, branches)) for _, branches in values]
        elif operator == "SUBPATTERN":
            choices += [_required_words(inner) for _, flags, _, inner in values if not flags & re.IGNORECASE]
        elif operator == "ASSERT":
            choices += [_required_words(inner) for _, inner in values]
        elif operator.endswith("_REPEAT"):
            choices += [_required_words(inner) for least, _, inner in values if least]
    # A text is less likely to have a longer word, or one of fewer words.
    return min(
        choices, key=lambda words: sum(8.0 ** -len(word.replace(" ", "")) for word in words) + ("" in words)
    )
