"""Refuses the lists and pages of issues that would otherwise be misread as the text of one report."""

import re

from app.errors import InputError

_USE_JSON = "Give GitHub's JSON instead, as from `gh issue list --json url,title,body,comments,state`"
_TABLE = "a table, such as CSV"
_BY_SUFFIX = {".csv": _TABLE, ".tsv": _TABLE, ".html": "a web page", ".htm": "a web page", ".xml": "XML"}
_BY_START = {
    re.compile(
        r"\s*\d+\t(?:OPEN|CLOSED)\t|\s*Showing \d+ of \d+ (?:\w+ )?issues? in "
    ): "the plain output of `gh issue list`",
    re.compile(r"\s*ID +TITLE +LABELS +UPDATED"): "the plain output of `gh issue list`",
    re.compile(r"\s*[\w.-]+/[\w.-]+\t\d+\t(?:open|closed)\t"): "the plain output of `gh search issues`",
    re.compile(r"\s*title:\t.*\nstate:\t"): "the plain output of `gh issue view`",
    re.compile(r"\s*<(?:!doctype html|html[ >])", re.I): "a web page",
    re.compile(r"\s*<\?xml "): "XML",
    re.compile(r"sep=.\n"): _TABLE,
}
_COLUMN_NAMES = {
    "number",
    "id",
    "url",
    "title",
    "summary",
    "state",
    "status",
    "body",
    "description",
    "labels",
}


def refuse_unsupported(start: str, suffix: str) -> None:
    """`start` is the beginning of the text, and `suffix` that of its file's name."""
    names = [name for pattern, name in _BY_START.items() if pattern.match(start)]
    if suffix in _BY_SUFFIX:
        names.append(_BY_SUFFIX[suffix])
    columns = {
        cell.strip(' "').lower().removeprefix("issue ")
        for cell in re.split(r"[,;\t]", start.lstrip().partition("\n")[0])
    }
    if len(columns & _COLUMN_NAMES) > 1:
        names.append(_TABLE)
    if names:
        raise InputError(f"it is {names[0]}, which crashgrid does not read. {_USE_JSON}")
