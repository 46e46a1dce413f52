"""Splits a log into the lines of a trace, without colour codes and the prefixes that loggers and quotes add."""

import re
from collections.abc import Callable

from app.screened import ScreenedPattern

MAX_LINE = 2000  # only the template arguments of a frame make a line longer than this

_ESCAPE = re.compile(r"\x1b\[[0-9;]{0,20}[A-Za-z]")
_PREFIX = re.compile(
    r"""^(?:
        >(?!>>)\ ?                                             # a quote
      | \[\d+,\d+\]<std(?:err|out)>: | \[?rank\ ?\d+\]?:\ ?    # MPI
      | \[[\w.-]{1,60}:\d+\]\ (?=\[|\*|Signal)
      | \[?\d{4}-\d\d-\d\d[T\ ]\d\d:\d\d:\d\d[.,\d]{0,10}(?:Z|[+-]\d\d:?\d\d)?\]?:?\ (?:-\ )?
      | \[?(?:ERROR|CRITICAL|WARNING|WARN|INFO|DEBUG)\b\ {0,3}\]?(?::[\w.]{1,40}:|:\ |\ -\ |\ )
      | [\w.-]{1,60}[_-]\d+\ +\|\                              # docker compose
      | \((?:\w+\ )?pid=\d+[^)]{0,40}\)\                       # Ray
      | Exception\ in\ thread\ "[^"]{0,80}"\  | Caused\ by:\    # Java and Scala
      | LoadError:\ (?=[\w.]+Error)                            # Julia
      | E\ {3,}(?=\S)                                          # pytest
    ){1,4}""",
    re.X,
)
# A pasted trace may have lost its line breaks. This matches where they were.
_LOST_LINE_BREAK = ScreenedPattern(
    r"""(?<=\S)(?<!Error:)\ {1,8}(?=
        Traceback\ \(most\ recent\ call\ last\): | File\ "[^"\n]{1,300}",\ line\ \d | \[bt\]\ \(\d
      | Stack\ trace(?::|\ returned) | During\ handling\ of | The\ above\ exception | \#\d+\ +0x[0-9a-f]{8}
      | terminate\ called | Aborted\ \(core | ```
    )""",
    re.X,
)
# A narrow terminal may have broken a line within the path that follows a log's timestamp.
_BROKEN_PATH = re.compile(r"(\[\d\d:\d\d:\d\d\] (?:\w:)?[\w.]*[/\\][^:\n]{0,200})\n(?=\S{0,200}:\d+: )")
_IN_VS_CODE = re.compile(r"Exception has occurred: (\w+).*\n")  # The message is on the next line.


def trace_lines(text: str, unwrap: Callable[[str], str]) -> list[str]:
    text = _BROKEN_PATH.sub(r"\1", _IN_VS_CODE.sub(r"\1: ", _ESCAPE.sub("", text)))
    text = "\n".join(_PREFIX.sub("", line, count=1).rstrip("\r") for line in text.split("\n"))
    # A wrapper spans several lines, so their prefixes go first. Its inner error may lie beyond `MAX_LINE`.
    lines = unwrap(text).split("\n")
    return [piece[:MAX_LINE].rstrip() for line in lines for piece in _LOST_LINE_BREAK.split(line)]
