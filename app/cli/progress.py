"""Shows installs on standard error: bars on a terminal, plain lines anywhere else."""

import functools
import threading
import time
from pathlib import Path
from typing import Self

from rich.console import Console
from rich.progress import BarColumn, Progress, SpinnerColumn, TaskID, TextColumn, TimeElapsedColumn

from app.builds.build import Build
from app.cli.catalogue import fetch_own_wheel
from app.settings import Settings
from workers.builds.install import Step, ensure_build
from workers.sandbox.bubblewrap import Environment

_STEPS = list(Step)


class InstallProgress:
    """A caller may add tasks of its own to `progress`; they need only a description and a total."""

    def __init__(self, settings: Settings | None = None) -> None:
        self._fetch = functools.partial(fetch_own_wheel, settings) if settings else None
        console = Console(stderr=True)
        self.progress = Progress(
            SpinnerColumn(),
            BarColumn(bar_width=20),
            TimeElapsedColumn(),
            TextColumn("{task.description}", markup=False),
            console=console,
            transient=True,
            redirect_stdout=False,  # results must not end up on standard error
            disable=not console.is_interactive,
        )
        self._locks: dict[str, threading.Lock] = {}

    def __enter__(self) -> Self:
        self.progress.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self.progress.stop()

    def ensure(self, cache: Path, build: Build) -> Environment:
        """`ensure_build`, from any thread, with a bar if there is something to install."""
        task: TaskID | None = None

        def show(step: Step) -> None:
            nonlocal task
            if task is None:
                task = self.progress.add_task(build.id, total=len(_STEPS))
                self._say(f"Installing {build.id}")
            self.progress.update(task, completed=_STEPS.index(step), description=f"{build.id}: {step.value}")

        # Threads that want the same build take turns, so it gets one bar.
        with self._locks.setdefault(build.id, threading.Lock()):
            started = time.monotonic()
            try:
                environment = ensure_build(cache, build, show, self._fetch)
            finally:
                if task is not None:
                    self.progress.remove_task(task)
        if task is not None:
            self._say(f"Installed {build.id} in {time.monotonic() - started:.0f} s")
        return environment

    def _say(self, message: str) -> None:
        if self.progress.disable:
            self.progress.console.out(message, highlight=False)
