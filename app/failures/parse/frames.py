"""Reads one line of a stack: a Python call or a native frame."""

import re

from app.failures.failure import Call
from app.failures.parse.demangle import demangled_name
from app.libraries.library import Library

_CALL_FORMATS = [
    re.compile(pattern)
    for pattern in (
        r'^\s*File "(?P<file>[^"]+)", line (?P<line>\d{1,9})(?:,? in (?P<function>\S+))? ?(?P<code>.*)',
        r"^File (?P<file>\S+):(?P<line>\d{1,9}), in (?P<function>[\w.<>]+)",  # IPython 8
        r"^(?P<file>(?:Cell|Input) In ?\[\d+\]), (?:line \d+|in <)",
        r"^\s*(?P<file><ipython-input-[\w-]+>|\S+\.pyc?) in (?P<function>[\w<>]+)(?:\(|$| )",
        r"^(?P<file>\S+\.py):(?P<line>\d{1,9}): in (?P<function>\S+)",  # pytest
    )
]
IPYTHON_ARROW = re.compile(r"^-*> *(\d{1,9}) (.*)")  # IPython's mark on the current line

_FRAME_FORMATS = [
    re.compile(pattern)
    for pattern in (
        # a macOS crash log, and lldb
        r"^\s*\d+ +\S+ +0x[0-9a-f]+ (?P<name>.*) \+ (?P<offset>\d{1,20})",
        r"^[\s*]*frame #(?P<depth>\d{1,4}): 0x[0-9a-f]+ [^`]*`(?P<name>.*?)"
        r"(?: \+ (?P<offset>\d{1,20}))?(?: at \S+(?: \[\w+\])?)?$",
        # glibc
        r"^(?:\[ ?\d+\] )?/[^\s(]+\((?P<name>\w*)\+0x[0-9a-f]+\) ?\[0x",
        # gdb
        r"^\s*#(?P<depth>\d{1,4}) +(?:0x[0-9a-f]+ in |(?=\S+ \())(?P<name>.*)",
    )
]
# macOS names the nearest exported symbol, however far away. With a larger offset, the name is taken to be wrong.
_LARGEST_FUNCTION_BYTES = 16 * 1024
_BRACKETS = re.compile(r"[<>(]")


def read_call(line: str) -> Call | None:
    if "line " not in line and " in " not in line:  # Each format has one of these, and most lines do not.
        return None
    for pattern in _CALL_FORMATS:
        if match := pattern.match(line):
            groups = match.groupdict()
            function = (groups.get("function") or "<module>").rpartition(".")[2]
            file = groups["file"].replace("\\", "/")
            return Call(file, int(groups.get("line") or 0), function, groups.get("code") or "")
    return None


def read_frame(line: str, library: Library) -> tuple[int | None, str] | None:
    """Return a native frame's depth, if given, and its function name, which is empty if missing or unreliable."""
    for pattern in (*library.traces.frame_formats, *_FRAME_FORMATS):
        if match := pattern.match(line):
            groups = match.groupdict()
            name = _function_name(groups["name"] or "")
            is_too_far = int(groups.get("offset") or 0) > _LARGEST_FUNCTION_BYTES
            if is_too_far or name in library.traces.misleading_frames:
                name = ""
            return int(groups["depth"]) if groups.get("depth") else None, name
    return None


def _function_name(symbol: str) -> str:
    """Demangle the symbol, and remove the types, because they differ between compilers and releases."""
    if symbol.startswith(("_Z", "__Z")):
        symbol = demangled_name(symbol.split()[0])
    symbol = symbol.replace("(anonymous namespace)::", "")
    kept = ""
    depth = position = 0
    for bracket in _BRACKETS.finditer(symbol + "("):
        if depth == 0:
            kept += symbol[position : bracket.start()]
            if bracket[0] == "(":
                break
        depth = max(0, depth + {"<": 1, ">": -1, "(": 0}[bracket[0]])
        position = bracket.end()
    name = re.search(r"(?<!\S)(?!0x|_+Z)(?:operator )?[\w:~]+$", kept.strip())  # a return type may come first
    return name[0] if name else ""
