"""Reads what a report says about cases that its scripts do not cover. Each one limits what a pass may claim."""

import re

from app.caseless import CaselessPattern
from app.libraries.library import Library
from app.reports.prose import hints

MAX_NAMES = 20

_ALSO = CaselessPattern(r"\b(?:also|too|as well|likewise|same|all|both|either|neither)\b|^#+ ?or\b")
_REMARK = re.compile(r"(?m)^.+(?:\n+[ ]*(?:[-*|]|\d+\.).*)*")  # a line, with the list or table below it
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


def find_other_cases(text: str, library: Library) -> tuple[str, ...]:
    """Return the names in remarks such as "the same happens with `sort`", in prose or in code comments."""
    name = re.compile(
        rf"(?:`|\b{library.scripts.alias}\.)(?:\w+\.)*([A-Za-z]\w{{2,40}})(?![\w./=-])(?=[(`,)]|$)"
    )
    comments = re.findall(r"#.*", text)
    prose = "".join(text.split("```")[::2])
    remarks = (remark[:2000] for remark in [*_REMARK.findall(prose), *comments])
    failing = (remark for remark in remarks if _ALSO.search(remark) and hints.hint_of(remark) != hints.WORKS)
    return tuple(dict.fromkeys(found for remark in failing for found in name.findall(remark)))[:MAX_NAMES]


def find_needed_change(text: str, *, uses_gpu: bool) -> str | None:
    """Return the words that say that the script is not quite the one that fails."""
    match = _NEEDS_A_CHANGE.search(text) or (None if uses_gpu else _ONLY_ON_GPU.search(text))
    return match[0].strip("# \n") if match else None
