"""A script that only defines its work exits 0 without doing it."""

import ast
import re

from app.mxnet.imports import TEST_DECORATORS
from app.reports import syntax
from app.reports.repairs import Repaired

_SETUP_CALLS = re.compile(r"set_\w+|seed|basicConfig|getLogger|setLevel|insert|append|[cg]pu|register|print")


def drop_test_decorators(code: str) -> Repaired:
    notes = []
    for name in sorted(set(re.findall(rf"(?m)^ *@({TEST_DECORATORS.pattern})", code))):
        shorter = re.sub(rf"(?m)^ *@{re.escape(name)}(?:\(.*\))?\n", "", code)
        if shorter != code and f"def {name}(" not in code and syntax.parse(shorter):
            code = shorter
            notes.append(f"left out the test suite's `@{name}`")
    return Repaired(code, tuple(notes))


def call_uncalled(code: str) -> Repaired:
    if not (tree := syntax.parse(code)):
        return Repaired(code)
    used = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    idle = not does_work(tree)
    endings, notes, edits = [], [], list[tuple[ast.stmt | ast.expr, str]]()
    for node in tree.body:
        if isinstance(node, ast.ClassDef) and any(
            "TestCase" in syntax.source(code, base) for base in node.bases
        ):
            if "unittest.main" not in code and "unittest.main()" not in endings:
                endings.append("unittest.main()")
                notes.append("ran the test case with `unittest.main()`")
        elif isinstance(node, ast.FunctionDef) and node.name not in used:
            wanted = idle or node.name.startswith("test") or node.name == "main"
            if wanted and (call := _call(code, node, edits)):
                endings.append(call)
                notes.append(f"called `{node.name}()`, which nothing called")
    if not endings:
        return Repaired(code)
    code = re.sub(r"(?m)^@\x01\n", "", syntax.rewrite(code, edits))
    return Repaired(f"{code.rstrip()}\n\n\n" + "\n".join(endings) + "\n", tuple(notes))


def does_work(tree: ast.Module) -> bool:
    return any(
        not _SETUP_CALLS.fullmatch(name)
        for statement in tree.body
        if not isinstance(statement, ast.FunctionDef | ast.ClassDef)
        for name, _ in syntax.calls(statement)
    )


def _call(code: str, function: ast.FunctionDef, edits: list[tuple[ast.stmt | ast.expr, str]]) -> str | None:
    """The call, in a loop for each of pytest's `parametrize`; None if an argument would have to be invented."""
    loops, given, marks = [], [], []
    for decorator in function.decorator_list:
        match decorator:
            case ast.Call(func=ast.Attribute(attr="parametrize"), args=[ast.Constant(str(names)), values]):
                loops.append(f"for {names} in {syntax.source(code, values)}:")
                given += re.findall(r"\w+", names)
                marks.append((decorator, "\x01"))
    arguments = function.args.args[: len(function.args.args) - len(function.args.defaults)]
    if {argument.arg for argument in arguments} - set(given):
        return None
    edits += marks
    lines = [*loops, f"{function.name}({', '.join(f'{name}={name}' for name in given)})"]
    return "\n".join("    " * depth + line for depth, line in enumerate(lines))
