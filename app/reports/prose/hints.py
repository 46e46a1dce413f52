"""Reads hints. A hint is what a sentence says about some code, setting or version: it works, or it fails."""

import re

from app.caseless import CaselessPattern

WORKS, NEUTRAL, FAILS = -1, 0, 1

_NOT = r"(?:not|n't|no longer|never|stops?|stopped|cannot|fails? to) (?:\w+ ){0,2}?"
_BAD = (
    r"fail\w*|crash\w*|\w{0,30}errors?\b|exception|rais\w+|throw\w*|seg\w* ?fault\w*|abort\w*|dies?\b|hang\w*"
    r"|broken?|breaks?\b|affect\w+|regress(?:ed|ion is|ion in)|bug\b|problem|issue\b|happen\w*|occur\w*|repro\w*|wrong"
    r"|incorrect\w*|\bbad\b|\bred\b|trigger\w*|core dump|minim(?:al|um) (?:\w+ )?(?:example|script|code|case)"
)
_GOOD = (
    r"work(?:s|ed|ing)?\b|fine\b|ok(?:ay)?\b|pass(?:es|ed)\b|succe\w+\b(?! installed| built)|correct(?:ly)?\b"
    r"|good\b|green\b|ran\b|normal(?:ly)?\b|runs? well|as expected|unaffected"
)
_FIX = (
    r"work[ -]?around|fix(?:es|ed)\b|solve[sd]\b|resolve[sd]\b|(?:go|goes|went|gone) away|(?<!just )disappear\w*"
    r"|(?:can ?not|can't|could ?n[o']t|unable to|not able to) (?:\w+ )?repro\w*"
    r"|avoid\w*|gets? around|bypass\w*|downgrad\w+|go(?:ing)? back|roll\w* ?back|revert\w*|instead\b"
)
_HINT = CaselessPattern(
    rf"(?P<not_good>{_NOT}(?:{_GOOD}|run\b|help|fix\w*|solve)|不行|不正常|不能|报错|出错|错误|崩溃|失败)"
    rf"|(?P<not_bad>(?:{_NOT}|\bno (?:\w+ )?|without (?:\w+ )?)(?:{_BAD})|正常|没问题|没有问题)"
    rf"|\b(?:(?P<fix>{_FIX})|(?P<good>{_GOOD})|(?P<bad>{_BAD}))"
)
_FAILS_INSTEAD = re.compile(rf"(?i)\b({_BAD})\W{{1,4}}instead\b")  # This `instead` offers no other way.
_HINT_BY_GROUP = {"not_good": FAILS, "bad": FAILS, "not_bad": WORKS, "good": WORKS, "fix": WORKS}
_CLAUSE_END = re.compile(r"[.!?;](?:\s|$)|[。；！\n]|\b(?:but|while|whereas|however)\b", re.I)


def clauses(text: str) -> list[str]:
    return [clause for clause in _CLAUSE_END.split(text) if clause.strip(" \t:`*")]


def introduction(before: str) -> str:
    """Return the clause that introduces what follows. In "A runs fine, but …", there is none."""
    ends_in_contrast = re.search(r"(?i)\b(?:but|while|whereas|however)\W*$", before[-20:])
    return "" if ends_in_contrast else "".join(clauses(before)[-1:])


def hint_of(clause: str) -> int:
    """The last hint counts, unless the clause mentions a fix: "this avoids the crash" means that it works."""
    text = _FAILS_INSTEAD.sub(r"\1", clause[-400:]) if "instead" in clause.lower() else clause[-400:]
    groups = [str(match.lastgroup) for match in _HINT.finditer(text)]
    if groups and re.search(r"(?i)\bwhether\b|\b(?:can|could) you\b", clause[-400:]):
        return NEUTRAL  # a question
    if "fix" in groups:
        return WORKS
    return _HINT_BY_GROUP[groups[-1]] if groups else NEUTRAL


def hint_at(text: str, start: int, end: int) -> int:
    """Return the hint about `text[start:end]`. The words just before it count more than the words after it."""
    before = _CLAUSE_END.split(text[max(0, start - 160) : start])[-1]
    after = _CLAUSE_END.split(text[end : end + 160])[0]
    first_after = _HINT.search(after)
    near, far = hint_of(re.split(r",|\band\b(?= \D)", before)[-1]), hint_of(before)
    if first_after and re.search(_FIX, after, re.I):
        return near or WORKS
    return near or (_HINT_BY_GROUP[str(first_after.lastgroup)] if first_after else far)
