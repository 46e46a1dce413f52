"""What happened in one run. It is evidence, and only `prune` shortens its log."""

from dataclasses import dataclass
from enum import StrEnum

from app.libraries.registry import DEFAULT_LIBRARY

# Raise it when the harness comes to see what an older one missed. Cells with older outcomes are run again.
HARNESS_VERSION = 2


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
    imported: bool = False  # the import of the library completed
    finished: bool = False  # the script ended, and so did its asynchronous work
    was_idle: bool = False  # it did no work in the library
    raised: tuple[str, ...] = ()  # the traceback of each different error, even if the script hid it
    crashed: bool = False  # one of its processes got a fatal signal
    missed_errors: bool = False  # `raised` may not be whole
    memory_mb: int = 0  # its limit
    seconds: float = 0
    silent_seconds: float = 0  # since the last output; tells a hang from slow progress
    starved_seconds: float = 0  # spent waiting for a core
    idle_seconds: float = 0  # since it last wanted one
    harness: int = HARNESS_VERSION
    library: str = DEFAULT_LIBRARY.name

    @property
    def was_asleep(self) -> bool:
        """More time or more cores would not have helped such a run."""
        return self.idle_seconds >= self.seconds / 3
