"""Compares an output that a person pasted with the text that a script printed."""

import functools
import math
import re
import struct
from collections import Counter
from decimal import Decimal
from typing import NamedTuple

from app.libraries.library import Library

NUMBER = r"(?:\d{1,40}(?:\.\d{0,40})?|\.\d{1,40})(?:e[-+]?\d{1,3})?"
REMARK = re.compile(r"\s(?:#|<[-=]+|[-=]+>|[←→]|//)\s?(.*)")  # what a person adds at the end of a pasted line
_TOKEN = re.compile(
    rf"(?P<value>(?:[-+]|(?<![\w.]))(?:{NUMBER}(?=[lj]?(?!\w|\.\d))|(?:nan|inf|true|false|none)\b)|\.\.\.)[lj]?"
    r"|(?P<bracket>\[)|(?P<word>[^\W\d]\w*)"
)
# These parts of an output do not come from `print`, or differ in every run.
_NOISE = re.compile(
    r"^(?:\[\d\d:\d\d:\d\d\] |(?:INFO|WARNING|DEBUG):|Process finished with|\S{0,60} ?[$%] python).*"
    r"|^\S+: \w*Warning: .*(?:\n  \S.*)?|^ ?Out ?\[\d+\]:|\b0x[0-9a-fA-F]{4,}",
    re.M,
)
_DTYPE_NOTE = re.compile(r",\s*dtype=(?:\w+\.)?(\w+)")
_LABEL = re.compile(r"^[^()\[\]{}]*[:=]")
_OPERATION = re.compile(
    r"(?<=[\w)\]]) ?(?:\*\*|[*/^]|[-+](?= [\w(]|[a-z(])(?!inf|nan))"
    r"|(?<![\w)\]])-(?=[a-z(])(?!inf|nan)|(?<![\w.])[a-z]+\("
)
_WHOLE_ARRAY = re.compile(r"\b(?:array|tensor)\(")
# One release prints these around a value, and another does not.
_WRAPPER_WORDS = {"array", "tensor", "class", "type", "numpy", "np", "dtype", "u"}


class Value(NamedTuple):
    text: str
    brackets: int  # the square brackets that open before it, which give an array's shape


class Values(NamedTuple):
    values: tuple[Value, ...]
    words: tuple[str, ...]
    notes: tuple[tuple[str, ...], ...]  # the shapes and the types that were printed beside the arrays
    operations: tuple[str, ...]  # those of a formula, such as `*` or `sin(`, after any label

    @property
    def is_empty(self) -> bool:
        return not (self.values or self.words)

    @property
    def is_specific(self) -> bool:
        """Would other code be unlikely to print it by chance?"""
        numbers = {value.text.rstrip(".0") for value in self.values}
        return len(numbers) >= 3 or any(len(_significant_digits(number)) >= 4 for number in numbers)


@functools.lru_cache(maxsize=4096)
def read_values(text: str, library: Library) -> Values:
    text, array_note = _NOISE.sub("", text), library.scripts.array_note
    notes = tuple(filter(None, array_note.findall(text))), tuple(_DTYPE_NOTE.findall(text))
    values, words, brackets = [], [], 0
    for token in _TOKEN.finditer(_DTYPE_NOTE.sub("", array_note.sub("", text)).lower()):
        if token["value"]:
            values.append(Value(token["value"].lstrip("+"), brackets))
        elif token["word"] and token["word"] not in _WRAPPER_WORDS:
            words.append(token["word"])
        brackets = brackets + 1 if token["bracket"] else 0
    formula = _LABEL.sub("", array_note.sub("", text)).replace("⋅", "*")
    operations = (each.strip() for each in _OPERATION.findall(formula) if each[:-1] not in _WRAPPER_WORDS)
    return Values(tuple(values), tuple(words), notes, tuple(operations))


def is_same_output(pasted: str, printed: str, library: Library) -> bool:
    """Numbers are equal at the precision that was pasted. A script may print labels that were not pasted."""
    stated, seen = read_values(pasted, library), read_values(printed, library)
    if stated.is_empty or len(stated.values) != len(seen.values):
        return False
    if Counter(stated.words) - Counter(seen.words) or (not stated.values and stated.words != seen.words):
        return False
    is_formula = stated.operations or seen.operations
    last_words = seen.words[len(seen.words) - len(stated.words) :]
    if is_formula and (stated.operations, stated.words) != (seen.operations, last_words):
        return False
    if any(one and other and one != other for one, other in zip(stated.notes, seen.notes, strict=True)):
        return False
    if _WHOLE_ARRAY.search(pasted) and _WHOLE_ARRAY.search(printed) and _has_other_type(stated, seen):
        return False
    shapes = [[value.brackets for value in side.values] for side in (stated, seen)]
    if all(map(any, shapes)) and shapes[0] != shapes[1]:
        return False
    # An array drops trailing zeros, so its longest number shows the precision of all of them.
    decimals = max(map(_count_decimals, stated.values)) if any(shapes[0]) else 0
    pairs = zip(stated.values, seen.values, strict=True)
    return all(_is_same_value(one, other, decimals) for one, other in pairs)


def _has_other_type(stated: Values, seen: Values) -> bool:
    """A person may leave out a type or a decimal point, but does not add one."""
    has_points = [any(value.text.count(".") == 1 for value in side.values) for side in (stated, seen)]
    return bool(stated.notes[1] and not seen.notes[1]) or has_points == [True, False]


def is_close(one: str, other: str, library: Library) -> bool:
    """Do two outputs differ only in rounding, or in the words that a release puts around a value?"""
    first, second = read_values(one, library), read_values(other, library)
    words, other_words = set(first.words), set(second.words)
    if not first.values or first.operations or second.operations:
        return first == second
    if len(first.values) != len(second.values) or (words - other_words and other_words - words):
        return False
    return first.notes == second.notes and all(map(_is_close_value, first.values, second.values))


def _is_close_value(one: Value, other: Value) -> bool:
    are_fractions = all(re.search(r"\.\d", value.text) for value in (one, other))
    if one != other and one.brackets == other.brackets and are_fractions:
        return math.isclose(float(one.text), float(other.text), rel_tol=1e-4) and float(one.text) != 0
    return one == other


def _count_decimals(value: Value) -> int:
    return len(re.sub(r"^[^.]*\.*|e.*", "", value.text))


def _significant_digits(number: str) -> str:
    return re.sub(r"e.*|\D", "", number).strip("0")


def _is_same_value(stated: Value, seen: Value, decimals: int) -> bool:
    if not all(re.search(r"\d", value.text) for value in (stated, seen)):
        return stated.text.replace("-nan", "nan") == seen.text.replace("-nan", "nan")
    one, other = Decimal(stated.text), Decimal(seen.text)
    if one.is_signed() != other.is_signed():  # The sign of a zero can be the bug.
        return False
    mantissa, _, exponent = stated.text.partition("e")
    decimals = max(decimals, _count_decimals(stated))
    if decimals < 2 and not mantissa.partition(".")[2].strip("0"):
        return one == other  # `1`, `1.` and `1.0` are how an exact number is printed.
    if abs(one - other) <= Decimal(5).scaleb(int(exponent or 0) - decimals - 1):
        return True
    # Older releases print a float32 with eight decimals, such as 0.30000001, where newer ones print 0.3.
    is_short = all(len(_significant_digits(value.text)) <= 10 for value in (stated, seen))
    return decimals == 8 and is_short and _as_float32(one) == _as_float32(other)


def _as_float32(number: Decimal) -> bytes | Decimal:
    return struct.pack("f", number) if 1e-37 < abs(number) < 1e38 else number
