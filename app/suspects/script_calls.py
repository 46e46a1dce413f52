"""What a script asks of its library, without the calls that it makes to other packages."""

import ast

from app.libraries.library import Library
from app.reports import syntax

MAX_NAMES = 30
MIN_KEYWORD = 3  # `k` is a word of `TopK`, and of much else


def read_calls(code: str, library: Library) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The operators that it calls, and the keywords that it gives them."""
    if not (tree := syntax.parse(code)):
        return (), ()
    ours, foreign = set[str](), set[str]()
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            is_library = library.package in syntax.imported_packages(node)
            (ours if is_library else foreign).update(map(syntax.bound_name, node.names))
    if "*" in ours:
        ours |= syntax.missing(code)
    unrelated = (foreign - ours) | {"self", "super"}
    unrelated |= _made_by(foreign - ours, tree)
    called, keywords = [], []
    for name, call in syntax.calls(tree):
        if isinstance(call.func, ast.Name) and name not in ours:
            continue
        if name and name not in library.operators.common_calls and _root(call.func) not in unrelated:
            called.append(library.operators.behind_call(name))
            keywords += [word.arg for word in call.keywords if word.arg and len(word.arg) >= MIN_KEYWORD]
    return tuple(dict.fromkeys(called))[:MAX_NAMES], tuple(dict.fromkeys(keywords))[:MAX_NAMES]


def _made_by(packages: set[str], tree: ast.Module) -> set[str]:
    """The variables that hold only these packages' objects, as after `cli = argparse.ArgumentParser()`."""
    theirs, others = set[str](), set[str]()
    for node in ast.walk(tree):
        if isinstance(node, ast.Assign):
            names = [target.id for target in node.targets if isinstance(target, ast.Name)]
            (theirs if _root(node.value) in packages else others).update(names)
    return theirs - others


def _root(node: ast.expr) -> str | None:
    while isinstance(node, ast.Attribute | ast.Call):
        node = node.func if isinstance(node, ast.Call) else node.value
    return node.id if isinstance(node, ast.Name) else None
