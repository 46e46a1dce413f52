"""Rewrites Python 2 code, because the builds run Python 3."""

import re

from app.reports.code import syntax
from app.screened import ScreenedPattern

_PRINT = re.compile(r"(?s)^(\s*(?:(?:if|for|else|elif|while|with)\b[^\n]*?: *)?)print ++(?![=(>])(.*?),?$")
_PRINT_GROUP = ScreenedPattern(r"(?s)^(\s*)print +(\(.*?),?$")
_EXCEPT = ScreenedPattern(r"^(\s*except [\w.]+), *(\w+):")
_LONG = ScreenedPattern(r"(?<![\w.])(\d+)L\b")
_BUILTINS = {"xrange": "range", "long": "int", "unicode": "str", "basestring": "str"}


def to_python3(statement: str) -> str:
    comment = "".join(syntax.comments_in(statement)[:1])
    cut = len(statement.removesuffix(comment))
    code = _EXCEPT.sub(r"\1 as \2:", _LONG.sub(r"\1", statement[:cut].rstrip()))
    code = (_PRINT if _PRINT.match(code) else _PRINT_GROUP).sub(r"\1print(\2)", code)
    return f"{code}  {statement[cut:]}".rstrip()


def rename_builtins(code: str) -> tuple[str, list[str]]:
    names = sorted(syntax.missing_names(code) & _BUILTINS.keys())
    for old in names:
        code = syntax.rename(code, old, _BUILTINS[old])
    return code, [f"replaced Python 2's `{old}` with `{_BUILTINS[old]}`" for old in names]
