"""Edits that shrink shapes and counts.

None makes a zero: empty arrays have crashes of their own, which could pass for the one in hand.
"""

import ast
import operator
from collections import defaultdict
from collections.abc import Iterator
from functools import partial

from app.minimize.edits.tree import Edit, swap, swapping, whole_number

_ARITHMETIC = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul}
_LARGE = 64


def large_numbers(tree: ast.Module) -> Iterator[Edit]:
    """All at once and early on, since a heavy script slows every later attempt."""
    large = [(node, number) for number, nodes in _places(tree).items() for node in nodes if number >= _LARGE]
    yield partial(swap, tree, {node: ast.Constant(2) for node, _ in large})
    yield partial(swap, tree, {node: ast.Constant(number // 8) for node, number in large})


def equal_numbers(tree: ast.Module) -> Iterator[Edit]:
    """Dimensions that must agree can only shrink together."""
    places = _places(tree)
    yield partial(swap, tree, {node: ast.Constant(1) for nodes in places.values() for node in nodes})
    for number, nodes in places.items():
        for smaller in _smaller(number):
            yield partial(swap, tree, dict.fromkeys(nodes, ast.Constant(smaller)))


def single_numbers(tree: ast.Module) -> Iterator[Edit]:
    for number, nodes in _places(tree).items():
        for node in nodes:
            for smaller in _smaller(number):
                yield swapping(tree, node, ast.Constant(smaller))


def sums(tree: ast.Module) -> Iterator[Edit]:
    for node in ast.walk(tree):
        if isinstance(node, ast.BinOp) and (work_out := _ARITHMETIC.get(type(node.op))):
            left, right = whole_number(node.left), whole_number(node.right)
            if left is not None and right is not None:
                yield swapping(tree, node, ast.Constant(work_out(left, right)))


def _places(tree: ast.Module) -> dict[int, list[ast.expr]]:
    """Where each number above one stands, the largest first."""
    places = defaultdict[int, list[ast.expr]](list)
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and (number := whole_number(node) or 0) > 1:
            places[number].append(node)
    return dict(sorted(places.items(), reverse=True))


def _smaller(number: int) -> list[int]:
    return sorted({1, 2, number // 8, number // 2} - {0, number})
