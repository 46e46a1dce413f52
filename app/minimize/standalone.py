"""Makes a minimised script work outside the sandbox: it sets its own variables, and waits for its own work."""

import ast
from dataclasses import replace

from app.libraries.library import Library
from app.reports import syntax
from app.reports.script import Script
from app.runs.run import NO_FINAL_WAIT


def env_at_import(script: Script, library: Library) -> dict[str, str]:
    """Return the variables that the library will find, including those that the code sets before importing it."""
    env, tree = dict(script.env), syntax.parse(script.code)
    for statement in tree.body if tree else []:
        if library.package in syntax.imported_packages(statement):
            break
        match statement:
            case ast.Assign([ast.Subscript(owner, ast.Constant(str(name)))], ast.Constant(str(value))):
                if ast.unparse(owner) in ("os.environ", "environ") and library.running.variables.fullmatch(
                    name
                ):
                    env[name] = value
    return env


def as_one_file(script: Script) -> str:
    """The code, led by lines that set its variables and arguments."""
    lead = [f"import {module}" for module, used in (("os", script.env), ("sys", script.args)) if used]
    for name, value in script.env.items():
        is_too_late = name.startswith("MALLOC_")  # glibc reads these as the process starts
        lead.append(
            f"os.environ[{name!r}] = {value!r}" + ("  # set this before Python starts" if is_too_late else "")
        )
    if script.args:
        lead.append(f"sys.argv[1:] = {script.args!r}")
    tree, lines = syntax.parse(script.code), script.code.rstrip("\n").split("\n")
    futures = [s for s in (tree.body if tree else []) if "__future__" in syntax.imported_packages(s)]
    start = (futures[-1].end_lineno or 0) if futures else 0
    return "\n".join([*lines[:start], *lead, *lines[start:]]) + "\n"


def with_final_wait(script: Script, library: Library) -> Script:
    """A library may skip the work that is still pending at exit, and with it the crash."""
    tree, env = syntax.parse(script.code), env_at_import(script, library)
    if not tree or not tree.body or library.is_synchronous(env) or NO_FINAL_WAIT.items() <= env.items():
        return script
    last = tree.body[-1]
    while isinstance(last, (ast.For, ast.While, ast.If, ast.With)):
        last = last.body[-1]
    match last:
        case ast.Expr(ast.Call() as call) if syntax.called_name(call) in {
            "print",
            *library.traces.waiting_calls,
        }:
            return script
    imported: dict[str, str] = {}
    for statement in tree.body:
        match statement:
            case ast.Import(names):
                imported |= {alias.name: alias.asname or alias.name for alias in names}
            case ast.ImportFrom(module, names):
                imported |= {f"{module}.{alias.name}": alias.asname or alias.name for alias in names}
    calls, package = library.running.wait_calls, library.package
    waits = (f"{imported[module]}.{call}" for module, call in calls.items() if module in imported)
    wait = next(waits, f"import {package}\n{package}.{calls[package]}")
    return replace(script, code=f"{script.code.rstrip()}\n{wait}\n")
