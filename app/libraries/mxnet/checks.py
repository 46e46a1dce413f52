"""Reads a failed check, as dmlc's logging prints it and as Python raises it."""

import re

from app.libraries.library import Check

_LOCATION = re.compile(
    r"(?:\[\d\d:\d\d:\d\d\] (?:[^\[\]]{0,200}?[/\\])?|(?<![^\s`'\"])[^\s`'\"]{0,200}[/\\]|(?<![^\s`'\"]))"
    r"([\w.+-]{1,80}\.(?:cc|cpp|cuh?|hpp|h|c)):(\d{1,9}): ?"
)
# Without one of these before it, a line with a location may be only a log message.
_FATAL = re.compile(
    r"(?i:error\b|fail|caught|exception|fatal)|what\(\)|logging\.h:|inferred\.|threaded_engine\.h:"
)
# An MXNetError that a script prints looks like any other log line, so only its words show that it is an error.
_ERROR_WORDS = re.compile(
    r"\b(?:only supports?|not support|unsupported|must|cannot|invalid|unknown|mismatch|failed)", re.I
)
_WARNING_WORDS = re.compile(
    r"warning|fall ?back|deprecated|performance|Cannot decide|will be|Failed to load", re.I
)
_COMPILER_MESSAGE = re.compile(r"(?:\d+: )?(?:fatal )?(?:error|warning|note): ")
_NODE = re.compile(r"Error in operator \S{0,200}: ")
_MXNET_ERROR = re.compile(r"(?:MXNetError(?: ?:|\() ?b?['\"]?)+|what\(\): +(?=\[\d\d:)")


def read_check(line: str, after_calls: bool, is_announced: bool) -> Check | None:
    if line.startswith("raise ") and "Error: " not in line:
        return None
    locations = list(_LOCATION.finditer(line)) if re.search(r":(?<=\w:)\d+:", line) else []
    node, error_name = _NODE.search(line), _MXNET_ERROR.search(line)
    if locations:
        last = locations[-1]
        message = line[last.end() :]
        is_fatal = bool(_FATAL.search(line, 0, last.start()) or is_announced or "Check failed" in message)
        sounds_fatal = _ERROR_WORDS.search(message) and not _WARNING_WORDS.search(message)
        if _COMPILER_MESSAGE.match(message) or not (is_fatal or sounds_fatal):
            return None
        prefix = node[0] if node and node.start() < last.start() else ""
        return Check(prefix + message, is_fatal, last[1], int(last[2]))
    if error_name and error_name[0].rstrip("b'\" ").endswith("(") and not error_name[0].endswith(("'", '"')):
        error_name = None  # this is code that raises the error
    if error_name:
        start, before = error_name.end(), re.sub(r"[\w.]*$", "", line[: error_name.start()])
    elif node or "Check failed:" in line:
        start = node.start() if node else line.index("Check failed:")
        before = line[:start]
    else:
        return None
    return Check(line[start:], after_calls or not before.strip(" \t`*"))
