"""Python's grammar, asked safely about hostile text."""

import ast
import builtins
import re
import symtable
import warnings
from collections.abc import Iterator

FILE = "<report>"
warnings.filterwarnings("ignore", module=FILE)  # a reporter's odd escape is not our warning

_UNPARSEABLE = (SyntaxError, ValueError, RecursionError, MemoryError)
_PROVIDED = {*dir(builtins), "__file__", "__class__", "WindowsError"} - {"_"}
STRING = re.compile(
    r"""(?s:\"\"\".*?(?:\"\"\"|\Z)|'''.*?(?:'''|\Z))|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|#.*"""
)


def parse(code: str) -> ast.Module | None:
    try:
        return ast.parse(code, FILE)
    except _UNPARSEABLE:
        return None


def skeleton(code: str) -> str:
    """The code with its strings emptied and its comments gone."""
    return STRING.sub(lambda found: "" if found[0].startswith("#") else '""', code)


def names(code: str) -> tuple[set[str], set[str]] | None:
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
    return defined, used - defined - _PROVIDED


def undefined(code: str) -> set[str]:
    found = names(code)
    return found[1] if found else set()


def used_before_defined(tree: ast.Module) -> set[str]:
    """Names like the `x` of a first line `x = x + 1`, which the script must get from elsewhere."""
    bound: set[str] = set(_PROVIDED)
    early: set[str] = set()
    for statement in tree.body:
        nodes = list(ast.walk(statement))
        simple = isinstance(statement, ast.Assign | ast.Expr) and not any(
            isinstance(node, ast.Lambda | ast.comprehension) for node in nodes
        )
        if simple:
            early |= {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)} - bound
        for node in nodes:
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                bound.add(node.id)
            elif isinstance(node, ast.alias):
                if node.name == "*":
                    return early
                bound.add(bound_name(node))
            elif isinstance(node, ast.FunctionDef | ast.ClassDef):
                bound.add(node.name)
    return early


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
    return ast.get_source_segment(code, node) or ""


def rewrite(code: str, edits: list[tuple[ast.stmt | ast.expr, str]]) -> str:
    """Replace each node's text. In a replacement, NUL stands for the text it replaces."""
    data = code.encode()  # the tree counts columns in bytes
    starts = [0, *(found.end() for found in re.finditer(b"\n", data))]
    pieces, position = [], 0
    for node, text in sorted(edits, key=lambda edit: (edit[0].lineno, edit[0].col_offset)):
        start = starts[node.lineno - 1] + node.col_offset
        end = starts[(node.end_lineno or node.lineno) - 1] + (node.end_col_offset or 0)
        pieces += [data[position:start], text.encode().replace(b"\0", data[start:end])]
        position = end
    return b"".join([*pieces, data[position:]]).decode()
