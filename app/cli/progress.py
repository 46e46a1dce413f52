"""Shows the progress of installs on standard error, as bars on a terminal and as plain lines elsewhere."""

import contextlib
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Self

from rich.console import Console
from rich.progress import BarColumn, Progress, SpinnerColumn, TaskID, TextColumn, TimeElapsedColumn

from app.builds.build import Build
from workers.builds.install import Fetch, InstallStep, ensure_build
from workers.sandbox.environment import Environment

_STEPS = list(InstallStep)


class InstallProgress:
    """A caller may add other tasks to `progress`. They need only a description and a total."""

    def __init__(self, fetch: Fetch | None = None) -> None:
        self._fetch_wheel = fetch
        console = Console(stderr=True)
        label = TextColumn("{task.description}", markup=False)
        columns = SpinnerColumn(), BarColumn(bar_width=20), TimeElapsedColumn(), label
        self.progress = Progress(
            *columns,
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

    def ensure_installed(self, cache: Path, build: Build) -> Environment:
        """Install the build if it is missing, and show a bar meanwhile. Any thread may call this."""
        task: TaskID | None = None

        def show_step(step: InstallStep) -> None:
            nonlocal task
            if task is None:
                task = self.progress.add_task(build.id, total=len(_STEPS))
                self._print_if_no_terminal(f"Installing {build.id}")
            self.progress.update(task, completed=_STEPS.index(step), description=f"{build.id}: {step.value}")

        # Only one thread at a time handles a build, so that the build gets only one bar.
        with self._locks.setdefault(build.id, threading.Lock()):
            started = time.monotonic()
            try:
                environment = ensure_build(cache, build, show_step, self._fetch_wheel)
            finally:
                if task is not None:
                    self.progress.remove_task(task)
        if task is not None:
            self._print_if_no_terminal(f"Installed {build.id} in {time.monotonic() - started:.0f} s")
        return environment

    @contextlib.contextmanager
    def installing(self, package: str) -> Iterator[None]:
        self._print_if_no_terminal(f"Installing {package}")
        task = self.progress.add_task(f"installing {package}", total=None)
        try:
            yield
        finally:
            self.progress.remove_task(task)

    def _print_if_no_terminal(self, message: str) -> None:
        if self.progress.disable:
            self.progress.console.out(message, highlight=False)
