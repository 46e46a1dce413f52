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


def exceeded(limits: Limits, pid: int) -> Limit | None:
    """The limit that the sandbox whose first process is `pid` has reached, if any."""
    root = Path(f"/proc/{pid}/root")
    try:
        processes = [entry for entry in (root / "proc").iterdir() if entry.name.isdigit()]
        if any(os.statvfs(f"{root}{folder}").f_bavail == 0 for folder in WRITABLE):
            return Limit.DISK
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


def _read_each(processes: list[Path], name: str) -> bytes:
    texts = []
    for process in processes:
        with contextlib.suppress(OSError):  # it has just ended
            texts.append((process / name).read_bytes())
    return b"".join(texts)


def _total(pattern: re.Pattern[bytes], text: bytes) -> int:
    return sum(map(int, pattern.findall(text)))
