"""Reads whether the words around an output call it wrong or right, and the values that sentences state."""

import re
from collections.abc import Sequence

from app.libraries.library import Library
from app.reports.prose import hints
from app.reports.report import Quote, Side
from app.reports.values import NUMBER, REMARK

_RESULT = r"(?:output|result|answer|gradient|grad)s?"
_NOUN = rf"(?:{_RESULT}|value|shape|behaviou?r|error)"
_FILLER = (
    rf"(?:be|been|have|to|it|see|get|give|print(?:ed)?|return(?:ed)?|produce|raise|throw|fail with|look"
    r"|like|this|the|following|an?|of|is|was|equal to|something|about|around|roughly|exactly|always|only|just|me"
    rf"|value|shape|{_RESULT}|error|exception|\S+ to be)"
)
_REFERENCE = r"(?<!deep )(?:numpy|scipy|tensorflow|pytorch|jax|keras)\b(?![ -](?:nd)?array|[.\w])"
# The last of these in a sentence says which side the output after it is on.
_SIDE_WORDS = re.compile(
    r"(?P<unclear>(?:differ\w*|compared?) (?:from|to|with)\b.{0,40}$)"
    r"|(?P<wrong>\b(?:wrong|incorrect|unexpected|actual(?!ly)|bug|instead\b(?! of))"
    rf"|\bcurrent(?:ly| {_NOUN})|(?:not|n't|nobody|no one) (?:\w+ ){{0,3}}?(?:correct|right|expect|work))"
    rf"|(?P<right>\b(?:correct|desired|as expected|according to|(?:expected|right) {_NOUN}|worked|used to\b"
    rf"|(?:should|ought to|supposed|expect\w*|want\w*|(?:would|d) like)(?: {_FILLER})*\W*$))"
    r"|(?P<works>\b(?:works?|fine|ok)\b)",
    re.I,
)
_ELSEWHERE = re.compile(r"(?i)\b(?:on|with|in|before|old\w*|version)\b")
_BY_A_REFERENCE = re.compile(
    rf"(?:^\W*|\b(?:in|with|from|using|and|by) ){_REFERENCE}|{_REFERENCE}(?:'s| \w+s\b| gave)", re.I
)
_ABOUT_THE_ABOVE = re.compile(r"(?i)\W*(?:(?:which|this|that|it) )?(?:is |are |was )?(?:\w+ )?(?:\w+ )?\w*")

_LITERAL = (
    r"(?<=`)[^`\n]{1,200}(?=`)"
    rf"|(?:[a-z][\w.]{{0,20}}\()?\[(?:[-+\d\s.,e\[\]]|nan|inf|true|false){{1,600}}\]|\(\d[\d, L]{{0,60}}\)"
    rf"|(?:array|tensor)\(-?(?:{NUMBER}|nan|inf|true|false)\)"
    rf"|(?:[-+]?(?:{NUMBER}(?<!\.)|inf)|nan|true|false|(?:u?int|float)\d+)"
    r"(?![\w%/-]|\.\d|\*\w)(?! (?!(?:and|but|instead|on|in|with|for|when|while|which|rather|not|as|here|because|at|if"
    r"|whereas|vs|since|although|now|should|expected)\b)[a-z])"
)
_CUE = (
    rf"print(?:s|ed)?|giv(?:es?|ing)|gave|g[eo]ts?|getting|return(?:s|ed)?|produce[sd]?|yields?|{_RESULT}"
    r"|(?<=\b[Ii] )(?:see|saw)|observed?|happens"
    r"|should|ought to|supposed|expect\w*|actual|wrong|(?:in)?correct|(?P<opposite>instead of|rather than|(?<=, )not)"
)
_STATED = re.compile(rf"\b(?:{_CUE})(?: {_FILLER}){{0,6}}[ :=`*]{{1,6}}(?P<value>{_LITERAL})", re.I)
_INTRODUCES_VALUE = re.compile(rf"\b(?:{_CUE})(?: {_FILLER}){{0,6}}[\s:*]*$", re.I)
_LEADING_VALUE = re.compile(rf"[\s=>-]*(?P<value>{_LITERAL})", re.I)
_END_OF_REMARK = re.compile(r"(?i),(?! which)|[;\n]|\.(?:\s|$)|\b(?:and|but|while|whereas)\b")


RAISE = r"(?:raise|throw|reject|refuse|error out|complain)"
_ERROR = r"(?:(?P<name>\b[A-Z]\w{1,40}(?:Error|Exception))|(?i:error|exception))"
_ASKS_FOR_ERROR = re.compile(
    rf"(?i:\b(?:should|must|ought to|supposed to|expect\w*(?: \S+){{0,3}} to) (?:\w+ly |have |be )?{RAISE}\w*"
    rf"|\bexpect\w*(?= an? ))(?: (?:\w+ ){{0,2}}`?(?:\w+\.)*{_ERROR})?"
)


def side_of(before: str, library: Library, after: str = "") -> Side:
    clause = hints.introduction(before[-300:])
    remark = (_ABOUT_THE_ABOVE.match(after) or [""])[0]
    groups = _sides_named(clause)
    # A "should" after an output introduces another value.
    if (not groups or groups[-1] == "works") and not after.endswith(":"):
        groups += _sides_named(f"{remark} it")
    if groups and groups[-1] == "works":
        # "It runs fine and prints 3" may only mean that it does not crash, unless it is said of another set-up.
        return Side.RIGHT if _ELSEWHERE.search(f"{clause} {after}") else Side.UNCLEAR
    if groups:
        return Side(groups[-1])
    return Side.RIGHT if names_a_reference(f"{clause} {remark}", library) else Side.SHOWN


def _sides_named(text: str) -> list[str]:
    return [str(match.lastgroup) for match in _SIDE_WORDS.finditer(text)]


def introduces_value(text: str) -> bool:
    return bool(_INTRODUCES_VALUE.search(text[-100:]))


def names_a_reference(text: str, library: Library) -> bool:
    """Does it speak only of another library, whose result shows what is right?"""
    own = rf"(?i)\b(?:{library.title}|{library.package}|{library.scripts.alias})\b"
    return bool(_BY_A_REFERENCE.search(text) and not re.search(own, text))


def side_of_block(above: str, below: str, library: Library) -> Side:
    """A heading that names both sides, such as "Actual and expected", does not say which one follows."""
    last_line = above.rpartition("\n")[2]
    if last_line.startswith(("#", "**")) and {"wrong", "right"} <= set(_sides_named(last_line)):
        return Side.SHOWN
    is_about_it = re.match(r"(?i)\W*(?:which|this is|that is)", below)
    return side_of(above, library, below.partition("\n")[0] if is_about_it else "")


def is_reference(code: str, above: str, library: Library) -> bool:
    """Is this another library's code, whose output shows what is right?"""
    intro = "".join(hints.clauses(above[-300:])[-1:])
    is_named = re.search(r"\bimport numpy\b", code) or names_a_reference(intro, library)
    uses_library = library.scripts.used_by.search(code) or f"{library.scripts.alias}." in code
    error_class = library.traces.error_class
    return bool(is_named and not uses_library and not (error_class and error_class in code))


def asks_for_error(text: str) -> re.Match[str] | None:
    matches = _ASKS_FOR_ERROR.finditer(text)
    return next((match for match in matches if re.search(f"(?i){RAISE}|error|exception", match[0])), None)


def read_sentences(text: str, library: Library, heading: str = "") -> list[Quote]:
    """Read the values in sentences such as "it prints 3, but I expected 4"."""
    quotes, start = list[Quote](), 0
    matches = list(_STATED.finditer(text))
    for match, following in zip(matches, [*matches[1:], None], strict=False):
        before = text[start : match.start("value")]
        after = _END_OF_REMARK.split(text[match.end() : following and following.start()][:120])[0]
        start, side = match.end() + len(after), side_of(before, library, after)
        if match["opposite"]:
            follows_right = quotes and quotes[-1].side is Side.RIGHT
            side = Side.WRONG if follows_right else Side.RIGHT if quotes else Side.UNCLEAR
        elif side is Side.SHOWN and side_of(heading, library) is Side.RIGHT and "but" not in before:
            side = Side.RIGHT
        quotes.append(Quote(match["value"], side))
    return quotes


def read_comment(comment: str, library: Library) -> list[Quote]:
    """A bare value in a comment may be what was seen, or what was expected."""
    text = re.sub(r"(?m)^\s*#+ ?", "", comment)[:4000]
    whole = Quote(text, Side.RIGHT if asks_for_error(text) else Side.UNCLEAR)
    if not (leading := _LEADING_VALUE.match(text)):
        return [whole, *read_sentences(text, library)]
    rest = text[leading.end() :]
    side = side_of("", library, _END_OF_REMARK.split(rest)[0])
    others = read_sentences(f"it gives 0{rest}", library)[1:]
    if side is Side.SHOWN:
        side = Side.WRONG if any(other.side is Side.RIGHT for other in others) else Side.UNCLEAR
    return [whole, Quote(leading["value"], side), *others] if rest.strip() else [whole]


def read_pasted(lines: Sequence[str], side: Side, library: Library) -> list[Quote]:
    """The reporter may have put remarks into pasted output, such as `<- should be 4`."""
    remarks = "\n".join(match[1] for line in lines if (match := REMARK.search(line[:2000])))
    rights = [each for each in read_sentences(remarks[:2000], library) if each.side is Side.RIGHT]
    return [Quote("\n".join(lines), side), *rights]
