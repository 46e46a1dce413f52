"""Makes a minimised script work outside the sandbox: it sets its variables and waits for pending work."""

import ast
from dataclasses import replace

from app.libraries.library import Library
from app.reports.code import syntax
from app.reports.script import Script
from app.runs.run import NO_FINAL_WAIT


def env_at_import(script: Script, library: Library) -> dict[str, str]:
    """Return the variables that the library will find, including those that the code sets before the import."""
    env, tree = dict(script.env), syntax.parse(script.code)
    for statement in tree.body if tree else []:
        if library.package in syntax.imported_packages(statement):
            break
        match statement:
            case ast.Assign([ast.Subscript(owner, ast.Constant(str(name)))], ast.Constant(str(value))):
                is_environ = ast.unparse(owner) in ("os.environ", "environ")
                if is_environ and library.running.variables.fullmatch(name):
                    env[name] = value
    return env


def as_one_file(script: Script) -> str:
    """Return the code, preceded by lines that set its environment variables and arguments."""
    setup = [f"import {module}" for module, used in (("os", script.env), ("sys", script.args)) if used]
    for name, value in script.env.items():
        is_too_late = name.startswith("MALLOC_")  # glibc reads these when the process starts
        warning = "  # set this before Python starts" if is_too_late else ""
        setup.append(f"os.environ[{name!r}] = {value!r}{warning}")
    if script.args:
        setup.append(f"sys.argv[1:] = {script.args!r}")
    tree, lines = syntax.parse(script.code), script.code.rstrip("\n").split("\n")
    futures = [s for s in (tree.body if tree else []) if "__future__" in syntax.imported_packages(s)]
    start = (futures[-1].end_lineno or 0) if futures else 0
    return "\n".join([*lines[:start], *setup, *lines[start:]]) + "\n"


def with_final_wait(script: Script, library: Library) -> Script:
    """A library may skip the work that is still pending at exit, and then the crash does not happen."""
    tree, env = syntax.parse(script.code), env_at_import(script, library)
    if not (tree and tree.body and library.running.wait_calls):
        return script
    if library.is_synchronous(env) or NO_FINAL_WAIT.items() <= env.items():
        return script
    last = tree.body[-1]
    while isinstance(last, (ast.For, ast.While, ast.If, ast.With)):
        last = last.body[-1]
    if isinstance(last, ast.Expr) and isinstance(last.value, ast.Call):
        called = syntax.called_name(last.value)
        if called == "print" or called in library.traces.waiting_calls:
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
