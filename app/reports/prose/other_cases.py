"""Finds the plain statements that another operator or type fails too. Each is a claim."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from app.caseless import CaselessPattern
from app.libraries.library import Library, Operators, plain_spelling
from app.reports.claims import new_claim
from app.reports.origin import DESCRIPTION
from app.reports.prose import hints
from app.reports.prose.version import without_blocks
from app.reports.report import Claim

MAX_NAMES, MAX_CLAIMS = 20, 10
MAX_WORDS = 12  # A longer clause with "also" or "same" must also speak of a failure.

_ALSO = CaselessPattern(
    r"\b(?:also|too|as well|likewise|ditto|same|identical|all|both|either|neither|affect\w+)\b|^#+ ?or\b"
)
_REMARK = re.compile(r"(?m)^.+(?:\n+[ ]*(?:[-+*|]|\d+[.)]).*)*")  # a line, with the list or table below it
# A word that is not NumPy's own function, a part of a file's name or a setting.
_WORD = re.compile(r"(?<![\w-])(?<!(?<!\.)\bnp\.)(?<!(?<!\.)numpy\.)[A-Za-z]\w{1,39}(?![\w=-]|\.\w|::)")
_FAILS = r"(?:crash|fail|segfault|abort|die|hang|break)\w*"
_FAILS_AFTER = re.compile(rf"(?i)[`()*]* (?:\w+ ){{0,2}}(?:{_FAILS}|\w+Error)")
_LIST_BEFORE = re.compile(r"(?:[,/]|\b(?:and|or)) ?`?[\w.]*$")
_LIST_AFTER = re.compile(r"[`()]*(?:[,/]| (?:and|or) )")
_FAILS_WITH_NO_SUBJECT = re.compile(rf"(?i) *(?:(?:it|they|also|still) )*{_FAILS}")

# These are names of operators, but reports use them far more often as English.
_EVERYDAY_WORDS = """
    absolute activation add addr all angle any around average block buffer cast cat choice chunk clone combinations
    complex cond container contiguous copy cross custom data degrees delete dense detach diff dim dist divide empty
    equal expand exponential fill fix fold full gamma gather gradient greater identity index indices inner item
    lambda less linear log max maximum mean min minimum minus mode module multiply narrow negative normal normalize
    ones outer pad parameter pick plus positive power product proposal put random range real repeat resize retain
    reverse round select sequential set shuffle sign size slice solve sort split square stack std stride sub
    subtract sum take threshold to trace transformer unique values var view where zero zeros
"""
_EVERYDAY = frozenset(_EVERYDAY_WORDS.split())
_BEFORE_PHRASE = re.compile(r"(?im)(?:^\W*|\b(?:with|for|in|and|or|affects) |[,/&] ?)\**$")
_AFTER_PHRASE = re.compile(
    rf"(?im)\W{{0,4}}$|\** ?[,/&]|\** (?:is )?(?:and|or|on|also|still|too|as well|has the same|{_FAILS})\b"
)
_AFTER_NAME = re.compile(r" (?:op|operator)s?\b")


def find_other_cases(
    title: str, posts: Mapping[int, str], own_posts: Sequence[int], scripts: Sequence[str], library: Library
) -> list[Claim]:
    """Anyone can name one of the library's operators. A type or other code counts only from the reporter."""
    operators, claims = library.operators, list[Claim]()
    known = set().union(*(names_used(script, operators) for script in scripts))
    known |= {spelling for word in known for spelling in operators.spellings(operators.behind_call(word))}

    def is_known(name: str) -> bool:
        """`sort_` works in place, and is not another spelling of `sort`."""
        return name in known or (not name.endswith("_") and operators.canonical_name(name) in known)

    for post, remark in [(DESCRIPTION, title), *_remarks(posts)]:
        is_own, new = post in own_posts, list[str]()
        if not (is_own and _code_in(remark, library)) and not any(_operators_in(remark, operators)):
            continue  # Hints are slow to read.
        for clause in _unless_working(remark):
            found = list(_operators_in(clause, operators))
            names = [match[0] for match in found]
            says_failure = remark is title or hints.hint_of(clause) == hints.FAILS
            if _ALSO.search(clause) and (says_failure or len(clause.split()) < MAX_WORDS):
                new += [*names, *(_code_in(clause, library) if is_own else ())]
            elif says_failure:
                new += [match[0] for match in found if _is_subject_or_in_list(match, names)]
        if new := [name for name in dict.fromkeys(new) if not is_known(name)]:
            claims.append(replace(new_claim(remark, post), names=tuple(new[:MAX_NAMES])))
            known.update(new)
    return claims[:MAX_CLAIMS]


def may_omit_cases(cases: Sequence[Claim]) -> bool:
    return len(cases) == MAX_CLAIMS or any(len(case.names) == MAX_NAMES for case in cases)


def _is_subject_or_in_list(name: re.Match[str], names: list[str]) -> bool:
    """A name elsewhere in a sentence about a failure only explains it."""
    before, after = name.string[: name.start()][-60:], name.string[name.end() :][:60]
    is_in_list = len(names) > 1 and (_LIST_BEFORE.search(before) or _LIST_AFTER.match(after))
    return bool(is_in_list or _FAILS_AFTER.match(after) or re.search(r"\n\W*[\w.]*$", before))


def names_used(code: str, operators: Operators) -> set[str]:
    """Return a script's words, except where a variable or Python's own function has the name of an operator."""
    code = re.sub("#.*", "", code)
    as_operators = " ".join(re.findall(r"""[.'"]\w+|\bimport .*""", code))
    others = (word for word in set(re.findall(r"\w+", code)) if plain_spelling(word) not in operators.names)
    return {*others, *re.findall(r"\w+", as_operators)}


def _remarks(posts: Mapping[int, str]) -> Iterator[tuple[int, str]]:
    """Yield the lines of prose and the comments in code, each with its post."""
    for post, text in posts.items():
        for remark in [*_REMARK.findall(without_blocks(text)), *re.findall(r"#.*", text)]:
            # The patterns are slow on a long text. The pieces overlap, so that each sentence is whole in one.
            for start in range(0, max(1, len(remark) - 200), 1800):
                yield post, remark[start : start + 2000]


def _code_in(text: str, library: Library) -> list[str]:
    """Return the library's names, the names that are written as code, and the types."""
    prefix = rf"(?:(?<![\w/.-])(?:{library.scripts.alias}|{library.package})\.|`)"
    names = re.findall(rf"{prefix}(?:\w+\.)*([a-z]\w{{2,40}})(?![\w/=-]|\.\w)", text)
    numbered = " ".join(re.findall(r"\b[a-z]+\d+\b", text))  # "long" and "half" are English too
    return [*names, *library.operators.dtypes_in(numbered, "")]


def _operators_in(text: str, operators: Operators) -> Iterator[re.Match[str]]:
    # A pasted message names the operators that the script runs indirectly, such as `broadcast_add` for `+`.
    text = re.sub(r"(?<=Error): .*", "", text)
    for found in _WORD.finditer(text):
        if plain_spelling(word := found[0]) in operators.names and word not in operators.common_calls:
            is_word = operators.are_words and word.isalpha() and word[1:].islower()
            is_ambiguous = is_word or word.lower() in _EVERYDAY or len(word) <= 2
            if is_word and word[0].isupper() and not text.endswith(("`", "."), 0, found.start()):
                continue  # It only begins a sentence.
            if not is_ambiguous or _is_used_as_name(text, *found.span()):
                yield found


def _is_used_as_name(text: str, start: int, end: int) -> bool:
    """It is code, is called an operator, or is a whole phrase: "the same with sum", but not "the sum is wrong"."""
    is_phrase = _BEFORE_PHRASE.search(text, max(0, start - 12), start) and _AFTER_PHRASE.match(text, end)
    return bool(is_phrase or _AFTER_NAME.match(text, end)) or text.endswith(("`", ".", "::"), 0, start)


def _unless_working(remark: str) -> Iterator[str]:
    """Yield the words that do not say that something works. A list's item may only continue the line above it."""
    line, *items = remark.split("\n")
    clauses = hints.clauses(line)
    for clause, following in pairwise([*clauses, ""]):
        # "sort works here, but it crashes on a GPU"
        if _FAILS_WITH_NO_SUBJECT.match(following):
            yield f"{clause}, {following}"
        elif hints.hint_of(clause) != hints.WORKS:
            yield clause
        else:  # "topk is fixed and sort still crashes"
            parts = {*clause.split(", "), *clause.split(" and ")}
            yield from sorted(part for part in parts if hints.hint_of(part) == hints.FAILS)
    introduced_as = hints.hint_of(clauses[-1]) if clauses else hints.NEUTRAL
    intro = "".join(clauses[-1:])
    yield from (f"{intro}\n{item}" for item in items if (hints.hint_of(item) or introduced_as) != hints.WORKS)
