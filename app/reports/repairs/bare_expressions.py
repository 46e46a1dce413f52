"""Prints bare expressions as an interactive Python does, because a script would never read their arrays."""

import ast

from app.libraries.library import Library
from app.reports.code import syntax
from app.reports.extract.statements import CALLS_IN_OUTPUT
from app.reports.prose.sides import read_comment
from app.reports.values import read_values


def print_expressions(code: str, library: Library, *, print_calls: bool) -> tuple[str, list[str]]:
    """A bare name is always printed. A call is useful without printing, so it needs `print_calls`.

    A call is also printed if a comment beside it states its value.
    """
    tree, lines = syntax.parse(code), code.split("\n")
    edits: syntax.Edits = []
    uses_last_value = "_" in syntax.missing_names(code)
    for statement in tree.body if tree else []:
        if not isinstance(statement, ast.Expr) or syntax.names_in(statement) <= CALLS_IN_OUTPUT:
            continue  # Such a value is pasted output, and a run must not print it.
        value = statement.value
        if isinstance(value, ast.Call):
            name = syntax.called_name(value)
            is_silent = name in library.scripts.silent_calls or name.startswith(("test", "assert", "check_"))
            if is_silent or not (print_calls or _has_stated_value(statement, lines, library)):
                continue
        printing = "print(repr((\0)))" if isinstance(value, ast.Tuple) else "print(repr(\0))"
        edits.append((statement, "_ = \0; print(repr(_))" if uses_last_value else printing))
    notes = ["printed the bare expressions, as a REPL would have"] if edits else []
    return syntax.replace_nodes(code, edits), notes


def _has_stated_value(statement: ast.stmt, lines: list[str], library: Library) -> bool:
    comment = syntax.comment_on(statement, lines)
    stated = (read_values(quote.text, library) for quote in read_comment(comment, library) if comment)
    return any(each.values and not each.words for each in stated)
