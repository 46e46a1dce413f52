"""Edits within a statement: fewer arguments, fewer steps and fewer names."""

import ast
from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from typing import Any

from app.minimize.edits.tree import (
    Edit,
    bindings,
    blocks,
    is_plain,
    reads,
    splice,
    statements,
    swap,
    swapping,
)

_LINE_LENGTH = 80
_LONG = 6  # a longer list is halved before its items are tried one by one


def arguments(tree: ast.Module) -> Iterator[Edit]:
    """Drops an argument, a dimension or other item, an imported name or a decorator."""
    for node in ast.walk(tree):
        match node:
            case ast.Call(args=positional, keywords=named):
                yield from _drops(named)
                yield from _drops(positional)
            case ast.List(elts=items) | ast.Tuple(elts=items) if len(items) > 1:
                yield from _drops(items)
            case ast.Dict(keys=keys, values=values):
                yield from _drops(keys, values)
            case ast.Import(names=names) | ast.ImportFrom(names=names) if len(names) > 1:
                yield from _drops(names)
            case ast.FunctionDef(decorator_list=decorators) | ast.ClassDef(decorator_list=decorators):
                yield from _drops(decorators)


def _drops(*lists: list[Any]) -> Iterator[Edit]:
    def drop(part: slice) -> None:
        for items in lists:
            del items[part]

    length = len(lists[0])
    if length > _LONG:
        yield partial(drop, slice(length // 2, None))
        yield partial(drop, slice(length // 2))
    for index in reversed(range(length)):
        yield partial(drop, slice(index, index + 1))


def steps(tree: ast.Module) -> Iterator[Edit]:
    """Skips one step of a computation: `f(x)`, `x.f()`, `x[0]` and `x + y` become `x`."""
    modules = {name for node in ast.walk(tree) if isinstance(node, ast.alias) for name in bindings(node)}
    for node in ast.walk(tree):
        if isinstance(node, ast.expr):
            for operand in _operands(node):
                if not _is_literal(operand) and ast.unparse(operand).partition(".")[0] not in (
                    modules if is_plain(operand) else ()
                ):
                    yield swapping(tree, node, operand)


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


def _is_literal(node: ast.expr) -> bool:
    """A shape or a message cannot stand in for the call that takes it."""
    return isinstance(node, (ast.Constant, ast.Tuple, ast.List, ast.JoinedStr))


def variables(tree: ast.Module) -> Iterator[Edit]:
    """Writes out a name that stands for a constant or another name, and drops one that nothing reads."""
    bound = bindings(tree)
    for block, statement in statements(tree):
        match statement:
            case ast.Assign([target], value) if not any(reads(tree, name) for name in bindings(target)):
                if not reads(target):
                    yield partial(splice, block, statement, [ast.Expr(value)])
            case ast.Assign([ast.Name(name)], value):
                yield from _written_out(tree, block, statement, {name: value}, bound)
            case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)) if len(targets) == len(values):
                meanings = dict(zip(map(ast.unparse, targets), values, strict=True))
                for target, value in zip(targets, values, strict=True):
                    yield partial(splice, block, statement, [ast.Assign([target], value)])
                yield from _written_out(tree, block, statement, meanings, bound)


def temporaries(tree: ast.Module) -> Iterator[Edit]:
    """Moves a value that only the next statement reads into that statement, while the line stays short."""
    bound = bindings(tree)
    for block in blocks(tree):
        for statement, following in pairwise(block):
            match statement, following:
                case ast.Assign([ast.Name(name)], value), ast.Assign() | ast.Expr() | ast.Return():
                    uses = reads(tree, name)
                    is_local = bound.count(name) == len(uses) == len(reads(following, name)) == 1
                    if is_local and len(ast.unparse(value) + ast.unparse(following)) <= _LINE_LENGTH:
                        yield partial(_move_value, block, statement, following, {uses[0]: value})


def _move_value(
    block: list[ast.stmt], statement: ast.stmt, following: ast.stmt, use: dict[ast.expr, ast.expr]
) -> None:
    block.remove(statement)
    swap(following, use)


def _written_out(
    tree: ast.Module,
    block: list[ast.stmt],
    statement: ast.stmt,
    meanings: dict[str, ast.expr],
    bound: list[str],
) -> Iterator[Edit]:
    def write_out() -> None:
        block.remove(statement)
        swap(tree, {use: value for name, value in meanings.items() for use in reads(tree, name)})

    if all(bound.count(name) == 1 and is_plain(value) for name, value in meanings.items()):
        yield write_out
