"""A failure that a report only tells in words."""

import re

from app.failures.errors import SIGNAL_WORDS
from app.failures.failure import Failure, Kind

_HANG = (
    r"\bhang(?:s|ing|ed)?\b(?! on,| out)|\bhung\b|dead-?\s?lock|(?:gets?|got|getting|is|be) stuck\b(?! (?:with|on how))"
    r"|\bstucks\b|\bfreezes\b(?! (?:the|all|some|a)\b)|\bfroze\b|(?:infinite|endless) loop|stops? responding"
    r"|never (?:returns?|finish\w*|ends?|exits?|completes?|terminates?|comes? back)\b"
    r"|(?<!takes )(?<!take )(?<!took )\b(?:forever|indefinitely)|just sits|\b0 ?% CPU"
    r"|(?:not|n't) (?:terminate|exit|finish)\b"
    r"|hängt|ハング|卡住|卡死|死锁|挂起|зависает"
)
_TOLD = re.compile(
    "|".join(f"(?P<{name}>{words})" for name, words in [*SIGNAL_WORDS.items(), ("hang", _HANG)]), re.I
)
_DENIED = re.compile(
    r"(?:\bno|\bnot|n't|\bwithout|\bavoid\w*|\bprevent\w*|no longer|compiler error:) (?:\w+ )?$", re.I
)


def told_failure(prose: str) -> Failure | None:
    for match in _TOLD.finditer(prose):
        if not _DENIED.search(prose[max(0, match.start() - 30) : match.start()]):
            if match.lastgroup == "hang":
                return Failure(Kind.HANG, match[0])
            return Failure(Kind.SIGNAL, match[0], signal=match.lastgroup)
    return None
