"""A stretch of Python from a post, joined from its statements."""

import ast
import re
from collections.abc import Iterable, Set
from dataclasses import dataclass
from functools import cached_property, partial

from app.libraries.library import Library
from app.reports import syntax
from app.reports.extract.statements import Piece, left_out
from app.reports.origin import OriginKind
from app.reports.prose import hints
from app.reports.repairs import indentation
from app.reports.repairs.imports import import_for
from app.text import quantity


@dataclass(frozen=True)
class Snippet:
    code: str
    library: Library
    post: int
    kind: OriginKind
    repairs: tuple[str, ...] = ()
    heading: str = ""
    hint: int = hints.NEUTRAL
    ends_in_failure: bool = False  # the reported failure stands right below it
    broken_line: str | None = None  # it was left out, so the code may do less than the reporter's did

    @cached_property
    def lines_without_spaces(self) -> set[str]:
        return set(map(without_spaces, self.code.split("\n")))

    @cached_property
    def defines(self) -> set[str]:
        return syntax.defined(self.code)

    @cached_property
    def lacks(self) -> set[str]:
        """What it needs from another snippet, since no import would supply it."""
        return {name for name in syntax.missing(self.code) if not import_for(name, self.code, self.library)}


def without_spaces(line: str) -> str:
    return "".join(line.partition("#")[0].split())


def assemble(
    pieces: list[Piece],
    library: Library,
    post: int,
    kind: OriginKind,
    defined: Set[str] = frozenset(),
    beside: Iterable[Piece] = (),
) -> Snippet | None:
    """Join the statements, and mend their indentation if they need it.

    `defined` holds the names that other code of the report defines. `beside` holds the lines of the
    same block that come before or after these; the repairs name those that may have been code.
    """
    statements = indentation.dedent(_without_mentions([piece.text for piece in pieces if piece.is_code]))
    if not statements:
        return None
    for mend in (list, indentation.realign, partial(indentation.reindent, library)):
        code = "\n".join(mend(statements)).strip("\n") + "\n"
        if (tree := syntax.parse(code)) and tree.body and syntax.compiles(code):
            break
    else:
        return None
    strays = _stray_words(code, tree, defined, library)
    stray_notes = [left_out(syntax.source(code, node), "which looks like output") for node in strays]
    code = re.sub(r"\n{4,}", "\n\n\n", syntax.remove(code, strays)).strip("\n") + "\n"
    if not syntax.without_strings_and_comments(code).strip():
        return None
    noted = [*pieces, *(piece for piece in beside if not piece.is_code)]
    repairs = [piece.repair for piece in noted if piece.repair] + stray_notes
    if mend is not list:
        repairs.append("restored the indentation")
    if count := sum(not piece.is_code and not piece.repair for piece in pieces):
        repairs.append(f"left out {quantity(count, 'line')} of output or text")
    broken = next((piece.text.strip() for piece in noted if piece.is_broken), None)
    return Snippet(code, library, post, kind, tuple(dict.fromkeys(repairs)), broken_line=broken)


def _without_mentions(statements: list[str]) -> list[str]:
    """`@someone` is a decorator only above a definition."""
    kept: list[str] = []
    for statement in reversed(statements):
        below = next((later.lstrip() for later in reversed(kept[-5:]) if later.strip()), "")
        if not statement.lstrip().startswith("@") or below.startswith(("def ", "class ", "@")):
            kept.append(statement)
    return kept[::-1]


def _stray_words(code: str, tree: ast.Module, defined: Set[str], library: Library) -> list[ast.stmt]:
    """A line such as `Killed` or `train.py` parses, but calls nothing and names nothing known."""
    idle: list[ast.stmt] = [n for n in tree.body if isinstance(n, ast.Expr) and not any(syntax.calls(n))]
    if not idle:
        return []
    busy = set(tree.body) - set(idle)
    elsewhere = {name for node in busy for name in syntax.names_in(node)} | defined
    unknown = {name for name in syntax.missing(code) - elsewhere if not import_for(name, code, library)}
    # `x[0]` on its own may be a session's last step, with `x` from an earlier block.
    return [
        node
        for node in idle
        if not any(isinstance(part, ast.Subscript) for part in ast.walk(node))
        and (syntax.names_in(node) & unknown or not (busy or syntax.names_in(node) & defined))
    ]
