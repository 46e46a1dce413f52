"""What happened in one run. It is evidence, and only `prune` shortens its log."""

from dataclasses import dataclass
from enum import StrEnum


class Limit(StrEnum):
    TIME = "time"
    MEMORY = "memory"
    PROCESSES = "processes"
    DISK = "disk"
    OUTPUT = "output"


@dataclass(frozen=True)
class Outcome:
    output: str = ""
    exit_code: int | None = None
    signal: str | None = None
    limit: Limit | None = None
    error: str | None = None  # our side failed, and the script never had its chance
    lacks: str | None = None  # what this host would have needed to run it
    imported: bool = False  # `import mxnet` completed
    finished: bool = False  # the script ended, and so did its asynchronous work
    seconds: float = 0
    silent_seconds: float = 0  # since the last output; tells a hang from slow progress
