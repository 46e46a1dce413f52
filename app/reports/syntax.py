"""Python's grammar, asked safely about hostile text."""

import ast
import functools
import re
import symtable
import warnings
from collections.abc import Iterable, Iterator, Sequence

from app.builds.python_names import BUILTINS

FILE = "<report>"
warnings.filterwarnings("ignore", module=FILE)  # a reporter's odd escape is not our warning

# The same on every host: from 3.14 on, Python 2's `except X, e` parses, with another meaning.
_GRAMMAR = (3, 11)
_UNPARSEABLE = (SyntaxError, ValueError, RecursionError, MemoryError)
PROVIDED = {*BUILTINS, "__file__", "__class__", "__builtins__", "WindowsError"}
STRING = re.compile(
    r"""(?s:\"\"\".*?(?:\"\"\"|\Z)|'''.*?(?:'''|\Z))|"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?|#.*"""
)


@functools.lru_cache(maxsize=32)  # each repair looks at the script afresh, and most change nothing
def parse(code: str) -> ast.Module | None:
    try:
        return ast.parse(code, FILE, feature_version=_GRAMMAR)
    except _UNPARSEABLE:
        return None


def without_strings_and_comments(code: str) -> str:
    """The code with its strings emptied and its comments gone."""
    return STRING.sub(lambda found: "" if found[0].startswith("#") else '""', code)


@functools.lru_cache(maxsize=32)
def _names(code: str) -> tuple[set[str], set[str]] | None:
    """The global names that the code defines, and those that it uses without defining."""
    try:
        module = symtable.symtable(code, FILE, "exec")
    except _UNPARSEABLE:
        return None
    defined: set[str] = set()
    used: set[str] = set()
    scopes = [module]
    for scope in scopes:
        scopes.extend(scope.get_children())
        for symbol in scope.get_symbols():
            if scope is module or symbol.is_global():
                if symbol.is_assigned() or symbol.is_imported():
                    defined.add(symbol.get_name())
                if symbol.is_referenced():
                    used.add(symbol.get_name())
    return defined, used - defined - PROVIDED


def compiles(code: str) -> bool:
    return parse(code) is not None and _names(code) is not None


def defined(code: str) -> set[str]:
    return (_names(code) or (set(), set()))[0]


@functools.lru_cache(maxsize=32)
def missing(code: str) -> frozenset[str]:
    """The names that the code must get from elsewhere."""
    found, tree = _names(code), parse(code)
    return frozenset(found[1] | _used_before_defined(tree) if found and tree else ())


def names_in(node: ast.AST) -> set[str]:
    return {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}


def top_level_names(code: str) -> set[str]:
    tree = parse(code)
    statements = (
        node for node in (tree.body if tree else []) if not isinstance(node, ast.FunctionDef | ast.ClassDef)
    )
    return {name for statement in statements for name in names_in(statement)}


def _used_before_defined(tree: ast.Module) -> set[str]:
    """Names like the `x` of a first line `x = x + 1`, which the script must get from elsewhere."""
    bound: set[str] = set(PROVIDED)
    early: set[str] = set()
    for statement in tree.body:
        nodes = list(ast.walk(statement))
        simple = isinstance(statement, ast.Assign | ast.Expr) and not any(
            isinstance(node, ast.Lambda | ast.comprehension) for node in nodes
        )
        if simple:
            early |= {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)} - bound
        if isinstance(statement, ast.AugAssign):
            early |= names_in(statement.target) - bound
        bound |= bound_in(nodes)
        if "*" in bound:
            break
    return early


def bound_in(nodes: Iterable[ast.AST]) -> set[str]:
    """The names that these nodes assign, import or define. An import of everything gives "*"."""
    bound = set()
    for node in nodes:
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            bound.add(node.id)
        elif isinstance(node, ast.alias):
            bound.add(bound_name(node))
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            bound.add(node.name)
    return bound


def bound_name(alias: ast.alias) -> str:
    return alias.asname or alias.name.partition(".")[0]


def calls(tree: ast.AST) -> Iterator[tuple[str, ast.Call]]:
    """Each call, with the last part of the name that it calls."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Call):
            yield called_name(node), node


def called_name(call: ast.Call) -> str:
    return str(getattr(call.func, "attr", None) or getattr(call.func, "id", ""))


def imported_packages(statement: ast.AST) -> list[str]:
    if isinstance(statement, ast.Import):
        return [alias.name.partition(".")[0] for alias in statement.names]
    if isinstance(statement, ast.ImportFrom):
        return ["." * statement.level + (statement.module or "").partition(".")[0]]
    return []


def source(code: str, node: ast.stmt | ast.expr) -> str:
    data, starts = _lines(code)
    return data[slice(*_span(starts, node))].decode()


def remove(code: str, nodes: Sequence[ast.stmt | ast.expr]) -> str:
    """Each node goes with its line, unless another statement shares that."""
    marked = rewrite(code, [(node, "\x01") for node in nodes])
    return re.sub(r"(?m)^@?\x01 *(?:#.*)?\n", "", marked).replace("\x01", "pass")


def rewrite(code: str, edits: list[tuple[ast.stmt | ast.expr, str]]) -> str:
    """Replace each node's text. In a replacement, NUL stands for the text it replaces."""
    if not edits:
        return code
    data, starts = _lines(code)
    pieces, position = [], 0
    for (start, end), text in sorted((_span(starts, node), text) for node, text in edits):
        pieces += [data[position:start], text.encode().replace(b"\0", data[start:end])]
        position = end
    return b"".join([*pieces, data[position:]]).decode()


@functools.lru_cache(maxsize=1)
def _lines(code: str) -> tuple[bytes, list[int]]:
    data = code.encode()  # the tree counts columns in bytes
    return data, [0, *(found.end() for found in re.finditer(rb"\r\n?|\n", data))]


def _span(starts: list[int], node: ast.stmt | ast.expr) -> tuple[int, int]:
    end = starts[(node.end_lineno or node.lineno) - 1] + (node.end_col_offset or 0)
    return starts[node.lineno - 1] + node.col_offset, end
