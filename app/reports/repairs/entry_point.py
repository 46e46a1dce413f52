"""Calls the functions and tests that a script only defines. Otherwise it would pass without doing any work."""

import ast
import re
from collections.abc import Iterator

from app.libraries.library import Library
from app.reports.code import syntax

_SETUP_CALLS = re.compile(r"set_\w+|seed|basicConfig|getLogger|setLevel|insert|append|[cg]pu|register|print")


def drop_test_decorators(code: str, library: Library) -> tuple[str, list[str]]:
    notes = []
    for name in sorted(set(re.findall(rf"(?m)^ *@({library.scripts.test_decorators.pattern})", code))):
        shorter = re.sub(rf"(?m)^ *@{re.escape(name)}(?:\(.*\))?\n", "", code)
        if shorter != code and f"def {name}(" not in code and syntax.parse(shorter):
            code = shorter
            notes.append(f"left out the test suite's `@{name}`")
    return code, notes


def call_entry_points(code: str, *, runs_cases: bool) -> tuple[str, list[str]]:
    if ("def " not in code and "class " not in code) or not (tree := syntax.parse(code)):
        return code, []
    is_idle = not does_work(tree)
    called = [f for f in unused_functions(tree) if is_idle or f.name.startswith("test") or f.name == "main"]
    bases = [base for node in tree.body if isinstance(node, ast.ClassDef) for base in node.bases]
    has_test_case = any("TestCase" in syntax.source_of(code, base) for base in bases)
    code = add_calls(code, called)
    notes = [f"added a call to `{function.name}()`, which the script never called" for function in called]
    if runs_cases and has_test_case and "unittest.main" not in code:
        code = f"{code.rstrip()}\n\n\nunittest.main()\n"
        notes.append("ran the test case with `unittest.main()`")
    return code, notes


def does_work(tree: ast.Module) -> bool:
    called = (name for node in syntax.top_level_statements(tree) for name, _ in syntax.find_calls(node))
    return not all(map(_SETUP_CALLS.fullmatch, called))


def unused_functions(tree: ast.Module) -> list[ast.FunctionDef]:
    """Return the top-level functions that nothing uses, and that can be called without inventing arguments."""
    used = syntax.names_in(tree)
    functions = {node.name: node for node in tree.body if isinstance(node, ast.FunctionDef)}
    return [node for name, node in functions.items() if name not in used and _arguments_for(node) is not None]


def add_calls(code: str, functions: list[ast.FunctionDef]) -> str:
    """Call each function at the script's end. A loop replaces each `parametrize` mark."""
    lines: list[str] = []
    for function in functions:
        marks = _marks(function)
        loops = [f"for {names} in {syntax.source_of(code, mark.args[1])}:" for names, mark in marks]
        call = f"{function.name}({_arguments_for(function)})"
        lines += ["    " * depth + line for depth, line in enumerate([*loops, call])]
    unmarked = syntax.remove_nodes(code, [mark for function in functions for _, mark in _marks(function)])
    return "\n".join([unmarked.rstrip(), "", "", *lines, ""]) if lines else code


def _marks(function: ast.FunctionDef) -> Iterator[tuple[str, ast.Call]]:
    for mark in function.decorator_list:
        match mark:
            case ast.Call(args=[ast.Constant(str(names)), _]) if syntax.called_name(mark) == "parametrize":
                yield names, mark


def _arguments_for(function: ast.FunctionDef) -> str | None:
    """Return None if an argument has no value."""
    values = {name: name for names, _ in _marks(function) for name in re.findall(r"\w+", names)}
    positional = [argument.arg for argument in function.args.posonlyargs + function.args.args]
    if function.name.startswith("test") and "self" in positional:  # It was pasted without its class.
        values["self"] = "unittest.TestCase()"
    required = positional[: len(positional) - len(function.args.defaults)]
    if set(required) - values.keys() or None in function.args.kw_defaults:
        return None
    return ", ".join(f"{name}={value}" for name, value in values.items())
