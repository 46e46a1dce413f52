"""Reads JSON with limits on time, memory and depth."""

import json
import math
import re
from collections.abc import Iterator
from typing import TextIO

from app.errors import InputError

MAX_ITEM_CHARACTERS = 16 * 1024 * 1024  # one issue with its comments
MAX_VALUES = 2_000_000  # in one item; an empty list is 3 characters of JSON, but 60 bytes of memory
MAX_DIGITS = 100
MAX_ARRAYS = 2  # around the items; `gh api --slurp` writes an array of pages
_CHUNK_SIZE = 256 * 1024
_SEPARATORS = re.compile(r"[ \t\r\n,]+")

# No valid field has a longer number. It becomes infinity, so that only its item fails, and not the whole file.
_DECODER = json.JSONDecoder(parse_int=lambda digits: int(digits) if len(digits) <= MAX_DIGITS else math.inf)


class InvalidJson(InputError):
    """The text is not JSON, or exceeds a limit. Nothing after that position can be read."""


def load_json(text: str) -> object:
    """Read one whole document, such as a webhook's payload."""
    _check_size(text)
    try:
        return _DECODER.decode(text)
    except (ValueError, RecursionError) as error:
        raise _to_invalid_json(error) from None


def json_items(start: str, file: TextIO, max_item: int = MAX_ITEM_CHARACTERS) -> Iterator[object]:
    """Yield the items of arrays, and any values outside arrays. Only one item is in memory at a time."""
    text, position, depth = start, 0, 0
    while True:
        if position == len(text):
            text, position = file.read(_CHUNK_SIZE), 0
            if not text:
                break
        elif separators := _SEPARATORS.match(text, position):
            position = separators.end()
        elif text[position] in "[]":
            depth += 1 if text[position] == "[" else -1
            position += 1
            if not 0 <= depth <= MAX_ARRAYS:
                raise InvalidJson("it is nested too deeply" if depth > 0 else "it has an extra `]`")
        else:
            item, text, position = _next_item(file, text, position, max_item)
            yield item
    if depth:
        raise InvalidJson("it ends inside an array")


def _next_item(file: TextIO, text: str, position: int, max_item: int) -> tuple[object, str, int]:
    """After an error, read more and try again, because the item may continue in the next chunk."""
    while True:
        try:
            item, end = _DECODER.raw_decode(text, position)
            return item, text, end
        except RecursionError as error:
            raise _to_invalid_json(error) from None
        except ValueError as error:
            text, position = text[position:], 0
            if len(text) >= max_item:
                limit_mb = max_item >> 20
                raise InvalidJson(f"an item is broken, or larger than the limit of {limit_mb} MB") from None
            if not (more := file.read(min(max(_CHUNK_SIZE, len(text)), max_item - len(text)))):
                raise _to_invalid_json(error) from None
            text += more
            _check_size(text)


def _check_size(text: str) -> None:
    if len(text) > MAX_VALUES and sum(map(text.count, ",[{")) > MAX_VALUES:
        raise InvalidJson(f"an item has more than the limit of {MAX_VALUES:,} values")


def _to_invalid_json(error: Exception) -> InvalidJson:
    if isinstance(error, json.JSONDecodeError):
        return InvalidJson(error.msg.lower().removesuffix(" at").removesuffix(" starting"))
    return InvalidJson("it is nested too deeply")
