"""Finds the calls that a script makes to its library, and ignores its calls to other packages."""

import ast

from app.libraries.library import Library
from app.reports.code import syntax

MAX_NAMES = 30
MIN_KEYWORD_LENGTH = 3  # a shorter keyword, such as `k`, would match `TopK` and many other names


def read_calls(code: str, library: Library) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Return the operators that the code calls, and the keywords that it passes to them."""
    if not (tree := syntax.parse(code)):
        return (), ()
    library_names, other_names = set[str](), set[str]()
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            is_library = library.package in syntax.imported_packages(node)
            (library_names if is_library else other_names).update(map(syntax.bound_name, node.names))
    if "*" in library_names:
        library_names |= syntax.missing_names(code)
    other_names -= library_names
    unrelated = other_names | _variables_from(other_names, tree) | {"self", "super"}
    called, keywords = [], []
    for name, call in syntax.find_calls(tree):
        if isinstance(call.func, ast.Name) and name not in library_names:
            continue
        if name and name not in library.operators.common_calls and _first_name(call.func) not in unrelated:
            called.append(library.operators.behind_call(name))
            keywords += [kw.arg for kw in call.keywords if kw.arg and len(kw.arg) >= MIN_KEYWORD_LENGTH]
    return tuple(dict.fromkeys(called))[:MAX_NAMES], tuple(dict.fromkeys(keywords))[:MAX_NAMES]


def _variables_from(packages: set[str], tree: ast.Module) -> set[str]:
    """Return the variables that are assigned only from these packages, as in `rng = random.Random()`."""
    from_packages, from_elsewhere = set[str](), set[str]()
    for node in ast.walk(tree):
        if isinstance(node, ast.Assign):
            names = [target.id for target in node.targets if isinstance(target, ast.Name)]
            (from_packages if _first_name(node.value) in packages else from_elsewhere).update(names)
    return from_packages - from_elsewhere


def _first_name(node: ast.expr) -> str | None:
    while isinstance(node, ast.Attribute | ast.Call):
        node = node.func if isinstance(node, ast.Call) else node.value
    return node.id if isinstance(node, ast.Name) else None
