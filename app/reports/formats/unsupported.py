"""Refuses the lists and pages of issues that would otherwise be misread as the text of one report."""

import re

from app.errors import InputError

_USE_JSON = "Give GitHub's JSON instead, as from `gh issue list --json url,title,body,comments,state`"
_TABLE = "a table, such as CSV"
_BY_SUFFIX = {".csv": _TABLE, ".tsv": _TABLE, ".html": "a web page", ".htm": "a web page", ".xml": "XML"}
_BY_START = {
    r"\d+\t(?:OPEN|CLOSED)\t|ID +TITLE +LABELS +UPDATED": "the plain output of `gh issue list`",
    r"Showing \d+ of \d+ (?:\w+ )?issues? in ": "the plain output of `gh issue list`",
    r"[\w.-]+/[\w.-]+\t\d+\t(?:open|closed)\t": "the plain output of `gh search issues`",
    r"title:\t.*\nstate:\t": "the plain output of `gh issue view`",
    r"(?i)<(?:!doctype html|html[ >])": "a web page",
    r"<\?xml ": "XML",
    r"sep=.\n": _TABLE,
}
_COLUMNS = {"number", "id", "url", "title", "summary", "state", "status", "body", "description", "labels"}


def refuse_unsupported(start: str, suffix: str) -> None:
    """`start` is the beginning of the text, and `suffix` that of its file's name."""
    names = [name for pattern, name in _BY_START.items() if re.match(pattern, start.lstrip())]
    if suffix in _BY_SUFFIX:
        names.append(_BY_SUFFIX[suffix])
    cells = re.split(r"[,;\t]", start.lstrip().partition("\n")[0])
    columns = {cell.strip(' "').lower().removeprefix("issue ") for cell in cells}
    if len(columns & _COLUMNS) > 1:
        names.append(_TABLE)
    if names:
        raise InputError(f"it is {names[0]}, which crashgrid does not read. {_USE_JSON}")
