"""An outcome records what happened in one run. It never changes, except that `prune` shortens its log."""

import re
from dataclasses import dataclass
from enum import StrEnum

from app.libraries.registry import LIBRARIES
from app.runs.compiled_calls import CompiledCall

# Raise this when the harness learns to detect something that it missed. Cells with older outcomes then run again.
HARNESS_VERSION = 3
# Version 3 gave these scripts names for loopback, and gave those that compile vector instructions.
_USES_LOOPBACK = re.compile(r"distributed|dist_|localhost")


Place = tuple[int, ...]  # the script's line that printed something, followed by the lines that called it
Printed = tuple[tuple[Place, str], ...]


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
    error: str | None = None  # why crashgrid itself could not complete the run
    lacks: str | None = None  # what the host is missing, as the end of the sentence "It needs …"
    imported: bool = False  # the import of the library completed
    finished: bool = False  # the script ended, and so did its asynchronous work
    was_idle: bool = False  # the script did no work in the library
    raised: tuple[str, ...] = ()  # the traceback of each different error, even if the script hid it
    printed: Printed | None = None  # what each statement wrote to standard output; None from an older harness
    calls: tuple[CompiledCall, ...] = ()  # only a variant of a script that compiles records them
    has_avx512: bool = False  # the host's CPU
    packages: tuple[str, ...] = ()  # those that were supplied, as `name==version`
    crashed: bool = False  # one of the script's processes got a fatal signal
    forked: bool = False  # it ran in a fork of a process that had imported the library
    missed_errors: bool = False  # `raised` may be incomplete
    memory_mb: int = 0  # the memory limit, not the memory used
    seconds: float = 0
    silent_seconds: float = 0  # the time since the last output, which separates a hang from slow progress
    starved_seconds: float = 0  # the time spent waiting for a CPU
    idle_seconds: float = 0  # the time since the script last used or waited for a CPU
    harness: int = HARNESS_VERSION
    sandbox: str | None = None  # its name; None if none started
    library: str = ""  # empty if no sandbox started

    @property
    def was_asleep(self) -> bool:
        """Did it sleep for the last third of its time? Then more time or more CPUs would not have helped."""
        return self.idle_seconds >= self.seconds / 3


def oldest_trusted_harness(code: str) -> int:
    signs = [_USES_LOOPBACK, *(library.running.needs_compiler for library in LIBRARIES.values())]
    return 3 if any(sign and sign.search(code) for sign in signs) else 2
