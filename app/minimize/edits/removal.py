"""Edits that remove statements."""

import ast
from collections.abc import Collection, Iterator
from functools import partial
from itertools import pairwise

from app.minimize.edits.tree import FUNCTIONS, Edit, bindings, blocks, reads, splice, statements

_IMPORTS = (ast.Import, ast.ImportFrom)


def all_but(lines: Collection[int], tree: ast.Module) -> Iterator[Edit]:
    """Keeps only these lines and what they need. With a trace's lines, one attempt does most of the work."""

    def remove() -> None:
        for block in reversed(list(blocks(tree))):
            kept = [
                index
                for index, statement in enumerate(block)
                if any(statement.lineno <= line <= (statement.end_lineno or 0) for line in lines)
            ]
            if kept:
                del block[kept[-1] + 1 :]
                for previous, index in reversed(list(pairwise([-1, *kept]))):
                    _thin_out(tree, block, previous + 1, index)

    yield remove


def all_but_the_end(tree: ast.Module) -> Iterator[Edit]:
    """Once the code after the failure is gone, the last statement is the one that fails."""
    yield from all_but([statement.lineno for statement in tree.body[-1:]], tree)


def stretches(length: int, tree: ast.Module) -> Iterator[Edit]:
    """Removes `length` neighbours at once. It starts at the end, where nothing depends on them."""
    for block in blocks(tree):
        if len(block) > length // 2:
            for end in range(len(block), 0, -length):
                yield partial(_thin_out, tree, block, max(0, end - length), end)


def single_statements(tree: ast.Module) -> Iterator[Edit]:
    for block, statement in statements(tree):
        yield partial(splice, block, statement, [])


def unused_definitions(tree: ast.Module) -> Iterator[Edit]:
    """All in one edit, since they seldom matter."""
    used = {name.id for name in reads(tree)} | {"*"}

    def is_unused(statement: ast.stmt) -> bool:
        if isinstance(statement, (*FUNCTIONS, ast.ClassDef)):
            return statement.name not in used and not statement.decorator_list
        return isinstance(statement, _IMPORTS) and used.isdisjoint(bindings(statement))

    def remove() -> None:
        tree.body = [statement for statement in tree.body if not is_unused(statement)]

    yield remove


def _thin_out(tree: ast.Module, block: list[ast.stmt], start: int, end: int) -> None:
    """Spares what the later code needs, or most such edits would only end in a NameError."""
    if not (stretch := block[start:end]):
        return
    functions = [node for node in ast.walk(tree) if isinstance(node, FUNCTIONS)]
    elsewhere = [function for function in functions if not any(b is block for b in blocks(function))]
    private = {name for function in elsewhere for name in _own_reads(function)}
    modules = {name for node in ast.walk(tree) if isinstance(node, _IMPORTS) for name in bindings(node)}
    block[start:end] = []
    # A function may be called later than it stands.
    later = [name for name in reads(tree) if name.lineno >= stretch[0].lineno]
    later += [name for node in ast.walk(tree) if node in elsewhere for name in reads(node)]
    needed = {name.id for name in later if name not in private}
    for statement in reversed(stretch):
        if isinstance(statement, _IMPORTS) or needed & (_gives(statement) - modules):
            block.insert(start, statement)
            if isinstance(statement, ast.Assign):
                needed -= {target.id for target in statement.targets if isinstance(target, ast.Name)}
            needed |= {name.id for name in reads(statement) if name not in private}


def _own_reads(function: ast.AST) -> list[ast.Name]:
    own = set(bindings(function))
    return [name for name in reads(function) if name.id in own]


def _gives(statement: ast.stmt) -> set[str]:
    """The names that it binds or seems to change, as `net.initialize()` and `x[0] = 1` do."""
    if isinstance(statement, (*FUNCTIONS, ast.ClassDef)):
        return {statement.name}
    names = set(bindings(statement))
    for node in ast.walk(statement):
        match node:
            case ast.Expr(ast.Call(ast.Attribute(owner))) | ast.Assign(
                [ast.Subscript(owner) | ast.Attribute(owner)]
            ):
                names |= {name.id for name in reads(owner)[:1]}
    return names
