"""Shows the progress of long work on standard error, as bars on a terminal and as plain lines elsewhere."""

import contextlib
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from rich.console import Console
from rich.progress import BarColumn, Progress, ProgressColumn, SpinnerColumn, Task, TaskID, TimeElapsedColumn
from rich.text import Text

from app.builds.build import Build
from app.text import rough_duration
from workers.builds.install import Fetch, InstallStep, ensure_build
from workers.sandbox.environment import Environment

LINE_SECONDS = 15  # the pause before each line, so short work prints none
_STEPS = list(InstallStep)


class WorkProgress(Progress):
    """A task shows its count and its time left, unless it was added with `has_count=False`."""

    def __init__(self) -> None:
        console = Console(stderr=True)
        super().__init__(
            SpinnerColumn(),
            BarColumn(bar_width=20),
            TimeElapsedColumn(),
            _DescriptionColumn(),
            console=console,
            transient=True,
            redirect_stdout=False,  # results must not end up on standard error
            disable=not console.is_interactive,
        )
        self._stopped = threading.Event()

    def start(self) -> None:
        super().start()
        if self.disable:
            threading.Thread(target=self._print_lines, daemon=True).start()

    def stop(self) -> None:
        self._stopped.set()
        super().stop()

    def update(self, task_id: TaskID, **changes: Any) -> None:
        with self._lock:
            super().update(task_id, **changes)
            task = self._tasks[task_id]
            # The pace is measured from the first result, which may have waited for an install.
            if task.completed:
                task.fields.setdefault("first_result", (task.get_time(), task.completed))
            if task.total:
                task.fields.setdefault("first_total", task.total)

    def advance(self, task_id: TaskID, advance: float = 1) -> None:
        self.update(task_id, advance=advance)

    def print_line(self, line: str) -> None:
        self.console.out(line, highlight=False)

    def print_if_no_terminal(self, line: str) -> None:
        if self.disable:
            self.print_line(line)

    def _print_lines(self) -> None:
        while not self._stopped.wait(LINE_SECONDS):
            for task in self.tasks:
                if _has_count(task) and task.completed != task.total:
                    self.print_line(_describe(task))


class _DescriptionColumn(ProgressColumn):
    def render(self, task: Task) -> Text:
        return Text(_describe(task), no_wrap=True)


def _has_count(task: Task) -> bool:
    return bool(task.fields.get("has_count", True) and (task.total or task.completed))


def _describe(task: Task) -> str:
    if not _has_count(task):
        return task.description
    if task.total is None:
        return f"{task.description}: {task.completed:,.0f} so far"
    text = f"{task.description}: {task.completed:,.0f} of {task.total:,.0f}"
    first_time, first_count = task.fields.get("first_result", (0, task.completed))
    if not first_count < task.completed < task.total:
        return text
    seconds_for_each = (task.get_time() - first_time) / (task.completed - first_count)
    time_left = rough_duration(seconds_for_each * (task.total - task.completed))
    has_grown = task.total > task.fields["first_total"]  # It may then grow again.
    return f"{text}, about {time_left}{' or more' if has_grown else ''} left"


class InstallProgress(WorkProgress):
    def __init__(self, fetch: Fetch | None = None) -> None:
        super().__init__()
        self._fetch_wheel = fetch
        self._build_locks: dict[str, threading.Lock] = {}

    def ensure_installed(self, cache: Path, build: Build) -> Environment:
        """Install the build if it is missing, and show a bar meanwhile. Any thread may call this."""
        task: TaskID | None = None

        def show_step(step: InstallStep) -> None:
            nonlocal task
            if task is None:
                task = self.add_task(build.id, total=len(_STEPS), has_count=False)
                self.print_if_no_terminal(f"Installing {build.id}")
            self.update(task, completed=_STEPS.index(step), description=f"{build.id}: {step.value}")

        # Only one thread at a time handles a build, so that the build gets only one bar.
        with self._build_locks.setdefault(build.id, threading.Lock()):
            started = time.monotonic()
            try:
                environment = ensure_build(cache, build, show_step, self._fetch_wheel)
            finally:
                if task is not None:
                    self.remove_task(task)
        if task is not None:
            self.print_if_no_terminal(f"Installed {build.id} in {time.monotonic() - started:.0f} s")
        return environment

    @contextlib.contextmanager
    def installing(self, package: str) -> Iterator[None]:
        self.print_if_no_terminal(f"Installing {package}")
        task = self.add_task(f"installing {package}", total=None)
        try:
            yield
        finally:
            self.remove_task(task)
