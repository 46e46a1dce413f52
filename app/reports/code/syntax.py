"""Parses, inspects and edits Python code from reports, which may be invalid or hostile."""

import ast
import contextlib
import functools
import itertools
import re
import symtable
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

from app.builds.python_names import BUILTINS, NEWER_BUILTINS
from app.reports.code.newer_syntax import hide_newer_syntax, type_parameters

PARSED_FILE_NAME = "<report>"
# Such as a warning about a bad escape in a report's code.
warnings.filterwarnings("ignore", module=PARSED_FILE_NAME)

# Every host must use the same grammar. Python 3.14 accepts Python 2's `except X, e`, with another meaning.
GRAMMAR = (3, 11)
_UNPARSEABLE = (SyntaxError, ValueError, RecursionError, MemoryError)
PREDEFINED_NAMES = {*BUILTINS, *NEWER_BUILTINS, "__file__", "__class__", "__builtins__", "WindowsError"}
STRING_OR_COMMENT = re.compile(
    r"""(?s:\"\"\".*?(?:\"\"\"|\Z)|'''.*?(?:'''|\Z))|"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?|#.*"""
)

_Parsed = TypeVar("_Parsed")
Edits = list[tuple[ast.stmt | ast.expr, str]]  # each node with its new text


@functools.lru_cache(maxsize=32)  # Each repair parses the script again, and most repairs change nothing.
def parse(code: str) -> ast.Module | None:
    return parse_anew(code)


def parse_anew(code: str) -> ast.Module | None:
    """Return a tree that may be edited. The trees from `parse` are cached and shared."""
    return _try_parsing(code, lambda text: ast.parse(text, PARSED_FILE_NAME, feature_version=GRAMMAR))


def _try_parsing(code: str, parser: Callable[[str], _Parsed]) -> _Parsed | None:
    with contextlib.suppress(*_UNPARSEABLE):
        return parser(code)
    with contextlib.suppress(*_UNPARSEABLE):
        if (older := hide_newer_syntax(code)) != code:
            return parser(older)
    return None


def walk(tree: ast.AST) -> Sequence[ast.AST]:
    """Return the same nodes as `ast.walk`, in a third of the time."""
    nodes = [tree]
    for node in nodes:
        for name in node._fields:
            if isinstance(value := getattr(node, name, None), list):
                nodes += [item for item in value if isinstance(item, ast.AST)]
            elif isinstance(value, ast.AST):
                nodes.append(value)
    return nodes


def comments_in(code: str) -> list[str]:
    return [text for text in STRING_OR_COMMENT.findall(code) if text.startswith("#")]


def comment_on(statement: ast.stmt, lines: list[str]) -> str:
    """Return the comment at a statement's end, and those below it unless they introduce the next statement."""
    end = statement.end_lineno or statement.lineno
    below = list(itertools.takewhile(lambda line: line.lstrip().startswith("#"), lines[end : end + 30]))
    is_apart = not "".join(lines[end + len(below) : end + len(below) + 1]).strip()
    is_output = is_apart or not re.search(r"(?i)[a-z]{3,} [a-z]{3,}", "".join(below))
    return "\n".join([*comments_in(lines[end - 1][:2000]), *(below if is_output else [])])


def without_strings_and_comments(code: str) -> str:
    return STRING_OR_COMMENT.sub(lambda match: "" if match[0].startswith("#") else '""', code)


@functools.lru_cache(maxsize=32)
def _global_names(code: str) -> tuple[set[str], set[str]] | None:
    """Return the global names that the code defines, and the names that it uses without defining them."""
    module = _try_parsing(code, lambda text: symtable.symtable(text, PARSED_FILE_NAME, "exec"))
    if module is None:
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
    return defined, used - defined - PREDEFINED_NAMES - type_parameters(code)


def only_imports(code: str) -> bool:
    tree = parse(code)
    return bool(tree and tree.body and all(map(imported_packages, tree.body)))


def compiles(code: str) -> bool:
    return parse(code) is not None and _global_names(code) is not None


def defined_names(code: str) -> set[str]:
    return names[0] if (names := _global_names(code)) else set()


@functools.lru_cache(maxsize=32)
def missing_names(code: str) -> frozenset[str]:
    """Return the names that the code must get from other code."""
    names, tree = _global_names(code), parse(code)
    if not (names and tree):
        return frozenset()
    return frozenset(names[1] | (_used_before_defined(tree) - type_parameters(code)))


def names_in(node: ast.AST) -> set[str]:
    return {part.id for part in walk(node) if isinstance(part, ast.Name)}


def top_level_statements(tree: ast.Module) -> list[ast.stmt]:
    return [node for node in tree.body if not isinstance(node, ast.FunctionDef | ast.ClassDef)]


def top_level_names(code: str) -> set[str]:
    tree = parse(code)
    return {name for node in top_level_statements(tree) for name in names_in(node)} if tree else set()


def _used_before_defined(tree: ast.Module) -> set[str]:
    """Return the names that are read before they are set, such as `x` in a first line `x = x + 1`."""
    bound: set[str] = set(PREDEFINED_NAMES)
    early: set[str] = set()
    for statement in tree.body:
        nodes = walk(statement)
        has_inner_scope = any(isinstance(node, ast.Lambda | ast.comprehension) for node in nodes)
        if isinstance(statement, ast.Assign | ast.Expr) and not has_inner_scope:
            early |= {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)} - bound
        if isinstance(statement, ast.AugAssign):
            early |= names_in(statement.target) - bound
        bound |= names_bound_in(nodes)
        if "*" in bound:
            break
    return early


def names_bound_in(nodes: Iterable[ast.AST]) -> set[str]:
    """Return the names that these nodes assign, import or define. `import *` gives the name "*"."""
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


def find_calls(tree: ast.AST) -> Iterator[tuple[str, ast.Call]]:
    """Yield each call with the last part of its name, such as "ones" for `np.ones(2)`."""
    return ((called_name(node), node) for node in walk(tree) if isinstance(node, ast.Call))


def called_name(call: ast.Call) -> str:
    return str(getattr(call.func, "attr", None) or getattr(call.func, "id", ""))


def imported_packages(statement: ast.AST) -> list[str]:
    if isinstance(statement, ast.Import):
        return [alias.name.partition(".")[0] for alias in statement.names]
    if isinstance(statement, ast.ImportFrom):
        return ["." * statement.level + (statement.module or "").partition(".")[0]]
    return []


def rename(code: str, old: str, new: str) -> str:
    """Leave strings, comments, attributes and the keywords of calls as they are."""
    use = re.compile(rf"({STRING_OR_COMMENT.pattern})|(?<![\w.]){re.escape(old)}\b(?!=[^=])")
    return use.sub(lambda match: match[1] or new, code)


def source_of(code: str, node: ast.stmt | ast.expr) -> str:
    data, starts = _bytes_and_line_starts(code)
    return data[slice(*_byte_span(starts, node))].decode()


def remove_nodes(code: str, nodes: Sequence[ast.stmt | ast.expr]) -> str:
    """Remove each node with its line. A node that is indented or shares its line becomes `pass`."""
    marked = replace_nodes(code, [(node, "\x01") for node in nodes])
    return re.sub(r"(?m)^@?\x01 *(?:#.*)?\n", "", marked).replace("\x01", "pass")


def replace_nodes(code: str, edits: Edits) -> str:
    """Replace each node's text. A NUL character in a replacement is filled in with the node's old text."""
    if not edits:
        return code
    data, starts = _bytes_and_line_starts(code)
    pieces, position = [], 0
    for (start, end), text in sorted((_byte_span(starts, node), text) for node, text in edits):
        pieces += [data[position:start], text.encode().replace(b"\0", data[start:end])]
        position = end
    return b"".join([*pieces, data[position:]]).decode()


@functools.lru_cache(maxsize=1)
def _bytes_and_line_starts(code: str) -> tuple[bytes, list[int]]:
    data = code.encode()  # `ast` counts columns in bytes.
    return data, [0, *(match.end() for match in re.finditer(rb"\r\n?|\n", data))]


def _byte_span(starts: list[int], node: ast.stmt | ast.expr) -> tuple[int, int]:
    end = starts[(node.end_lineno or node.lineno) - 1] + (node.end_col_offset or 0)
    return starts[node.lineno - 1] + node.col_offset, end
