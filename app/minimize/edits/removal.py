"""Edits that remove statements."""

import ast
from collections.abc import Collection, Iterator
from functools import partial
from itertools import pairwise

from app.minimize.edits.tree import FUNCTIONS, Edit, bindings, blocks, name_uses, splice, statements

_IMPORTS = (ast.Import, ast.ImportFrom)


def keep_lines(lines: Collection[int], tree: ast.Module) -> Iterator[Edit]:
    """Keep only these lines and what they need. With a trace's lines, this one edit does most of the work."""

    def has_kept_line(statement: ast.stmt) -> bool:
        return any(statement.lineno <= line <= (statement.end_lineno or 0) for line in lines)

    def remove() -> None:
        for block in reversed(list(blocks(tree))):
            if kept := [index for index, statement in enumerate(block) if has_kept_line(statement)]:
                del block[kept[-1] + 1 :]
                for previous, index in reversed(list(pairwise([-1, *kept]))):
                    _remove_unneeded(tree, block, previous + 1, index)

    yield remove


def keep_last_statement(tree: ast.Module) -> Iterator[Edit]:
    """Once the code after the failure is gone, the last statement is the one that fails."""
    yield from keep_lines([statement.lineno for statement in tree.body[-1:]], tree)


def remove_chunks(length: int, tree: ast.Module) -> Iterator[Edit]:
    """Remove `length` neighbouring statements at once. Start at the end, where nothing depends on them."""
    for block in blocks(tree):
        if len(block) > length // 2:
            for end in range(len(block), 0, -length):
                yield partial(_remove_unneeded, tree, block, max(0, end - length), end)


def remove_single_statements(tree: ast.Module) -> Iterator[Edit]:
    for block, statement in statements(tree):
        yield partial(splice, block, statement, [])


def remove_unused_definitions(tree: ast.Module) -> Iterator[Edit]:
    """Remove them all in one edit, because they seldom matter."""
    used = {name.id for name in name_uses(tree)} | {"*"}

    def is_unused(statement: ast.stmt) -> bool:
        if isinstance(statement, (*FUNCTIONS, ast.ClassDef)):
            return statement.name not in used and not statement.decorator_list
        return isinstance(statement, _IMPORTS) and used.isdisjoint(bindings(statement))

    def remove() -> None:
        tree.body = [statement for statement in tree.body if not is_unused(statement)]

    yield remove


def _remove_unneeded(tree: ast.Module, block: list[ast.stmt], start: int, end: int) -> None:
    """Remove `block[start:end]`, but keep what later code needs, or most edits would cause a NameError."""
    if not (chunk := block[start:end]):
        return
    functions = [node for node in ast.walk(tree) if isinstance(node, FUNCTIONS)]
    other_functions = [function for function in functions if not any(b is block for b in blocks(function))]
    local_uses = {use for function in other_functions for use in _uses_of_locals(function)}
    modules = {name for node in ast.walk(tree) if isinstance(node, _IMPORTS) for name in bindings(node)}
    block[start:end] = []
    later_uses = [use for use in name_uses(tree) if use.lineno >= chunk[0].lineno]
    # A function that is defined before the chunk may be called after it.
    later_uses += [use for node in ast.walk(tree) if node in other_functions for use in name_uses(node)]
    needed = {use.id for use in later_uses if use not in local_uses}
    for statement in reversed(chunk):
        if isinstance(statement, _IMPORTS) or needed & (_changed_names(statement) - modules):
            block.insert(start, statement)
            if isinstance(statement, ast.Assign):
                needed -= {target.id for target in statement.targets if isinstance(target, ast.Name)}
            needed |= {use.id for use in name_uses(statement) if use not in local_uses}


def _uses_of_locals(function: ast.AST) -> list[ast.Name]:
    local_names = set(bindings(function))
    return [use for use in name_uses(function) if use.id in local_names]


def _changed_names(statement: ast.stmt) -> set[str]:
    """Return the names that a statement binds or seems to change, as `net.initialize()` and `x[0] = 1` do."""
    if isinstance(statement, (*FUNCTIONS, ast.ClassDef)):
        return {statement.name}
    names = set(bindings(statement))
    for node in ast.walk(statement):
        match node:
            case ast.Expr(ast.Call(ast.Attribute(owner))):
                names |= {use.id for use in name_uses(owner)[:1]}
            case ast.Assign([ast.Subscript(owner) | ast.Attribute(owner)]):
                names |= {use.id for use in name_uses(owner)[:1]}
    return names
