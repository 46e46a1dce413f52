"""Finds operator names, error text and issue numbers in commit messages and source lines."""

import re

_NAME_PART = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")
_MAX_NAME_PARTS = 5
_CHECK = re.compile(r"Check failed: (.+?)(?: \([^()]* vs\.? .*?\)|:(?!:)(?<!::)|$)(.*)")
# A message gets its values at run time, so the source has only the words between them.
_VALUE = re.compile(r"\S*\d\S*|\[.*?\]|'.*?'|\".*?\"|[:,.] ")
MIN_PHRASE_LENGTH = 10


def names_in(text: str) -> set[str]:
    """Join neighbouring words into names, so that `batch norm`, `BatchNorm` and `batch_norm` are equal."""
    parts = [part.lower() for part in _NAME_PART.findall(text)]
    lengths = range(1, _MAX_NAME_PARTS + 1)
    return {"".join(parts[start : start + length]) for start in range(len(parts)) for length in lengths}


def squeeze(text: str) -> str:
    """Keep only letters and digits: a formatter may wrap a line, and `CHECK_EQ(a, b)` prints as `a == b`."""
    return re.sub(r"[\W_]+", "", text)


def source_phrases(check: str) -> list[str]:
    """Return the squeezed pieces of an error message that its source line should contain."""
    condition, message = match.groups() if (match := _CHECK.search(check)) else ("", check)
    pieces = map(squeeze, [condition, *_VALUE.split(message)])
    return [piece for piece in pieces if len(piece) >= MIN_PHRASE_LENGTH]


def mentions_issue(message: str, number: int, project: str) -> bool:
    """A reference such as `owner/other#123` is to another project's issue."""
    prefix = rf"(?<![\w/])#|{project}#|{project}/issues/|\bissues? (?:no\.? ?)?"
    return bool(re.search(rf"(?:{prefix}){number}(?!\d)", message, re.I))
