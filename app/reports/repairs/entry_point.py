"""A script that only defines its work exits 0 without doing it."""

import ast
import re

from app.libraries.library import Library
from app.reports import syntax
from app.reports.repairs import Repaired

_SETUP_CALLS = re.compile(r"set_\w+|seed|basicConfig|getLogger|setLevel|insert|append|[cg]pu|register|print")


def drop_test_decorators(code: str, library: Library) -> Repaired:
    notes = []
    for name in sorted(set(re.findall(rf"(?m)^ *@({library.scripts.test_decorators.pattern})", code))):
        shorter = re.sub(rf"(?m)^ *@{re.escape(name)}(?:\(.*\))?\n", "", code)
        if shorter != code and f"def {name}(" not in code and syntax.parse(shorter):
            code = shorter
            notes.append(f"left out the test suite's `@{name}`")
    return Repaired(code, tuple(notes))


def call_uncalled(code: str) -> Repaired:
    if ("def " not in code and "class " not in code) or not (tree := syntax.parse(code)):
        return Repaired(code)
    used, idle = syntax.names_in(tree), not does_work(tree)
    endings: dict[str, str] = {}  # each with its note
    marks: list[ast.expr] = []
    for node in tree.body:
        if isinstance(node, ast.ClassDef) and any(
            "TestCase" in syntax.source(code, base) for base in node.bases
        ):
            if "unittest.main" not in code:
                endings["unittest.main()"] = "ran the test case with `unittest.main()`"
        elif isinstance(node, ast.FunctionDef) and node.name not in used:
            wanted = idle or node.name.startswith("test") or node.name == "main"
            if wanted and (call := _call(code, node, marks)):
                endings[call] = f"called `{node.name}()`, which nothing called"
    if not endings:
        return Repaired(code)
    return Repaired(
        "\n".join([syntax.remove(code, marks).rstrip(), "", "", *endings, ""]), tuple(endings.values())
    )


def does_work(tree: ast.Module) -> bool:
    return any(
        not _SETUP_CALLS.fullmatch(name)
        for statement in tree.body
        if not isinstance(statement, ast.FunctionDef | ast.ClassDef)
        for name, _ in syntax.calls(statement)
    )


def _call(code: str, function: ast.FunctionDef, marks: list[ast.expr]) -> str | None:
    """In a loop for each of pytest's `parametrize` marks. None if an argument would have to be invented."""
    loops, given, own = [], [], []
    for decorator in function.decorator_list:
        match decorator:
            case ast.Call(func=ast.Attribute(attr="parametrize"), args=[ast.Constant(str(names)), values]):
                loops.append(f"for {names} in {syntax.source(code, values)}:")
                given += re.findall(r"\w+", names)
                own.append(decorator)
    arguments = function.args.args[: len(function.args.args) - len(function.args.defaults)]
    if {argument.arg for argument in arguments} - set(given):
        return None
    marks += own
    lines = [*loops, f"{function.name}({', '.join(f'{name}={name}' for name in given)})"]
    return "\n".join("    " * depth + line for depth, line in enumerate(lines))
