"""Tells a block's Python statements from the output, traces and prose between them."""

import ast
import functools
import keyword
import re
from dataclasses import dataclass, replace

from app.failures.parse.frames import read_call
from app.libraries.library import Library
from app.reports import syntax
from app.reports.repairs import newlines
from app.reports.repairs.imports import usual_imports
from app.reports.repairs.python2 import modern_statement

# How a line of code begins, and a line of output or prose does not.
LOOKS_TYPED = re.compile(
    r"[\w.]+(?:, ?[\w.]+){0,9} = [\w.]+[(\[]|[a-z_]\w*(?:\.\w+)+\(|print\(|(?:def|class) \w+\(|for \w+ in \w+\("
    r"|(?:match|case) \S+:$"
)

_TWO_WORDS = re.compile(r"\s*([^\W\d]\w*) +([^\W\d]\w*)(?: |$)")
_COULD_BE_CODE = re.compile(
    r"\s*(?:[^\W\d]|[@({\['\"]|\*\w+,|(?:[-+~\d]|\.\d)[^a-z]{0,20}[A-Za-z]|\d+ ?[/%] ?0$)"
)
_MAGIC = re.compile(
    r"\s*(?:(%%?(?:time|timeit|prun|memit))\b(?: +-\w+ ?\d*)*\s*(.*)|[%!]%?[a-z].*|\??[\w.]+\?\??)$"
)
_STRAY_STOP = re.compile(r"(?<=[)\]]) ?\.( +#.*)?$")  # macOS types one for two spaces
_CONTINUES = {
    "else": "if 0: pass\n",
    "elif": "if 0: pass\n",
    "except": "try: pass\n",
    "finally": "try: pass\n",
}
PRINTED_CALLS = {"array", "dtype", "cpu", "gpu", "Parameter", "tensor", "OrderedDict", "Dense", "ndarray"}


class ReadingBudget:
    """Characters that one report may still have parsed. It bounds the time that any text can take."""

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
    text: str
    is_code: bool
    repair: str | None = None  # what was changed in it, or why it is left out
    is_broken: bool = False  # it was meant as code, and is not valid Python
    tree: ast.Module | None = None  # of valid Python, whether it is code or only looks like it


def left_out(text: str, why: str) -> str:
    first, _, rest = text.strip().partition("\n")
    return f"left out `{first[:120]}{'…' if rest or first[120:] else ''}`, {why}"


def read_pieces(
    lines: list[str], library: Library, budget: ReadingBudget, defined: set[str] | None = None
) -> list[Piece]:
    """Blank lines and comments come back as code. The result is not whole if the budget is spent.

    `defined` holds the names that the report's code has defined so far, and gains those of these lines.
    """
    pieces, index, in_trace = [], 0, False
    while index < len(lines) and not budget.is_spent:
        line = _spaces_for_tabs(lines[index])
        index += 1
        starts_trace = "Traceback (most" in line and not LOOKS_TYPED.match(line.lstrip())
        if not line.strip() or (line.lstrip().startswith("#") and not re.match(r"\s*#\d+ ", line)):
            pieces.append(Piece(line, is_code=True))
        elif in_trace or (starts_trace and not _parse_alone(line[:500])) or read_call(line[:500]):
            # A call's next line quotes code, which is not the script's next statement.
            in_trace = bool(read_call(line[:500])) and not re.search(r"<(?:stdin|string)>|Error: ", line)
            pieces.append(Piece(line, is_code=False))
        elif magic := _MAGIC.match(line):
            kept = line[: len(line) - len(line.lstrip())] + magic[2] if magic[2] else ""
            pieces.append(Piece(kept, is_code=True, repair=f"left out `{magic[1] or line.strip()[:60]}`"))
        else:
            found, extra = _statement(line, lines, index, budget, library)
            pieces += found
            index += extra
    defined = set() if defined is None else defined
    nodes = [node for piece in pieces if piece.is_code and piece.tree for node in ast.walk(piece.tree)]
    defined |= syntax.bound_in(nodes) | {node.arg for node in nodes if isinstance(node, ast.arg)}
    known = syntax.PROVIDED | (usual_imports(library).keys() - PRINTED_CALLS)
    return [_code_or_output(piece, defined, known) for piece in pieces]


def _code_or_output(piece: Piece, defined: set[str], known: set[str]) -> Piece:
    """A line that looks like output is code after all if Python could evaluate it, and it uses a name."""
    if piece.is_code or not piece.tree:
        return piece
    names = [node for node in ast.walk(piece.tree) if isinstance(node, ast.Name)]
    used = {name.id for name in names if isinstance(name.ctx, ast.Load)}
    unknown = used - defined - known
    match piece.tree.body:
        case [ast.AnnAssign(value=None)]:
            is_code = False
        case [ast.AnnAssign(annotation=annotation)]:
            is_code = not syntax.names_in(annotation) & unknown and not re.match(
                r"\s*[\w.]*(?:Error|Warning):", piece.text
            )
        case _:
            is_code = bool(used) and (not unknown or "*" in defined)
    if is_code:
        defined |= syntax.bound_in(names)
        return replace(piece, is_code=True)
    return replace(piece, repair=left_out(piece.text, "which looks like output"))


def _statement(
    line: str, lines: list[str], index: int, budget: ReadingBudget, library: Library
) -> tuple[list[Piece], int]:
    """The statement that starts with this line, and how many more lines it takes."""
    words = _TWO_WORDS.match(line)
    is_prose = words and not any(keyword.iskeyword(word) or word == "print" for word in words.groups())
    if not is_prose and _COULD_BE_CODE.match(line):
        extra = _continuation_lines(line, lines, index, budget)
        text = "\n".join([line, *lines[index : index + extra]])
        if budget.spend(text):
            if tree := _parse_alone(text):
                return [Piece(text, is_code=not _looks_like_output(tree, text), tree=tree)], extra
            if (mended := _STRAY_STOP.sub(r"\1", text)) != text and (tree := _parse_alone(mended)):
                return [Piece(mended, True, "left out a stray full stop", tree=tree)], extra
            if (modern := modern_statement(text)) != text and (tree := _parse_alone(modern)):
                if re.match(r"\s*[(\[]", text):  # a printed shape, such as (2L, 3L)
                    return [Piece(text, is_code=False)], extra
                return [Piece(modern, True, "rewrote Python 2 syntax", tree=tree)], extra
    if unflattened := _unflattened(line, budget, library):
        return unflattened, 0
    if LOOKS_TYPED.match(line.lstrip()):
        return [Piece(line, False, left_out(line, "which is not valid Python"), is_broken=True)], 0
    return [Piece(line, is_code=False)], 0


def _continuation_lines(line: str, lines: list[str], index: int, budget: ReadingBudget) -> int:
    """The number of further lines that open brackets or an open string take; 0 if they never close."""
    depth, extra, unfinished = 0, 0, line  # a string of several lines stays unfinished until it ends
    while True:
        opened, open_quotes, is_continued = _opened_by(unfinished)
        depth += opened
        if depth <= 0 and not open_quotes and not is_continued:
            return extra
        if index + extra == len(lines) or not budget.spend(fixed_cost=1 + len(unfinished) // 50):
            return 0
        unfinished = open_quotes + lines[index + extra]
        extra += 1


@functools.lru_cache(maxsize=20_000)  # each bracket that never closes looks at all the lines below it
def _opened_by(line: str) -> tuple[int, str, bool]:
    """The brackets that it leaves open, the quotes of a string that goes on, and whether a backslash ends it."""
    strings, bare = syntax.STRING.findall(line), syntax.without_strings_and_comments(line)
    quotes = strings[-1][:3] if strings else ""
    is_in_string = quotes in ('"""', "'''") and not strings[-1][3:].endswith(quotes)
    opened = sum(map(bare.count, "([{")) - sum(map(bare.count, ")]}"))
    return opened, quotes if is_in_string else "", bare.endswith("\\")


def _unflattened(line: str, budget: ReadingBudget, library: Library) -> list[Piece] | None:
    start = re.search(rf"\bimport (?:{library.package}|numpy)\b|\bfrom {library.package}[\w.]* import ", line)
    begins_as_code = re.match(r"\s*(?:def |class |import |[A-Za-z_][\w, ]{0,80}= ?)", line)
    if not (start or begins_as_code) or not newlines.looks_flattened(line) or not budget.spend(line):
        return None
    opens_line = not start or re.match(r"\s*(?:import|from) ", line)
    pieces, note = list[Piece](), "restored the lines that were run together"
    statements = newlines.split_statements(line if opens_line or not start else line[start.start() :])
    for statement in statements:
        tree = _parse_alone(statement) or _parse_alone(statement := modern_statement(statement))
        is_prose = statement.isidentifier() and not keyword.iskeyword(statement)
        if not budget.spend(statement) or not tree or is_prose:
            call = rf"\b{library.scripts.alias}\.[\w.]+\("
            is_enough = len(pieces) > 2 or any(re.search(call, piece.text) for piece in pieces)
            return [*pieces, Piece(" ".join(statements[len(pieces) :]), False)] if is_enough else None
        pieces.append(Piece(statement, True, note, tree=tree))
    return pieces if len(pieces) > 1 else None


def _parse_alone(statement: str) -> ast.Module | None:
    """Parse a statement that may be only a part of a compound one."""
    code = statement.strip()
    word = re.split(r"\W", code, maxsplit=1)[0]
    if code.startswith("@"):
        code += "\ndef _(): pass"
    elif syntax.without_strings_and_comments(code).rstrip().endswith(":"):
        code += "\n pass"
    return syntax.parse(_CONTINUES.get(word, "") + code + ("\nfinally: pass" if word == "try" else ""))


def _looks_like_output(tree: ast.Module, text: str) -> bool:
    """Much that programs print is also valid Python."""
    match tree.body:
        case [ast.AnnAssign(value=None)] | [ast.AnnAssign(annotation=ast.Constant() | ast.BinOp())]:
            return True
        case [ast.AnnAssign(target=ast.Name(name))]:
            return name.endswith(("Error", "Warning")) or not name.islower()
        case [ast.Expr(ast.Constant())]:
            return not text.lstrip().startswith(('"""', "'''")) and text.strip() != "..."
        case [ast.Expr(ast.Call(func=ast.Name(name)))]:
            return name in PRINTED_CALLS or bool(re.match(r"\s*(?!print)\w+ \(", text))
        case [ast.Expr(ast.List() | ast.Tuple() | ast.Dict() | ast.Set() | ast.Compare() as value)]:
            return all(name in PRINTED_CALLS for name, _ in syntax.calls(value)) and not re.search(
                r"\w\[", text
            )
    return False


def _spaces_for_tabs(line: str) -> str:
    code = line.lstrip()
    return line[: len(line) - len(code)].expandtabs(4) + code
