"""Searches text without regard to case, several times as fast as `re.IGNORECASE` does for a long list of words."""

import re
from collections.abc import Iterator

from app.screened import ScreenedPattern

_TOKEN = re.compile(r"(?P<kept>\\.)|(?P<group>\(\?P<\w+>)|[^\\(]+")


class CaselessPattern:
    """With IGNORECASE, `re` cannot skip an alternative by its first letter. So a copy of the pattern in lower case
    finds where the first match begins, and most texts have none. Give flags as `flags`, and use no back-reference.
    """

    def __init__(self, pattern: str, flags: int = 0) -> None:
        self._exact = re.compile(pattern, flags | re.IGNORECASE)
        lower = _TOKEN.sub(
            lambda token: token["kept"] or ("(?:" if token["group"] else token[0].lower()), pattern
        )
        self._lower = ScreenedPattern(lower, flags)

    def search(self, text: str) -> re.Match[str] | None:
        start = self._first_start(text)
        return None if start is None else self._exact.search(text, start)

    def finditer(self, text: str) -> Iterator[re.Match[str]]:
        start = self._first_start(text)
        return iter(()) if start is None else self._exact.finditer(text, start)

    def _first_start(self, text: str) -> int | None:
        if len(lower := text.lower()) != len(text):  # "İ" becomes two characters
            return 0
        first = self._lower.search(lower)
        return first.start() if first else None
