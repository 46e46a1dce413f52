"""Defines the limits of a run, and measures a sandbox from outside to find which limit it has reached.

Memory is measured and not capped with an rlimit. A cap causes SIGABRT or SIGSEGV, which looks like a crash.
"""

import re
from dataclasses import dataclass
from typing import NamedTuple

from app.runs.outcome import Limit
from workers.sandbox.memory import FILE_BYTES, Process, pipe_and_shared_bytes, sum_of

MB = 1024 * 1024
MAX_FILES = 100_000  # in each writable folder; an empty file takes no space, only kernel memory

# A run is measured more often as it nears a limit, so that it cannot get far beyond the limit.
SHORTEST_PAUSE, LONGEST_PAUSE = 0.005, 0.2
_FASTEST_GROWTH, _FASTEST_WRITING = 16_384 * MB, 2048 * MB  # bytes a second

_THREADS = re.compile(rb"^Threads:\s+(\d+)", re.M)


@dataclass(frozen=True)
class Limits:
    seconds: float = 60
    memory_mb: int = 4096
    tasks: int = 256  # processes and threads
    disk_mb: int = 512  # in each writable folder
    output_mb: int = 16

    # The kernel's limits are well above the measured ones, so that a measurement finds the cause first.
    # For example, a full /dev/shm causes SIGBUS and is empty again a moment later.
    @property
    def hard_tasks(self) -> int:
        return self.tasks + 256

    @property
    def hard_disk_bytes(self) -> int:
        return (self.disk_mb + 512) * MB


class FolderUse(NamedTuple):
    size: int  # in bytes
    files: int


class Storage(NamedTuple):
    folders: list[FolderUse]
    socket_bytes: int
    is_full: bool = False


@dataclass(frozen=True)
class Measurement:
    reached: Limit | None = None
    pause: float = LONGEST_PAUSE  # the seconds until the next measurement


def measure(limits: Limits, processes: list[Process], storage: Storage) -> Measurement:
    disk_room = limits.disk_mb * MB - max((each.size for each in storage.folders), default=0)
    if storage.is_full or disk_room < 0 or any(each.files > MAX_FILES for each in storage.folders):
        return Measurement(Limit.DISK)
    if sum(sum_of(_THREADS, process.status) for process in processes) >= limits.tasks:
        return Measurement(Limit.PROCESSES)
    in_files = sum(each.size + each.files * FILE_BYTES for each in storage.folders)
    allowed = limits.memory_mb * MB - in_files - storage.socket_bytes - pipe_and_shared_bytes(processes)
    for exact in (False, True):  # the slow, exact count is needed only if the quick one is over the limit
        room = allowed - sum(process.private_bytes(exact=exact) for process in processes)
        if room >= 0:
            seconds_to_limit = min(room / _FASTEST_GROWTH, disk_room / _FASTEST_WRITING)
            return Measurement(pause=min(max(seconds_to_limit, SHORTEST_PAUSE), LONGEST_PAUSE))
    return Measurement(Limit.MEMORY)
