"""Defines the limits of a run, and measures a sandbox from outside to find which limit it has reached.

Memory is measured and not capped with an rlimit. A cap causes SIGABRT or SIGSEGV, which looks like a crash.
"""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from app.runs.outcome import Limit
from workers.sandbox.memory import Process, kernel_memory_bytes, sum_of, used_bytes, used_files

MB = 1024 * 1024
WRITABLE = ("/tmp", "/dev/shm")
MAX_FILES = 100_000  # in each writable folder; an empty file takes no space, only kernel memory

# A run is measured more often as it nears its memory limit, so that it cannot get far beyond the limit.
SHORTEST_PAUSE, LONGEST_PAUSE = 0.005, 0.05
_FASTEST_GROWTH = 16_384 * MB  # bytes a second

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


@dataclass(frozen=True)
class Measurement:
    reached: Limit | None = None
    pause: float = LONGEST_PAUSE  # the seconds until the next measurement


def measure(limits: Limits, pid: int) -> Measurement:
    """Measure the sandbox whose first process is `pid`."""
    root = Path(f"/proc/{pid}/root")
    try:
        processes = [Process(entry) for entry in (root / "proc").iterdir() if entry.name.isdigit()]
        folders = [os.statvfs(f"{root}{folder}") for folder in WRITABLE]
    except PermissionError:  # the host forbids measuring, so the caller cannot enforce any limit
        raise
    except OSError:  # the sandbox is gone
        return Measurement()
    if any(used_bytes(folder) > limits.disk_mb * MB or used_files(folder) > MAX_FILES for folder in folders):
        return Measurement(Limit.DISK)
    if sum(sum_of(_THREADS, process.status) for process in processes) >= limits.tasks:
        return Measurement(Limit.PROCESSES)
    allowed = limits.memory_mb * MB - kernel_memory_bytes(processes, folders, root / "proc/1/net")
    for exact in (False, True):  # the slow, exact count is needed only if the quick one is over the limit
        room = allowed - sum(process.private_bytes(exact=exact) for process in processes)
        if room >= 0:
            return Measurement(pause=min(max(room / _FASTEST_GROWTH, SHORTEST_PAUSE), LONGEST_PAUSE))
    return Measurement(Limit.MEMORY)
