"""The repairs that need a whole script, in their order."""

from collections.abc import Callable, Mapping
from functools import partial

from app.reports.repairs import Repaired
from app.reports.repairs.echo import print_expressions
from app.reports.repairs.entry_point import call_uncalled, drop_test_decorators
from app.reports.repairs.imports import add_imports, drop_unused_imports
from app.reports.repairs.python2 import rename_builtins


def repair(code: str, *, elsewhere: Mapping[str, str], mxnet_numpy: bool, echoed: bool) -> Repaired:
    steps: list[Callable[[str], Repaired]] = [
        rename_builtins,
        partial(print_expressions, calls_too=echoed),
        drop_test_decorators,
        call_uncalled,
        drop_unused_imports,
        partial(add_imports, elsewhere=elsewhere, mxnet_numpy=mxnet_numpy),
    ]
    notes: list[str] = []
    for step in steps:
        code, done = step(code)
        notes += done
    return Repaired(code, tuple(notes))
