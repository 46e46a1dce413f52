"""Measures whether a run had the CPU when it wanted it, so that a busy host is not mistaken for a hang."""

import contextlib
import functools
import os
import time
from pathlib import Path

from workers.sandbox.memory import Process, read_or_empty

PAUSE_SECONDS = 0.2
_TICKS = os.sysconf("SC_CLK_TCK")
_WANTS_TO_RUN = (b"R", b"D", b"T")  # running or ready to run; waiting for the disk; stopped from outside


class CpuUse:
    def __init__(self) -> None:
        self._sampled = self._last_busy = time.monotonic()
        self._was_runnable = False
        self._runnable_seconds = self._cpu_seconds = 0.0

    @property
    def starved_seconds(self) -> float:
        """Return how long the run was ready to use a core and did not get one."""
        return max(0, self._runnable_seconds - self._cpu_seconds)

    @property
    def idle_seconds(self) -> float:
        """Return how long all the run's threads have been asleep, apart from brief wake-ups."""
        return self._sampled - self._last_busy

    def sample(self, processes: list[Process]) -> None:
        """Measure the processes, unless the last sample is very recent."""
        now = time.monotonic()
        if now - self._sampled < PAUSE_SECONDS:
            return
        ticks, is_runnable = 0, False
        for process in (each.main_folder for each in processes):
            ticks += sum(map(int, _read_stat(process)[11:15]))  # includes the children that it has waited for
            with contextlib.suppress(OSError):  # the process has just ended
                states = (state for task in (process / "task").iterdir() for state in _read_stat(task)[:1])
                is_runnable = is_runnable or any(state in _WANTS_TO_RUN for state in states)
        self._runnable_seconds += (now - self._sampled) * is_runnable
        self._cpu_seconds = max(self._cpu_seconds, ticks / _TICKS)
        self._last_busy = now if is_runnable and self._was_runnable else self._last_busy
        self._sampled, self._was_runnable = now, is_runnable


def _read_stat(folder: Path) -> list[bytes]:
    """Return the fields after the process's name, which may itself contain spaces and brackets."""
    return read_or_empty(folder / "stat").rpartition(b")")[2].split()


@functools.cache
def cpu_features() -> str:
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    return next((line for line in lines if line.startswith("flags")), "")
