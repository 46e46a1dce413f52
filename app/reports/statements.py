"""Tells a block's Python statements from the output, traces and prose between them."""

import ast
import keyword
import re
from dataclasses import dataclass

from app.failures.frames import read_call
from app.reports import syntax
from app.reports.repairs import newlines
from app.reports.repairs.python2 import modern_statement

MAX_STATEMENT_LINES = 300

_TWO_WORDS = re.compile(r"\s*([^\W\d]\w*) +([^\W\d]\w*)(?: |$)")
_COULD_BE_CODE = re.compile(r"\s*(?:[^\W\d]|[@(\['\"]|[-~\d][^a-z]{0,20}[a-z])")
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
_PRINTED_CALLS = {"array", "dtype", "cpu", "gpu", "Parameter", "tensor", "OrderedDict", "Dense", "ndarray"}


class Budget:
    """Characters that one report may still have parsed. It bounds the time that any text can take."""

    def __init__(self, characters: int = 150_000) -> None:
        self._left = characters

    @property
    def is_spent(self) -> bool:
        return self._left <= 0

    def spend(self, text: str) -> bool:
        self._left -= len(text) + 40  # the fixed cost of one parse
        return not self.is_spent


@dataclass(frozen=True)
class Piece:
    text: str
    is_code: bool
    repair: str | None = None


def read_pieces(lines: list[str], budget: Budget) -> list[Piece]:
    """Blank lines and comments are neither code nor output; they come back as code."""
    pieces, index, in_trace = [], 0, False
    while index < len(lines) and not budget.is_spent:
        line = _spaces_for_tabs(lines[index])
        index += 1
        if not line.strip() or (line.lstrip().startswith("#") and not re.match(r"\s*#\d+ ", line)):
            pieces.append(Piece(line, is_code=True))
        elif in_trace or "Traceback (most" in line or read_call(line[:500]):
            # A call's next line quotes code, which is not the script's next statement.
            in_trace = bool(read_call(line[:500])) and not re.search(r"<(?:stdin|string)>|Error: ", line)
            pieces.append(Piece(line, is_code=False))
        elif magic := _MAGIC.match(line):
            kept = line[: len(line) - len(line.lstrip())] + magic[2] if magic[2] else ""
            pieces.append(Piece(kept, is_code=True, repair=f"left out `{magic[1] or line.strip()[:60]}`"))
        else:
            found, extra = _statement(line, lines, index, budget)
            pieces += found
            index += extra
    return pieces


def _statement(line: str, lines: list[str], index: int, budget: Budget) -> tuple[list[Piece], int]:
    """The statement that starts with this line, and how many more lines it takes."""
    words = _TWO_WORDS.match(line)
    is_prose = words and not any(keyword.iskeyword(word) or word == "print" for word in words.groups())
    if not is_prose and _COULD_BE_CODE.match(line):
        text, extra = line, 0
        while _is_open(text) and extra < MAX_STATEMENT_LINES and index + extra < len(lines):
            if extra > 8 and not budget.spend(text[: len(text) // 50]):
                break
            text += "\n" + lines[index + extra]
            extra += 1
        if budget.spend(text):
            if tree := _parse_alone(text):
                return [Piece(text, is_code=not _is_output(tree, text))], extra
            if (mended := _STRAY_STOP.sub(r"\1", text)) != text and _parse_alone(mended):
                return [Piece(mended, is_code=True, repair="left out a stray full stop")], extra
            if (modern := modern_statement(text)) != text and _parse_alone(modern):
                if re.match(r"\s*[(\[]", text):  # a printed shape, such as (2L, 3L)
                    return [Piece(text, is_code=False)], extra
                return [Piece(modern, is_code=True, repair="rewrote Python 2 syntax")], extra
    return _unflattened(line, budget) or [Piece(line, is_code=False)], 0


def _unflattened(line: str, budget: Budget) -> list[Piece] | None:
    start = re.search(r"\bimport (?:mxnet|numpy)\b|\bfrom mxnet[\w.]* import ", line)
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
            is_enough = len(pieces) > 2 or any(re.search(r"\bmx\.[\w.]+\(", piece.text) for piece in pieces)
            return [*pieces, Piece(" ".join(statements[len(pieces) :]), False)] if is_enough else None
        pieces.append(Piece(statement, is_code=True, repair=note))
    return pieces if len(pieces) > 1 else None


def _is_open(text: str) -> bool:
    bare = syntax.skeleton(text)
    if text.count('"""') % 2 or text.count("'''") % 2 or bare.endswith("\\"):
        return True
    return sum(map(bare.count, "([{")) > sum(map(bare.count, ")]}"))


def _parse_alone(statement: str) -> ast.Module | None:
    """Parse a statement that may be only a part of a compound one."""
    code = statement.strip()
    word = re.split(r"\W", code, maxsplit=1)[0]
    if code.startswith("@"):
        code += "\ndef _(): pass"
    elif syntax.skeleton(code).rstrip().endswith(":"):
        code += "\n pass"
    return syntax.parse(_CONTINUES.get(word, "") + code + ("\nfinally: pass" if word == "try" else ""))


def _is_output(tree: ast.Module, text: str) -> bool:
    """Much that programs print is also valid Python."""
    match tree.body:
        case [ast.AnnAssign(value=None)] | [ast.AnnAssign(annotation=ast.Constant() | ast.BinOp())]:
            return True
        case [ast.AnnAssign(target=ast.Name(name))]:
            return name.endswith(("Error", "Warning")) or not name.islower()
        case [ast.Expr(ast.Constant())]:
            return not text.lstrip().startswith(('"""', "'''")) and text.strip() != "..."
        case [ast.Expr(ast.Call(func=ast.Name(name)))]:
            return name in _PRINTED_CALLS or bool(re.match(r"\s*(?!print)\w+ \(", text))
        case [ast.Expr(ast.List() | ast.Tuple() | ast.Dict() | ast.Compare() as value)]:
            return all(name in _PRINTED_CALLS for name, _ in syntax.calls(value)) and not re.search(
                r"\w\[", text
            )
    return False


def _spaces_for_tabs(line: str) -> str:
    code = line.lstrip()
    return line[: len(line) - len(code)].expandtabs(4) + code
