"""Makes a script wait for its own pending work. At exit MXNet skips what is still queued, crash and all."""

import ast
from dataclasses import replace

from app.minimize.variables import env_at_import
from app.mxnet.imports import NAIVE_ENGINE, WAIT_FOR_ALL
from app.mxnet.traces import WAITING_CALLS
from app.reports import syntax
from app.reports.script import Script
from app.verdicts.run import NO_FINAL_WAIT


def with_final_wait(script: Script) -> Script:
    tree = syntax.parse(script.code)
    if (
        not tree
        or not tree.body
        or any(more.items() <= env_at_import(script).items() for more in (NAIVE_ENGINE, NO_FINAL_WAIT))
    ):
        return script
    last = tree.body[-1]
    while isinstance(last, (ast.For, ast.While, ast.If, ast.With)):
        last = last.body[-1]
    match last:
        case ast.Expr(ast.Call() as call) if syntax.called_name(call) in {"print", *WAITING_CALLS}:
            return script
    imported: dict[str, str] = {}
    for statement in tree.body:
        match statement:
            case ast.Import(names):
                imported |= {alias.name: alias.asname or alias.name for alias in names}
            case ast.ImportFrom(module, names):
                imported |= {f"{module}.{alias.name}": alias.asname or alias.name for alias in names}
    waits = [f"{imported[module]}.{call}" for module, call in WAIT_FOR_ALL.items() if module in imported]
    wait = waits[0] if waits else f"import mxnet\nmxnet.{WAIT_FOR_ALL['mxnet']}"
    return replace(script, code=f"{script.code.rstrip()}\n{wait}\n")
