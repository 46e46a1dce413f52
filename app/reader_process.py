"""Reads issues in a child process, so that a text which hangs or kills the reader affects no other issue."""

import contextlib
import gc
import logging
import os
import resource
import signal
import socket
import sys
import time
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import replace
from multiprocessing.connection import Connection
from subprocess import DEVNULL, Popen

from app.libraries.registry import LIBRARIES, RECORDS, library_at, register, unregister
from app.processes import python_module_command
from app.reports.issue import Issue
from app.reports.report import Report

logger = logging.getLogger(__name__)
CPU_SECONDS, MEMORY_MB = 5, 500  # for one issue
WAIT_SECONDS = 30  # A child that is stopped, or gets no CPU time, never reaches the CPU limit.
IDLE_SECONDS = 60  # An idle child then exits, to free its memory.
Child = tuple[Popen[bytes], Connection]
Request = tuple[Sequence[Issue], Sequence[str], float]  # the arguments of `read_some`


class Reader:
    """Each thread that reads at the same time gets a child of its own."""

    def __init__(self) -> None:
        self._idle: deque[Child] = deque()

    def read(self, issue: Issue, added_packages: Sequence[str]) -> Report:
        """If the text cannot be read, return a report with a `fault` instead of raising an error."""
        return self.read_some([issue], added_packages, 0)[0]

    def read_some(
        self, issues: Sequence[Issue], added_packages: Sequence[str], seconds: float
    ) -> list[Report]:
        """Read the first issue, and then the next ones until `seconds` of CPU time are used or the child dies."""
        if not issues:
            return []
        request = issues, added_packages, seconds
        reports = self._read_in_child(self._take_child(), request)
        reports = reports or self._read_in_child(self._start_child(), request)
        reports = reports or [Report(fault="the reader could not be started")]
        for index, (issue, report) in enumerate(zip(issues, reports, strict=False)):
            if report.fault:
                library = LIBRARIES.get(issue.library or "") or library_at(issue.repository)
                reports[index] = replace(report, library=library.name) if library else report
                logger.warning("cannot read the issue titled %r: %s", issue.title[:80], report.fault)
        return reports

    def _read_in_child(self, child: Child, request: Request) -> list[Report]:
        """Return no report if the child had ended for a reason that has nothing to do with these issues."""
        process, connection = child
        had_ended, is_late = process.poll() is not None, False
        reports: list[Report] = []
        try:
            connection.send((dict(RECORDS), *request))
            while connection.poll(WAIT_SECONDS):
                report, is_last = connection.recv()
                reports.append(report)
                if is_last:
                    self._idle.append(child)
                    return reports
            is_late = True
            process.kill()
        except (OSError, EOFError):
            pass
        except BaseException:  # After Ctrl-C, a late reply must not be used for the next issue.
            process.kill()
            raise
        status = process.wait()
        connection.close()
        if had_ended or status == 0:
            return reports
        if is_late or status == -signal.SIGPROF:
            return [*reports, Report(fault=f"reading it took longer than the limit of {CPU_SECONDS} s")]
        return [*reports, Report(fault=f"the reader died while reading it (status {status})")]

    def _take_child(self) -> Child:
        try:
            return self._idle.pop()
        except IndexError:
            return self._start_child()

    def _start_child(self) -> Child:
        parent_end, child_end = socket.socketpair()
        with child_end:  # The child exits when the other end closes, so a dying parent need not signal it.
            command = python_module_command(__name__)
            process = Popen(command, stdin=child_end.fileno(), stdout=DEVNULL, start_new_session=True)
        return process, Connection(parent_end.detach())


reader = Reader()


def _serve_requests(connection: Connection) -> None:
    from app.reports.read import read_report

    if sys.platform == "linux":
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_MB << 20, MEMORY_MB << 20))
    collect_garbage_rarely()
    while connection.poll(IDLE_SECONDS):
        records, issues, added_packages, seconds = connection.recv()
        for name in RECORDS.keys() - records.keys():
            unregister(name)
        for record in records.values():
            register(record)
        deadline = time.process_time() + seconds
        for issue in issues:
            report = _read_within_limits(read_report, issue, added_packages)
            is_last = issue is issues[-1] or time.process_time() > deadline
            connection.send((report, is_last))
            if is_last:
                break


def _read_within_limits(
    read: Callable[[Issue, Sequence[str]], Report], issue: Issue, added_packages: Sequence[str]
) -> Report:
    # The timer's signal kills this process, even while a regular expression is running.
    signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS)
    try:
        return read(issue, added_packages)
    except MemoryError:
        return Report(fault=f"reading it needed more memory than the limit of {MEMORY_MB} MB")
    except Exception as error:
        logger.exception("the reader failed")
        return Report(fault=f"the reader failed with {type(error).__name__}")
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


def collect_garbage_rarely() -> None:
    """Reading and storing make many objects, and few of them are in cycles."""
    gc.freeze()  # Otherwise each full collection would scan all the imported code.
    gc.set_threshold(20_000)


if __name__ == "__main__":
    with contextlib.suppress(EOFError, OSError):  # The parent has exited.
        _serve_requests(Connection(os.dup(sys.stdin.fileno())))
