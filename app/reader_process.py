"""Reads issues in a child process, so that a text which stalls or kills the reader costs only its own report."""

import contextlib
import logging
import os
import resource
import signal
import socket
import subprocess
import sys
import threading
from multiprocessing.connection import Connection

from app.processes import python_module
from app.reports.issue import Issue
from app.reports.report import Report

logger = logging.getLogger(__name__)
CPU_SECONDS, MEMORY_MB = 5, 500  # for one issue
WAIT_SECONDS = 30  # for a child that is stopped or starved, and so uses no CPU
IDLE_SECONDS = 60  # after which the child gives its memory back


class Reader:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._child: tuple[subprocess.Popen[bytes], Connection] | None = None

    def read(self, issue: Issue) -> Report:
        """It never raises. If the text cannot be read, the report has a `fault`."""
        with self._lock:
            report = self._ask(issue) or self._ask(issue) or Report(fault="the reader could not be started")
        if report.fault:
            logger.warning("cannot read the issue titled %r: %s", issue.title[:80], report.fault)
        return report

    def _ask(self, issue: Issue) -> Report | None:
        """Return None if the child had ended for a reason that has nothing to do with this issue."""
        process, connection = self._child = self._child or self._start()
        had_ended, is_late = process.poll() is not None, False
        try:
            connection.send(issue)
            if not (is_late := not connection.poll(WAIT_SECONDS)):
                report: Report = connection.recv()
                return report
            process.kill()
        except (OSError, EOFError):
            pass
        except BaseException:  # after Ctrl-C, its late answer must not be taken for the next issue's
            process.kill()
            raise
        status, self._child = process.wait(), None
        connection.close()
        if had_ended or status == 0:
            return None
        if is_late or status == -signal.SIGPROF:
            return Report(fault=f"that took longer than the limit of {CPU_SECONDS} s")
        return Report(fault=f"the reader died of it (status {status})")

    def _start(self) -> tuple[subprocess.Popen[bytes], Connection]:
        ours, theirs = socket.socketpair()
        with theirs:  # it ends when our side closes, so it needs no signal from a dying parent
            process = subprocess.Popen(
                python_module(__name__),
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                start_new_session=True,
            )
        return process, Connection(ours.detach())


reader = Reader()


def _answer(connection: Connection) -> None:
    from app.reports.read import read_report

    if sys.platform == "linux":
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_MB << 20, MEMORY_MB << 20))
    while connection.poll(IDLE_SECONDS):
        issue = connection.recv()
        # The signal kills, even inside a regular expression.
        signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS)
        try:
            report = read_report(issue)
        except MemoryError:
            report = Report(fault=f"that took more than the limit of {MEMORY_MB} MB")
        except Exception as error:
            logger.exception("the reader failed")
            report = Report(fault=f"the reader failed with {type(error).__name__}")
        signal.setitimer(signal.ITIMER_PROF, 0)
        connection.send(report)


if __name__ == "__main__":
    with contextlib.suppress(EOFError, OSError):  # the parent has gone
        _answer(Connection(os.dup(sys.stdin.fileno())))
