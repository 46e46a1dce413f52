"""Hides the syntax that Python 3.12 added, so that a service on Python 3.11 can inspect a script that uses it.

Every other character keeps its position. The result is only parsed, and the script runs as it was written.
"""

import re

from app.screened import ScreenedPattern

_PARAMETERS = r"\[(?:[^\[\]\n]|\[[^\[\]\n]{0,100}\]){1,200}\]"
_TYPE_PARAMETERS = re.compile(rf"(?m)^([ \t]*(?:async def|def|class|type) \w+)({_PARAMETERS})(?= ?[(:=])")
_TYPE_ALIAS = ScreenedPattern(r"(?m)^([ \t]*)type (\w+)(?= *=)")
_FIELD = re.compile(r"\{[^{}\n]{0,200}\}")
_F_STRING = re.compile(rf"""\b(?:f|fr|rf)(["'])(?:(?!\1)[^{{\\\n]|\\.|\{{\{{|{_FIELD.pattern}){{1,400}}\1""")


def hide_newer_syntax(code: str) -> str:
    code = _TYPE_PARAMETERS.sub(lambda match: match[1] + " " * len(match[2].encode()), code)
    code = _TYPE_ALIAS.sub(r"\1\2     ", code)
    return _F_STRING.sub(_without_nested_quotes, code) if "{" in code else code


def type_parameters(code: str) -> set[str]:
    """Return the names that the hidden syntax defines."""
    lists = (listed for _, listed in _TYPE_PARAMETERS.findall(code))
    return {name for listed in lists for name in re.findall(r"[\[,] *\**(\w+)", listed)}


def _without_nested_quotes(string: re.Match[str]) -> str:
    """Before Python 3.12, a field could contain neither a backslash nor the quote of its f-string."""
    quote = string[1]
    other_quote = "'" if quote == '"' else '"'
    return _FIELD.sub(lambda field: field[0].replace(quote, other_quote).replace("\\", "_"), string[0])
