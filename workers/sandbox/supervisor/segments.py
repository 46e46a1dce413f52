"""Gives a run System V shared memory of its own. The OpenBLAS in some old wheels exits without it."""

import errno

from workers.sandbox.supervisor import kernel
from workers.sandbox.supervisor.request import Request, refuse

_SHMGET, _SHMAT, _SHMCTL = 29, 30, 31
_PRIVATE, _CREATE, _REMOVE = 0, 0o1000, 0
_MAX_SEGMENTS = 64


class Segments:
    """The supervisor attaches each segment and removes it at once, so that the segment ends with the run."""

    def __init__(self) -> None:
        self._ids: set[int] = set()
        self._by_key: dict[int, int] = {}

    def get(self, request: Request) -> None:
        key = request.integer(0)
        if key == _PRIVATE or key not in self._by_key:
            if key != _PRIVATE and not request.integer(2) & _CREATE:
                raise refuse(errno.ENOENT)
            if len(self._ids) >= _MAX_SEGMENTS:
                raise refuse(errno.ENOSPC)
            self._by_key[key] = segment = kernel.call(
                _SHMGET, _PRIVATE, request.arguments[1], _CREATE | 0o600
            )
            try:
                kernel.call(_SHMAT, segment, None, 0)
            finally:
                kernel.call(_SHMCTL, segment, _REMOVE, None)
            self._ids.add(segment)
        request.answer(self._by_key[key])

    def use(self, request: Request) -> None:
        if request.integer(0) not in self._ids:
            raise refuse(errno.EINVAL)
        request.let_through()
