"""Finds a lead's names and check text in commit messages and source lines."""

import re

_PART = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")
_LONGEST_NAME = 5  # parts
_CHECK = re.compile(r"Check failed: (.+?)(?: \([^()]* vs\.? .*?\)|:(?!:)(?<!::)|$)(.*)")
# Values are streamed into a message, so the source has only the words between them.
_VALUE = re.compile(r"\S*\d\S*|\[.*?\]|'.*?'|\".*?\"|[:,.] ")
MIN_PHRASE = 10  # letters and digits


def names_in(text: str) -> set[str]:
    """Each run of words as a plain name, so that `batch norm`, `BatchNorm` and `batch_norm` are one."""
    parts = [part.lower() for part in _PART.findall(text)]
    return {
        "".join(parts[start : start + size])
        for start in range(len(parts))
        for size in range(1, _LONGEST_NAME + 1)
    }


def squeeze(text: str) -> str:
    """Only letters and digits: a formatter may wrap a line, and `CHECK_EQ(a, b)` prints as `a == b`."""
    return re.sub(r"[\W_]+", "", text)


def phrases(check: str) -> list[str]:
    """The pieces of a message that its source line should hold, squeezed."""
    condition, message = found.groups() if (found := _CHECK.search(check)) else ("", check)
    pieces = map(squeeze, [condition, *_VALUE.split(message)])
    return [piece for piece in pieces if len(piece) >= MIN_PHRASE]


def mentions_issue(message: str, number: int, project: str) -> bool:
    """A reference such as `owner/other#123` is to another project's issue."""
    lead = rf"(?<![\w/])#|{project}#|{project}/issues/|\bissues? (?:no\.? ?)?"
    return bool(re.search(rf"(?:{lead}){number}(?!\d)", message, re.I))
