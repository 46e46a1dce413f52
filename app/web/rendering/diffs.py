"""Compares two texts line by line."""

import difflib
import re
from typing import Literal, NamedTuple

MAX_LINES, MAX_WIDTH = 1500, 400  # the time to compare grows with the square of the number of lines

TOO_LONG = "too long to compare"
_TIME_OR_ADDRESS = re.compile(r"\[\d\d:\d\d:\d\d\]|0x[0-9a-f]{6,}")


class Line(NamedTuple):
    change: Literal["same", "added", "removed", "gap"]
    text: str


def diff(old: str, new: str) -> list[Line]:
    """Return the changes, with a few lines around each. Equal texts give an empty list."""
    before, after = old.splitlines(), new.splitlines()
    if max(len(before), len(after)) > MAX_LINES:
        return [Line("gap", TOO_LONG)] if before != after else []
    lines = []
    for group in difflib.SequenceMatcher(None, before, after).get_grouped_opcodes(4):
        if skipped := group[0][3]:  # the number of lines of the new text before this group
            lines.append(Line("gap", f"line {skipped + 1}"))
        for change, old_start, old_end, new_start, new_end in group:
            if change == "equal":
                lines += [Line("same", text) for text in before[old_start:old_end]]
            else:
                lines += [Line("removed", text) for text in before[old_start:old_end]]
                lines += [Line("added", text) for text in after[new_start:new_end]]
    return lines


def diff_logs(old: str, new: str) -> list[Line]:
    """Compare the ends of two logs. Ignore times and memory addresses, which differ in every run."""
    ends = (_TIME_OR_ADDRESS.sub("…", log).splitlines()[-MAX_LINES // 3 :] for log in (old, new))
    return diff(*("\n".join(line[:MAX_WIDTH] for line in end) for end in ends))
