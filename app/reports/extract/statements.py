"""Separates the Python statements of a block from the output, traces and prose between them."""

import ast
import functools
import itertools
import keyword
import re
import textwrap
from collections.abc import Iterable
from dataclasses import dataclass, replace

from app.failures.parse.frames import read_call
from app.libraries.library import Library
from app.reports.adapt.slips import mend_punctuation
from app.reports.code import syntax
from app.reports.repairs import indentation, newlines
from app.reports.repairs.imports import import_for
from app.reports.repairs.python2 import to_python3
from app.reports.report import Adaptation
from app.screened import ScreenedPattern

# Lines of code begin like this, and lines of output or prose do not.
CODE_START = re.compile(
    r"[\w.]+(?:, ?[\w.]+){0,9} = [\w.]+[(\[]|[a-z_]\w*(?:\.\w+)+\(|print\(|(?:def|class) \w+\(|for \w+ in \w+\("
    r"|(?:match|case) \S+:$|with \w+\.[\w.]+\("
)

_TWO_WORDS = re.compile(r"\s*([^\W\d]\w*) +([^\W\d]\w*)(?: |$)")
_STATEMENT_WORDS = {*keyword.kwlist, "print", "type"}
_COULD_BE_CODE = re.compile(
    r"\s*(?:[^\W\d]|[@({\['\"]|\*\w+,|(?:[-+~\d]|\.\d)[^a-z]{0,20}[A-Za-z]|\d+ ?[/%] ?0$)"
)
_MAGIC = re.compile(
    r"\s*(?:(%%?(?:time|timeit|prun|memit))\b(?: +-\w+ ?\d*)*\s*(.*)|[%!]%?[a-z].*|\??[\w.]+\?\??)$"
)
# macOS turns two typed spaces into a full stop.
_STRAY_FULL_STOP = ScreenedPattern(r"(?<=[)\]]) ?\.( +#.*)?$")
# A clause that starts with one of these keywords parses only below its opening statement.
_OPENERS = {"else": "if 0: pass\n", "elif": "if 0: pass\n", "except": "try: pass\n", "finally": "try: pass\n"}
# No printed value contains these. A bare `x[0]` may be the last step of a session, with `x` from another block.
_ONLY_IN_CODE = ast.Subscript | ast.comprehension | ast.Lambda | ast.NamedExpr | ast.Yield | ast.Await
_CALL_WITH_SPACE = re.compile(r"\s*(?!print)\w+ \(")  # such as a printed name and shape: `weight (2, 3)`
_LITERAL_CODE = re.compile(r"""\s*(?:\"{3}|'{3}|\.\.\.|\d+ ?[/%] ?0)""")  # No program prints these.
_TYPE = re.compile(r"\w+\.(?:bool|(?:u?int|b?float|complex)\d+)")  # such as `np.float32`
CALLS_IN_OUTPUT = {"array", "dtype", "cpu", "gpu", "Parameter", "tensor", "OrderedDict", "Dense", "ndarray"}


class Budget:
    """The number of characters that may still be parsed. It limits the time that any text can take."""

    def __init__(self, characters: int = 150_000) -> None:
        self._left = characters

    @property
    def is_spent(self) -> bool:
        return self._left <= 0

    def spend(self, text: str = "", fixed_cost: int = 40) -> bool:
        self._left -= len(text) + fixed_cost
        return not self.is_spent


@dataclass(frozen=True)
class Piece:
    text: str  # one statement, or one line of other text
    is_code: bool
    repair: str | None = None  # what was changed in it, or why it is left out
    broken_text: str | None = None  # set if it was meant as code, but is not valid Python
    tree: ast.Module | None = None  # set for all valid Python, including output that only looks like code
    adaptation: Adaptation | None = None  # how `broken_text` was mended


def left_out_note(text: str, why: str) -> str:
    first, _, rest = text.strip().partition("\n")
    return f"left out `{first[:120]}{'…' if rest or first[120:] else ''}`, {why}"


def left_out_notes(texts: Iterable[str], why: str) -> list[str]:
    return [left_out_note(text, why) for text in texts]


def read_whole(lines: list[str], library: Library, budget: Budget, defined: set[str]) -> list[Piece]:
    """Return a piece for each top-level statement, or none unless the lines are valid Python with real code."""
    code = textwrap.dedent("\n".join(lines))
    tree = syntax.parse(code)
    if not tree or not syntax.compiles(code) or all(map(could_be_output, tree.body)):
        return []
    budget.spend(code, fixed_cost=40 * sum(isinstance(node, ast.stmt) for node in syntax.walk(tree)))
    lines, pieces, position = code.split("\n"), list[Piece](), 0
    for end, on_one_line in itertools.groupby(tree.body, key=lambda node: node.end_lineno or 0):
        start = next((at for at in range(position, end) if indentation.is_code(lines[at])), position)
        pieces += [Piece(comment, is_code=True) for comment in lines[position:start]]
        statements = ast.Module(list(on_one_line), [])
        pieces.append(Piece("\n".join(lines[start:end]), is_code=True, tree=statements))
        position = end
    pieces += [Piece(comment, is_code=True) for comment in lines[position:]]
    return _mark_output(pieces, library, defined, is_whole=True)


def read_pieces(lines: list[str], library: Library, budget: Budget, defined: set[str]) -> list[Piece]:
    """Blank lines and comments count as code. The result is incomplete if the budget runs out.

    `defined` contains the names that the report's code has defined so far. New names are added to it.
    """
    pieces, index, in_trace = [], 0, False
    while index < len(lines) and not budget.is_spent:
        line = lines[index]
        line = re.sub(r"^\s+", lambda indent: indent[0].expandtabs(4), line) if "\t" in line else line
        index += 1
        starts_trace = "Traceback (most" in line and not CODE_START.match(line.lstrip())
        if not line.strip() or (line.lstrip().startswith("#") and not re.match(r"\s*#\d+ ", line)):
            pieces.append(Piece(line, is_code=True))
        elif in_trace or (starts_trace and not _parse_alone(line[:500])) or read_call(line[:500]):
            # In a traceback, the line after a frame quotes code. That code is not part of the script.
            in_trace = bool(read_call(line[:500])) and not re.search(r"<(?:stdin|string)>|Error: ", line)
            pieces.append(Piece(line, is_code=False))
        elif magic := _MAGIC.match(line):
            kept = line[: len(line) - len(line.lstrip())] + magic[2] if magic[2] else ""
            note = f"left out `{magic[1] or line.strip()[:60]}`"
            pieces.append(Piece(kept, is_code=True, repair=note, tree=_parse_alone(kept) if kept else None))
        else:
            new_pieces, extra = _read_statement(line, lines, index, budget, library)
            pieces += new_pieces
            index += extra
    return _mark_output(pieces, library, defined, is_whole=False)


def could_be_output(statement: ast.stmt) -> bool:
    """Much of what programs print is also valid Python, such as `Killed`, `size: 3` or `array([1, 2])`."""
    if isinstance(statement, ast.AnnAssign):
        return not statement.value or getattr(statement.target, "id", "")[:1].isupper()
    nodes = syntax.walk(statement) if isinstance(statement, ast.Expr) else []
    called = {getattr(node.func, "id", "") for node in nodes if isinstance(node, ast.Call)}
    return bool(nodes) and called <= CALLS_IN_OUTPUT and not any(isinstance(n, _ONLY_IN_CODE) for n in nodes)


def _mark_output(pieces: list[Piece], library: Library, defined: set[str], is_whole: bool) -> list[Piece]:
    """A top-level statement that could be output is output if it would raise a NameError.

    Among lines that are not all valid Python, so is a bare literal or annotation.
    """
    doubtful: dict[int, ast.stmt] = {}
    known = set(syntax.PREDEFINED_NAMES)
    margin = None  # the indentation of the outermost `def`, `class` or the like that is still open
    for index, piece in enumerate(pieces):
        if not piece.tree or not piece.tree.body:
            continue
        first, *others = piece.tree.body
        width = indentation.indent_width(piece.text)
        if margin is None or width <= margin:
            margin = width if indentation.opens_suite(piece.text) else None
            is_spaced_call = isinstance(first, ast.Expr) and _CALL_WITH_SPACE.match(piece.text)
            if not others and (could_be_output(first) or is_spaced_call):
                doubtful[index] = first
                continue
        nodes = syntax.walk(piece.tree)
        defined |= syntax.names_bound_in(nodes) | {node.arg for node in nodes if isinstance(node, ast.arg)}
        known |= {node.id for node in nodes if isinstance(node, ast.Name)}
    for index, statement in doubtful.items():
        text = pieces[index].text
        used = syntax.names_in(getattr(statement, "annotation", statement))
        unknown = used - known - defined
        is_undefined = any(name in CALLS_IN_OUTPUT or not import_for(name, text, library) for name in unknown)
        may_be_imported = "*" in defined and any(syntax.find_calls(statement))
        is_literal = not used and isinstance(statement, ast.Expr) and not _LITERAL_CODE.match(text)
        does_nothing = is_literal or not getattr(statement, "value", None)
        is_type = _TYPE.fullmatch(text)
        if (is_undefined and not may_be_imported) or (does_nothing and not is_whole) or is_type:
            note = left_out_note(text, "which looks like output")
            pieces[index] = replace(pieces[index], is_code=False, repair=note)
        else:
            defined |= syntax.names_bound_in(syntax.walk(statement))
    return pieces


def _read_statement(
    line: str, lines: list[str], index: int, budget: Budget, library: Library
) -> tuple[list[Piece], int]:
    """Return the pieces that start on this line, and the number of further lines that they use."""
    words, text, extra = _TWO_WORDS.match(line), line, 0
    is_prose = words and _STATEMENT_WORDS.isdisjoint(words.groups())
    if not is_prose and _COULD_BE_CODE.match(line):
        extra = _count_extra_lines(line, lines, index, budget)
        text = "\n".join([line, *lines[index : index + extra]])
        if budget.spend(text):
            if tree := _parse_alone(text):
                return [Piece(text, is_code=True, tree=tree)], extra
            if (fixed := _STRAY_FULL_STOP.sub(r"\1", text)) != text and (tree := _parse_alone(fixed)):
                return [Piece(fixed, True, "left out a stray full stop", tree=tree)], extra
            if (modern := to_python3(text)) != text and (tree := _parse_alone(modern)):
                if re.match(r"\s*[(\[]", text):  # a printed shape, such as (2L, 3L)
                    return [Piece(text, is_code=False)], extra
                return [Piece(modern, True, "rewrote Python 2 syntax", tree=tree)], extra
    if unflattened := _read_flattened(line, budget, library):
        return unflattened, 0
    if not CODE_START.match(line.lstrip()):
        return [Piece(line, is_code=False)], 0
    for mended, adaptation in mend_punctuation(text):
        if budget.spend(mended) and (tree := _parse_alone(mended)):
            return [Piece(mended, True, None, line.strip(), tree, adaptation)], extra
    return [Piece(line, False, left_out_note(line, "which is not valid Python"), line.strip())], 0


def _count_extra_lines(line: str, lines: list[str], index: int, budget: Budget) -> int:
    """Count the further lines until all brackets and strings are closed. Return 0 if they never close."""
    depth, extra, current = 0, 0, line
    while True:
        opened, open_quotes, is_continued = _left_open_by(current)
        depth += opened
        if depth <= 0 and not open_quotes and not is_continued:
            return extra
        if index + extra == len(lines) or not budget.spend(fixed_cost=1 + len(current) // 50):
            return 0
        current = open_quotes + lines[index + extra]
        extra += 1


@functools.lru_cache(maxsize=20_000)  # For each unclosed bracket, all the lines below it are read again.
def _left_open_by(line: str) -> tuple[int, str, bool]:
    """Return the count of open brackets, the quotes of an open string, and whether a backslash ends the line."""
    strings, bare = syntax.STRING_OR_COMMENT.findall(line), syntax.without_strings_and_comments(line)
    quotes = strings[-1][:3] if strings else ""
    is_in_string = quotes in ('"""', "'''") and not strings[-1][3:].endswith(quotes)
    opened = sum(map(bare.count, "([{")) - sum(map(bare.count, ")]}"))
    return opened, quotes if is_in_string else "", bare.endswith("\\")


def _read_flattened(line: str, budget: Budget, library: Library) -> list[Piece] | None:
    imports = rf"\bimport (?:{library.package}|numpy)\b|\bfrom {library.package}[\w.]* import "
    start = re.search(imports, line) if "import " in line else None
    begins_as_code = re.match(r"\s*(?:def |class |import |[A-Za-z_][\w, ]{0,80}= ?)", line)
    if not (start or begins_as_code) or not newlines.looks_flattened(line) or not budget.spend(line):
        return None
    code = line[start.start() :] if start and not re.match(r"\s*(?:import|from) ", line) else line
    statements = newlines.split_statements(code)
    pieces: list[Piece] = []
    for statement in statements:
        tree = _parse_alone(statement) or _parse_alone(statement := to_python3(statement))
        is_prose = statement.isidentifier() and not keyword.iskeyword(statement)
        if not budget.spend(statement) or not tree or is_prose:
            call = rf"\b{library.scripts.alias}\.[\w.]+\("
            is_enough = len(pieces) > 2 or any(re.search(call, piece.text) for piece in pieces)
            return [*pieces, Piece(" ".join(statements[len(pieces) :]), False)] if is_enough else None
        pieces.append(Piece(statement, True, "restored the lost line breaks", tree=tree))
    return pieces if len(pieces) > 1 else None


def _parse_alone(statement: str) -> ast.Module | None:
    """Parse a statement that may be only a part of a compound one."""
    code = statement.strip()
    word = re.split(r"\W", code, maxsplit=1)[0]
    if code.startswith("@"):
        code += "\ndef _(): pass"
    elif indentation.opens_suite(code):
        code += "\n pass"
    return syntax.parse(_OPENERS.get(word, "") + code + ("\nfinally: pass" if word == "try" else ""))
