"""Lets a run's Unix sockets connect to each other, as a data loader needs, and to nothing else.

The supervisor makes each socket and keeps a copy until it is bound or connected, because it has to make those calls
itself. It cannot take a descriptor from the script later, since Docker refuses `pidfd_getfd`.
"""

import _socket
import _thread
import errno
import os

from workers.sandbox.supervisor.request import Request, refuse
from workers.sandbox.supervisor.view import View

_MAX_UNUSED, _MAX_WAITING, _MAX_ADDRESS = 256, 256, 110


class Sockets:
    def __init__(self, view: View, root: str, events: int) -> None:
        self._view, self._root, self._events = view, root, events
        self._unused: dict[int, _socket.socket] = {}  # by inode, the oldest first

    def create(self, request: Request) -> None:
        family, kind = request.integer(0), request.integer(1)
        if family != _socket.AF_UNIX:
            os.write(self._events, b"refused-tcp\n" if family == _socket.AF_INET else b"refused-interfaces\n")
            raise refuse()
        created = _socket.socket(family, kind, request.integer(2))
        request.answer_with(created.fileno(), kind)
        self._unused[os.fstat(created.fileno()).st_ino] = created
        if len(self._unused) > _MAX_UNUSED:
            self._unused.pop(next(iter(self._unused))).close()

    def bind(self, request: Request) -> None:
        """The supervisor's own Landlock rules keep the new file inside the run's folder."""
        inode = self._find_unused(request)
        place = self._view.find(request, self._read_path(request), follows=False, creates=True)
        self._unused[inode].bind(place.path)
        self._unused.pop(inode).close()
        request.answer()

    def connect(self, request: Request) -> None:
        """It waits while the listener's queue is full, so it gets a thread."""
        if _thread._count() > _MAX_WAITING:
            raise refuse(errno.EAGAIN)
        inode, path = self._find_unused(request), self._read_path(request)
        _thread.start_new_thread(self._connect, (request, inode, self._unused.pop(inode), path))

    def _connect(self, request: Request, inode: int, socket: _socket.socket, path: str) -> None:
        try:
            with self._view.find_own(request, path) as target:
                socket.connect(target)
        except OSError as error:
            self._unused[inode] = socket  # The script may try again.
            request.fail(error)
        else:
            socket.close()
            request.answer()

    def _find_unused(self, request: Request) -> int:
        if (inode := os.stat(f"/proc/{request.thread}/fd/{request.integer(0)}").st_ino) not in self._unused:
            raise refuse()
        return inode

    def _read_path(self, request: Request) -> str:
        """An abstract name would be shared with the whole host, so it becomes a file of the run."""
        if not 2 <= request.integer(2) <= _MAX_ADDRESS:
            raise refuse(errno.EINVAL)
        name = request.read(1, request.integer(2))[2:]
        if path := os.fsdecode(name.partition(b"\0")[0]):
            return path
        return f"{self._root}/dev/shm/socket-{hash(name) & 0xFFFFFFFFFFFF:x}"
