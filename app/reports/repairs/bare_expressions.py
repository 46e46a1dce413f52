"""A REPL prints each bare expression, which reads the array; a script would never look at it."""

import ast

from app.libraries.library import Library
from app.reports import syntax
from app.reports.repairs import Repaired


def print_expressions(code: str, library: Library, *, calls_too: bool) -> Repaired:
    """Only a REPL gives a bare name a purpose. A bare call is taken for one only with `calls_too`."""
    tree = syntax.parse(code)
    edits: list[tuple[ast.stmt | ast.expr, str]] = []
    for statement in tree.body if tree else []:
        if not isinstance(statement, ast.Expr) or isinstance(statement.value, ast.Constant):
            continue
        value = statement.value
        if isinstance(value, ast.Call):
            name = syntax.called_name(value)
            is_silent = name in library.scripts.silent_calls or name.startswith(("test", "assert", "check_"))
            if is_silent or not calls_too:
                continue
        edits.append((statement, "print(repr((\0)))" if isinstance(value, ast.Tuple) else "print(repr(\0))"))
    if not edits:
        return Repaired(code)
    return Repaired(syntax.rewrite(code, edits), ("printed the bare expressions, as a REPL would have",))
