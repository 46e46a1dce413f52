"""Edits that put the body of a loop, branch or function in its place."""

import ast
from collections.abc import Iterator
from functools import partial

from app.minimize.edits.tree import Edit, bindings, is_plain, reads, splice, statements, swap

_MOST_ITEMS = 8  # of a list that a loop goes through, each of which is tried alone


def bodies(tree: ast.Module) -> Iterator[Edit]:
    for block, statement in statements(tree):
        for body in _bodies(statement):
            yield partial(splice, block, statement, body)


def _bodies(statement: ast.stmt) -> list[list[ast.stmt]]:
    match statement:
        case ast.If(body=body, orelse=otherwise):
            return [body, otherwise]
        case ast.While(body=body) | ast.With(body=body):
            return [body]
        case ast.Try(body=body, orelse=otherwise, finalbody=last):
            return [body + otherwise + last]
        case ast.For(target=target, iter=items, body=body):
            return [body, *([ast.Assign([target], item), *body] for item in _items(items))]
    return []


def _items(items: ast.expr) -> list[ast.expr]:
    match items:
        case ast.List(elts=listed) | ast.Tuple(elts=listed):
            return listed[:_MOST_ITEMS]
        case ast.Call(ast.Name("range"), [ast.Constant(int(end))]):
            return [ast.Constant(0), ast.Constant(end - 1)]
        case ast.Call(ast.Name("range"), [first, ast.Constant(int(end))]):
            return [first, ast.Constant(end - 1)]
    return [ast.Call(ast.Name("next"), [ast.Call(ast.Name("iter"), [items], [])], [])]


def functions(tree: ast.Module) -> Iterator[Edit]:
    """A function that is called from one place moves there."""
    for home, function in statements(tree):
        if not isinstance(function, ast.FunctionDef) or len(uses := reads(tree, function.name)) != 1:
            continue
        callers = [
            (block, statement, node)
            for block, statement in statements(tree)
            for node in ast.walk(statement)
            if isinstance(node, ast.Call) and node.func is uses[0]
        ]
        if callers and not reads(function, function.name):
            block, statement, call = callers[-1]  # the innermost
            if (arguments := _arguments(function, call)) is not None:
                yield partial(_move, home, function, arguments, block, statement, call)


def _arguments(function: ast.FunctionDef, call: ast.Call) -> dict[str, ast.expr] | None:
    """Each parameter's value, or None where only a run could tell."""
    parameters = function.args
    names = [parameter.arg for parameter in parameters.args]
    values = dict(zip(reversed(names), reversed(parameters.defaults), strict=False))
    values |= zip(names, call.args, strict=False)
    values |= {keyword.arg or "**": keyword.value for keyword in call.keywords}
    is_open = parameters.vararg or parameters.kwarg or parameters.kwonlyargs
    is_spread = any(isinstance(argument, ast.Starred) for argument in call.args)
    return None if is_open or is_spread or set(values) != set(names) else values


def _move(
    home: list[ast.stmt],
    function: ast.FunctionDef,
    arguments: dict[str, ast.expr],
    block: list[ast.stmt],
    statement: ast.stmt,
    call: ast.Call,
) -> None:
    body = ast.Module(function.body, [])
    lead: list[ast.stmt] = []
    rebound, replacements = bindings(body), dict[ast.expr, ast.expr]()
    for name, value in arguments.items():
        if name not in rebound and is_plain(value):
            replacements |= dict.fromkeys(reads(body, name), value)
        elif ast.unparse(value) != name:
            lead.append(ast.Assign([ast.Name(name, ast.Store())], value))
    swap(body, replacements)
    last = body.body[-1]
    returned = last.value if isinstance(last, ast.Return) else None
    moved = body.body[:-1] if isinstance(last, ast.Return) else body.body
    swap(statement, {call: returned or ast.Constant(None)})
    says_nothing = isinstance(statement, ast.Expr) and is_plain(statement.value)
    splice(block, statement, [*lead, *moved, *([] if says_nothing else [statement])])
    home.remove(function)
