"""Enables the code that a script contains but never runs: commented-out statements and unused functions."""

import ast
import re
import textwrap
from collections.abc import Iterator

from app.libraries.library import Library
from app.reports.code import syntax
from app.reports.extract.statements import could_be_output
from app.reports.repairs.entry_point import add_calls, unused_functions
from app.reports.repairs.imports import add_imports
from app.reports.report import Adaptation, Change

MAX_OF_EACH_KIND = 3
_COMMENT = re.compile(r"(\s*)#+ ?(.*)")


def enable_unused_code(code: str, library: Library) -> Iterator[tuple[str, Adaptation]]:
    """Yield the script with one group of lines uncommented, or with one more function called."""
    if not (tree := syntax.parse(code)):
        return
    uncommented = []
    for group, statements in sorted(_commented_code(code), key=lambda each: _rank(each[1], tree, library)):
        adapted, _ = add_imports(_uncomment(code, tree, group, statements), library, {}, {})
        if syntax.compiles(adapted) and syntax.missing_names(adapted) <= syntax.missing_names(code):
            first_line = code.split("\n")[group[0]].lstrip("# \t").partition("#")[0].strip()
            uncommented.append((adapted, Adaptation(Change.UNCOMMENTED, f"`{first_line[:120]}`")))
    yield from uncommented[:MAX_OF_EACH_KIND]
    for function in unused_functions(tree)[:MAX_OF_EACH_KIND]:
        yield add_calls(code, [function]), Adaptation(Change.CALLED, f"`{function.name[:120]}()`")


def _commented_code(code: str) -> list[tuple[range, ast.Module]]:
    """Return the longest runs of comment lines that are valid Python, and call something or set a variable."""
    comments = [match[2] if (match := _COMMENT.match(line)) else None for line in code.split("\n")[:600]]
    groups, start = list[tuple[range, ast.Module]](), 0
    defined = syntax.defined_names(code)
    while start < len(comments) and len(groups) < 10:
        end, longest = start, None
        while end < min(len(comments), start + 10) and comments[end] is not None:
            end += 1
            text = textwrap.dedent("\n".join(map(str, comments[start:end])))
            tree = syntax.parse(text) if re.match(r"[^#\n]*[=(]", text) else None
            if tree and not any(map(could_be_output, tree.body)):
                longest = range(start, end), tree
        if longest and (any(syntax.find_calls(longest[1])) or _assigned(longest[1]) & defined):
            groups.append(longest)
        start = longest[0].stop if longest else start + 1
    return groups


def _rank(statements: ast.Module, script: ast.Module, library: Library) -> tuple[bool, bool]:
    """A call of the library comes first, and a statement that only prints comes last."""
    imports = [node for node in script.body if library.package in syntax.imported_packages(node)]
    imported = {name for node in imports for name in _assigned(node)}
    calls = [call for _, call in syntax.find_calls(statements)]
    calls_library = any(syntax.names_in(call.func) & imported for call in calls)
    return not calls_library, bool(calls) and syntax.called_name(calls[0]) == "print"


def _uncomment(code: str, script: ast.Module, group: range, statements: ast.Module) -> str:
    """A variant replaces the assignment directly below it, which would otherwise overwrite its value."""
    names = _assigned(statements)
    assignments = (node for node in syntax.walk(script) if isinstance(node, ast.Assign))
    below = [node for node in assignments if node.lineno == group.stop + 1]
    replaced = [node for node in below if names & _assigned(node) and not names & syntax.names_in(node.value)]
    lines = syntax.remove_nodes(code, replaced).split("\n")
    return "\n".join(_COMMENT.sub(r"\1\2", line, 1) if at in group else line for at, line in enumerate(lines))


def _assigned(node: ast.AST) -> set[str]:
    return syntax.names_bound_in(syntax.walk(node))
