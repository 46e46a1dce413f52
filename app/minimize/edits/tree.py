"""Helpers to read a script's syntax tree, edit it in place, and write it back as code."""

import ast
from collections.abc import Callable, Iterable, Iterator

from app.reports.code import syntax

Edit = Callable[[], None]
Pass = Callable[[ast.Module], Iterable[Edit]]  # yields every edit of one kind, the most promising first

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)


def parse(code: str) -> ast.Module:
    """Return a new tree that may be edited. Invalid code raises SyntaxError."""
    return syntax.parse_anew(code) or ast.parse(code, syntax.PARSED_FILE_NAME)


def render(tree: ast.Module, source: str) -> str:
    """Return the code of a tree that was parsed from `source` and then edited."""

    class KeepFStrings(ast.NodeTransformer):
        def visit_JoinedStr(self, node: ast.JoinedStr) -> ast.Name:
            # Python 3.12 would write quotes inside the braces, which the builds' Python 3.7 cannot parse.
            text = ast.get_source_segment(source, node) or ast.unparse(node)
            return ast.Name(f"({text})" if "\n" in text else text)

    for node in ast.walk(tree):
        if node is not tree and getattr(node, "body", None) == []:
            node.body = [ast.Pass()]  # type: ignore[attr-defined]
        if isinstance(node, ast.Try) and not node.handlers and not node.finalbody:
            node.finalbody = [ast.Pass()]
    return ast.unparse(ast.fix_missing_locations(KeepFStrings().visit(tree))) + "\n"


def size(tree: ast.Module) -> tuple[int, ...]:
    """Each accepted edit must lower this tuple, so that the search ends."""
    nodes = list(ast.walk(tree))
    return (
        # Functions and loops come first, because unwrapping one may add statements.
        sum(isinstance(node, (*FUNCTIONS, ast.For)) for node in nodes),
        sum(isinstance(node, ast.stmt) and not isinstance(node, ast.Pass) for node in nodes),
        sum(isinstance(node, ast.Name) for node in nodes),
        len(nodes),
        sum(number for node in nodes if (number := whole_number(node))),
    )


def count_lines(code: str) -> int:
    return sum(bool(line.strip()) for line in code.splitlines())


def blocks(tree: ast.AST) -> Iterator[list[ast.stmt]]:
    """Yield every list of statements, the outermost first."""
    for node in ast.walk(tree):
        for _, value in ast.iter_fields(node):
            if isinstance(value, list) and value and isinstance(value[0], ast.stmt):
                yield value


def statements(tree: ast.AST) -> Iterator[tuple[list[ast.stmt], ast.stmt]]:
    return ((block, statement) for block in blocks(tree) for statement in reversed(block))


def splice(block: list[ast.stmt], old: ast.stmt, new: list[ast.stmt]) -> None:
    index = block.index(old)
    block[index : index + 1] = new


def swap(tree: ast.AST, replacements: dict[ast.expr, ast.expr]) -> None:
    for parent in list(ast.walk(tree)):
        for field, value in ast.iter_fields(parent):
            if isinstance(value, list):
                value[:] = [replacements.get(item, item) for item in value]
            elif isinstance(value, ast.expr) and value in replacements:
                setattr(parent, field, replacements[value])


def name_uses(tree: ast.AST, name: str | None = None) -> list[ast.Name]:
    names = [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
    return [node for node in names if not isinstance(node.ctx, ast.Store) and name in (None, node.id)]


def bindings(tree: ast.AST) -> list[str]:
    """Return the names that are bound in any scope. A name that is bound twice appears twice."""
    names = []
    for node in ast.walk(tree):
        match node:
            case ast.Name(id=name, ctx=ast.Store()) | ast.arg(arg=name):
                names.append(name)
            case ast.FunctionDef(name=name) | ast.AsyncFunctionDef(name=name) | ast.ClassDef(name=name):
                names.append(name)
            case ast.alias():
                names.append(syntax.bound_name(node))
    return names


def whole_number(node: ast.AST) -> int | None:
    return node.value if isinstance(node, ast.Constant) and type(node.value) is int else None


def is_copyable(node: ast.expr) -> bool:
    """Such an expression can be repeated wherever its value is used, with no change of meaning."""
    match node:
        case ast.Tuple(elts=items):
            return all(map(is_copyable, items))
        case ast.UnaryOp(operand=inner) | ast.Attribute(value=inner):
            return is_copyable(inner)
    return isinstance(node, (ast.Constant, ast.Name))
