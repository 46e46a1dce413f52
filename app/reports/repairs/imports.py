"""Adds the imports that a reporter took for granted, and drops those that the script never uses."""

import ast
import functools
import re
from collections import defaultdict

from app.builds.python_names import STANDARD_MODULES
from app.libraries.library import Imports, Library
from app.reports import syntax
from app.reports.repairs import Repaired

_COMMON_IMPORTS = {
    "np": "import numpy as np",
    "onp": "import numpy as onp",
    "_np": "import numpy as _np",
    "numpy": "import numpy",
    "mp": "import multiprocessing as mp",
    "cv2": "import cv2",
    "pd": "import pandas as pd",
    "plt": "import matplotlib.pyplot as plt",
    "scipy": "import scipy.sparse",
    "torch": "import torch",
    "deepcopy": "from copy import deepcopy",
    **{name: f"from collections import {name}" for name in ("OrderedDict", "defaultdict", "namedtuple")},
    **{name: f"from functools import {name}" for name in ("partial", "reduce")},
}
# In a script, these six are more often variables than modules.
_MODULES = STANDARD_MODULES - {"array", "code", "parser", "select", "signal", "token"}


@functools.cache
def usual_imports(library: Library) -> Imports:
    return {**_COMMON_IMPORTS, **library.scripts.imports}


def is_provided(package: str, library: Library) -> bool:
    return package in STANDARD_MODULES or package in library.scripts.packages


def import_for(name: str, code: str, library: Library) -> str | None:
    if statement := usual_imports(library).get(name):
        return statement
    return f"import {name}" if name in _MODULES and re.search(rf"(?<![\w.]){name}\.\w", code) else None


def guess_imports(code: str, library: Library, text: str, elsewhere: Imports) -> list[Imports]:
    """Return each way to import the names that have several meanings, the likeliest first."""
    unimported = syntax.missing(code) - elsewhere.keys() - syntax.defined(code)
    return library.scripts.guess_imports(code, text, unimported)


def shared_imports(codes: list[str]) -> dict[str, str]:
    """The statement by which a report's blocks import each name, where they all agree."""
    statements: dict[str, set[str]] = defaultdict(set)
    for code in codes:
        for name, statement in _own_imports(code).items():
            statements[name].add(statement)
    return {name: min(found) for name, found in statements.items() if len(found) == 1}


def add_imports(code: str, library: Library, elsewhere: Imports, guess: Imports) -> tuple[str, list[str]]:
    """Return the code and the lines added. `elsewhere` has the imports of the report's other blocks."""
    if not (tree := syntax.parse(code)):
        return code, []
    # A name that is imported further down meant something else before that.
    borrowed = elsewhere.keys() - _own_imports(code).keys()
    found = {
        name: statement
        for name in syntax.missing(code)
        if (statement := elsewhere[name] if name in borrowed else import_for(name, code, library))
    } | dict(guess)
    more, setup = library.scripts.setup_for(code, found)
    lines = sorted({*(found | dict(more)).values()}, key=lambda line: (line.startswith("from"), line))
    if not lines:
        return code, []
    # A library reads its environment as it is imported, so it must come after the script has set that.
    early = [line for line in lines if library.package not in line]
    late = [line for line in lines if line not in early] + setup
    code_lines = code.split("\n")
    after_settings = _end_of_opening(tree, code, r"os\.environ|os\.putenv|import os\b|from __future__")
    after_future = _end_of_opening(tree, code, r"from __future__")
    following = "".join(code_lines[after_settings : after_settings + 1])
    gap = [] if re.match(r"import |from |$", following) else [""]
    code_lines[after_settings:after_settings] = late + gap
    code_lines[after_future:after_future] = early
    return "\n".join(code_lines), lines + setup


def drop_unused_imports(code: str, library: Library) -> Repaired:
    """Only of packages that no build has. A script of nothing but imports is about those imports."""
    if not (tree := syntax.parse(code)) or all(map(syntax.imported_packages, tree.body)):
        return Repaired(code)
    unused: dict[ast.stmt, str] = {}
    used: set[str] | None = None
    for statement in tree.body:
        packages = syntax.imported_packages(statement)
        is_missing = not any(is_provided(package, library) for package in packages)
        if isinstance(statement, ast.Import | ast.ImportFrom) and is_missing:
            names = {syntax.bound_name(alias) for alias in statement.names}
            may_supply = "*" in names and syntax.missing(code) - usual_imports(library).keys()
            used = syntax.names_in(tree) if used is None else used
            if not may_supply and not names & used:
                unused[statement] = f"left out the unused import of `{packages[0]}`"
    return Repaired(syntax.remove(code, list(unused)), tuple(unused.values()))


def _own_imports(code: str) -> dict[str, str]:
    """The statement that imports each name."""
    tree, found = syntax.parse(code), {}
    for statement in tree.body if tree else []:
        if isinstance(statement, ast.Import | ast.ImportFrom):
            lead = f"from {statement.module} " if isinstance(statement, ast.ImportFrom) else ""
            for alias in statement.names:
                found[syntax.bound_name(alias)] = f"{lead}import {ast.unparse(alias)}"
    return found


def _end_of_opening(tree: ast.Module, code: str, pattern: str) -> int:
    """The last line that matches, among the imports and settings that open the script."""
    end, lines = 0, code.split("\n")
    for statement in tree.body:
        if re.match(pattern, line := lines[statement.lineno - 1]):
            end = statement.end_lineno or end
        elif not syntax.imported_packages(statement) and not line.startswith(('"', "'")):
            break
    return end
