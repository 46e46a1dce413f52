"""Applies, in order, the repairs that need a whole script."""

from app.libraries.library import Imports, Library
from app.reports.code import syntax
from app.reports.repairs.bare_expressions import print_expressions
from app.reports.repairs.entry_point import call_entry_points, drop_test_decorators
from app.reports.repairs.imports import add_imports, drop_unused_imports
from app.reports.repairs.python2 import rename_builtins


def apply_repairs(
    code: str, library: Library, shared: Imports, guess: Imports, *, print_calls: bool
) -> tuple[str, tuple[str, ...], set[str]]:
    """Return the repaired code, a note for each change, and the import statements that were added."""
    code, renamed = rename_builtins(code)
    code, printed = print_expressions(code, library, print_calls=print_calls)
    tree = syntax.parse(code)
    code, tested = library.scripts.call_tests(code, tree) if tree else (code, ())
    code, undecorated = drop_test_decorators(code, library)
    code, called = call_entry_points(code, runs_cases=not tested)
    code, dropped = drop_unused_imports(code, library)
    code, added = add_imports(code, library, shared, guess)
    imported = ["added the library's prelude" if "\n" in line else f"added `{line}`" for line in added]
    return code, (*renamed, *printed, *tested, *undecorated, *called, *dropped, *imported), set(added)
