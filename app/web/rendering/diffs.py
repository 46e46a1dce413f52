"""Two texts, line by line."""

import difflib
import re
from typing import Literal, NamedTuple

MAX_LINES, MAX_WIDTH = 1500, 400  # the comparison takes the square of their number

_PASSING = re.compile(r"\[\d\d:\d\d:\d\d\]|0x[0-9a-f]{6,}")


class Line(NamedTuple):
    change: Literal["same", "added", "removed", "gap"]
    text: str


def diff(old: str, new: str) -> list[Line]:
    """The changes, with a few lines around them. Empty if there are none."""
    before, after = old.splitlines(), new.splitlines()
    if max(len(before), len(after)) > MAX_LINES:
        return [Line("gap", "too long to compare")] if before != after else []
    lines = []
    for group in difflib.SequenceMatcher(None, before, after).get_grouped_opcodes(4):
        lines += [Line("gap", f"line {group[0][3] + 1}")] if group[0][3] else []
        for change, i, j, k, m in group:
            lines += [Line("same" if change == "equal" else "removed", text) for text in before[i:j]]
            lines += [Line("added", text) for text in after[k:m] if change != "equal"]
    return lines


def diff_logs(old: str, new: str) -> list[Line]:
    """Their ends, without the times and addresses that differ in any two runs."""
    ends = (_PASSING.sub("…", log).splitlines()[-MAX_LINES // 3 :] for log in (old, new))
    return diff(*("\n".join(line[:MAX_WIDTH] for line in end) for end in ends))
