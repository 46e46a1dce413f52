"""Assembles the seccomp filters as classic BPF, so that the host needs no libseccomp.

A refused system call returns an error, because death by SIGSYS would look like a crash of the library.
A call that is not listed returns ENOSYS, as on an older kernel, so glibc falls back from calls like `clone3`.
"""

import errno
import os
import socket
import struct

from workers.sandbox.allowed_syscalls import ALLOWED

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
    """Load the argument's low 32 bits. The kernel ignores the high bits of the arguments tested this way."""
    return _step(_LOAD, _ARGUMENTS + 8 * index)


def _when(values: list[int], then: Program, test: int = _IF_EQUAL) -> Program:
    """`then` must end in a return, since it may load another value."""
    return [step for value in values for step in _step(test, value, 0, len(then)) + then]


def _return_errno(error: int) -> Program:
    return _step(_RETURN, 0x00050000 | error)


_ALLOW = _step(_RETURN, 0x7FFF0000)
_REFUSE = _return_errno(errno.EPERM)
_ASK_SUPERVISOR = _step(_RETURN, 0x7FC00000)
_IGNORE = _return_errno(0)  # the call reports success and does nothing

_IP_PROTOCOLS = _argument(2) + _when([0, socket.IPPROTO_TCP, socket.IPPROTO_UDP], _ALLOW) + _REFUSE
_SOCKET_FAMILIES = [
    *_argument(0),
    *_when([socket.AF_UNIX], _ALLOW),
    *_when([socket.AF_INET, socket.AF_INET6], _IP_PROTOCOLS),
    *_when([_AF_NETLINK], _argument(2) + _when([_NETLINK_ROUTE], _ALLOW) + _REFUSE),  # lists the interfaces
    *_REFUSE,
]
_SOCKET_OPTIONS = _argument(2) + _when([socket.SO_SNDBUF, socket.SO_RCVBUF], _IGNORE) + _ALLOW


def _clone_rules(otherwise: Program) -> Program:
    return [
        *_argument(0),
        *_when([_CLONE_NAMESPACES], _REFUSE, _IF_ANY_BIT),
        *_step(_AND, _CLONE_THREAD | _CLONE_FILES),
        *_when([_CLONE_THREAD], _REFUSE),  # a thread with its own descriptor table could hide open files
        *otherwise,
    ]


def _shmget_rules(otherwise: Program) -> Program:
    """Segments cannot be measured, but the OpenBLAS in some old wheels exits unless it gets two small ones."""
    return [
        *_step(_LOAD, _ARGUMENTS + 8 + 4),  # the high half of the size
        *_when([0], _argument(1) + _when([_FROM_64_KB], _REFUSE, _IF_ANY_BIT) + otherwise),
        *_REFUSE,
    ]


_BY_ARGUMENT = {
    "socket": _SOCKET_FAMILIES,
    "socketpair": _SOCKET_FAMILIES,
    "clone": _clone_rules(_ALLOW),
    # The harness must die with the runner, and the runner must be able to measure every process.
    "prctl": [
        *_argument(0),
        *_when([_PR_SET_PDEATHSIG], _argument(1) + _when([_SIGKILL], _ALLOW) + _REFUSE),
        *_when([_PR_SET_DUMPABLE], _argument(1) + _when([1], _ALLOW) + _REFUSE),
        *_ALLOW,
    ],
    "shmget": _shmget_rules(_ALLOW),
    # The memory count assumes that the buffers of pipes and sockets keep their size.
    "fcntl": _argument(1) + _when([_F_SETPIPE_SZ], _REFUSE) + _ALLOW,
    "setsockopt": _argument(1) + _when([socket.SOL_SOCKET], _SOCKET_OPTIONS) + _ALLOW,
}


def _open_rules(index: int) -> Program:
    """Landlock checks no right for the access mode 3. Before ABI 3, it lets a reader truncate."""
    return [
        *_argument(index),
        *_step(_AND, os.O_ACCMODE | os.O_TRUNC),
        *_when([os.O_ACCMODE, os.O_ACCMODE | os.O_TRUNC, os.O_RDONLY | os.O_TRUNC], _REFUSE),
        *_ASK_SUPERVISOR,
    ]


def _for_socket_types(types: list[int], then: Program) -> Program:
    return _argument(1) + _step(_AND, 0xF) + _when(types, then) + _REFUSE


def _unless_itself(index: int) -> Program:
    return _argument(index) + _when([0], _ALLOW) + _ASK_SUPERVISOR


# A datagram could be sent to any address.
_CONNECTED_TYPES: list[int] = [socket.SOCK_STREAM, socket.SOCK_SEQPACKET]
_HARMLESS_FCNTLS = [*range(8), 9, 36, 37, 38, 1030, 1032, 1033, 1034]  # no lease, and no owner for SIGIO
_TERMINAL_IOCTLS, _NVIDIA_IOCTLS = 0x5400, [0x4600, *range(0, 0x800, 0x100)]
_SUPERVISED = """
    stat lstat newfstatat statfs access faccessat readlink readlinkat getcwd uname
    chdir execve creat mkdir mkdirat mknod mknodat rmdir unlink unlinkat link linkat symlink symlinkat
    rename renameat renameat2 chmod fchmod fchmodat utimensat truncate chown fchown
    bind connect shmat shmctl kill tkill tgkill rt_sigqueueinfo rt_tgsigqueueinfo fork vfork setsid setpgid
"""
_UNSUPPORTED = "fallocate getxattr lgetxattr fgetxattr listxattr llistxattr flistxattr"
# Without namespaces, these calls could reach the host in ways that Landlock does not check.
_WITHOUT_NAMESPACES = {
    **dict.fromkeys(_SUPERVISED.split(), _ASK_SUPERVISOR),
    **dict.fromkeys(
        ["prlimit64", "sched_setparam", "sched_setscheduler", "sched_setaffinity"], _unless_itself(0)
    ),
    **dict.fromkeys(["lchown", "fchownat", "utime", "utimes", "futimesat"], _REFUSE),
    **dict.fromkeys(["statx", "faccessat2"], _return_errno(errno.ENOSYS)),  # glibc then uses the older calls.
    # Instead of `fallocate`, glibc then writes, which is slow enough for the watcher.
    **dict.fromkeys(_UNSUPPORTED.split(), _return_errno(errno.EOPNOTSUPP)),
    "open": _open_rules(1),
    "openat": _open_rules(2),
    "clone": _clone_rules(_ASK_SUPERVISOR),
    "shmget": _shmget_rules(_ASK_SUPERVISOR),
    "setpriority": _argument(0) + _when([os.PRIO_PROCESS], _unless_itself(1)) + _REFUSE,
    "socket": [
        *_argument(0),
        *_when([socket.AF_UNIX], _for_socket_types(_CONNECTED_TYPES, _ASK_SUPERVISOR)),
        # The supervisor refuses these two, and notes that.
        *_when([socket.AF_INET], _for_socket_types([socket.SOCK_STREAM], _ASK_SUPERVISOR)),
        *_when([_AF_NETLINK], _ASK_SUPERVISOR),
        *_REFUSE,
    ],
    "socketpair": _argument(0)
    + _when([socket.AF_UNIX], _for_socket_types(_CONNECTED_TYPES, _ALLOW))
    + _REFUSE,
    "fcntl": _argument(1) + _when(_HARMLESS_FCNTLS, _ALLOW) + _REFUSE,
    # Other requests can change a file that is open only for reading, or send signals.
    "ioctl": [
        *_argument(1),
        *_step(_AND, 0xFF00),
        *_when([_TERMINAL_IOCTLS, *_NVIDIA_IOCTLS], _ALLOW),
        *_return_errno(errno.ENOTTY),
    ],
}


def _assemble(rules: dict[str, Program]) -> bytes:
    # A 32-bit call has other numbers. An x32 call has a high bit set, and so matches none.
    program = _step(_LOAD, _ARCHITECTURE) + _step(_IF_EQUAL, _X86_64, 1, 0) + _return_errno(errno.ENOSYS)
    program += _step(_LOAD, _NUMBER)
    for name, number in ALLOWED.items():
        program += _when([number], rules.get(name, _ALLOW))
    return b"".join(program + _return_errno(errno.ENOSYS))


FILTER = _assemble(_BY_ARGUMENT)
SUPERVISED_FILTER = _assemble(_BY_ARGUMENT | _WITHOUT_NAMESPACES)
