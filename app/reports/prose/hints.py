"""Whether a sentence says that something works or that it fails."""

import re

WORKS, NEUTRAL, FAILS = -1, 0, 1

_NOT = r"(?:not|n't|no longer|never|stops?|stopped|cannot|fails? to) (?:\w+ ){0,2}?"
_BAD = (
    r"fail\w*|crash\w*|\w{0,30}errors?\b|exception|rais\w+|throw\w*|seg\w* ?fault\w*|abort\w*|dies?\b|hang\w*"
    r"|broken?|breaks?\b|affect\w+|regress(?:ed|ion is|ion in)|bug\b|problem|issue\b|happen\w*|occur\w*|repro\w*|wrong"
    r"|incorrect\w*|\bbad\b|\bred\b|trigger\w*|core dump"
)
_GOOD = (
    r"work(?:s|ed|ing)?\b|fine\b|ok(?:ay)?\b|pass(?:es|ed)\b|succe\w+\b(?! installed| built)|correct(?:ly)?\b"
    r"|good\b|green\b|ran\b|normal(?:ly)?\b|runs? well|as expected|unaffected"
)
_CURE = (
    r"work[ -]?around|fix(?:es|ed)\b|solve[sd]\b|resolve[sd]\b|(?:go|goes|went|gone) away|disappear\w*"
    r"|avoid\w*|gets? around|bypass\w*|downgrad\w+|go(?:ing)? back|roll\w* ?back|revert\w*|instead\b"
)
_HINT = re.compile(
    rf"(?P<denied>{_NOT}(?:{_GOOD}|run\b|help|fix\w*|solve)|不行|不正常|不能|报错|出错|错误|崩溃|失败)"
    rf"|(?P<spared>(?:{_NOT}|\bno (?:\w+ )?|without (?:\w+ )?)(?:{_BAD})|正常|没问题|没有问题)"
    rf"|\b(?:(?P<cure>{_CURE})|(?P<good>{_GOOD})|(?P<bad>{_BAD}))",
    re.I,
)
_SIGN = {"denied": FAILS, "bad": FAILS, "spared": WORKS, "good": WORKS, "cure": WORKS}
_CLAUSE_END = re.compile(r"[.!?;](?:\s|$)|[。；！\n]|\b(?:but|while|whereas|however)\b", re.I)


def clauses(text: str) -> list[str]:
    return [clause for clause in _CLAUSE_END.split(text) if clause.strip(" \t:`*")]


def hint(clause: str) -> int:
    """A cure outranks the failure that it cures; otherwise the last word has it."""
    kinds = [str(found.lastgroup) for found in _HINT.finditer(clause[-400:])]
    if "cure" in kinds:
        return WORKS
    return _SIGN[kinds[-1]] if kinds else NEUTRAL


def hint_at(text: str, start: int, end: int) -> int:
    """What the words around a span say of it: those just before it, else those after."""
    before = _CLAUSE_END.split(text[max(0, start - 160) : start])[-1]
    after = _CLAUSE_END.split(text[end : end + 160])[0]
    first_after = _HINT.search(after)
    near, far = hint(re.split(r",|\band\b(?= \D)", before)[-1]), hint(before)
    if first_after and re.search(_CURE, after, re.I):
        return near or WORKS
    return near or (_SIGN[str(first_after.lastgroup)] if first_after else far)
