"""The seccomp filter, assembled as classic BPF so that the host needs no libseccomp.

A refused call fails and does not kill: SIGSYS would pass for a crash of the library. One that is not
listed fails with ENOSYS, as on an older kernel, so glibc falls back from `clone3` and its like.
"""

import errno
import socket
import struct

from workers.sandbox.syscalls import ALLOWED

_LOAD, _AND, _IF_EQUAL, _IF_ANY_BIT, _RETURN = 0x20, 0x54, 0x15, 0x45, 0x06
_NUMBER, _ARCHITECTURE, _ARGUMENTS = 0, 4, 16  # offsets in the kernel's seccomp_data
_X86_64 = 0xC000003E

_CLONE_FILES, _CLONE_THREAD, _CLONE_NAMESPACES = 0x400, 0x10000, 0x7E020000
_PR_SET_PDEATHSIG, _PR_SET_DUMPABLE, _SIGKILL = 1, 4, 9
_AF_NETLINK, _NETLINK_ROUTE = 16, 0
_F_SETPIPE_SZ = 1031
_FROM_64_KB = 0xFFFF0000

Program = list[bytes]


def _step(operation: int, value: int, skip_if_true: int = 0, skip_if_false: int = 0) -> Program:
    return [struct.pack("<HBBI", operation, skip_if_true, skip_if_false, value)]


def _argument(index: int) -> Program:
    """Its low half, which is all that the kernel reads of the arguments tested here."""
    return _step(_LOAD, _ARGUMENTS + 8 * index)


def _when(values: list[int], then: Program, test: int = _IF_EQUAL) -> Program:
    """`then` must end in a return, since it may load another value."""
    return [step for value in values for step in _step(test, value, 0, len(then)) + then]


def _answer(error: int) -> Program:
    return _step(_RETURN, 0x00050000 | error)


_ALLOW, _REFUSE, _PRETEND = _step(_RETURN, 0x7FFF0000), _answer(errno.EPERM), _answer(0)

_FAMILIES = [
    *_argument(0),
    *_when([socket.AF_UNIX], _ALLOW),
    *_when(
        [socket.AF_INET, socket.AF_INET6],
        _argument(2) + _when([0, socket.IPPROTO_TCP, socket.IPPROTO_UDP], _ALLOW) + _REFUSE,
    ),
    *_when([_AF_NETLINK], _argument(2) + _when([_NETLINK_ROUTE], _ALLOW) + _REFUSE),  # lists the interfaces
    *_REFUSE,
]
_BY_ARGUMENT = {
    "socket": _FAMILIES,
    "socketpair": _FAMILIES,
    "clone": [
        *_argument(0),
        *_when([_CLONE_NAMESPACES], _REFUSE, _IF_ANY_BIT),
        *_step(_AND, _CLONE_THREAD | _CLONE_FILES),
        *_when([_CLONE_THREAD], _REFUSE),  # a thread with descriptors of its own would hide them
        *_ALLOW,
    ],
    # Process 1 must die with the runner, and every process must stay open to the watcher.
    "prctl": [
        *_argument(0),
        *_when([_PR_SET_PDEATHSIG], _argument(1) + _when([_SIGKILL], _ALLOW) + _REFUSE),
        *_when([_PR_SET_DUMPABLE], _argument(1) + _when([1], _ALLOW) + _REFUSE),
        *_ALLOW,
    ],
    # The count of memory relies on buffers that keep their size.
    # The OpenBLAS in some old wheels exits unless it gets two small segments. The watcher cannot count them.
    "shmget": [
        *_step(_LOAD, _ARGUMENTS + 8 + 4),  # the high half of the size
        *_when([0], _argument(1) + _when([_FROM_64_KB], _REFUSE, _IF_ANY_BIT) + _ALLOW),
        *_REFUSE,
    ],
    "fcntl": _argument(1) + _when([_F_SETPIPE_SZ], _REFUSE) + _ALLOW,
    "setsockopt": [
        *_argument(1),
        *_when(
            [socket.SOL_SOCKET], _argument(2) + _when([socket.SO_SNDBUF, socket.SO_RCVBUF], _PRETEND) + _ALLOW
        ),
        *_ALLOW,
    ],
}


def _assemble() -> bytes:
    # A 32-bit call has other numbers. An x32 call has a high bit set, and so matches none.
    program = _step(_LOAD, _ARCHITECTURE) + _step(_IF_EQUAL, _X86_64, 1, 0) + _answer(errno.ENOSYS)
    program += _step(_LOAD, _NUMBER)
    for name, number in ALLOWED.items():
        program += _when([number], _BY_ARGUMENT.get(name, _ALLOW))
    return b"".join(program + _answer(errno.ENOSYS))


FILTER = _assemble()
