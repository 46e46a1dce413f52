"""Edits within a statement: fewer arguments, fewer steps and fewer names."""

import ast
from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from typing import Any

from app.minimize.edits.tree import Edit, bindings, blocks, is_copyable, name_uses, splice, statements, swap

_MAX_LINE_LENGTH = 80
_LONG_LIST = 6  # a longer list is halved before its items are tried one by one
_LITERALS = (ast.Constant, ast.Tuple, ast.List, ast.JoinedStr)


def drop_items(tree: ast.Module) -> Iterator[Edit]:
    """Drop an argument, an item such as a dimension, an imported name or a decorator."""
    for node in ast.walk(tree):
        match node:
            case ast.Call(args=positional, keywords=named):
                yield from _drop_edits(named)
                yield from _drop_edits(positional)
            case ast.List(elts=items) | ast.Tuple(elts=items) if len(items) > 1:
                yield from _drop_edits(items)
            case ast.Dict(keys=keys, values=values):
                yield from _drop_edits(keys, values)
            case ast.Import(names=names) | ast.ImportFrom(names=names) if len(names) > 1:
                yield from _drop_edits(names)
            case ast.FunctionDef(decorator_list=decorators) | ast.ClassDef(decorator_list=decorators):
                yield from _drop_edits(decorators)


def _drop_edits(*lists: list[Any]) -> Iterator[Edit]:
    def drop(part: slice) -> None:
        for items in lists:
            del items[part]

    length = len(lists[0])
    if length > _LONG_LIST:
        yield partial(drop, slice(length // 2, None))
        yield partial(drop, slice(length // 2))
    for index in reversed(range(length)):
        yield partial(drop, slice(index, index + 1))


def skip_steps(tree: ast.Module) -> Iterator[Edit]:
    """Skip one step of a computation: `f(x)`, `x.f()`, `x[0]` and `x + y` become `x`."""
    modules = {name for node in ast.walk(tree) if isinstance(node, ast.alias) for name in bindings(node)}
    for node in ast.walk(tree):
        if isinstance(node, ast.expr):
            for operand in _operands(node):
                if isinstance(operand, _LITERALS):
                    continue  # a shape or a message cannot replace the call that receives it
                if not (is_copyable(operand) and ast.unparse(operand).partition(".")[0] in modules):
                    yield partial(swap, tree, {node: operand})


def _operands(node: ast.expr) -> list[ast.expr]:
    match node:
        case ast.Call(func=function, args=positional):
            owner = [function.value] if isinstance(function, ast.Attribute) else []
            return [*owner, *(item for item in positional if not isinstance(item, ast.Starred))]
        case ast.BinOp(left=one, right=other) | ast.IfExp(body=one, orelse=other):
            return [one, other]
        case ast.Subscript(value=inner, ctx=ast.Load()) | ast.UnaryOp(operand=inner):
            return [inner]
        case ast.BoolOp(values=values):
            return values
    return []


def inline_variables(tree: ast.Module) -> Iterator[Edit]:
    """Replace a variable with the constant or name that it equals, and drop a variable that nothing reads."""
    bound = bindings(tree)
    for block, statement in statements(tree):
        match statement:
            case ast.Assign([target], value) if not any(name_uses(tree, name) for name in bindings(target)):
                if not name_uses(target):
                    yield partial(splice, block, statement, [ast.Expr(value)])
                continue
            case ast.Assign([ast.Name(name)], value):
                assigned = {name: value}
            case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)) if len(targets) == len(values):
                assigned = dict(zip(map(ast.unparse, targets), values, strict=True))
                for target, value in zip(targets, values, strict=True):
                    yield partial(splice, block, statement, [ast.Assign([target], value)])
            case _:
                continue
        if all(bound.count(name) == 1 and is_copyable(value) for name, value in assigned.items()):
            yield partial(_inline, tree, block, statement, assigned)


def inline_temporaries(tree: ast.Module) -> Iterator[Edit]:
    """Move a value that only the next statement reads into that statement, if the line stays short."""
    bound = bindings(tree)
    for block in blocks(tree):
        for statement, following in pairwise(block):
            match statement, following:
                case ast.Assign([ast.Name(name)], value), ast.Assign() | ast.Expr() | ast.Return():
                    uses = name_uses(tree, name)
                    is_used_once = bound.count(name) == len(uses) == len(name_uses(following, name)) == 1
                    if is_used_once and len(ast.unparse(value) + ast.unparse(following)) <= _MAX_LINE_LENGTH:
                        yield partial(_inline, following, block, statement, {name: value})


def _inline(tree: ast.AST, block: list[ast.stmt], removed: ast.stmt, values: dict[str, ast.expr]) -> None:
    """Remove an assignment, and put its values wherever their names are used."""
    block.remove(removed)
    swap(tree, {use: value for name, value in values.items() for use in name_uses(tree, name)})
