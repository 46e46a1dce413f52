"""Edits that shrink shapes and counts.

No number is shrunk to zero: empty arrays cause other crashes, which could look like the one to keep.
"""

import ast
import operator
from collections import defaultdict
from collections.abc import Iterator
from functools import partial

from app.minimize.edits.tree import Edit, swap, whole_number

_ARITHMETIC = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul}
_LARGE = 64


def shrink_large_numbers(tree: ast.Module) -> Iterator[Edit]:
    """Shrink them all at once and early, because a heavy script slows every later attempt."""
    large = [(node, n) for n, nodes in _nodes_by_number(tree).items() for node in nodes if n >= _LARGE]
    yield partial(swap, tree, {node: ast.Constant(2) for node, _ in large})
    yield partial(swap, tree, {node: ast.Constant(number // 8) for node, number in large})


def shrink_equal_numbers(tree: ast.Module) -> Iterator[Edit]:
    """Dimensions that must be equal can only shrink together."""
    by_number = _nodes_by_number(tree)
    yield partial(swap, tree, {node: ast.Constant(1) for nodes in by_number.values() for node in nodes})
    for number, nodes in by_number.items():
        for smaller in _smaller_numbers(number):
            yield partial(swap, tree, dict.fromkeys(nodes, ast.Constant(smaller)))


def shrink_single_numbers(tree: ast.Module) -> Iterator[Edit]:
    for number, nodes in _nodes_by_number(tree).items():
        for node in nodes:
            for smaller in _smaller_numbers(number):
                yield partial(swap, tree, {node: ast.Constant(smaller)})


def fold_arithmetic(tree: ast.Module) -> Iterator[Edit]:
    for node in ast.walk(tree):
        if isinstance(node, ast.BinOp) and (compute := _ARITHMETIC.get(type(node.op))):
            left, right = whole_number(node.left), whole_number(node.right)
            if left is not None and right is not None:
                yield partial(swap, tree, {node: ast.Constant(compute(left, right))})


def _nodes_by_number(tree: ast.Module) -> dict[int, list[ast.expr]]:
    """Return the nodes of each whole number above one, the largest number first."""
    nodes = defaultdict[int, list[ast.expr]](list)
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and (number := whole_number(node) or 0) > 1:
            nodes[number].append(node)
    return dict(sorted(nodes.items(), reverse=True))


def _smaller_numbers(number: int) -> list[int]:
    return sorted({1, 2, number // 8, number // 2} - {0, number})
