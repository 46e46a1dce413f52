"""Takes a trace out of whatever logged, quoted or flattened it."""

import re

MAX_LINE = 2000  # only a frame's template arguments go on for longer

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
      | E\ {3,}(?=\S)                                          # pytest
    ){1,4}""",
    re.X,
)
_FLATTENED = re.compile(
    r"""(?<=\S)(?<!Error:)\ {1,8}(?=
        Traceback\ \(most\ recent\ call\ last\): | File\ "[^"\n]{1,300}",\ line\ \d | \[bt\]\ \(\d
      | Stack\ trace(?::|\ returned) | During\ handling\ of | The\ above\ exception | \#\d+\ +0x[0-9a-f]{8}
      | terminate\ called | Aborted\ \(core | ```
    )""",
    re.X,
)


def strip_prefix(line: str) -> str:
    return _PREFIX.sub("", line, count=1)


def trace_lines(text: str) -> list[str]:
    return [
        piece[:MAX_LINE].rstrip()
        for line in _ESCAPE.sub("", text).split("\n")
        for piece in _FLATTENED.split(strip_prefix(line))
    ]
