"""Mends typing slips: a stray or missing bracket, a missing colon or quote, and a misspelt name."""

import re
from collections.abc import Iterator, Sequence

from app.reports.code import syntax
from app.reports.report import Adaptation, Change

MAX_STATEMENT, MAX_BRACKETS = 600, 4


def mend_punctuation(statement: str) -> Iterator[tuple[str, Adaptation]]:
    """Yield each statement that differs from this one by one character, the likeliest first."""
    if len(statement) > MAX_STATEMENT:
        return
    code = re.sub(r" +#[^'\"\n]*$", "", statement).rstrip()
    bare = syntax.STRING_OR_COMMENT.sub(lambda match: " " * len(match[0]), code)
    closers = [match.start() for match in re.finditer(r"[)\]}]", bare)][: -MAX_BRACKETS - 1 : -1]
    is_balanced = len(re.findall(r"[)\]}]", bare)) == len(re.findall(r"[(\[{]", bare))
    edits = [] if is_balanced else [(at, at + 1, "") for at in closers]
    end = len(code.removesuffix(":"))
    edits += [(end, end, character) for character in ")]:"]
    edits += [(at, at + 1, other) for at in closers if is_balanced for other in ")]" if other != code[at]]
    edits += [(at, at, "]") for at in closers if not is_balanced]
    inner_end = len(code.rstrip(")]"))
    edits += [(inner_end, inner_end, quote) for quote in "'\"" if code.count(quote) % 2]
    for start, stop, text in edits:
        mended = code[:start] + text + code[stop:]
        detail = f"`{_line_at(code, start)}` became `{_line_at(mended, start)}`"
        yield mended + statement[len(code) :], Adaptation(Change.MENDED, detail)


def _line_at(code: str, position: int) -> str:
    return code.split("\n")[code.count("\n", 0, position)].strip()[:120]


def mend_names(code: str, undefined: Sequence[str]) -> tuple[str, list[Adaptation]]:
    """Replace each undefined name with the only known name that it resembles. If one has none, change nothing."""
    known = {*syntax.defined_names(code), "print", "range"}
    adaptations, mended = [], code
    for name in undefined[:3]:
        alike = [other for other in known if _is_one_slip_apart(name, other)]
        if len(alike) != 1 or len(undefined) > 3:
            return code, []
        mended = syntax.rename(mended, name, alike[0])
        adaptations.append(Adaptation(Change.MENDED, f"`{name}` became `{alike[0]}`"))
    return mended, adaptations


def _is_one_slip_apart(name: str, other: str) -> bool:
    """Are two letters swapped, or is one missing or extra? A changed letter, as in `x_max`, often has a meaning."""
    shorter, longer = sorted((name, other), key=len)
    # `data2` is no slip for `data`, and neither is `labels` for `label`: each is another variable.
    if len(shorter) < 4 or len(longer) > len(shorter) + 1 or longer.startswith(shorter):
        return False
    dropped = {longer[:at] + longer[at + 1 :] for at, letter in enumerate(longer) if letter.isalpha()}
    swapped = {longer[:at] + longer[at + 1] + longer[at] + longer[at + 2 :] for at in range(len(longer) - 1)}
    return shorter in dropped | swapped
