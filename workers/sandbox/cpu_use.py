"""Measures whether a run had the CPU when it wanted it, so that a busy host does not pass for a hang."""

import contextlib
import os
import time
from pathlib import Path

from workers.sandbox.memory import read

PAUSE_SECONDS = 0.2
_TICKS = os.sysconf("SC_CLK_TCK")
_WANTS_TO_RUN = (b"R", b"D", b"T")  # running or ready to; waiting for the disk; stopped from outside


class CpuUse:
    def __init__(self) -> None:
        self._sampled = self._last_busy = time.monotonic()
        self._was_runnable = False
        self._runnable_seconds = self._cpu_seconds = 0.0

    @property
    def starved_seconds(self) -> float:
        """How long it wanted one core and had none."""
        return max(0, self._runnable_seconds - self._cpu_seconds)

    @property
    def idle_seconds(self) -> float:
        """How long all its threads have been asleep, apart from brief wake-ups."""
        return self._sampled - self._last_busy

    def sample(self, pid: int) -> None:
        """Look at the sandbox whose first process is `pid`, unless the last look was a moment ago."""
        now, ticks, is_runnable = time.monotonic(), 0, False
        if now - self._sampled < PAUSE_SECONDS:
            return
        for process in Path(f"/proc/{pid}/root/proc").glob("[0-9]*"):
            ticks += sum(map(int, _fields(process)[11:15]))  # with the children that it has waited for
            with contextlib.suppress(OSError):  # it has just ended
                states = (state for thread in (process / "task").iterdir() for state in _fields(thread)[:1])
                is_runnable = is_runnable or any(state in _WANTS_TO_RUN for state in states)
        self._runnable_seconds += (now - self._sampled) * is_runnable
        self._cpu_seconds = max(self._cpu_seconds, ticks / _TICKS)
        self._last_busy = now if is_runnable and self._was_runnable else self._last_busy
        self._sampled, self._was_runnable = now, is_runnable


def _fields(folder: Path) -> list[bytes]:
    """Those of `stat` from the state on. The name before them may hold spaces and brackets."""
    return read(folder / "stat").rpartition(b")")[2].split()
