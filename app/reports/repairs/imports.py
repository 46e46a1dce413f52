"""Adds the imports that a reporter left out, and drops the imports that the script never uses."""

import ast
import functools
import re
from collections import Counter

from app.builds.python_names import STANDARD_MODULES
from app.libraries.library import Imports, Library
from app.reports.code import syntax

_COMMON_IMPORTS = {
    "np": "import numpy as np",
    "onp": "import numpy as onp",
    "_np": "import numpy as _np",
    "mp": "import multiprocessing as mp",
    "pd": "import pandas as pd",
    "plt": "import matplotlib.pyplot as plt",
    "scipy": "import scipy.sparse",
    "deepcopy": "from copy import deepcopy",
    **{name: f"import {name}" for name in ("numpy", "cv2", "torch")},
    **{name: f"from collections import {name}" for name in ("OrderedDict", "defaultdict", "namedtuple")},
    **{name: f"from functools import {name}" for name in ("partial", "reduce")},
}
# In a script, these six are more often variables than modules.
_MODULES = STANDARD_MODULES - {"array", "code", "parser", "select", "signal", "token"}


@functools.cache
def usual_imports(library: Library) -> Imports:
    return {**_COMMON_IMPORTS, **library.scripts.imports}


def is_installed(package: str, library: Library) -> bool:
    return package in STANDARD_MODULES or package in library.scripts.installed


def import_for(name: str, code: str, library: Library) -> str | None:
    if statement := usual_imports(library).get(name):
        # A word that is only passed along, as in `plot(symbol)`, is one of the reporter's variables.
        is_word = name.islower() and name.isalpha() and len(name) > 2
        return None if is_word and not re.search(rf"(?<![\w.]){name}[.(]|@{name}", code) else statement
    is_module = name in _MODULES and re.search(rf"(?<![\w.]){name}\.\w", code)
    return f"import {name}" if is_module else None


def guess_imports(code: str, library: Library, text: str, shared: Imports) -> list[Imports]:
    """Return each way to import the names that have several meanings, the likeliest first."""
    unimported = syntax.missing_names(code) - shared.keys() - syntax.defined_names(code)
    return library.scripts.guess_imports(code, text, unimported)


def shared_imports(codes: list[str]) -> dict[str, str]:
    """Return the import statement for each name that all these snippets import in the same way."""
    imports = {pair for code in codes for pair in _imports_by_name(code).items()}
    ways = Counter(name for name, _ in imports)
    return {name: statement for name, statement in imports if ways[name] == 1}


def add_imports(code: str, library: Library, shared: Imports, guess: Imports) -> tuple[str, list[str]]:
    """Return the code and the added lines. `shared` contains the imports of the report's other snippets."""
    if not (tree := syntax.parse(code)):
        return code, []
    # If the code imports a name only after using it, the name had another meaning before that import.
    borrowed = shared.keys() - _imports_by_name(code).keys()
    missing = syntax.missing_names(code)
    known = {name: shared[name] if name in borrowed else import_for(name, code, library) for name in missing}
    imports = {name: statement for name, statement in known.items() if statement} | dict(guess)
    more, setup = library.scripts.setup_for(code, imports)
    starred = re.findall(r"(?m)^(from \S+ import )\*", "\n".join([code, *guess.values()]))
    imports = {name: line for name, line in imports.items() if line.removesuffix(name) not in starred}
    lines = sorted({*(imports | dict(more)).values()}, key=_import_order)
    if not lines:
        return code, []
    # The library reads environment variables when it is imported, so the script must set them first.
    early = [line for line in lines if library.package not in line]
    late = [line for line in lines if line not in early] + setup
    code_lines = code.split("\n")
    after_settings = _last_header_line(tree, code, r"os\.environ|os\.putenv|import os\b|from __future__")
    after_future = _last_header_line(tree, code, r"from __future__")
    following = "".join(code_lines[after_settings : after_settings + 1])
    gap = [] if re.match(r"import |from |$", following) else [""]
    code_lines[after_settings:after_settings] = late + gap
    code_lines[after_future:after_future] = early
    return "\n".join(code_lines), lines + setup


def _import_order(statement: str) -> tuple[bool, bool, str]:
    is_prelude = "\n" in statement or statement.endswith("*")
    return not is_prelude, statement.startswith("from"), statement


def drop_unused_imports(code: str, library: Library) -> tuple[str, list[str]]:
    """Drop only packages that no build has. If the script has only imports, they are its test, so keep them."""
    tree = syntax.parse(code)
    if not tree or syntax.only_imports(code):
        return code, []
    imports = [node for node in tree.body if isinstance(node, ast.Import | ast.ImportFrom)]
    packages = {node: syntax.imported_packages(node) for node in imports}
    absent = [node for node in imports if not any(is_installed(name, library) for name in packages[node])]
    used = syntax.names_in(tree) if absent else set()
    if syntax.missing_names(code) - usual_imports(library).keys():
        used.add("*")  # It may supply those names.
    unused = [node for node in absent if used.isdisjoint(map(syntax.bound_name, node.names))]
    notes = [f"left out the unused import of `{packages[node][0]}`" for node in unused]
    return syntax.remove_nodes(code, unused), notes


def _imports_by_name(code: str) -> dict[str, str]:
    tree, imports = syntax.parse(code), {}
    for statement in tree.body if tree else []:
        if isinstance(statement, ast.Import | ast.ImportFrom):
            prefix = f"from {statement.module} " if isinstance(statement, ast.ImportFrom) else ""
            for alias in statement.names:
                imports[syntax.bound_name(alias)] = f"{prefix}import {ast.unparse(alias)}"
    return imports


def _last_header_line(tree: ast.Module, code: str, pattern: str) -> int:
    """Return the number of the last line that matches, among the imports and settings at the script's start."""
    end, lines = 0, code.split("\n")
    for statement in tree.body:
        if re.match(pattern, line := lines[statement.lineno - 1]):
            end = statement.end_lineno or end
        elif not syntax.imported_packages(statement) and not line.startswith(('"', "'")):
            break
    return end
