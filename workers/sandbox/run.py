"""Starts a sandbox, watches it, and returns the Outcome."""

import contextlib
import io
import os
import re
import select
import signal
import subprocess
import threading
import time
from pathlib import Path

from app.libraries.library import Library
from app.libraries.registry import library_of
from app.processes import spawn
from app.reports.script import Script
from app.runs.outcome import Limit, Outcome
from app.text import one_line
from workers.sandbox.bubblewrap import (
    Environment,
    bubblewrap_command,
    memory_file,
    run_arguments,
    sandbox_files,
)
from workers.sandbox.cpu_use import CpuUse
from workers.sandbox.limits import LONGEST_PAUSE, MB, Limits, measure
from workers.sandbox.output import Log, crashes, tracebacks
from workers.sandbox.seccomp import FILTER

_ENDED = re.compile(rb"^(exit|signal) (\d{1,3})\n", re.M)
_FIRST_PID = re.compile(rb'"child-pid":\s*(\d+)')
_SIGNAL_NAMES = {member.value: member.name for member in signal.Signals}

_STOPPED = "the sandbox was stopped before the script ended"
_KILLED = "the script was killed with SIGKILL, most likely because the host ran out of memory"
_CANNOT_WATCH = "the run's limits cannot be watched: run as an ordinary user, or give root CAP_SYS_PTRACE"


def run_script(
    environment: Environment,
    script: Script,
    limits: Limits,
    stop: threading.Event | None = None,
    log: Log | None = None,
) -> Outcome:
    """Setting `stop` ends the run early, as an error. Another thread may read `log` meanwhile."""
    with contextlib.ExitStack() as stack:
        try:
            folders = [
                _Folder(path, stack)
                for path in (environment.python, environment.dependencies, environment.site)
            ]
            sandbox = start(environment, script, limits, log or Log(), stack)
        except (OSError, ValueError) as error:  # ValueError: a NUL or a surrogate in an argument
            return Outcome(error=f"the sandbox did not start: {error}")
        try:
            sandbox.attach()
            limit = sandbox.watch(limits, stop or threading.Event())
        finally:
            sandbox.kill()
        outcome = sandbox.outcome(limit)
        if any(folder.was_removed() for folder in folders):
            error_text = "the build was removed during the run"
            return Outcome(output=outcome.output, error=error_text, seconds=outcome.seconds)
        return outcome


def start(
    environment: Environment,
    script: Script,
    limits: Limits,
    log: Log,
    ours: contextlib.ExitStack,
    inherited: tuple[int, ...] = (),
) -> "Sandbox":
    """The script gets the `inherited` descriptors too. The caller must `kill` the sandbox."""
    # Ours to close once bubblewrap has its copies, or the pipes would never end.
    with contextlib.ExitStack() as given:
        output, output_end = _pipe(ours, given)
        events, events_end = _pipe(ours, given)
        errors, errors_end = _pipe(ours, given)
        info, info_end = _pipe(ours, given)
        for end in (events_end, errors_end):
            os.fchmod(end, 0o622)  # the script's processes open it anew, and may be another user's
        library, pipes = library_of(environment.build), (events_end, errors_end)
        files = {name: memory_file(data, given) for name, data in sandbox_files(library, script).items()}
        seccomp = memory_file(FILTER, given)
        command = [
            *bubblewrap_command(environment.bubblewrap, environment.cache),
            *("--info-fd", str(info_end), "--seccomp", str(seccomp)),
            *run_arguments(environment, script, limits, files, pipes),
        ]
        process = spawn(
            command,
            stdout=output_end,
            stderr=output_end,
            pass_fds=(*files.values(), *pipes, info_end, seccomp, *inherited),
            env={},
            cwd="/",
        )
    return Sandbox(process, output, events, errors, info, log, library)


class _Folder:
    """Held open, so that a folder made in its place cannot get the same inode number."""

    def __init__(self, path: Path, ours: contextlib.ExitStack) -> None:
        self._path, self._descriptor = path, os.open(path, os.O_PATH)
        ours.callback(os.close, self._descriptor)

    def was_removed(self) -> bool:
        try:
            return not os.path.samestat(os.fstat(self._descriptor), self._path.stat())
        except OSError:
            return True


class Sandbox:
    def __init__(
        self,
        process: subprocess.Popen[bytes],
        output: io.FileIO,
        events: io.FileIO,
        errors: io.FileIO,
        info: io.FileIO,
        log: Log,
        library: Library,
    ) -> None:
        self._process, self._output, self._events, self._info = process, output, events, info
        self._library, self._pid = library, 0
        self._error: str | None = None
        self._started = self._ended = time.monotonic()
        self._errors, self._log, self._raised, self._activity = errors, log, Log(), CpuUse()
        self._memory_mb = 0
        self._told = b""  # the harness's events; a script can forge them, to mislead its own cell

    def attach(self) -> None:
        if found := _FIRST_PID.search(self._info.readall()):  # absent when bubblewrap could not start
            self._pid = int(found[1])

    def watch(self, limits: Limits, stop: threading.Event) -> Limit | None:
        """Collect output until the script ends or reaches a limit."""
        poller = select.poll()
        for pipe in (self._output, self._errors, self._events):
            poller.register(pipe, select.POLLIN)
        due, self._memory_mb = 0.0, limits.memory_mb
        while not stop.is_set():
            pause = max(0, due - time.monotonic()) if self._told else LONGEST_PAUSE
            ready = dict(poller.poll(pause * 1000))
            if self._output.fileno() in ready:
                self._log.write(self._output.read(65536))
            if self._errors.fileno() in ready:
                self._raised.write(self._errors.read(65536))
            if self._events.fileno() in ready:
                if not (told := self._events.read(4096)):
                    return None
                # Each of a script's processes tells the same things.
                self._told = b"\n".join(dict.fromkeys((self._told + told).split(b"\n")))[:4096]
            now, ended = time.monotonic(), _ENDED.search(self._told)
            # Until the harness has started, the process still sees the host's root.
            if self._told and (ended or now >= due):
                try:
                    seen = measure(limits, self._pid)
                    self._activity.sample(self._pid)
                except PermissionError:
                    self._error = _CANNOT_WATCH
                    return None
                if seen.reached:
                    return seen.reached
                due = time.monotonic() + seen.pause
            if self._log.size > limits.output_mb * MB:
                return Limit.OUTPUT
            if ended:
                return Limit.DISK if b"full" in self._told.split() and ended[2] != b"0" else None
            if now - self._started > limits.seconds:
                return Limit.TIME
        self._error = _STOPPED
        return None

    def has_told(self, event: str) -> bool:
        return event.encode() in self._told.split()

    def end_turn(self) -> Outcome:
        """For a sandbox that runs one script after another: the last one's outcome."""
        self._ended = time.monotonic()
        for pipe, log in ((self._output, self._log), (self._errors, self._raised)):
            waiting = select.poll()
            waiting.register(pipe, select.POLLIN)
            if waiting.poll(0):
                log.write(pipe.read(65536))  # all that a pipe holds
        return self.outcome(None)

    def begin_turn(self) -> None:
        self._log, self._told, self._started = Log(), b"", time.monotonic()
        self._raised, self._activity = Log(), CpuUse()

    def kill(self) -> None:
        """When process 1 dies, the kernel kills the rest; bubblewrap exits once they are gone."""
        self._ended = time.monotonic()
        if self._process.poll() is None:
            with contextlib.suppress(ProcessLookupError):
                os.kill(self._pid or self._process.pid, signal.SIGKILL)
        self._process.wait()
        if rest := self._output.readall():
            self._log.write(rest)
        self._raised.write(self._errors.readall())

    def outcome(self, limit: Limit | None) -> Outcome:
        output, told, raised = self._log.text(), self._told.split(), self._raised.text()
        if crashed := crashes(raised):
            output += crashed if output.endswith("\n") or not output else f"\n{crashed}"
        ended = _ENDED.search(self._told)
        how, number = (ended[1], int(ended[2])) if ended else (None, 0)
        if limit or self._error:
            error = self._error
        elif b"started" not in told:
            error = f"the sandbox did not start: {one_line(output) or 'it gave no reason'}"
        elif not ended:
            error = _STOPPED
        else:
            error = _KILLED if (how, number) == (b"signal", signal.SIGKILL) else None
        if limit or error:  # however the script ended, that says nothing about the library
            how = None
        return Outcome(
            output=output,
            exit_code=number if how == b"exit" else None,
            signal=_SIGNAL_NAMES.get(number, f"signal {number}") if how == b"signal" else None,
            limit=limit,
            error=error,
            imported=b"imported" in told,
            finished=b"finished" in told,
            was_idle=b"worked" not in told,
            raised=tracebacks(raised),
            crashed=bool(crashed),
            missed_errors=b"unwatched" in told or not self._raised.is_complete,
            memory_mb=self._memory_mb,
            seconds=round(self._ended - self._started, 3),
            starved_seconds=round(self._activity.starved_seconds, 1),
            idle_seconds=round(self._activity.idle_seconds, 1),
            silent_seconds=round(max(0, self._ended - max(self._started, self._log.last_written)), 3),
            library=self._library.name,
        )


def _pipe(ours: contextlib.ExitStack, given: contextlib.ExitStack) -> tuple[io.FileIO, int]:
    reading, writing = os.pipe()
    given.callback(os.close, writing)
    return ours.enter_context(io.FileIO(reading)), writing
