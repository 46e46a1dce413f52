"""Reads JSON within bounds on time, memory and depth."""

import json
import re
from collections.abc import Iterator
from typing import TextIO

from app.errors import InputError

MAX_ITEM_CHARACTERS = 16 * 1024 * 1024  # one issue with its comments
MAX_VALUES = 2_000_000  # in one item; an empty list takes 3 characters to write and 60 bytes to hold
MAX_DIGITS = 100
MAX_ARRAYS = 2  # around the items; `gh api --slurp` writes an array of pages
_CHUNK = 256 * 1024
_SEPARATORS = re.compile(r"[ \t\r\n,]*")

# No field that we read is this long, so such a number only has to fail the item that holds it.
_DECODER = json.JSONDecoder(
    parse_int=lambda digits: int(digits) if len(digits) <= MAX_DIGITS else float("inf")
)


class InvalidJson(InputError):
    """The text is no JSON, or it is past a limit. Nothing after that place can be read."""


def load_json(text: str) -> object:
    """Read one whole document, such as a delivery."""
    _check_size(text)
    try:
        return _DECODER.decode(text)
    except (ValueError, RecursionError) as error:
        raise _broken(error) from None


def json_items(start: str, file: TextIO) -> Iterator[object]:
    """Yield the items of arrays, and the values that stand alone. Only one item is in memory at a time."""
    text, position, depth = start, 0, 0
    while True:
        position = _after_separators(text, position)
        if position == len(text):
            text, position = file.read(_CHUNK), 0
            if not text:
                break
        elif text[position] in "[]":
            depth += 1 if text[position] == "[" else -1
            position += 1
            if not 0 <= depth <= MAX_ARRAYS:
                raise InvalidJson("it is nested too deeply" if depth > 0 else "it closes an array too many")
        else:
            item, text, position = _next_item(file, text, position)
            yield item
    if depth:
        raise InvalidJson("it ends inside an array")


def _after_separators(text: str, position: int) -> int:
    separators = _SEPARATORS.match(text, position)
    return separators.end() if separators else position


def _next_item(file: TextIO, text: str, position: int) -> tuple[object, str, int]:
    """An error may only mean that the item goes on in the next chunk, so read more before believing it."""
    while True:
        try:
            item, end = _DECODER.raw_decode(text, position)
            return item, text, end
        except RecursionError as error:
            raise _broken(error) from None
        except ValueError as error:
            text, position = text[position:], 0
            if len(text) >= MAX_ITEM_CHARACTERS:
                raise InvalidJson(
                    f"an item is broken, or larger than the limit of {MAX_ITEM_CHARACTERS >> 20} MB"
                ) from None
            if not (more := file.read(min(max(_CHUNK, len(text)), MAX_ITEM_CHARACTERS - len(text)))):
                raise _broken(error) from None
            text += more
            _check_size(text)


def _check_size(text: str) -> None:
    if len(text) > MAX_VALUES and sum(map(text.count, ",[{")) > MAX_VALUES:
        raise InvalidJson(f"an item has more than the limit of {MAX_VALUES:,} values")


def _broken(error: Exception) -> InvalidJson:
    if isinstance(error, json.JSONDecodeError):
        return InvalidJson(error.msg.lower().removesuffix(" at").removesuffix(" starting"))
    return InvalidJson("it is nested too deeply")
