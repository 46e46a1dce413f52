"""Environment variables, between a script's code and its settings."""

import ast

from app.mxnet.imports import VARIABLES
from app.reports import syntax
from app.reports.script import Script


def env_at_import(script: Script) -> dict[str, str]:
    """The variables that MXNet will find, with those that the code sets before it imports MXNet."""
    env, tree = dict(script.env), syntax.parse(script.code)
    for statement in tree.body if tree else []:
        if "mxnet" in syntax.imported_packages(statement):
            break
        match statement:
            case ast.Assign([ast.Subscript(owner, ast.Constant(str(name)))], ast.Constant(str(value))):
                if ast.unparse(owner) in ("os.environ", "environ") and VARIABLES.fullmatch(name):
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
