"""A stretch of Python from a post, joined from its statements."""

import ast
import re
from dataclasses import dataclass
from functools import cached_property

from app.reports import hints, syntax
from app.reports.repairs import indentation
from app.reports.repairs.imports import import_for
from app.reports.statements import Piece

DESCRIPTION = "the description"
_LOOKS_TYPED = re.compile(r"\s*(?:[\w.]+ = [\w.]+\(|[a-z_]\w*(?:\.\w+)+\()")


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
    def defines(self) -> set[str]:
        return syntax.defined(self.code)

    @cached_property
    def lacks(self) -> set[str]:
        """What it needs from another snippet, since no import would supply it."""
        return {name for name in syntax.missing(self.code) if not import_for(name, self.code)}


def assemble(pieces: list[Piece], place: str, form: str) -> Snippet | None:
    """Join the statements, and mend their indentation if they need it."""
    statements = indentation.dedent(_without_mentions([piece.text for piece in pieces if piece.is_code]))
    if not statements:
        return None
    for mend in (list, indentation.realign, indentation.reindent):
        code = "\n".join(mend(statements)).strip("\n") + "\n"
        if (tree := syntax.parse(code)) and tree.body and syntax.compiles(code):
            break
    else:
        return None
    strays = _stray_words(code, tree)
    code = re.sub(r"\n{4,}", "\n\n\n", syntax.remove(code, strays)).strip("\n") + "\n"
    if not syntax.skeleton(code).strip():
        return None
    repairs = [piece.repair for piece in pieces if piece.repair]
    if mend is not list:
        repairs.append("restored the indentation")
    repairs += _left_out([piece.text for piece in pieces if not piece.is_code], len(strays))
    return Snippet(code, place, form, tuple(dict.fromkeys(repairs)))


def _left_out(lines: list[str], strays: int) -> list[str]:
    """A line that was meant as code is named, since the script may do less without it."""
    broken = [line for line in lines if _LOOKS_TYPED.match(line) and not syntax.parse(line.strip())][:3]
    notes = [f"left out `{line.strip()[:80]}`, which is not valid Python" for line in broken]
    count = len(lines) + strays - len(broken)
    if count:
        notes.append(f"left out {count} line{'s' if count > 1 else ''} of output or text")
    return notes


def _without_mentions(statements: list[str]) -> list[str]:
    """`@someone` is a decorator only above a definition."""
    kept: list[str] = []
    for statement in reversed(statements):
        below = next((later.lstrip() for later in reversed(kept[-5:]) if later.strip()), "")
        if not statement.lstrip().startswith("@") or below.startswith(("def ", "class ", "@")):
            kept.append(statement)
    return kept[::-1]


def _stray_words(code: str, tree: ast.Module) -> list[ast.stmt]:
    """A line such as `Killed` or `train.py` parses, but calls nothing and names nothing known."""
    idle: list[ast.stmt] = [n for n in tree.body if isinstance(n, ast.Expr) and not any(syntax.calls(n))]
    if not idle:
        return []
    elsewhere = {name for node in tree.body if node not in idle for name in syntax.names_in(node)}
    unknown = {name for name in syntax.missing(code) - elsewhere if not import_for(name, code)}
    # `x[0]` on its own may be a session's last step, with `x` from an earlier block.
    return [
        node
        for node in idle
        if not any(isinstance(part, ast.Subscript) for part in ast.walk(node))
        and (len(idle) == len(tree.body) or syntax.names_in(node) & unknown)
    ]
