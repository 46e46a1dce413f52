"""Finds the snippets of a post, and what the text around each says of it."""

import re
import shlex
from dataclasses import replace

from app.failures.failure import Failure
from app.failures.matching import is_same_failure
from app.failures.traces import read_failures
from app.reports import hints, syntax, transcripts
from app.reports.blocks import Block
from app.reports.languages import other_language
from app.reports.repairs.echo import print_expressions
from app.reports.snippet import Snippet, assemble
from app.reports.statements import Budget, Piece, read_pieces

MAX_SNIPPETS, MAX_TRACE_LINES = 40, 150

_HEADING = re.compile(r"#{1,6} +\S|\*\*[^*]+\*\*:?$")
_GOES_ON = re.compile(r"(?:is|was|does|did|which|that|and|it|this|then|will|[a-z]+(?:s|ed))\b")
_ONE_LINER = re.compile(r"\bpython[\d.]* +-c +(['\"].*)")

Part = str | Snippet


def find_snippets(blocks: list[Block], place: str, reported: Failure | None, budget: Budget) -> list[Snippet]:
    snippets: list[Snippet] = []
    gaps: list[list[str]] = [[]]  # the text before, between and after them
    for block in blocks:
        is_python = len(snippets) < MAX_SNIPPETS and not budget.is_spent and not other_language(block.text)
        for part in _parts(block, place, reported, budget) if is_python else block.lines:
            if isinstance(part, str):
                gaps[-1].append(part)
            elif snippets and _quotes_last_line(part, snippets[-1], gaps[-1]):
                gaps[-1].append(part.code)
            elif len(snippets) < MAX_SNIPPETS:
                snippets.append(part)
                gaps.append([])
    found, heading = [], ""
    for snippet, before, after in zip(snippets, gaps, gaps[1:], strict=False):
        heading = next(
            (line.strip("#*: ").lower() for line in reversed(before) if _HEADING.match(line)), heading
        )
        below = "\n".join(after[:MAX_TRACE_LINES])
        failed = snippet.ends_in_failure or any(
            reported and is_same_failure(reported, failure) for failure in read_failures(below)
        )
        hint = _hint("\n".join(before[-5:]), snippet.code, below) or snippet.hint
        found.append(replace(snippet, heading=heading, hint=hint, ends_in_failure=failed))
    return found


def _parts(block: Block, place: str, reported: Failure | None, budget: Budget) -> list[Part]:
    if not transcripts.is_transcript(block.lines):
        return _plain_parts(block, place, budget)
    first = transcripts.first_prompt(block.lines)
    parts = _plain_parts(Block(block.fenced, block.lines[:first]), place, budget)
    for session in transcripts.sessions(block.lines[first:])[:MAX_SNIPPETS]:
        typed = transcripts.read_typed(session, reported)
        if snippet := assemble(read_pieces(typed.lines, budget), place, "a Python session"):
            code, notes = print_expressions(snippet.code, calls_too=True)
            repairs = ("took the typed lines out of the session", *snippet.repairs, *notes)
            hint = hints.WORKS if reported and typed.ended_well else hints.NEUTRAL
            parts.append(
                replace(snippet, code=code, repairs=repairs, hint=hint, ends_in_failure=typed.failed)
            )
        rest = transcripts.after_last_prompt(session)
        # Outside a fence, the report goes on below the session.
        parts += (
            _with_one_liners(rest, place, budget)
            if block.fenced
            else _plain_parts(Block(False, rest), place, budget)
        )
    return parts


def _plain_parts(block: Block, place: str, budget: Budget) -> list[Part]:
    pieces = read_pieces(block.lines, budget)
    if budget.is_spent:  # half a script would pass where the whole one fails
        return list(block.lines)
    parts: list[Part] = []
    position = 0
    for start, end in [*_spans(pieces, block.fenced)[:MAX_SNIPPETS], (len(pieces), len(pieces))]:
        parts += _with_one_liners([piece.text for piece in pieces[position:start]], place, budget)
        snippet = assemble(pieces[start:end], place, "a code block" if block.fenced else "unfenced code")
        parts += [snippet] if snippet else [piece.text for piece in pieces[start:end]]
        position = end
    return parts


def _with_one_liners(lines: list[str], place: str, budget: Budget) -> list[Part]:
    parts: list[Part] = []
    for index, line in enumerate(lines):
        parts.append(line)
        if "-c" in line and (command := _ONE_LINER.search(line[:2000])) and budget.spend(line):
            try:
                code = next(
                    shlex.shlex("\n".join([command[1], *lines[index + 1 : index + 30]])[:4000], posix=True)
                )
            except ValueError:  # an unclosed quote
                continue
            parts += filter(None, [assemble(read_pieces(code.split("\n"), budget), place, "a command line")])
    return parts


def _spans(pieces: list[Piece], fenced: bool) -> list[tuple[int, int]]:
    """Text ends a script outside a fence. Inside one it is output, unless the next script starts after it."""
    spans: list[tuple[int, int]] = []
    interrupted = True
    for index, piece in enumerate(pieces):
        text = piece.text.strip()
        if not piece.is_code or (not fenced and piece.text.startswith("##")):
            interrupted = True
        elif text and not text.startswith("#"):
            starts_anew = not spans or (interrupted and (not fenced or text.startswith("import mxnet")))
            start = index if starts_anew else spans.pop()[0]
            while starts_anew and fenced and start and pieces[start - 1].is_code:
                start -= 1  # its opening comments and magics
            spans.append((start, index + 1))
            interrupted = False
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
