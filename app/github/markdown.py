"""Writes text as GitHub's Markdown, so that no word from an issue can mention anyone, link or add markup."""

import re

from app.text import printable

# A word, a number, a version or a build's id, with punctuation around it. GitHub would link "GH-1" and "www.1a".
_PLAIN_WORD = re.compile(
    r"[(“]?(?!.*(?:GH-\d|www\.))[a-z\d]+(?:(?:['-]|[.,](?=\d))[a-z\d]+)*[)”.,;:?!…]*", re.I | re.A
)
_SPAN = re.compile(r"[(“]?`[^`]+`[)”.,;:?!…]*(?= |$)")
_CUT_MARK = " …"


def as_code(text: str) -> str:
    """GitHub ignores mentions, references, links and markup inside a code span."""
    words = printable(text).replace("`", "'").split()
    return f"`{' '.join(words)[:400]}`"


def as_inert(sentence: str) -> str:
    """Keep the sentence's code spans, and put each other word that could be markup into one."""

    def protect(match: re.Match[str]) -> str:
        part = match[0]
        if _PLAIN_WORD.fullmatch(part) or _SPAN.fullmatch(part):
            return part
        word = part.rstrip(".,;:") or part
        return as_code(word) + part[len(word) :]

    return re.sub(rf"{_SPAN.pattern}|\S+", protect, " ".join(printable(sentence).split()))


def shortened(markdown: str, max_bytes: int) -> str:
    """Cut between words and outside a code span, because the words of an unclosed span would be markup again."""
    if len(markdown.encode()) <= max_bytes:
        return markdown
    start = markdown.encode()[: max_bytes - len(_CUT_MARK.encode())].decode(errors="ignore")
    start = start.rpartition(" ")[0]
    if start.count("`") % 2:
        start = start.rpartition("`")[0]
    return start.rstrip() + _CUT_MARK
