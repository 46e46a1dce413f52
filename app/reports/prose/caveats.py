"""Reads what a report says about cases that its scripts do not cover. Each one limits what a pass may claim."""

import re
from collections.abc import Iterator

from app.caseless import CaselessPattern
from app.libraries.library import Library
from app.reports.prose import hints

MAX_NAMES = 20

_ALSO = CaselessPattern(r"\b(?:also|too|as well|likewise|same|all|both|either|neither|affect\w+)\b|^#+ ?or\b")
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


def find_other_cases(title: str, texts: list[str], library: Library) -> tuple[str, ...]:
    """Return the names that are said to fail, in prose or in code comments.

    A name with the library's prefix counts wherever something is said to fail. Another name may be a variable, so it
    counts only as code, in a remark such as "the same happens with `sort`".
    """
    rest, package = r"(?:\w+\.)*([A-Za-z]\w{2,40})", f"{library.scripts.alias}|{library.package}"
    prefixed = re.compile(rf"(?<![\w/.-])(?:{package})\.{rest}(?![\w/=-]|\.\w)")
    quoted = re.compile(rf"`{rest}(?=[(`,)])")
    names = [name for clause in _unless_working(title) for name in prefixed.findall(clause)]
    for text in [title, *texts]:
        prose = "".join(text.split("```")[::2])
        for remark in [*_REMARK.findall(prose), *re.findall(r"#.*", text)]:
            if not (prefixed.search(remark := remark[:2000]) or quoted.search(remark)):
                continue
            said = "\n".join(_unless_working(remark))
            if _ALSO.search(said):
                names += [*prefixed.findall(said), *quoted.findall(said)]
            elif hints.hint_of(said) == hints.FAILS:
                names += prefixed.findall(said)
    return tuple(dict.fromkeys(name for name in names if not name.endswith("Error")))[:MAX_NAMES]


def _unless_working(remark: str) -> Iterator[str]:
    """Yield the clauses that do not say that something works. A list's item may only continue the line above it."""
    line, *items = remark.split("\n")
    hint = hints.NEUTRAL
    for clause in hints.clauses(line):
        if (hint := hints.hint_of(clause)) != hints.WORKS:
            yield clause
    yield from (item for item in items if (hints.hint_of(item) or hint) != hints.WORKS)


def find_needed_change(text: str, *, uses_gpu: bool) -> str | None:
    """Return the words that say that the script is not quite the one that fails."""
    match = _NEEDS_A_CHANGE.search(text) or (None if uses_gpu else _ONLY_ON_GPU.search(text))
    return match[0].strip("# \n") if match else None
