"""Adds the imports that a reporter took for granted, and drops those that the script never uses."""

import ast
import re
from collections import defaultdict
from collections.abc import Mapping

from app.mxnet import imports
from app.mxnet.runtime import STANDARD_MODULES
from app.reports import syntax
from app.reports.repairs import Repaired

_NO_EVIDENCE: Mapping[str, str] = {}


def is_provided(package: str) -> bool:
    return package in STANDARD_MODULES or package in imports.PACKAGES


def import_for(name: str, code: str, elsewhere: Mapping[str, str] = _NO_EVIDENCE) -> str | None:
    """`elsewhere` holds the report's own imports from its other blocks."""
    if statement := elsewhere.get(name) or imports.IMPORTS.get(name):
        return statement
    is_module = name in STANDARD_MODULES and name not in (
        "code",
        "select",
        "signal",
        "token",
        "parser",
        "array",
    )
    return f"import {name}" if is_module and re.search(rf"(?<![\w.]){name}\.\w", code) else None


def numpy_meanings(code: str, text: str, elsewhere: Mapping[str, str]) -> list[bool]:
    """Whether an unimported `np` is MXNet's. Where the report leaves that open, both, the likelier first."""
    if "np" not in syntax.missing(code) or "np" in elsewhere or "np" in syntax.defined(code):
        return [False]
    if imports.MXNET_NUMPY_CODE.search(code):
        return [not re.search(r"\bmx\.np\.", code)]
    if imports.BESIDE_NUMPY.search(code):
        return [False]
    return (
        [True, False]
        if imports.ARRAY_METHODS.search(code) or imports.MXNET_NUMPY_TEXT.search(text)
        else [False, True]
    )


def shared_imports(codes: list[str]) -> dict[str, str]:
    """The statement by which a report's blocks import each name, where they all agree."""
    statements: dict[str, set[str]] = defaultdict(set)
    for code in codes:
        for name, statement in _own_imports(code).items():
            statements[name].add(statement)
    return {name: min(found) for name, found in statements.items() if len(found) == 1}


def add_imports(code: str, elsewhere: Mapping[str, str], *, mxnet_numpy: bool) -> Repaired:
    if not (tree := syntax.parse(code)):
        return Repaired(code)
    # A name that is imported further down meant something else up to there.
    rebound = _own_imports(code)
    found = {
        name: import_for(name, code, _NO_EVIDENCE if name in rebound else elsewhere)
        for name in syntax.missing(code)
    }
    if mxnet_numpy:
        found["np"] = imports.MXNET_NUMPY
    needs_mode = found.get("np") == imports.MXNET_NUMPY and not re.search(r"\b(?:set|use)_np", code)
    if needs_mode:
        found["npx"] = imports.IMPORTS["npx"]
    lines = sorted(filter(None, set(found.values())), key=lambda line: (line.startswith("from"), line))
    if not lines:
        return Repaired(code)
    lines += [imports.NUMPY_MODE] if needs_mode else []
    # MXNet reads its environment as it is imported, so it must come after the script has set that.
    early = [line for line in lines if "mxnet" not in line and line != imports.NUMPY_MODE]
    late = [line for line in lines if line not in early]
    code_lines = code.split("\n")
    after_settings = _end_of_opening(tree, code, r"os\.environ|os\.putenv|import os\b|from __future__")
    after_future = _end_of_opening(tree, code, r"from __future__")
    gap = (
        [] if re.match(r"import |from |$", "".join(code_lines[after_settings : after_settings + 1])) else [""]
    )
    code_lines[after_settings:after_settings] = late + gap
    code_lines[after_future:after_future] = early
    return Repaired("\n".join(code_lines), tuple(f"added `{line}`" for line in lines))


def drop_unused_imports(code: str) -> Repaired:
    """Only of packages that no build has. A script of nothing but imports is about those imports."""
    if not (tree := syntax.parse(code)) or all(map(syntax.imported_packages, tree.body)):
        return Repaired(code)
    unused: dict[ast.stmt, str] = {}
    used: set[str] | None = None
    for statement in tree.body:
        packages = syntax.imported_packages(statement)
        if isinstance(statement, ast.Import | ast.ImportFrom) and not any(map(is_provided, packages)):
            names = {syntax.bound_name(alias) for alias in statement.names}
            may_supply = "*" in names and syntax.missing(code) - imports.IMPORTS.keys()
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
        if re.match(pattern, lines[statement.lineno - 1]):
            end = statement.end_lineno or end
        elif not syntax.imported_packages(statement) and not lines[statement.lineno - 1].startswith(
            ('"', "'")
        ):
            break
    return end
