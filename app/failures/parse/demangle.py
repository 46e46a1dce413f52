"""Reads a function's qualified name from a mangled C++ symbol, in one pass.

A full demangler expands every back-reference, so a symbol of 300 characters can take it gigabytes.
Signatures use only the name, so template arguments are skipped and parameters are never read.
The grammar is that of the Itanium C++ ABI.
"""

import re

_START = re.compile(r"_?_Z(?:T(?:hn?\d+_|vn?\d+_n?\d+_))?Z*L?(?P<nested>N[rVK]*[RO]?)?")
_LENGTH = re.compile(r"[1-9]\d{0,3}")
_CONSTRUCTOR_OR_DESTRUCTOR = re.compile(r"C[1-5]|D[0-5]")
_STD_ABBREVIATIONS = {
    "St": ["std"],
    "Sa": ["std", "allocator"],
    "Sb": ["std", "basic_string"],
    "Ss": ["std", "string"],
    "Si": ["std", "istream"],
    "So": ["std", "ostream"],
    "Sd": ["std", "iostream"],
}
# Inside template arguments, the digits in these tokens are not a length, and their capitals open no list.
_WHOLE_TOKEN = re.compile(
    r"L_Z|[CD]\d|S[0-9A-Z]*_|[TA]\d*_|(?:Dv|Ut|fp)\d*_|L[a-z]n?[0-9a-f]+E|D[tT]|Ul|[SD][a-z]|."
)
_OPENS_A_LIST = {"I", "N", "X", "L", "F", "J", "Z", "L_Z", "Dt", "DT", "Ul"}
_NUMBER = re.compile(r"n?\d*")


def demangled_name(symbol: str, *, may_be_partial: bool = False) -> str:
    """If a symbol is cut short, or names no ordinary function, return an empty name or its first parts."""
    if not (start := _START.match(symbol)):
        return ""
    parts: list[str] = []
    position = start.end()
    while position < len(symbol):
        ahead = symbol[position : position + 2]
        if ahead[0] == "E" and start["nested"]:
            return "::".join(part for part in parts if not part.startswith("_GLOBAL__N"))
        if _LENGTH.match(ahead):
            name, position = _read_name(symbol, position)
            parts.append(name)
            if not start["nested"]:
                return "::".join(parts) if position <= len(symbol) else ""
        elif ahead in _STD_ABBREVIATIONS:
            parts += _STD_ABBREVIATIONS[ahead]
            position += 2
        elif _CONSTRUCTOR_OR_DESTRUCTOR.match(ahead) and parts:
            parts.append(parts[-1] if ahead[0] == "C" else f"~{parts[-1]}")
            position += 2
        elif ahead == "cl":  # operator()
            parts.append("operator")
            position += 2
        elif ahead[0] == "I":
            position = _skip_template_arguments(symbol, position)
        elif ahead[0] == "B":  # an ABI tag, such as [abi:cxx11]
            position = _read_name(symbol, position + 1)[1]
        elif ahead[0] == "L":  # internal linkage
            position += 1
        else:
            break
    return "::".join(parts) if may_be_partial else ""


def _read_name(symbol: str, position: int) -> tuple[str, int]:
    """A name has its length in front. Return it, and the position after it."""
    if not (length := _LENGTH.match(symbol, position)):
        return "", len(symbol)
    end = length.end() + int(length[0])
    return symbol[length.end() : end], end


def _skip_template_arguments(symbol: str, position: int) -> int:
    lists: list[str] = []
    previous = ""
    while token := _WHOLE_TOKEN.match(symbol, position):
        # The digits after a literal's type, or after a lambda's parameters, are a value and not a length.
        is_value = (lists[-1:] == ["L"] and previous != "L") or previous == "end of Ul"
        if is_value and (number := _NUMBER.match(symbol, position)) and number[0]:
            position, previous = number.end(), ""
            continue
        if token[0].isdigit():
            position, previous = _read_name(symbol, position)[1], ""
            continue
        position, previous = token.end(), token[0]
        if token[0] in _OPENS_A_LIST:
            lists.append(token[0])
        elif token[0] == "E":
            previous = f"end of {lists.pop()}"
            if not lists:
                return position
    return len(symbol)
