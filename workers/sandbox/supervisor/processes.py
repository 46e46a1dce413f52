"""Lets a run signal and change only its own processes, and start only so many."""

import errno
import os

from workers.sandbox.supervisor.request import Request, refuse


def list_group(group: int) -> list[int]:
    return [int(name) for name in os.listdir("/proc") if name.isdigit() and is_in_group(int(name), group)]


def is_in_group(pid: int, group: int) -> bool:
    try:
        return pid > 0 and os.getpgid(pid) == group
    except (OSError, OverflowError):
        return False


class Processes:
    """All of a run's processes are in the harness's group. Any other looks as if it did not exist."""

    def __init__(self, harness: int, max_tasks: int, events: int) -> None:
        self._harness, self._max_tasks, self._events = harness, max_tasks, events
        self._has_asked_for_a_group = False
        self._tasks_left = max_tasks

    def send_signal(self, request: Request) -> None:
        pid = request.integer(0)
        if pid == self._harness:  # Process 1 of a namespace ignores signals too.
            request.answer()
        else:
            self.change(request)

    def kill(self, request: Request) -> None:
        pid = request.integer(0)
        if pid == -1:
            self._kill_the_others(request)
        # The signal would reach other processes than it means to.
        elif pid <= 0 and self._has_asked_for_a_group:
            os.write(self._events, b"refused-group\n")
            raise refuse()
        elif pid in (0, -self._harness):
            request.let_through()
        else:
            self.send_signal(request)

    def start_group(self, request: Request) -> None:
        """Nothing is done, because all the processes must stay in one group, to be killed as one."""
        self._has_asked_for_a_group = True
        request.answer()

    def change(self, request: Request, index: int = 0) -> None:
        if not is_in_group(request.integer(index), self._harness):
            raise refuse(errno.ESRCH)
        request.let_through()

    def set_priority(self, request: Request) -> None:
        self.change(request, 1)

    def start_task(self, request: Request) -> None:
        """RLIMIT_NPROC would count all of the user's tasks, and does not apply to root."""
        if self._tasks_left <= 0:
            self._tasks_left = self._max_tasks - sum(map(_count_threads, list_group(self._harness)))
        if self._tasks_left <= 0:
            raise refuse(errno.EAGAIN)
        self._tasks_left -= 1
        request.let_through()

    def _kill_the_others(self, request: Request) -> None:
        spared = self._harness, request.process
        if not (others := [pid for pid in list_group(self._harness) if pid not in spared]):
            raise refuse(errno.ESRCH)
        for pid in others:
            try:
                os.kill(pid, request.integer(1))
            except ProcessLookupError:
                continue
        request.answer()


def _count_threads(pid: int) -> int:
    try:
        return len(os.listdir(f"/proc/{pid}/task"))
    except OSError:  # It has just ended.
        return 0
