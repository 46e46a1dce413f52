"""Detects the format of a file or a pasted text, and reads the issues in it."""

import io
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import TextIO

from app.errors import InputError
from app.reports.formats.exported import MAX_EXPORTED_CHARACTERS, SUFFIX
from app.reports.formats.github import read_github, unwrap
from app.reports.formats.json_stream import MAX_ITEM_CHARACTERS, InvalidJson, json_items
from app.reports.formats.mail import read_mail
from app.reports.formats.unsupported import refuse_unsupported
from app.reports.issue import MAX_BODY_BYTES, PASTED_TITLE, Issue

MAX_JSON_BYTES, MAX_TEXT_CHARACTERS = 256 * 1024 * 1024, 8 * 1024 * 1024
MAX_TITLE, MAX_BAD_ITEMS = 1000, 100

# A report may begin with a printed array, but not with an array of 20 dimensions.
_JSON_START = re.compile(r'\s*(?:(?:\[\s*){0,2}\{\s*["}]|\[\s*\]\s*$|(?:\[\s*){20})')
_NOT_UTF_8 = "it is not UTF-8 text. It may be binary. If it uses UTF-16 or another encoding, save it as UTF-8"
_TITLE = re.compile(r"\s*#[ \xa0]+(.*)\n?")


def read_file(path: Path, on_error: Callable[[str], None]) -> Iterator[Issue]:
    """Pass each problem to `on_error` as one line, and still yield the file's valid issues."""
    try:
        with path.open(encoding="utf-8-sig") as file:
            for issue in _read_any_format(path, file, lambda problem: on_error(f"{path}: {problem}")):
                yield replace(issue, sources=(str(path),))
    except UnicodeDecodeError:
        on_error(f"{path}: {_NOT_UTF_8}")
    except OSError as error:
        on_error(f"{path}: {(error.strerror or str(error)).lower()}")
    except InputError as error:
        on_error(f"{path}: {error}")


def raise_input_error(problem: str) -> None:
    raise InputError(problem)


def read_paste(text: str) -> list[Issue]:
    """Read pasted text like a file, but raise an error at the first problem."""
    file = io.StringIO(text.removeprefix("\ufeff"), newline=None)
    if issues := list(_read_any_format(Path(), file, raise_input_error)):
        return issues
    raise InputError("it contains only pull requests")


def _read_text(text: str, name: str) -> list[Issue]:
    if not text.strip():
        raise InputError("it is empty")
    if "\0" in text:
        raise InputError(_NOT_UTF_8)
    if name.lower().endswith(".py"):
        issues = [Issue(title=name, body=text, is_script=True)]
    elif not (issues := read_mail(text)):
        heading = _TITLE.match(text)
        title = " ".join(heading[1].split()) if heading else text.strip().partition("\n")[0]
        is_title = heading or (len(title) < 150 and not re.search(r"^[`~>#<]|^(?:import|from) |[=:]", title))
        body = text[heading.end() :].lstrip("\n") if heading else text
        issues = [Issue(title if is_title else name or PASTED_TITLE, body)]
    return [_check_limits(issue) for issue in issues]


def _read_any_format(path: Path, file: TextIO, on_error: Callable[[str], None]) -> Iterator[Issue]:
    start = file.read(4096)
    is_json = path.suffix.lower() in (".json", ".jsonl", ".ndjson") or _JSON_START.match(start)
    if is_json and start.strip() and path.suffix != ".py" and "\0" not in start:
        if path.stat().st_size > MAX_JSON_BYTES:
            raise InputError(f"it is larger than the limit of {MAX_JSON_BYTES >> 20} MB")
        max_item = MAX_EXPORTED_CHARACTERS if path.name.endswith(SUFFIX) else MAX_ITEM_CHARACTERS
        items = (item for value in json_items(start, file, max_item) for item in unwrap(value))
        yield from _read_json(items, on_error)
        return
    if path.suffix != ".py" and "\0" not in start:
        refuse_unsupported(start, path.suffix.lower())
    if len(text := start + file.read(MAX_TEXT_CHARACTERS)) > MAX_TEXT_CHARACTERS:
        raise InputError(f"it is larger than the limit of {MAX_TEXT_CHARACTERS >> 20} MB for text")
    yield from _read_text(text, path.name)


def _read_json(items: Iterator[object], on_error: Callable[[str], None]) -> Iterator[Issue]:
    """Yield the issues one at a time, because an export may contain a whole repository."""
    count = bad_count = 0
    try:
        for count, item in enumerate(items, 1):
            try:
                if issue := read_github(item):
                    yield _check_limits(issue)
            except InputError as error:
                on_error(f"item {count}: {error}")
                bad_count += 1
                if bad_count == MAX_BAD_ITEMS:
                    on_error(f"{MAX_BAD_ITEMS} of its items are bad, so the rest were not read")
                    return
    except InvalidJson as error:
        raise InputError(f"broken JSON{f' after item {count}' if count else ''}: {error}") from None
    if not count:
        raise InputError("it contains no issues")


def _check_limits(issue: Issue) -> Issue:
    if len(issue.title) > MAX_TITLE:
        raise InputError(f"its title is longer than {MAX_TITLE:,} characters")
    if any(len(post.encode()) > MAX_BODY_BYTES for post in issue.posts):
        raise InputError(f"its text is longer than GitHub's limit of {MAX_BODY_BYTES:,} bytes")
    return issue
