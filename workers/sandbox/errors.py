"""Reads what the witness sent: tracebacks, and between them faulthandler's account of each fatal signal."""

import re

from workers.sandbox.witness import SEPARATOR

_HEADING = "Fatal Python error: "
_SIGNAL = re.compile(r"Segmentation fault|Floating point exception|Bus error|Illegal instruction|Aborted")
_FRAME = re.compile(
    r'^(?:(?:Current thread|Thread) 0x\w+ \(most recent call first\):|  File ".*", line \d+ in \S+)\n', re.M
)
_CUT_SHORT = "[Several threads crashed at once, which ended the process before its frames were printed.]\n"


def tracebacks(sent: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(part for part in sent.split(SEPARATOR) if part and not _is_crash(part)))


def crashes(sent: str) -> str:
    """For the log. Threads that crash together write over each other, and only whole lines are kept."""
    text = "".join(filter(_is_crash, sent.split(SEPARATOR)))
    accounts = []
    for account in filter(None, text.split(_HEADING)):
        frames = "".join(_FRAME.findall(account))
        if named := _SIGNAL.match(account):
            accounts.append(f"{_HEADING}{named[0]}\n\n{frames if 'File' in frames else _CUT_SHORT}")
    return "".join(accounts) or (_CUT_SHORT if text else "")


def _is_crash(part: str) -> bool:
    return part.startswith(_HEADING)
