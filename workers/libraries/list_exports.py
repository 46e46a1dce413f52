"""Prints the public names of each module of a library. This runs inside the sandbox, on the build's Python."""

from __future__ import annotations

import contextlib
import importlib
import inspect
import io
import json
import pkgutil
import sys
import time
from types import ModuleType

MAX_DEPTH, MAX_NAMES, MAX_SECONDS = 3, 6000, 40
NOT_FOR_USERS = {
    "benchmarks",
    "compat",
    "conftest",
    "examples",
    "extern",
    "externals",
    "setup",
    "tests",
    "vendor",
}


def public_names(module: ModuleType, package: str) -> list[str]:
    """Below the top, a module without `__all__` also holds its own variables and what it has imported."""
    names = getattr(module, "__all__", None)
    is_listed = names is not None or module.__name__ == package
    found = []
    for name in dir(module) if names is None else names:
        with contextlib.suppress(Exception):
            value = getattr(module, name)
            is_own = callable(value) and str(value.__module__).startswith(module.__name__)
            is_foreign_module = inspect.ismodule(value) and not value.__name__.startswith(package)
            if name[0] != "_" and (is_listed or (is_own and len(name) > 2)) and not is_foreign_module:
                found.append(name)
    return found


def list_exports(package: str) -> dict[str, str]:
    """A name comes from the module nearest to the top, because inner ones move between releases."""
    exports, seen = {}, {package}
    queue, deadline = [package], time.monotonic() + MAX_SECONDS
    while queue and len(seen) < MAX_NAMES and time.monotonic() < deadline:
        name = queue.pop(0)
        with contextlib.suppress(BaseException):  # A module may need a package that is missing, or may exit.
            module = importlib.import_module(name)
            found = pkgutil.iter_modules(
                getattr(module, "__path__", []) if name.count(".") < MAX_DEPTH - 1 else []
            )
            inner = [each.name for each in found if each.name[0] != "_" and each.name not in NOT_FOR_USERS]
            queue += [f"{name}.{each}" for each in inner]
            new = [each for each in dict.fromkeys(public_names(module, package) + inner) if each not in seen]
            seen.update(new)
            exports[name] = " ".join(new)
    return {name: names for name, names in exports.items() if names}


if __name__ == "__main__":
    with contextlib.redirect_stdout(io.StringIO()):
        answer = list_exports(sys.argv[1])
    print(f"\nexports {json.dumps(answer)}")
