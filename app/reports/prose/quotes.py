"""Collects what a report says outside its code. A run's error and output are later looked for in these quotes."""

import ast
import re
from collections.abc import Iterator, Sequence, Set
from itertools import groupby

from app.libraries.library import Library
from app.reports.code import syntax
from app.reports.extract.blocks import Block
from app.reports.extract.snippet import Snippet, without_spaces
from app.reports.extract.statements import CALLS_IN_OUTPUT
from app.reports.extract.transcripts import without_prompt
from app.reports.origin import OriginKind
from app.reports.prose import sides
from app.reports.report import Quote, Side
from app.reports.values import read_values

MAX_CHARACTERS = 30_000  # of one issue's quotes
MAX_QUOTE = 8000  # A longer log keeps its two ends.

_LABEL = re.compile(
    r"(?i)[#\s]*((?:expected|actual|got|correct|wrong|should be|output|result)[a-z ]{0,20}):(.*)"
)
_STARTS_AS_VALUE = re.compile(r"\s*(?:(?:array|tensor)?\(?\[[-+\s\d.\[nitfTF]|[-+]?\d[\d. ]*[\],]|<\w+ .*>$)")


def read_quotes(
    title: str, posts: Sequence[list[Block]], snippets: Sequence[Snippet], library: Library
) -> tuple[Quote, ...]:
    # A sentence may quote output.
    written = (each for each in snippets if each.kind is not OriginKind.SENTENCE)
    code_lines = {line for snippet in written for line in _lines_of_code(snippet.code)}
    code = "\n".join(snippet.code for snippet in snippets)
    quotes = []
    for blocks in posts:
        for quote in _read_post(list(_split_off_values(blocks)), code_lines, code, library):
            text = quote.text.strip("\n").rstrip()
            if len(text) > MAX_QUOTE:
                text = f"{text[: MAX_QUOTE // 2]}\n{text[-MAX_QUOTE // 2 :]}"
            if text.strip():
                quotes.append(Quote(text, quote.side))
    return (Quote(title), *_within_limit(quotes))


def _within_limit(quotes: list[Quote]) -> list[Quote]:
    """What the report calls right gets room first, because a fix is judged by it."""
    kept, room = set(), MAX_CHARACTERS
    for index, quote in sorted(enumerate(quotes), key=lambda each: each[1].side is not Side.RIGHT):
        if len(quote.text) <= room:
            kept.add(index)
            room -= len(quote.text)
    return [quotes[index] for index in sorted(kept)]


def _lines_of_code(code: str) -> Set[str]:
    """People also paste output into a script, as a string or as a bare value."""
    tree = syntax.parse(code)
    expressions = [node for node in tree.body if isinstance(node, ast.Expr)] if tree else []
    pasted = [node for node in expressions if syntax.names_in(node) <= CALLS_IN_OUTPUT]
    lines = syntax.remove_nodes(code, pasted).split("\n")
    typed = (re.sub(r"^print\(repr\((.*)\)\)$", r"\1", without_spaces(line)) for line in lines)
    return {*typed, *map(without_spaces, lines)} - {""}


def _split_off_values(blocks: Sequence[Block]) -> Iterator[Block]:
    """Treat an array that was pasted with no fence as a block."""
    for block in blocks:
        if block.fenced:
            yield block
            continue
        lines = filter(str.strip, block.lines)
        for is_value, group in groupby(lines, lambda line: bool(_STARTS_AS_VALUE.match(line))):
            yield Block(is_value, list(group))


def _read_post(blocks: list[Block], code_lines: Set[str], code: str, library: Library) -> Iterator[Quote]:
    for index, block in enumerate(blocks):
        kept: list[str] = []
        comments: list[list[str]] = [[]]  # for each line of code, its comment and those below it
        for line in block.lines:
            is_code = without_spaces(without_prompt(line)) in code_lines
            if is_code:
                comments.append(syntax.comments_in(line[:2000]))
            elif block.fenced and line.lstrip().startswith("#"):
                comments[-1].append(line)
            else:
                kept.append(line)
        for comment in filter(None, comments):
            yield from sides.read_comment("\n".join(comment), library)
        if not block.fenced:
            yield from _read_prose(kept, library)
            continue
        above, below = (_prose_at(blocks, place) for place in (index - 1, index + 1))
        side = sides.side_of_block(above, below, library)
        if comments[1:]:  # It has code, so the words above are about that code.
            side = Side.RIGHT if sides.is_reference(block.text, above, library) else Side.SHOWN
        for label, lines in _split_at_labels(kept, code):
            yield from sides.read_pasted(lines, sides.side_of(label, library) if label else side, library)


def _prose_at(blocks: list[Block], index: int) -> str:
    return blocks[index].text.strip() if 0 <= index < len(blocks) and not blocks[index].fenced else ""


def _read_prose(lines: list[str], library: Library) -> Iterator[Quote]:
    heading = ""
    for line in filter(None, lines):
        heading = line if re.match(r"#+ |\*\*[^*]+\*\*:?$", line) else heading
        is_wish = sides.side_of_block(heading, "", library) is Side.RIGHT or sides.asks_for_error(line)
        yield Quote(line, Side.RIGHT if is_wish else Side.SHOWN)
        yield from sides.read_sentences(line[:2000], library, heading)


def _split_at_labels(lines: list[str], code: str) -> list[tuple[str, list[str]]]:
    """A block may have "Expected:" and "Actual:" parts. Such a label is only output if the script prints it."""
    parts: list[tuple[str, list[str]]] = [("", [])]
    for line in lines:
        if (label := _LABEL.fullmatch(line)) and not re.search(rf"(?i)['\"]\W{{0,4}}{label[1]}", code):
            parts.append((label[1], [label[2]]))
        else:
            parts[-1][1].append(line)
    return parts


def states_right_value(quotes: Sequence[Quote], library: Library) -> bool:
    """Does the report give a value that it saw, and one that it expected?"""
    values = ((quote.side, read_values(quote.text, library)) for quote in quotes)
    return {side for side, each in values if len(each.values) > len(each.words)} > {Side.RIGHT}
