"""Finds the snippets of a post, and reads what the text around each snippet says about it."""

import ast
import re
import shlex
import textwrap
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise

from app.failures.failure import Failure
from app.failures.matching import shows_any
from app.failures.parse.traces import read_failures
from app.libraries.library import Library
from app.reports.code import syntax
from app.reports.extract import transcripts
from app.reports.extract.blocks import Block
from app.reports.extract.snippet import Snippet, assemble
from app.reports.extract.statements import (
    Budget,
    Piece,
    left_out_notes,
    read_pieces,
    read_whole,
)
from app.reports.notes import BlockNote, Doubt, first_line_of
from app.reports.origin import OriginKind
from app.reports.prose import hints, sides
from app.reports.repairs.bare_expressions import print_expressions

MAX_TRACE_LINES = 150
SNIPPET_COST = 700  # A snippet uses this much of the budget, because it is tried as the end of a chain.

_HEADING = re.compile(r"#{1,6} +\S|\*\*[^*]+\*\*:?$")
_CONTINUES_SENTENCE = re.compile(
    r"(?:is|was|does|did|which|that|and|it|this|then|will|The above|[a-z]+(?:s|ed))\b"
)
_ONE_LINER = re.compile(r"\bpython[\d.]* +-c +(['\"].*)")
_SEVERAL_SCRIPTS = "and the script that ends with it, because the block contains several scripts"

Part = str | Snippet  # a line of text, or code


@dataclass
class ReadingState:
    """The state that all posts of one issue share while they are read."""

    library: Library
    reported: tuple[Failure, ...]
    budget: Budget = field(default_factory=Budget)
    defined: set[str] = field(default_factory=set)  # the names that the code has defined so far
    unread: list[str] = field(default_factory=list)  # the lines past a limit
    notes: list[BlockNote] = field(default_factory=list)  # on the code blocks that have no snippet


def find_snippets(blocks: list[Block], post: int, state: ReadingState) -> list[Snippet]:
    snippets: list[Snippet] = []
    gaps: list[list[Block]] = [[]]  # the text before, between and after the snippets
    excerpts = defaultdict[int, list[Snippet]](list)  # by the index of the snippet that each comes before
    for position, block in enumerate(blocks):
        language = None if state.budget.is_spent else state.library.needs.other_language(block.text)
        parts = None if language or state.budget.is_spent else _split_block(block, post, state)
        if state.budget.is_spent:  # Half of a script could pass although the whole script fails.
            parts = None
            state.unread += block.lines
        elif block.fenced and all(isinstance(part, str) for part in parts or ()):
            messages = [failure.message.partition("\n")[0] for failure in state.reported if failure.message]
            doubt = Doubt.FAILURE if any(message in block.text for message in messages) else Doubt.NOT_CODE
            doubt = Doubt.OTHER_LANGUAGE if language else doubt
            state.notes.append(BlockNote(post, position, first_line_of(block.text), doubt, language or ""))
        if snippets and parts and block.fenced and _is_output(parts, blocks[position - 1]):
            parts = None
        gaps[-1].append(Block(block.fenced))
        for part in parts or block.lines:
            if isinstance(part, str):
                gaps[-1][-1].lines.append(part)
            elif part.has_other_error:
                excerpts[len(snippets)].append(replace(part, position=position))
            elif snippets and _repeats_last_line(part, snippets[-1], _lines_of(gaps[-1][-3:])):
                gaps[-1][-1].lines.append(part.code)
            else:
                snippets.append(replace(part, position=position))
                has_own_output = part.kind is OriginKind.SESSION and not part.ends_in_failure
                gaps.append([Block(block.fenced and not has_own_output)])
    annotated = []
    for index, snippet in enumerate(_annotate(snippets, gaps, state)):
        annotated += [*excerpts[index], snippet]
    return annotated + excerpts[len(snippets)]


def _annotate(snippets: list[Snippet], gaps: list[list[Block]], state: ReadingState) -> Iterator[Snippet]:
    heading = ""
    for snippet, (above, below) in zip(snippets, pairwise(gaps), strict=True):
        before, after = _lines_of(above), "\n".join(_lines_of(below)[:MAX_TRACE_LINES])
        for line in filter(_HEADING.match, before):
            heading = line.strip("#*: ").lower()
        failed = snippet.ends_in_failure or shows_any(state.reported, read_failures(after, state.library))
        hint = _read_hint("\n".join(before[-5:]), snippet.code, after, state.library) or snippet.hint
        blocks = tuple(block for block in below if block.text.strip())
        yield replace(snippet, heading=heading, hint=hint, ends_in_failure=failed, below=blocks)


def _is_output(parts: list[Part], above: Block) -> bool:
    """A printed formula is valid Python too, and may even use the script's own names."""
    snippets = [part for part in parts if isinstance(part, Snippet)]
    code = "\n".join(snippet.code for snippet in snippets)
    tree = syntax.parse(code)
    is_bare = tree and all(isinstance(each, ast.Expr) for each in tree.body)
    has_prompts = any(snippet.kind is OriginKind.SESSION for snippet in snippets)
    if not is_bare or has_prompts or re.search(r"print|assert|\S +#|\.\w+\(", code):
        return False
    return not above.fenced and sides.introduces_value(above.text)


def _lines_of(blocks: list[Block]) -> list[str]:
    return [line for block in blocks for line in block.lines]


def _split_block(block: Block, post: int, state: ReadingState) -> list[Part]:
    # A normal script may also contain prompts, in a docstring. But `In [1]: f(x)` is valid Python by chance.
    is_session = transcripts.is_transcript(block.lines) and (
        block.text.lstrip().startswith("In") or not syntax.parse(textwrap.dedent(block.text))
    )
    if not is_session:
        return _split_plain_block(block, post, state)
    first = transcripts.first_prompt(block.lines)
    parts = _split_plain_block(Block(block.fenced, block.lines[:first]), post, state)
    for session in transcripts.split_sessions(block.lines[first:]):
        if not state.budget.spend(fixed_cost=SNIPPET_COST):
            break
        for typed in transcripts.read_typed(session, state.library, state.reported, state.budget):
            parts += filter(None, [_assemble_session(typed, post, state)])
        rest = session[len(session) - transcripts.first_prompt(session[::-1]) :]  # below the last prompt
        # Outside a fence, the rest of the post follows the session, and may contain more code.
        if block.fenced:
            parts += _with_one_liners(rest, post, state)
        else:
            parts += _split_plain_block(Block(False, rest), post, state)
    return parts


def _assemble_session(typed: transcripts.TypedCode, post: int, state: ReadingState) -> Snippet | None:
    library, budget = state.library, state.budget
    pieces = read_pieces(typed.lines, library, budget, state.defined)
    snippet = None if budget.is_spent else assemble(pieces, library, post, OriginKind.SESSION, state.defined)
    if not snippet:
        return None
    code, notes = print_expressions(snippet.code, library, print_calls=True)
    repairs = ("kept only the typed lines of the session", *snippet.repairs, *typed.repairs, *notes)
    hint = hints.WORKS if state.reported and typed.ended_well else hints.NEUTRAL
    return replace(
        snippet,
        code=code,
        repairs=repairs,
        hint=hint,
        ends_in_failure=typed.failed,
        has_other_error=typed.has_other_error,
        has_output=typed.has_output,
    )


def _split_plain_block(block: Block, post: int, state: ReadingState) -> list[Part]:
    library, budget = state.library, state.budget
    whole = read_whole(block.lines, library, budget, state.defined) if block.fenced else []
    pieces = whole or read_pieces(block.lines, library, budget, state.defined)
    spans = _find_script_spans(pieces, block.fenced, library.package)
    if whole and spans:
        spans = [(spans[0][0], spans[-1][1])]
    parts, position = list[Part](), 0
    for number, (start, end) in enumerate(spans):
        if not budget.spend(fixed_cost=SNIPPET_COST if block.fenced else SNIPPET_COST // 2):
            break
        parts += _with_one_liners([piece.text for piece in pieces[position:start]], post, state)
        if block.fenced:
            following = spans[number + 1][0] if spans[number + 1 :] else len(pieces)
            beside = pieces[position:start] + pieces[end:following]
            snippet = assemble(pieces[start:end], library, post, OriginKind.CODE_BLOCK, state.defined, beside)
            other_ends = [pieces[last - 1].text for first, last in spans[:20] if first != start]
            notes = left_out_notes(other_ends, _SEVERAL_SCRIPTS)
            snippet = snippet and replace(snippet, repairs=(*snippet.repairs, *notes))
        else:
            beside = [piece for piece in pieces[end : end + 1] if piece.broken_text or piece.tree]
            snippet = assemble(pieces[start:end], library, post, OriginKind.UNFENCED, beside=beside)
        parts += [snippet] if snippet else [piece.text for piece in pieces[start:end]]
        position = end
    return [*parts, *_with_one_liners([piece.text for piece in pieces[position:]], post, state)]


def _with_one_liners(lines: list[str], post: int, state: ReadingState) -> Iterator[Part]:
    """Yield the lines, with a snippet after each `python -c` command."""
    for index, line in enumerate(lines):
        yield line
        command = _ONE_LINER.search(line[:2000]) if "-c" in line else None
        if command and state.budget.spend(line, SNIPPET_COST):
            try:
                quoted = "\n".join([command[1], *lines[index + 1 : index + 30]])[:4000]
                code = next(shlex.shlex(quoted, posix=True))
            except ValueError:  # an unclosed quote
                continue
            pieces = read_pieces(code.split("\n"), state.library, state.budget, set())
            yield from filter(None, [assemble(pieces, state.library, post, OriginKind.COMMAND_LINE)])


def _find_script_spans(pieces: list[Piece], fenced: bool, package: str) -> list[tuple[int, int]]:
    """Outside a fence, text ends a script. Inside a fence, it does so only if the library is imported again."""
    spans: list[tuple[int, int]] = []
    interrupted, has_imported = True, False
    for index, piece in enumerate(pieces):
        text = piece.text.strip()
        if not piece.is_code or (not fenced and piece.text.startswith("##")):
            interrupted = True
        elif text and not text.startswith("#"):
            imports_again = has_imported and piece.text.startswith(f"import {package}")
            starts_script = not spans or (interrupted and (not fenced or imports_again))
            start = index if starts_script else spans.pop()[0]
            while starts_script and fenced and start and pieces[start - 1].is_code:
                start -= 1  # Include the comments and IPython magics above it.
            spans.append((start, index + 1))
            interrupted = False
            has_imported = has_imported or text.startswith((f"import {package}", f"from {package}"))
        elif text and fenced and not interrupted:
            spans[-1] = (spans[-1][0], index + 1)  # A comment at the end may be a call that is turned off.
    return spans


def _repeats_last_line(snippet: Snippet, previous: Snippet, between: list[str]) -> bool:
    """People repeat the failing line above its error. It is a second call only if they say so."""
    line = snippet.code.strip()
    repeats = "\n" not in line and previous.code.rstrip().endswith(line)
    return repeats and not re.search(r"again|second|twice", " ".join(between[-5:]))


def _read_hint(before: str, code: str, after: str, library: Library) -> int:
    if hints.FAILS in map(hints.hint_of, syntax.comments_in(code)[:50]):
        return hints.FAILS
    clauses = [hints.introduction(before[-400:])]
    # The next line is about the code only if it continues the sentence above the code.
    next_line = after.lstrip()[:200].partition("\n")[0]
    if _CONTINUES_SENTENCE.match(next_line) and not next_line.rstrip().endswith(":"):
        clauses += hints.clauses(next_line)[:1]
    hint = next(filter(None, map(hints.hint_of, clauses)), hints.NEUTRAL)
    # Code that "works in 1.4" is the script of a regression.
    return max(hint, hints.NEUTRAL) if any(map(library.versions.bare.search, clauses)) else hint
