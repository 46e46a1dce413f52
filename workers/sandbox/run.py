"""The runner starts a sandbox, watches it from outside, and returns the Outcome."""

import io
import math
import os
import re
import select
import signal
import subprocess
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from app.libraries.registry import library_of
from app.reports.script import Script
from app.runs.outcome import Limit, Outcome
from app.text import tail_as_one_line
from workers.sandbox.cpu_use import CpuUse, cpu_features
from workers.sandbox.environment import GLIBC, Environment, host_libraries, layout_of
from workers.sandbox.interface import Layout, Pipes, Sandbox
from workers.sandbox.limits import LONGEST_PAUSE, MB, Limits, Measurement, measure
from workers.sandbox.output import Log, extract_calls, extract_crashes, extract_printed, extract_tracebacks

_ENDED = re.compile(rb"^(exit|signal) (\d{1,3})\n", re.M)
_FIRST_PID = re.compile(rb'"child-pid":\s*(\d+)')
_SIGNAL_NAMES = {member.value: member.name for member in signal.Signals}

_STOPPED = "the sandbox was stopped before the script ended"
_KILLED = "the script was killed with SIGKILL, most likely because the host ran out of memory"
_REMOVED = "the build was removed during the run"
_CANNOT_WATCH = "the run's limits cannot be watched: run as an ordinary user, or give root CAP_SYS_PTRACE"
# After one of these events, the run can show nothing about the library. Many scripts would try again for ever.
_REFUSALS = {
    b"refused-tcp": "TCP sockets, which the Landlock sandbox refuses even on loopback",
    b"refused-group": "process groups of its own, which the Landlock sandbox refuses",
}
_SECONDS_AFTER_REFUSAL = 2  # so that the log can get the script's own error
_NO_INTERFACES = "the list of network interfaces, which the Landlock sandbox refuses"
# The only program in an empty sandbox is glibc's loader.
_TEST_PROGRAM = ("/lib64/ld-linux-x86-64.so.2", "--library-path", "/lib64", "--list", "/lib64/libm.so.6")


def run_script(
    environment: Environment,
    script: Script,
    limits: Limits,
    stop: threading.Event | None = None,
    log: Log | None = None,
    inherited: Sequence[int] = (),
) -> Outcome:
    """Setting `stop` ends the run early, as an error. Another thread may read `log` meanwhile."""
    with ExitStack() as stack:
        paths = (environment.python, environment.dependencies, environment.site, *environment.packages)
        try:
            folders = [_OpenFolder(path, stack) for path in (*paths, environment.prepared) if path]
            make_layout = partial(layout_of, environment, script)
            running = RunningSandbox(environment.sandbox, make_layout, limits, stack, inherited)
        except (OSError, ValueError) as error:  # ValueError: a NUL or a surrogate in an argument
            return Outcome(error=f"the sandbox did not start: {error}")
        try:
            running.begin_attempt(log)
            running.read_pid()
            limit = running.watch(limits, stop or threading.Event())
        finally:
            running.kill()
        outcome = running.outcome(environment, limit)
        if any(folder.was_removed() for folder in folders):
            return Outcome(output=outcome.output, error=_REMOVED, seconds=outcome.seconds)
        return replace(outcome, packages=environment.package_versions)


def find_sandbox_problem(sandbox: Sandbox) -> str | None:
    """Run a small program in the sandbox. Return why that failed, or None."""
    layout = Layout(_TEST_PROGRAM, host_libraries(GLIBC))
    with ExitStack() as stack:
        try:
            running = RunningSandbox(sandbox, lambda _: layout, Limits(), stack)
        except OSError as error:
            return str(error)
        return running.wait_for_failure()


class _OpenFolder:
    """While a folder is open, a new folder in its place cannot get the same inode number."""

    def __init__(self, path: Path, stack: ExitStack) -> None:
        self._path, self._descriptor = path, os.open(path, os.O_PATH)
        stack.callback(os.close, self._descriptor)

    def was_removed(self) -> bool:
        try:
            return not os.path.samestat(os.fstat(self._descriptor), self._path.stat())
        except OSError:
            return True


class RunningSandbox:
    """The program also gets the `inherited` descriptors. The caller must `kill` the sandbox and close `stack`."""

    def __init__(
        self,
        sandbox: Sandbox,
        make_layout: Callable[[Pipes], Layout],
        limits: Limits,
        stack: ExitStack,
        inherited: Sequence[int] = (),
    ) -> None:
        # The child's descriptors are closed here once it has its copies, or the pipes would never reach EOF.
        with ExitStack() as for_child:
            self._output, output_end = _open_pipe(stack, for_child)  # what the script prints
            self._events, events_end = _open_pipe(stack, for_child)
            self._errors, errors_end = _open_pipe(stack, for_child)
            self._info, info_end = _open_pipe(stack, for_child)
            for end in (events_end, errors_end):
                os.fchmod(end, 0o622)  # the script's processes open it again, possibly as another user
            pipes = Pipes(events_end, errors_end, info_end)
            self.launch = sandbox.prepare(make_layout(pipes), limits, pipes, stack)
            # `spawn` would copy this whole process first. Each sandbox arranges to die with its parent by itself,
            # and if the parent is gone before that, the harness fails on its first event.
            self._process = subprocess.Popen(
                self.launch.command,
                stdin=subprocess.DEVNULL,
                stdout=output_end,
                stderr=output_end,
                pass_fds=(*self.launch.descriptors, *pipes, *inherited),
                env={},
                cwd="/",
                start_new_session=True,
            )
        self._pid = 0  # the harness's id on the host
        self._memory_mb = limits.memory_mb
        self._error: str | None = None

    def begin_attempt(self, log: Log | None = None) -> None:
        self._log, self._error_log = log or Log(), Log()
        self._log.translate = self._error_log.translate = self.launch.to_layout_paths
        self._received = b""  # a script can forge events, but that misleads only its own cell
        self._started = self._ended = time.monotonic()
        self._cpu_use = CpuUse()

    def wait_for_failure(self) -> str | None:
        """This enforces no limit, so it is only for crashgrid's own test program."""
        text = tail_as_one_line(self._output.readall().decode(errors="replace"))
        status = self._process.wait()
        return (text or f"status {status}") if status else None

    def read_pid(self) -> None:
        if match := _FIRST_PID.search(self._info.readall()):  # there is none if the sandbox could not start
            self._pid = int(match[1])

    def watch(self, limits: Limits, stop: threading.Event) -> Limit | None:
        """Collect output until the script ends or reaches a limit."""
        poller = select.poll()
        for pipe in (self._output, self._errors, self._events):
            poller.register(pipe, select.POLLIN)
        due, give_up_at = 0.0, math.inf
        while not stop.is_set() and not self._was_killed():
            pause = max(0, due - time.monotonic()) if self._received else LONGEST_PAUSE
            ready = dict(poller.poll(pause * 1000))
            if self._output.fileno() in ready:
                self._log.write(self._output.read(65536))
            if self._errors.fileno() in ready:
                self._error_log.write(self._errors.read(65536))
            if self._events.fileno() in ready:
                if not (chunk := self._events.read(4096)):
                    return None
                # Each of a script's processes sends the same events, so drop repeated lines.
                self._received = b"\n".join(dict.fromkeys((self._received + chunk).split(b"\n")))[:4096]
                if self._find_refusal():
                    give_up_at = min(give_up_at, time.monotonic() + _SECONDS_AFTER_REFUSAL)
            now, ended = time.monotonic(), _ENDED.search(self._received)
            # Until the harness has started, the process still sees the host's root.
            if self._received and (ended or now >= due):
                try:
                    measured = self._measure(limits)
                except PermissionError:
                    self._error = _CANNOT_WATCH
                    return None
                if measured.reached:
                    return measured.reached
                due = time.monotonic() + measured.pause
            if self._log.size > limits.output_mb * MB:
                return Limit.OUTPUT
            if ended:
                return Limit.DISK if b"full" in self._received.split() and ended[2] != b"0" else None
            if now > give_up_at:
                return None
            if now - self._started > limits.seconds:
                return Limit.TIME
        self._error = _STOPPED
        return None

    def _find_refusal(self) -> str | None:
        return next(filter(None, map(_REFUSALS.get, self._received.split())), None)

    def _was_killed(self) -> bool:
        return (self._process.poll() or 0) < 0

    def _measure(self, limits: Limits) -> Measurement:
        try:
            processes = self.launch.list_processes(self._pid)
            storage = self.launch.measure_storage(self._pid, processes)
        except PermissionError:  # the host forbids measuring, so no limit can be enforced
            raise
        except OSError:  # the sandbox is gone
            return Measurement()
        self._cpu_use.sample(processes)
        return measure(limits, processes, storage)

    def has_event(self, event: str) -> bool:
        return event.encode() in self._received.split()

    def end_attempt(self) -> None:
        """Collect the output of the last script in a fork server's sandbox, which keeps running."""
        self._ended = time.monotonic()
        for pipe, log in ((self._output, self._log), (self._errors, self._error_log)):
            waiting = select.poll()
            waiting.register(pipe, select.POLLIN)
            if waiting.poll(0):
                log.write(pipe.read(65536))  # a pipe cannot contain more

    def kill(self) -> None:
        self._ended = time.monotonic()
        if not self._pid:
            self._process.terminate()
        elif self._process.poll() is None or self._was_killed():
            with suppress(ProcessLookupError):
                self.launch.kill(self._pid)
        self._process.wait()
        if rest := self._output.readall():
            self._log.write(rest)
        self._error_log.write(self._errors.readall())

    def outcome(self, environment: Environment, limit: Limit | None) -> Outcome:
        output, events, raised = self._log.text(), self._received.split(), self._error_log.text()
        if crashed := extract_crashes(raised):
            output += crashed if output.endswith("\n") or not output else f"\n{crashed}"
        ended = _ENDED.search(self._received)
        ending, number = (ended[1], int(ended[2])) if ended else (None, 0)
        lacks = self._find_refusal()
        if limit or self._error or (lacks and not ended):
            error = self._error
        elif b"started" not in events:
            error = f"the sandbox did not start: {tail_as_one_line(output) or 'it gave no reason'}"
        elif not ended:
            error = _STOPPED
        else:
            error = _KILLED if (ending, number) == (b"signal", signal.SIGKILL) else None
        if limit or error:  # in these cases, the way the script ended shows nothing about the library
            ending = None
        # glibc also asks for the interfaces when it sorts addresses, and does well without them.
        if b"refused-interfaces" in events and not (lacks or error) and (ending, number) != (b"exit", 0):
            lacks = _NO_INTERFACES
        library = library_of(environment.build)
        return Outcome(
            library=library.name,
            sandbox=environment.sandbox.name,
            has_avx512="avx512f" in cpu_features().split(),
            output=output,
            lacks=lacks,
            exit_code=number if ending == b"exit" else None,
            signal=_SIGNAL_NAMES.get(number, f"signal {number}") if ending == b"signal" else None,
            limit=limit,
            error=error,
            imported=b"imported" in events,
            finished=b"finished" in events,
            was_idle=b"worked" not in events and library.running.shows_all_work,
            raised=extract_tracebacks(raised),
            printed=extract_printed(raised),
            calls=extract_calls(raised),
            crashed=bool(crashed),
            missed_errors=b"unwatched" in events or not self._error_log.is_complete,
            memory_mb=self._memory_mb,
            seconds=round(self._ended - self._started, 3),
            starved_seconds=round(self._cpu_use.starved_seconds, 1),
            idle_seconds=round(self._cpu_use.idle_seconds, 1),
            silent_seconds=round(max(0, self._ended - max(self._started, self._log.last_written)), 3),
        )


def _open_pipe(stack: ExitStack, for_child: ExitStack) -> tuple[io.FileIO, int]:
    reading, writing = os.pipe()
    for_child.callback(os.close, writing)
    return stack.enter_context(io.FileIO(reading)), writing
