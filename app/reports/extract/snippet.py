"""The Snippet, which is a sequence of Python statements from one post, and how it is put together."""

import re
from collections.abc import Iterable, Set
from dataclasses import dataclass, field
from functools import cached_property, partial

from app.libraries.library import Library
from app.reports.code import syntax
from app.reports.extract.blocks import Block
from app.reports.extract.statements import Piece, could_be_output
from app.reports.origin import OriginKind
from app.reports.prose import hints
from app.reports.repairs import indentation
from app.reports.repairs.imports import import_for
from app.reports.report import Adaptation
from app.text import quantity


@dataclass(frozen=True)
class Snippet:
    code: str
    library: Library
    post: int
    kind: OriginKind
    repairs: tuple[str, ...] = ()
    position: int = 0  # of its block within the post
    heading: str = ""  # the nearest heading above it, in lower case
    hint: int = hints.NEUTRAL
    ends_in_failure: bool = False  # A reported failure is directly below it.
    broken_line: str | None = None  # This invalid line was left out or mended.
    has_other_error: bool = False  # It is a session up to an error that is not the reported one.
    adaptations: tuple[Adaptation, ...] = ()
    has_output: bool = False  # It is a session in which a statement printed something.
    below: tuple[Block, ...] = field(default=(), compare=False)  # the text up to the next snippet

    @property
    def is_excerpt(self) -> bool:
        """Is it only a piece of some code? Then no other snippet builds on it."""
        return self.has_other_error or self.kind in (OriginKind.TRACEBACK, OriginKind.SENTENCE)

    @cached_property
    def lines_without_spaces(self) -> set[str]:
        return set(map(without_spaces, self.code.split("\n")))

    @cached_property
    def defined_names(self) -> set[str]:
        return syntax.defined_names(self.code)

    @cached_property
    def needed_names(self) -> set[str]:
        """The names that another snippet must define, because no import supplies them."""
        missing = syntax.missing_names(self.code)
        return {name for name in missing if not import_for(name, self.code, self.library)}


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
    """Join the statements, and repair their indentation if they do not compile.

    `defined` contains the names that the report's other code defines. `beside` contains the block's pieces
    before and after these. Any of them that may be code gets a note in the repairs.
    """
    statements = indentation.dedent(_without_mentions([piece.text for piece in pieces if piece.is_code]))
    # `list` comes first, and changes nothing.
    for fix_indentation in (list, indentation.realign, partial(indentation.reindent, library)):
        code = "\n".join(fix_indentation(statements)).strip("\n") + "\n"
        if (tree := syntax.parse(code)) and tree.body and syntax.compiles(code):
            break
    else:
        return None
    if all(map(could_be_output, tree.body)) and not syntax.names_in(tree) & defined:
        return None  # It only mentions a name, such as `np.sum`.
    code = re.sub(r"\n{4,}", "\n\n\n", code)
    noted = [*pieces, *(piece for piece in beside if not piece.is_code)]
    repairs = [piece.repair for piece in noted if piece.repair]
    if fix_indentation is not list:
        repairs.append("restored the indentation")
    if count := sum(not piece.is_code and not piece.repair for piece in pieces):
        repairs.append(f"left out {quantity(count, 'line')} of output or text")
    broken = next((piece.broken_text for piece in noted if piece.broken_text), None)
    mended = tuple(piece.adaptation for piece in pieces if piece.adaptation)
    notes = tuple(dict.fromkeys(repairs))
    return Snippet(code, library, post, kind, notes, broken_line=broken, adaptations=mended)


def _without_mentions(statements: list[str]) -> list[str]:
    """`@someone` mentions a GitHub user, unless it is above a definition."""
    kept: list[str] = []
    for statement in reversed(statements):
        below = next((later.lstrip() for later in reversed(kept[-5:]) if later.strip()), "")
        if not re.fullmatch(r"\s*@.*", statement) or below.startswith(("def ", "class ", "@")):
            kept.append(statement)
    return kept[::-1]
