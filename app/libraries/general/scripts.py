"""Supplies the names that a library's users leave unimported: its exports, its short names and its prelude."""

import re
from collections.abc import Set

from app.libraries.general.usual import OWN_SHORT_NAMES, SHORT_NAMES
from app.libraries.library import Imports, Scripts
from app.libraries.record import Contents

PRELUDE = "the prelude"  # It stands among the imports, and no name can be spelled like this.


def short_names_of(module: str) -> list[str]:
    usual = [short for short, name in SHORT_NAMES.items() if name.partition(".")[0] == module]
    return [*usual, *OWN_SHORT_NAMES.get(module, ())]


def scripts_of(contents: Contents, prelude: str, supplied: Set[str]) -> Scripts:
    module, own = contents.module, short_names_of(contents.module)
    exports = {
        name: f"from {source} import {name}"
        for source, names in contents.exports.items()
        for name in names.split()
    }
    modules = {name: f"import {name}" for name in (*supplied, *contents.other_modules)}
    meanings = SHORT_NAMES | dict.fromkeys(OWN_SHORT_NAMES.get(module, ()), module)

    def guess_imports(code: str, text: str, unimported: Set[str]) -> list[Imports]:
        """A short name is a module only if the script takes something from it."""
        used = (name for name in unimported & meanings.keys() if re.search(rf"(?<![\w.]){name}\.\w", code))
        imports = {
            name: f"import {meanings[name]} as {name}" for name in used if len(name) > 2 or name in own
        }
        is_starred = re.search(rf"from {module} import \*", code)
        undefined = unimported - imports.keys() - (exports.keys() if is_starred else {module})
        return [imports | ({PRELUDE: prelude.strip()} if prelude and undefined else {})]

    return Scripts(
        alias=next(iter(own), module),
        imports=modules | exports | {module: f"import {module}"},
        guess_imports=guess_imports,
        used_by=re.compile(rf"\b(?:{'|'.join([module, *contents.sibling_modules])})\b"),
        installed=frozenset({module, *contents.other_modules} - supplied),
    )
