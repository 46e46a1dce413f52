"""Finds the snippets of a post, and what the text around each says of it."""

import re
import shlex
import textwrap
from dataclasses import dataclass, field, replace

from app.failures.failure import Failure
from app.failures.matching import is_same_failure
from app.failures.parse.traces import read_failures
from app.libraries.library import Library
from app.reports import syntax
from app.reports.extract import transcripts
from app.reports.extract.blocks import Block
from app.reports.extract.snippet import Snippet, assemble
from app.reports.extract.statements import Piece, ReadingBudget, left_out, read_pieces
from app.reports.origin import OriginKind
from app.reports.prose import hints
from app.reports.repairs.bare_expressions import print_expressions

MAX_TRACE_LINES = 150
SNIPPET_COST = 700  # of the budget, since each snippet is tried as the end of a chain

_HEADING = re.compile(r"#{1,6} +\S|\*\*[^*]+\*\*:?$")
_GOES_ON = re.compile(r"(?:is|was|does|did|which|that|and|it|this|then|will|[a-z]+(?:s|ed))\b")
_ONE_LINER = re.compile(r"\bpython[\d.]* +-c +(['\"].*)")

Part = str | Snippet


@dataclass
class Reading:
    """What the posts of one issue share while they are read."""

    library: Library
    reported: Failure | None
    budget: ReadingBudget = field(default_factory=ReadingBudget)
    defined: set[str] = field(default_factory=set)  # by the code so far
    unread: list[str] = field(default_factory=list)  # the lines that lie past a limit


def find_snippets(blocks: list[Block], post: int, reading: Reading) -> list[Snippet]:
    snippets: list[Snippet] = []
    gaps: list[list[str]] = [[]]  # the text before, between and after them
    library, reported, budget = reading.library, reading.reported, reading.budget
    for block in blocks:
        is_skipped = budget.is_spent or library.needs.other_language(block.text)
        parts = None if is_skipped else _parts(block, post, reading)
        if budget.is_spent:  # half a script would pass where the whole one fails
            parts = None
            reading.unread += block.lines
        for part in parts or block.lines:
            if isinstance(part, str):
                gaps[-1].append(part)
            elif snippets and _quotes_last_line(part, snippets[-1], gaps[-1]):
                gaps[-1].append(part.code)
            else:
                snippets.append(part)
                gaps.append([])
    found, heading = [], ""
    for snippet, before, after in zip(snippets, gaps, gaps[1:], strict=False):
        heading = next(
            (line.strip("#*: ").lower() for line in reversed(before) if _HEADING.match(line)), heading
        )
        below = "\n".join(after[:MAX_TRACE_LINES])
        failed = snippet.ends_in_failure or any(
            reported and is_same_failure(reported, failure) for failure in read_failures(below, library)
        )
        hint = _hint("\n".join(before[-5:]), snippet.code, below) or snippet.hint
        found.append(replace(snippet, heading=heading, hint=hint, ends_in_failure=failed))
    return found


def _parts(block: Block, post: int, reading: Reading) -> list[Part]:
    # A script may hold prompts too, in a docstring.
    if not transcripts.is_transcript(block.lines) or syntax.parse(textwrap.dedent(block.text)):
        return _plain_parts(block, post, reading)
    first = transcripts.first_prompt(block.lines)
    parts = _plain_parts(Block(block.fenced, block.lines[:first]), post, reading)
    for session in transcripts.sessions(block.lines[first:]):
        if not reading.budget.spend(fixed_cost=SNIPPET_COST):
            break
        parts += filter(None, [_typed_snippet(session, post, reading)])
        rest = transcripts.after_last_prompt(session)
        # Outside a fence, the report goes on below the session.
        if block.fenced:
            parts += _with_one_liners(rest, post, reading)
        else:
            parts += _plain_parts(Block(False, rest), post, reading)
    return parts


def _typed_snippet(session: list[str], post: int, reading: Reading) -> Snippet | None:
    library, budget = reading.library, reading.budget
    typed = transcripts.read_typed(session, library, reading.reported, budget)
    pieces = read_pieces(typed.lines, library, budget, reading.defined)
    if budget.is_spent or not (
        snippet := assemble(pieces, library, post, OriginKind.SESSION, reading.defined)
    ):
        return None
    code, notes = print_expressions(snippet.code, library, calls_too=True)
    repairs = ("took the typed lines out of the session", *snippet.repairs, *typed.repairs, *notes)
    hint = hints.WORKS if reading.reported and typed.ended_well else hints.NEUTRAL
    return replace(snippet, code=code, repairs=repairs, hint=hint, ends_in_failure=typed.failed)


def _plain_parts(block: Block, post: int, reading: Reading) -> list[Part]:
    library, budget = reading.library, reading.budget
    pieces = read_pieces(block.lines, library, budget, reading.defined)
    spans, parts, position = _spans(pieces, block.fenced, library.package), list[Part](), 0
    for number, (start, end) in enumerate(spans):
        if not budget.spend(fixed_cost=SNIPPET_COST if block.fenced else SNIPPET_COST // 2):
            break
        parts += _with_one_liners([piece.text for piece in pieces[position:start]], post, reading)
        if block.fenced:
            following = spans[number + 1][0] if spans[number + 1 :] else len(pieces)
            beside = pieces[position:start] + pieces[end:following]
            snippet = assemble(
                pieces[start:end], library, post, OriginKind.CODE_BLOCK, reading.defined, beside
            )
            if snippet and len(spans) > 1:
                others = (pieces[first:last] for first, last in spans[:20] if first != start)
                snippet = replace(snippet, repairs=(*snippet.repairs, *map(_other_script, others)))
        else:
            beside = [piece for piece in pieces[end : end + 1] if piece.is_broken or piece.tree]
            snippet = assemble(pieces[start:end], library, post, OriginKind.UNFENCED, beside=beside)
        parts += [snippet] if snippet else [piece.text for piece in pieces[start:end]]
        position = end
    return parts + _with_one_liners([piece.text for piece in pieces[position:]], post, reading)


def _other_script(pieces: list[Piece]) -> str:
    return left_out(pieces[-1].text, "and the script that ends in it, since the block holds several")


def _with_one_liners(lines: list[str], post: int, reading: Reading) -> list[Part]:
    library, budget = reading.library, reading.budget
    parts: list[Part] = []
    for index, line in enumerate(lines):
        parts.append(line)
        if "-c" in line and (command := _ONE_LINER.search(line[:2000])) and budget.spend(line, SNIPPET_COST):
            try:
                quoted = "\n".join([command[1], *lines[index + 1 : index + 30]])[:4000]
                code = next(shlex.shlex(quoted, posix=True))
            except ValueError:  # an unclosed quote
                continue
            pieces = read_pieces(code.split("\n"), library, budget)
            parts += filter(None, [assemble(pieces, library, post, OriginKind.COMMAND_LINE)])
    return parts


def _spans(pieces: list[Piece], fenced: bool, package: str) -> list[tuple[int, int]]:
    """Text ends a script outside a fence. Inside one it is output, unless the library is imported again."""
    spans: list[tuple[int, int]] = []
    interrupted, has_imported = True, False
    for index, piece in enumerate(pieces):
        text = piece.text.strip()
        if not piece.is_code or (not fenced and piece.text.startswith("##")):
            interrupted = True
        elif text and not text.startswith("#"):
            imports_again = has_imported and piece.text.startswith(f"import {package}")
            starts_anew = not spans or (interrupted and (not fenced or imports_again))
            start = index if starts_anew else spans.pop()[0]
            while starts_anew and fenced and start and pieces[start - 1].is_code:
                start -= 1  # its opening comments and magics
            spans.append((start, index + 1))
            interrupted = False
            has_imported = has_imported or text.startswith((f"import {package}", f"from {package}"))
    return spans


def _quotes_last_line(snippet: Snippet, previous: Snippet, between: list[str]) -> bool:
    """People repeat the failing line above its error. That is no second call, unless they say "again"."""
    line = snippet.code.strip()
    repeats = "\n" not in line and previous.code.rstrip().endswith(line)
    return repeats and not re.search(r"again|second|twice", " ".join(between[-5:]))


def _hint(before: str, code: str, after: str) -> int:
    turns = re.search(r"(?i)\b(?:but|while|whereas|however)\W*$", before[-20:])  # "… runs fine, but"
    lead = [] if turns else hints.clauses(before[-400:])[-1:]
    opening = after.lstrip()[:200].partition("\n")[0]
    # The next sentence is about this snippet only if it is the end of the sentence that led to it.
    trail = (
        hints.clauses(opening)[:1] if _GOES_ON.match(opening) and not opening.rstrip().endswith(":") else []
    )
    comments = [found[0] for found in syntax.STRING.finditer(code) if found[0].startswith("#")]
    if hints.FAILS in map(hints.hint, comments[:50]):
        return hints.FAILS
    return next(filter(None, map(hints.hint, [*lead, *trail])), hints.NEUTRAL)
