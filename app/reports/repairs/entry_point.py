"""Calls the functions and tests that a script only defines. Otherwise it would pass without doing any work."""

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


def call_entry_points(code: str) -> Repaired:
    if ("def " not in code and "class " not in code) or not (tree := syntax.parse(code)):
        return Repaired(code)
    used, is_idle = syntax.names_in(tree), not does_work(tree)
    notes: dict[str, str] = {}  # for each call to add
    marks: list[ast.expr] = []  # the `parametrize` decorators that loops replace
    for node in tree.body:
        if isinstance(node, ast.ClassDef) and "unittest.main" not in code:
            if any("TestCase" in syntax.source_of(code, base) for base in node.bases):
                notes["unittest.main()"] = "ran the test case with `unittest.main()`"
        elif isinstance(node, ast.FunctionDef) and node.name not in used:
            is_entry_point = is_idle or node.name.startswith("test") or node.name == "main"
            if is_entry_point and (call := _write_call(code, node, marks)):
                notes[call] = f"added a call to `{node.name}()`, which the script never called"
    if not notes:
        return Repaired(code)
    lines = [syntax.remove_nodes(code, marks).rstrip(), "", "", *notes, ""]
    return Repaired("\n".join(lines), tuple(notes.values()))


def does_work(tree: ast.Module) -> bool:
    called = (
        name for statement in syntax.top_level_statements(tree) for name, _ in syntax.find_calls(statement)
    )
    return not all(map(_SETUP_CALLS.fullmatch, called))


def _write_call(code: str, function: ast.FunctionDef, marks: list[ast.expr]) -> str | None:
    """Write the call, with a loop for each `parametrize` mark. Return None if an argument has no value."""
    loops, given, replaced = [], [], []
    for decorator in function.decorator_list:
        match decorator:
            case ast.Call(func=ast.Attribute(attr="parametrize"), args=[ast.Constant(str(names)), values]):
                loops.append(f"for {names} in {syntax.source_of(code, values)}:")
                given += re.findall(r"\w+", names)
                replaced.append(decorator)
    arguments = function.args.args[: len(function.args.args) - len(function.args.defaults)]
    if {argument.arg for argument in arguments} - set(given):
        return None
    marks += replaced
    lines = [*loops, f"{function.name}({', '.join(f'{name}={name}' for name in given)})"]
    return "\n".join("    " * depth + line for depth, line in enumerate(lines))
