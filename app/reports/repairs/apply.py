"""The repairs that need a whole script, in their order."""

from collections.abc import Callable
from functools import partial

from app.libraries.library import Imports, Library
from app.reports.repairs import Repaired
from app.reports.repairs.bare_expressions import print_expressions
from app.reports.repairs.entry_point import call_uncalled, drop_test_decorators
from app.reports.repairs.imports import add_imports, drop_unused_imports
from app.reports.repairs.python2 import rename_builtins


def repair(
    code: str, library: Library, elsewhere: Imports, guess: Imports, *, echoed: bool
) -> tuple[str, tuple[str, ...], set[str]]:
    """Return the repaired code, what was done in words, and the import statements that were added."""
    steps: list[Callable[[str], Repaired]] = [
        rename_builtins,
        partial(print_expressions, library=library, calls_too=echoed),
        partial(drop_test_decorators, library=library),
        call_uncalled,
        partial(drop_unused_imports, library=library),
    ]
    notes: list[str] = []
    for step in steps:
        code, done = step(code)
        notes += done
    code, added = add_imports(code, library, elsewhere, guess)
    return code, (*notes, *(f"added `{line}`" for line in added)), set(added)
