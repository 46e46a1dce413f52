"""Decides which packages crashgrid supplies for a script. Only the library and the operator can name one."""

import functools
import re
from collections.abc import Collection, Sequence
from dataclasses import replace

from app.builds.build import Build
from app.libraries.library import Library
from app.libraries.package_list import read_package_list
from app.libraries.registry import library_of
from app.reports.code import syntax
from app.reports.repairs.imports import is_installed
from app.reports.script import Script


def requirements_for(build: Build, entries: Sequence[str]) -> dict[str, tuple[str, ...]]:
    """Return what to install for each module on the list. The operator's entry replaces the library's."""
    added = {module: (requirement,) for module, requirement in read_package_list(entries).items()}
    return {**library_of(build).packages.requirements(build), **added}


@functools.lru_cache(maxsize=16)
def supplied_modules(library: Library, entries: tuple[str, ...]) -> frozenset[str]:
    listed = (module for build in library.releases.builds[-1:] for module in requirements_for(build, entries))
    return frozenset(module for module in listed if not is_installed(module, library))


def with_packages(script: Script, library: Library, supplied: Collection[str]) -> Script:
    tree, code = syntax.parse(script.code), syntax.without_strings_and_comments(script.code)
    used = {name for node in (syntax.walk(tree) if tree else ()) for name in syntax.imported_packages(node)}
    used |= {name for name, sign in library.packages.used_without_import.items() if sign.search(code)}
    # A library imports the package that a setting names, as in `output="pandas"`.
    used |= library.packages.used_without_import.keys() & re.findall(r"""=\s?["'](\w+)["']""", script.code)
    own = {name.removesuffix(".py") for name in script.files}
    return replace(script, packages=tuple(sorted(name for name in used - own if name in supplied)))
