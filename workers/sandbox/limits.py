"""The limits on a run, and the look from outside that tells which one was hit.

Memory is watched, not capped with an rlimit: a cap ends in SIGABRT or SIGSEGV, which would pass
for a crash of the library.
"""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from app.runs.outcome import Limit
from workers.sandbox.memory import Process, kernel_memory_bytes, total, used_bytes

MB = 1024 * 1024
WRITABLE = ("/tmp", "/dev/shm")
MAX_FILES = 100_000  # in each writable folder; an empty file takes no space, only kernel memory

# Looks come faster as a run nears its memory limit, so that it cannot get far beyond.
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

    # The kernel's limits lie well above the watched ones, so that the watcher names the cause.
    # A full /dev/shm, for one, ends in SIGBUS and is empty again a moment later.
    @property
    def hard_tasks(self) -> int:
        return self.tasks + 256

    @property
    def hard_disk_bytes(self) -> int:
        return (self.disk_mb + 512) * MB


@dataclass(frozen=True)
class Measurement:
    reached: Limit | None = None
    pause: float = LONGEST_PAUSE  # the seconds until the next look is due


def measure(limits: Limits, pid: int) -> Measurement:
    """Looks at the sandbox whose first process is `pid`.

    Raises PermissionError where the host forbids the look, since then no limit would hold.
    """
    root = Path(f"/proc/{pid}/root")
    try:
        processes = [Process(entry) for entry in (root / "proc").iterdir() if entry.name.isdigit()]
        folders = [os.statvfs(f"{root}{folder}") for folder in WRITABLE]
    except PermissionError:
        raise
    except OSError:  # the sandbox is gone
        return Measurement()
    if any(_is_full(folder, limits) for folder in folders):
        return Measurement(Limit.DISK)
    if sum(total(_THREADS, process.status) for process in processes) >= limits.tasks:
        return Measurement(Limit.PROCESSES)
    allowed = limits.memory_mb * MB - kernel_memory_bytes(processes, folders, root / "proc/1/net")
    for exact in (False, True):
        room = allowed - sum(process.private_bytes(exact=exact) for process in processes)
        if room >= 0:
            return Measurement(pause=min(max(room / _FASTEST_GROWTH, SHORTEST_PAUSE), LONGEST_PAUSE))
    return Measurement(Limit.MEMORY)


def _is_full(folder: os.statvfs_result, limits: Limits) -> bool:
    return used_bytes(folder) > limits.disk_mb * MB or folder.f_files - folder.f_ffree > MAX_FILES
