"""Finds the stretches of Python in a post, and what the text around each says of it."""

import ast
import re
import shlex
from dataclasses import dataclass, replace
from functools import cached_property

from app.failures.failure import Failure
from app.failures.matching import is_same_failure
from app.failures.traces import read_failures
from app.reports import hints, syntax, transcripts
from app.reports.blocks import Block
from app.reports.languages import other_language
from app.reports.repairs import indentation
from app.reports.repairs.echo import print_expressions
from app.reports.repairs.imports import import_for
from app.reports.statements import Budget, Piece, read_pieces

MAX_SNIPPETS, MAX_TRACE_LINES = 40, 150

_HEADING = re.compile(r"#{1,6} +\S|\*\*[^*]+\*\*:?$")
_ONE_LINER = re.compile(r"\bpython[\d.]* +-c +(['\"].*)")
_INLINE = re.compile(r"`([^`\n]{6,300}\))`")


@dataclass(frozen=True)
class Snippet:
    code: str
    place: str  # "the description", "comment 2"
    form: str  # "a code block", "a Python session"
    repairs: tuple[str, ...] = ()
    heading: str = ""
    hint: int = hints.NEUTRAL
    ends_in_failure: bool = False  # the reported failure stands right below it

    @cached_property
    def tree(self) -> ast.Module:
        return syntax.parse(self.code) or ast.Module([], [])

    @cached_property
    def defines(self) -> set[str]:
        return (syntax.names(self.code) or (set(), set()))[0]

    @cached_property
    def lacks(self) -> set[str]:
        return syntax.undefined(self.code) | syntax.used_before_defined(self.tree)


def read_snippets(blocks: list[Block], place: str, reported: Failure | None, budget: Budget) -> list[Snippet]:
    # The post as one run of text lines and snippets, so that each snippet sees the text up to its neighbours.
    parts: list[str | Snippet] = []
    for block in blocks:
        is_python = not budget.is_spent and not other_language(block.text)
        parts += _parts(block, place, reported, budget) if is_python else block.lines
    positions = [index for index, part in enumerate(parts) if isinstance(part, Snippet)]
    found, heading = [], ""
    for previous, index, following in list(
        zip([-1, *positions], positions, [*positions[1:], len(parts)], strict=False)
    )[:MAX_SNIPPETS]:
        snippet = parts[index]
        assert isinstance(snippet, Snippet)
        before = [str(line) for line in parts[previous + 1 : index]]
        after = "\n".join(map(str, parts[index + 1 : following][:MAX_TRACE_LINES]))
        heading = _last_heading(before) or heading
        failed = reported and any(is_same_failure(reported, failure) for failure in read_failures(after))
        hint = _hint("\n".join(before[-5:]), snippet.code, after)
        found.append(
            replace(
                snippet, heading=heading, hint=hint, ends_in_failure=snippet.ends_in_failure or bool(failed)
            )
        )
    return found


def mention_snippets(blocks: list[Block], place: str, budget: Budget) -> list[Snippet]:
    """Calls quoted inside sentences."""
    prose = "\n".join(block.text for block in blocks if not block.fenced)
    return [
        replace(snippet, hint=hints.hint_at(prose, *mention.span()))
        for mention in list(_INLINE.finditer(prose))[:MAX_SNIPPETS]
        if not mention[1].endswith("()") or mention[1].count("(") > 1
        if (snippet := assemble(read_pieces([mention[1]], budget), place, "a sentence"))
    ]


def assemble(pieces: list[Piece], place: str, form: str) -> Snippet | None:
    """Join the statements, and mend their indentation if they need it."""
    statements = [piece.text for piece in pieces if piece.is_code]
    if not statements:
        return None
    repairs = [piece.repair for piece in pieces if piece.repair]
    statements = indentation.dedent(_without_mentions(statements))
    for mend in (list, indentation.realign, indentation.reindent):
        code = "\n".join(mend(statements)).strip("\n") + "\n"
        if (tree := syntax.parse(code)) and tree.body and syntax.names(code):
            break
    else:
        return None
    if mend is not list:
        repairs.append("restored the indentation")
    code, strays = _without_stray_words(code, tree)
    if left_out := strays + sum(not piece.is_code for piece in pieces):
        repairs.append(f"left out {left_out} line{'s' * (left_out > 1)} of output or text")
    if not syntax.skeleton(code).strip():
        return None
    return Snippet(
        re.sub(r"\n{4,}", "\n\n\n", code).strip("\n") + "\n", place, form, tuple(dict.fromkeys(repairs))
    )


def _parts(block: Block, place: str, reported: Failure | None, budget: Budget) -> list[str | Snippet]:
    if transcripts.is_transcript(block.lines):
        first = transcripts.first_prompt(block.lines)
        parts = _plain_parts(Block(block.fenced, block.lines[:first]), place, budget)
        for session in transcripts.sessions(block.lines[first:])[:MAX_SNIPPETS]:
            typed, failed = transcripts.typed_lines(session, reported)
            if snippet := assemble(read_pieces(typed, budget), place, "a Python session"):
                code, notes = print_expressions(snippet.code, calls_too=True)
                repairs = ("took the typed lines out of the session", *snippet.repairs, *notes)
                parts.append(replace(snippet, code=code, repairs=repairs, ends_in_failure=failed))
            # Outside a fence, the report goes on below the session.
            rest = Block(block.fenced, transcripts.after_last_prompt(session))
            parts += rest.lines if block.fenced else _plain_parts(rest, place, budget)
        return parts
    return _plain_parts(block, place, budget)


def _plain_parts(block: Block, place: str, budget: Budget) -> list[str | Snippet]:
    pieces = read_pieces(block.lines, budget)
    parts: list[str | Snippet] = []
    position = 0
    for start, end in [*_spans(pieces, block.fenced)[:MAX_SNIPPETS], (len(pieces), len(pieces))]:
        for piece in pieces[position:start]:
            parts.append(piece.text)
            if "-c" in piece.text and (command := _ONE_LINER.search(piece.text)):
                typed = read_pieces(_first_word(command[1]).split("\n"), budget)
                parts += filter(None, [assemble(typed, place, "a command line")])
        snippet = assemble(pieces[start:end], place, "a code block" if block.fenced else "unfenced code")
        parts += [snippet] if snippet else [piece.text for piece in pieces[start:end]]
        position = end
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


def _without_mentions(statements: list[str]) -> list[str]:
    """`@someone` is a decorator only above a definition."""
    kept: list[str] = []
    for statement in reversed(statements):
        below = next((later.lstrip() for later in reversed(kept[-5:]) if later.strip()), "")
        if not statement.lstrip().startswith("@") or below.startswith(("def ", "class ", "@")):
            kept.append(statement)
    return kept[::-1]


def _without_stray_words(code: str, tree: ast.Module) -> tuple[str, int]:
    """A line such as `Killed` or `train.py` parses, but calls nothing and names nothing known."""
    idle = [node for node in tree.body if isinstance(node, ast.Expr) and not any(syntax.calls(node))]
    unknown = {name for name in syntax.undefined(code) if not import_for(name, code)} if idle else set()
    alone = len(idle) == len(tree.body)
    strays = [
        node
        for node in idle
        if alone
        or (
            any(
                isinstance(name, ast.Name)
                and name.id in unknown
                and len(re.findall(rf"\b{name.id}\b", code)) == 1
                for name in ast.walk(node)
            )
            and not isinstance(node.value, ast.Subscript)
        )
    ]
    return re.sub(r"\x01.*\n?", "", syntax.rewrite(code, [(node, "\x01") for node in strays])), len(strays)


def _hint(before: str, code: str, after: str) -> int:
    lead = hints.clauses(before[-400:])[-1:]
    opening = after.lstrip()[:200].partition("\n")[0]
    # The next sentence is about this snippet only if it is the end of the sentence that led to it.
    trail = hints.clauses(opening)[:1] if opening[:1].islower() and not opening.rstrip().endswith(":") else []
    comments = [found[0] for found in syntax.STRING.finditer(code) if found[0].startswith("#")]
    said = [hints.hint(comment) for comment in comments[:50]]
    in_code = hints.FAILS if hints.FAILS in said else hints.NEUTRAL
    return in_code or next(filter(None, map(hints.hint, [*lead, *trail])), hints.NEUTRAL)


def _last_heading(lines: list[str]) -> str:
    return next((line.strip("#*: ").lower() for line in reversed(lines) if _HEADING.match(line)), "")


def _first_word(command: str) -> str:
    try:
        return next(iter(shlex.split(command[:4000])), "")
    except ValueError:  # an unclosed quote
        return ""
