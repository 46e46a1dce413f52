"""Edits that replace a loop, a branch or a function call with its body."""

import ast
from collections.abc import Iterator
from functools import partial

from app.minimize.edits.tree import Edit, bindings, is_copyable, name_uses, splice, statements, swap

_MAX_ITEMS = 8  # a loop over a list is tried with each of this many items alone


def unwrap_blocks(tree: ast.Module) -> Iterator[Edit]:
    for block, statement in statements(tree):
        for body in _possible_bodies(statement):
            yield partial(splice, block, statement, body)


def _possible_bodies(statement: ast.stmt) -> list[list[ast.stmt]]:
    match statement:
        case ast.If(body=body, orelse=otherwise):
            return [body, otherwise]
        case ast.While(body=body) | ast.With(body=body):
            return [body]
        case ast.Try(body=body, orelse=otherwise, finalbody=last):
            return [body + otherwise + last]
        case ast.For(target=target, iter=items, body=body):
            return [body, *([ast.Assign([target], item), *body] for item in _items_to_try(items))]
    return []


def _items_to_try(items: ast.expr) -> list[ast.expr]:
    match items:
        case ast.List(elts=listed) | ast.Tuple(elts=listed):
            return listed[:_MAX_ITEMS]
        case ast.Call(ast.Name("range"), [ast.Constant(int(end))]):
            return [ast.Constant(0), ast.Constant(end - 1)]
        case ast.Call(ast.Name("range"), [first, ast.Constant(int(end))]):
            return [first, ast.Constant(end - 1)]
    return [ast.Call(ast.Name("next"), [ast.Call(ast.Name("iter"), [items], [])], [])]


def inline_functions(tree: ast.Module) -> Iterator[Edit]:
    """Move the body of a function that is called from only one place to that place."""
    for function_block, function in statements(tree):
        if not isinstance(function, ast.FunctionDef) or len(uses := name_uses(tree, function.name)) != 1:
            continue
        callers = [
            (block, statement, node)
            for block, statement in statements(tree)
            for node in ast.walk(statement)
            if isinstance(node, ast.Call) and node.func is uses[0]
        ]
        if callers and not name_uses(function, function.name):
            block, statement, call = callers[-1]  # the innermost statement around the call
            if (arguments := _bind_arguments(function, call)) is not None:
                yield partial(_inline_call, function_block, function, arguments, block, statement, call)


def _bind_arguments(function: ast.FunctionDef, call: ast.Call) -> dict[str, ast.expr] | None:
    """Return each parameter's value, or None if the code alone does not show them."""
    parameters = function.args
    names = [parameter.arg for parameter in parameters.args]
    values = dict(zip(reversed(names), reversed(parameters.defaults), strict=False))
    values |= zip(names, call.args, strict=False)
    values |= {keyword.arg or "**": keyword.value for keyword in call.keywords}
    is_variadic = parameters.vararg or parameters.kwarg or parameters.kwonlyargs
    is_unpacked = any(isinstance(argument, ast.Starred) for argument in call.args)
    return None if is_variadic or is_unpacked or set(values) != set(names) else values


def _inline_call(
    function_block: list[ast.stmt],
    function: ast.FunctionDef,
    arguments: dict[str, ast.expr],
    block: list[ast.stmt],
    statement: ast.stmt,
    call: ast.Call,
) -> None:
    body = ast.Module(function.body, [])
    assignments: list[ast.stmt] = []
    replacements: dict[ast.expr, ast.expr] = {}
    rebound = bindings(body)
    for name, value in arguments.items():
        if name not in rebound and is_copyable(value):
            replacements |= dict.fromkeys(name_uses(body, name), value)
        elif ast.unparse(value) != name:
            assignments.append(ast.Assign([ast.Name(name, ast.Store())], value))
    swap(body, replacements)
    last = body.body[-1]
    returned = last.value if isinstance(last, ast.Return) else None
    moved = body.body[:-1] if isinstance(last, ast.Return) else body.body
    swap(statement, {call: returned or ast.Constant(None)})
    is_useless = isinstance(statement, ast.Expr) and is_copyable(statement.value)
    splice(block, statement, [*assignments, *moved, *([] if is_useless else [statement])])
    function_block.remove(function)
