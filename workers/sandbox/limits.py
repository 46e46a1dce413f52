"""The limits on a run, and the look from outside that tells which one was hit.

Memory is watched, not capped with an rlimit: a cap ends in SIGABRT or SIGSEGV, which would pass
for a crash of MXNet.
"""

import contextlib
import os
import re
from dataclasses import dataclass
from pathlib import Path

from app.verdicts.outcome import Limit

MB = 1024 * 1024
WRITABLE = ("/tmp", "/dev/shm")
MAX_FILES = 100_000  # in each writable folder; an empty file takes no space, only kernel memory

_RESIDENT = re.compile(rb"^(?:RssAnon|RssShmem|VmSwap):\s+(\d+)", re.M)
_PROPORTIONAL = re.compile(rb"^(?:Pss|SwapPss):\s+(\d+)", re.M)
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


def exceeded(limits: Limits, pid: int) -> Limit | None:
    """The limit that the sandbox whose first process is `pid` has reached, if any.

    Raises PermissionError where the host forbids the look, since then no limit would hold.
    """
    root = Path(f"/proc/{pid}/root")
    try:
        processes = [entry for entry in (root / "proc").iterdir() if entry.name.isdigit()]
        if any(_is_full(os.statvfs(f"{root}{folder}"), limits) for folder in WRITABLE):
            return Limit.DISK
    except PermissionError:
        raise
    except OSError:  # the sandbox is gone
        return None
    statuses = _read_each(processes, "status")
    if _total(_THREADS, statuses) >= limits.tasks:
        return Limit.PROCESSES
    allowed_kb = limits.memory_mb * 1024
    # Resident sizes are cheap but count a forked page twice, so the exact figure has the last word.
    if _total(_RESIDENT, statuses) > allowed_kb:
        exact = _total(_PROPORTIONAL, _read_each(processes, "smaps_rollup"))
        if exact > allowed_kb or not exact:
            return Limit.MEMORY
    return None


def _is_full(folder: os.statvfs_result, limits: Limits) -> bool:
    used = (folder.f_blocks - folder.f_bfree) * folder.f_frsize
    return used > limits.disk_mb * MB or folder.f_files - folder.f_ffree > MAX_FILES


def _read_each(processes: list[Path], name: str) -> bytes:
    texts = []
    for process in processes:
        with contextlib.suppress(OSError):  # it has just ended
            texts.append((process / name).read_bytes())
    return b"".join(texts)


def _total(pattern: re.Pattern[bytes], text: bytes) -> int:
    return sum(map(int, pattern.findall(text)))
