"""Finds outputs in prose, comments and pasted blocks, and reads whether each is called wrong or right."""

import re
from collections.abc import Iterator, Sequence

from app.libraries.library import Library
from app.reports.extract.blocks import Block
from app.reports.outputs.values import NUMBER, read_values
from app.reports.prose import hints
from app.reports.report import Side, StatedOutput

MAX_OUTPUT = 4000  # characters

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
    rf"(?:(?:array|tensor)\()?\[(?:[-+\d\s.,e\[\]]|nan|inf|true|false){{1,600}}\]|\(\d[\d, L]{{0,60}}\)"
    rf"|(?:array|tensor)\(-?(?:{NUMBER}|nan|inf|true|false)\)"
    rf"|(?:[-+]?(?:{NUMBER}(?<!\.)|inf)|nan|true|false|(?:u?int|float)\d+)"
    r"(?![\w%/-]|\.\d)(?! (?!(?:and|but|instead|on|in|with|for|when|while|which|rather|not|as|here|because|at|if"
    r"|whereas|vs|since|although|now|should|expected)\b)[a-z])"
)
_CUE = (
    rf"print(?:s|ed)?|giv(?:es?|ing)|gave|g[eo]ts?|getting|return(?:s|ed)?|produce[sd]?|yields?|{_RESULT}"
    r"|(?<=\b[Ii] )(?:see|saw)|observed?|happens"
    r"|should|ought to|supposed|expect\w*|actual|wrong|(?:in)?correct|(?P<opposite>instead of|rather than|(?<=, )not)"
)
_STATED = re.compile(rf"\b(?:{_CUE})(?: {_FILLER}){{0,6}}[ :=`*]{{1,6}}(?P<value>{_LITERAL})", re.I)
_LEADING_VALUE = re.compile(rf"[\s=>-]*(?P<value>{_LITERAL})", re.I)
_END_OF_REMARK = re.compile(r"(?i),(?! which)|[;\n]|\.(?:\s|$)|\b(?:and|but|while|whereas)\b")

_INTRODUCES_OUTPUT = re.compile(rf"(?i)\b(?:{_CUE}|error message)\b")
_LABEL = re.compile(
    rf"(?i)[#\s]*((?:expected|actual|got|correct|wrong|should be|{_RESULT})[a-z ]{{0,20}}):(.*)"
)
_ARRAY_LINE = re.compile(
    r"(?i)\s*(?:(?:array|tensor)?\(?\[[^a-z]*(?:(?:e[-+]|nan|inf|true|false|dtype=\w+)[^a-z]*)*|<\w+ .*>)"
)
_REMARK = re.compile(r"\s(?:#|<[-=]+|//)\s?(.*)")


def side_of(before: str, library: Library, after: str = "") -> Side | None:
    """Return what the text around an output calls it, or None if that is unclear."""
    ends_in_contrast = re.search(r"(?i)\b(?:but|while|whereas|however)\W*$", before[-20:])
    clause = "" if ends_in_contrast else "".join(hints.clauses(before[-300:])[-1:])
    remark = (_ABOUT_THE_ABOVE.match(after) or [""])[0]
    groups = [match.lastgroup for match in _SIDE_WORDS.finditer(clause)]
    if not groups or groups[-1] == "works":
        # A "should" after an output introduces another value.
        groups += [
            match.lastgroup for match in _SIDE_WORDS.finditer(f"{remark} it") if not after.endswith(":")
        ]
    if groups and groups[-1] == "works":
        # "It runs fine and prints 3" may only mean that it does not crash, unless it is said of another set-up.
        return Side.RIGHT if _ELSEWHERE.search(f"{clause} {after}") else None
    if groups:
        return {"wrong": Side.WRONG, "right": Side.RIGHT}.get(str(groups[-1]))
    if names_a_reference(f"{clause} {remark}", library):
        return Side.RIGHT
    return Side.SHOWN


def names_a_reference(text: str, library: Library) -> bool:
    """Does it speak only of another library, whose result shows what is right?"""
    own = rf"(?i)\b(?:{library.title}|{library.package}|{library.scripts.alias})\b"
    return bool(_BY_A_REFERENCE.search(text) and not re.search(own, text))


def _in_context(text: str, side: Side | None, context: str, library: Library) -> list[StatedOutput]:
    if not side or len(text) > MAX_OUTPUT or read_values(text, library).is_empty:
        return []
    version = library.versions.bare.search(context)
    is_on_cpu = bool(re.search(r"(?i)\bcpu\b", context) and not re.search(r"(?i)gpu|cuda", context))
    return [StatedOutput(text.strip("\n"), side, version=version and version[1], is_on_cpu=is_on_cpu)]


def read_sentences(text: str, library: Library, heading: str = "") -> list[StatedOutput]:
    """Read the values in sentences such as "it prints 3, but I expected 4"."""
    outputs, start = list[StatedOutput](), 0
    matches = list(_STATED.finditer(text))
    for match, following in zip(matches, [*matches[1:], None], strict=False):
        before = text[start : match.start("value")]
        after = _END_OF_REMARK.split(text[match.end() : following and following.start()][:120])[0]
        start, side = match.end() + len(after), side_of(before, library, after)
        if match["opposite"]:
            side = (outputs and (Side.WRONG if outputs[-1].side is Side.RIGHT else Side.RIGHT)) or None
        elif side is Side.SHOWN and side_of(heading, library) is Side.RIGHT and "but" not in before:
            side = Side.RIGHT
        context = "".join(hints.clauses(before)[-1:]) + after
        outputs += _in_context(match["value"], side, context, library)
    return outputs


def read_comment(comment: str, library: Library) -> list[StatedOutput]:
    """A comment may also begin with a value."""
    text = re.sub(r"(?m)^\s*#+", "", comment)
    if not (leading := _LEADING_VALUE.match(text)):
        return read_sentences(text, library)
    rest = text[leading.end() :]
    side = side_of("", library, _END_OF_REMARK.split(rest)[0])
    others = read_sentences(f"it gives 0{rest}", library)[1:]
    if side is Side.SHOWN:
        side = Side.WRONG if any(other.side is Side.RIGHT for other in others) else Side.UNCLEAR
    return _in_context(leading["value"], side, rest, library) + others


def read_pasted(
    lines: Sequence[str], side: Side | None, context: str, library: Library
) -> list[StatedOutput]:
    """Read pasted output, in which the reporter may have put remarks such as `<- wrong`."""
    remarks = "\n".join(match[1] for line in lines if (match := _REMARK.search(line)))
    text = "\n".join(_REMARK.sub("", line) for line in lines)
    if side is Side.SHOWN and side_of(remarks, library) is Side.WRONG:
        side = Side.WRONG
    stated = [each for each in read_sentences(remarks, library) if each.side is Side.RIGHT]
    return _in_context(text, side, context, library) + stated


def read_passage(
    blocks: Sequence[Block], code: str, library: Library, *, follows_code: bool
) -> Iterator[tuple[StatedOutput, bool]]:
    """Yield the outputs in the text above or below a script, and whether each was pasted and not only described."""
    heading, before = "", ""
    segments = list(_split_off_arrays(blocks))
    for index, block in enumerate(segments):
        if not block.fenced:
            for line in block.lines:
                is_heading = re.match(r"#+ |\*\*[^*]+\*\*:?$", line)
                heading = line if is_heading else heading
                yield from ((each, False) for each in read_sentences(line[:2000], library, heading))
            before = block.text.strip()[-300:]
            continue
        intro = "".join(hints.clauses(before)[-1:])
        is_directly_below = follows_code and index <= 1 and "#" not in before and len(before) < 120
        if all(line.lstrip().startswith("#") for line in block.lines if line.strip()):
            yield from (
                (each, False) for each in read_comment(block.text, library) if each.side is not Side.UNCLEAR
            )
        elif (is_directly_below and read_values(block.text, library).values) or _INTRODUCES_OUTPUT.search(
            intro
        ):
            after = "".join(each.text for each in segments[index + 1 : index + 2] if not each.fenced)
            after = (
                after.strip().partition("\n")[0]
                if re.match(r"(?i)\W*(?:which|this is|that is)", after)
                else ""
            )
            for label, lines in _split_at_labels(block.lines, code):
                side = side_of(label or before, library, after)
                yield from ((each, True) for each in read_pasted(lines, side, label or intro, library))
        before = ""


def _split_off_arrays(blocks: Sequence[Block]) -> Iterator[Block]:
    """Treat an array that was pasted with no fence as a block."""
    for block in blocks:
        if block.fenced:
            yield block
            continue
        current = Block(fenced=False)
        for line in filter(str.strip, block.lines):
            is_array = bool(len(line) < 400 and _ARRAY_LINE.fullmatch(line))
            if is_array != current.fenced:
                yield from [current] if current.lines else []
                current = Block(is_array)
            current.lines.append(line)
        yield from [current] if current.lines else []


def _split_at_labels(lines: list[str], code: str) -> list[tuple[str, list[str]]]:
    """A block may have "Expected:" and "Actual:" parts. Such a label is only output if the script prints it."""
    parts: list[tuple[str, list[str]]] = [("", [])]
    for line in lines:
        if (label := _LABEL.fullmatch(line)) and not re.search(rf"(?i)['\"]\W{{0,4}}{label[1]}", code):
            parts.append((label[1], [label[2]]))
        else:
            parts[-1][1].append(line)
    return parts
