"""Finds the operators and values that a report says fail. An issue is not fixed until its scripts cover them all."""

import re
from collections.abc import Iterator, Mapping, Sequence

from app.caseless import CaselessPattern
from app.libraries.library import Library, Operators, plain_spelling
from app.reports.origin import DESCRIPTION
from app.reports.prose import hints

MAX_NAMES = 20

_ALSO = CaselessPattern(
    r"\b(?:also|too|as well|likewise|ditto|same|identical|all|both|either|neither|affect\w+)\b|^#+ ?or\b"
)
_REMARK = re.compile(r"(?m)^.+(?:\n+[ ]*(?:[-*|]|\d+\.).*)*")  # a line, with the list or table below it
# A word that is not NumPy's function, a part of a file's name or a setting.
_WORD = re.compile(r"(?<![\w-])(?<!\bnp\.)(?<!numpy\.)[A-Za-z]\w{1,40}(?![\w=-]|\.\w|::)")
_PART_END = re.compile(r", | and (?=works)")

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
_BEFORE_PHRASE = re.compile(r"(?im)(?:^\W*|\b(?:with|for|in|and|or|affects) |[,/&] ?)$")
_AFTER_PHRASE = re.compile(
    r"(?im)\W{0,4}$| ?[,/&]| (?:and|or|also|too|as well|op|operator|crash\w*|fail\w*|segfault\w*)\b"
)


def find_other_cases(
    title: str, posts: Mapping[int, str], own_posts: Sequence[int], scripts: Sequence[str], library: Library
) -> tuple[str, ...]:
    """Return the names that are said to fail, apart from those that every script uses.

    Anyone can name one of the library's operators. Other code may be about anything, so it counts only in
    `own_posts`, which are the reporter's.
    """
    operators = library.operators
    used = [set(re.findall(r"\w+", re.sub("#.*", "", script))) for script in scripts]
    as_in_scripts = {
        spelling: word
        for word in sorted(set().union(*used))
        for spelling in operators.spellings(operators.behind_call(word))
    }
    names = []
    for post, remark in [(DESCRIPTION, title), *_remarks(posts)]:
        is_own = post in own_posts
        has_code = is_own and _code_in(remark, library, is_addition=True)
        if not has_code and not any(_operators_in(remark, operators)):
            continue  # Hints are slow to read.
        said = "\n".join(_unless_working(remark))
        is_addition = bool(_ALSO.search(said))
        if remark is title or is_addition or hints.FAILS in map(hints.hint_of, said.split("\n")):
            names += _code_in(said, library, is_addition=is_addition) if is_own else []
            for name in _operators_in(said, operators):
                is_in_place = name.endswith("_")  # `sort_` is not another spelling of `sort`
                names.append(name if is_in_place else as_in_scripts.get(operators.canonical_name(name), name))
    covered = set.intersection(*used) if used else set()
    return tuple(dict.fromkeys(name for name in names if name not in covered))[:MAX_NAMES]


def _remarks(posts: Mapping[int, str]) -> Iterator[tuple[int, str]]:
    """Yield the lines of prose and the comments in code, each with its post."""
    for post, text in posts.items():
        prose = "".join(text.split("```")[::2])
        for remark in [*_REMARK.findall(prose), *re.findall(r"#.*", text)]:
            yield post, remark[:2000]


def _code_in(text: str, library: Library, *, is_addition: bool) -> list[str]:
    """A name without the library's prefix may be a variable, so it needs words such as "the same with `order`"."""
    name = r"(?:\w+\.)*([A-Za-z]\w{2,40})"
    names = re.findall(
        rf"(?<![\w/.-])(?:{library.scripts.alias}|{library.package})\.{name}(?![\w/=-]|\.\w)", text
    )
    if is_addition:
        names += re.findall(rf"`{name}(?=[(`,)])", text)
        sized = " ".join(re.findall(r"\b[a-z]+\d+\b", text))  # "long" and "half" are English too
        names += library.operators.dtypes_in(sized, "")
    return [name for name in names if not name.endswith("Error")]


def _operators_in(text: str, operators: Operators) -> Iterator[str]:
    for found in _WORD.finditer(text):
        word, spelling = found[0], plain_spelling(found[0])
        if spelling in operators.names and word not in operators.common_calls:
            is_ambiguous = spelling in _EVERYDAY or len(spelling) == 2
            if not is_ambiguous or _is_used_as_name(text, *found.span()):
                yield word


def _is_used_as_name(text: str, start: int, end: int) -> bool:
    """It is code, or a whole phrase: "the same with sum", but not "the sum is wrong"."""
    is_phrase = _BEFORE_PHRASE.search(text, max(0, start - 10), start) and _AFTER_PHRASE.match(text, end)
    return bool(is_phrase) or text.endswith(("`", ".", "::"), 0, start)


def _unless_working(remark: str) -> Iterator[str]:
    """Yield the words that do not say that something works. A list's item may only continue the line above it."""
    line, *items = remark.split("\n")
    hint = hints.NEUTRAL
    for clause in hints.clauses(line):
        if (hint := hints.hint_of(clause)) != hints.WORKS:
            yield clause
        else:  # "sort crashes too, topk works"
            yield from (part for part in _PART_END.split(clause) if hints.hint_of(part) == hints.FAILS)
    yield from (item for item in items if (hints.hint_of(item) or hint) != hints.WORKS)
