"""Hands bubblewrap some bytes as a descriptor, so that nothing touches the disk."""

import contextlib
import ctypes
import os

# By number: conda's and uv's Pythons are built for a glibc so old that they lack `os.memfd_create`.
_MEMFD_CREATE, _CLOSE_ON_EXEC = 319, 1
_LIBC = ctypes.CDLL(None, use_errno=True)


def in_memory(data: bytes, closer: contextlib.ExitStack) -> int:
    descriptor: int = _LIBC.syscall(_MEMFD_CREATE, b"crashgrid", _CLOSE_ON_EXEC)
    if descriptor < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    closer.callback(os.close, descriptor)
    os.pwrite(descriptor, data, 0)
    return descriptor
