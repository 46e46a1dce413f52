"""Finds words that say that a script must be changed before it fails. They limit what its pass may claim."""

import re

from app.caseless import CaselessPattern

_NEEDS_A_CHANGE = CaselessPattern(
    r"(?:\b(?:if (?:I|you|we)|but|now|then|just) |^[-*\d. ]{0,4}|# ?)"
    r"(?:change|replace|uncomment|switch|swap)\b.{0,60}"
    r"|\bline \d+ should\b.{0,40}|\btoo (?:long|big|large) to (?:paste|post|share)",
    re.M,
)
_ONLY_ON_GPU = CaselessPattern(
    r"(?<!not )\bonly (?:\w+ ){0,2}(?:on|with|in) (?:the |a |my )?(?:gpu|cuda)s?\b"
    r"|\bon (?:the |a |my )?(?:gpu|cuda)s? only\b"
    r"|\b(?:works|fine|ok|correct) on (?:the |a |my )?cpu\b|\bcpu (?:is|works) (?:fine|ok|correct)"
)


def find_needed_change(text: str, *, uses_gpu: bool) -> str | None:
    """Return the words that say that the script is not quite the one that fails."""
    match = _NEEDS_A_CHANGE.search(text) or (None if uses_gpu else _ONLY_ON_GPU.search(text))
    return match[0].strip("# \n") if match else None
