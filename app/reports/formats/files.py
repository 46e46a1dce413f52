"""Reads any FILE of the interface."""

import codecs
import io
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from app.errors import InputError
from app.reports.formats.github import read_github
from app.reports.formats.json_items import BrokenJson, json_items
from app.reports.formats.mail import read_mail
from app.reports.issue import MAX_BODY_BYTES, PASTED_TITLE, Issue

MAX_JSON_BYTES, MAX_TEXT_BYTES = 256 * 1024 * 1024, 8 * 1024 * 1024
MAX_TITLE, MAX_BAD_ITEMS, MAX_ARRAYS_IN_TEXT = 1000, 100, 20

# A report may begin with a printed array, but not with one of so many dimensions.
_JSON_START = re.compile(rb'\s*(?:(?:\[\s*){0,2}\{\s*["}]|\[\s*\]\s*$|(?:\[\s*){%d})' % MAX_ARRAYS_IN_TEXT)
_TITLE = re.compile(r"\s*#[ \xa0]+(.*)\n?")


def read_file(path: Path, on_error: Callable[[str], None]) -> Iterator[Issue]:
    """A fault is told to `on_error` in one line, and loses none of the file's sound issues."""
    try:
        with path.open("rb") as file:
            for issue in _read(path, file, lambda problem: on_error(f"{path}: {problem}")):
                yield replace(issue, sources=(str(path),))
    except OSError as error:
        on_error(f"{path}: {(error.strerror or str(error)).lower()}")
    except InputError as error:
        on_error(f"{path}: {error}")


def refuse(problem: str) -> None:
    raise InputError(problem)


def read_paste(text: str) -> list[Issue]:
    """As a file, except that the first fault refuses the whole."""
    if issues := list(_read(Path(), io.BufferedReader(io.BytesIO(text.encode(errors="replace"))), refuse)):
        return issues
    raise InputError("it holds only pull requests")


def _read_text(text: str, name: str) -> list[Issue]:
    """Markdown, a mail thread or a script."""
    text = re.sub(r"\r\n?", "\n", text)
    if not text.strip():
        raise InputError("it is empty")
    if "\0" in text:
        raise InputError("it is binary or UTF-16, not UTF-8 text")
    if name.lower().endswith(".py"):
        issues = [Issue(title=name, body=text, is_script=True)]
    elif not (issues := read_mail(text)):
        heading = _TITLE.match(text)
        title = " ".join(heading[1].split()) if heading else text.strip().partition("\n")[0]
        is_title = heading or (len(title) < 150 and not re.search(r"^[`~>#<]|^(?:import|from) |[=:]", title))
        issues = [
            Issue(
                title=title if is_title else name or PASTED_TITLE,
                body=text[heading.end() :].lstrip("\n") if heading else text,
            )
        ]
    return [_within_limits(issue) for issue in issues]


def _read(path: Path, file: io.BufferedReader, on_error: Callable[[str], None]) -> Iterator[Issue]:
    if file.peek(3).startswith(codecs.BOM_UTF8):
        file.read(3)
    start = file.peek(4096)[:4096]  # it may give more
    if b"\0" in start:
        raise InputError("it is binary or UTF-16, not UTF-8 text")
    is_json = path.suffix.lower() in (".json", ".jsonl", ".ndjson") or _JSON_START.match(start)
    if is_json and start.strip() and path.suffix != ".py":
        if path.stat().st_size > MAX_JSON_BYTES:
            raise InputError(f"it is larger than the limit of {MAX_JSON_BYTES >> 20} MB")
        yield from _read_json(file, on_error)
        return
    if len(data := file.read(MAX_TEXT_BYTES + 1)) > MAX_TEXT_BYTES:
        raise InputError(f"it is larger than the limit of {MAX_TEXT_BYTES >> 20} MB for text")
    try:
        yield from _read_text(data.decode(), path.name)
    except UnicodeDecodeError as error:
        raise InputError(f"it is not UTF-8 text (byte {error.start}): save it as UTF-8") from None


def _read_json(file: io.BufferedReader, on_error: Callable[[str], None]) -> Iterator[Issue]:
    """It is streamed, since an export may hold a whole repository."""
    count = bad = 0
    try:
        for count, item in enumerate(json_items(io.TextIOWrapper(file, "utf-8")), 1):
            try:
                if issue := read_github(item):
                    yield _within_limits(issue)
            except InputError as error:
                on_error(f"item {count}: {error}")
                if (bad := bad + 1) == MAX_BAD_ITEMS:
                    on_error(f"{MAX_BAD_ITEMS} of its items are bad, so the rest were not read")
                    return
    except UnicodeDecodeError:
        raise InputError("it is not UTF-8 text: save it as UTF-8") from None
    except BrokenJson as error:
        raise InputError(f"broken JSON{f' after item {count}' if count else ''}: {error}") from None
    if not count:
        raise InputError("it holds no issues")


def _within_limits(issue: Issue) -> Issue:
    if len(issue.title) > MAX_TITLE:
        raise InputError(f"its title is longer than {MAX_TITLE:,} characters")
    for text in [issue.body or "", *(comment.body for comment in issue.comments)]:
        if len(text) > MAX_BODY_BYTES // 4 and len(text.encode(errors="replace")) > MAX_BODY_BYTES:
            raise InputError(f"its text is longer than GitHub's limit of {MAX_BODY_BYTES:,} bytes")
    return issue
