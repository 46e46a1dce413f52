"""The system calls of Landlock, seccomp and capabilities, which Python does not have."""

import ctypes
import errno
import os
import stat
import struct

_system_call = ctypes.CDLL(None, use_errno=True).syscall
_system_call.restype = ctypes.c_long

_EXECUTE, _WRITE_FILE, _READ_FILE, _LIST, REMOVE_FOLDER = 1, 1 << 1, 1 << 2, 1 << 3, 1 << 4
_MAKE_DEVICES, _TRUNCATE, _IOCTL = 1 << 6 | 1 << 11, 1 << 14, 1 << 15
_OF_FILES = _EXECUTE | _WRITE_FILE | _READ_FILE | _TRUNCATE | _IOCTL
READ = _EXECUTE | _READ_FILE | _LIST
USE_DEVICE = _READ_FILE | _WRITE_FILE | _IOCTL
WRITE = (_IOCTL - 1) & ~_MAKE_DEVICES

_RIGHTS_IN_ABI = {1: 13, 2: 14, 3: 15, 4: 15}  # how many rights on files it has; later ones have at least 16
_TCP_ABI, _SCOPES_ABI = 4, 6
_CAPSET, _PRCTL, _SECCOMP, _CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 126, 157, 317, 444, 445, 446
_NEW_LISTENER, _WAIT_KILLABLE = 1 << 3, 1 << 5
SET_PARENT_DEATH_SIGNAL, SET_SUBREAPER, _SET_NO_NEW_PRIVILEGES = 1, 36, 38


def call(number: int, *arguments: int | bytes | None) -> int:
    wide = (ctypes.c_long(each) if isinstance(each, int) else each for each in (number, *arguments))
    result: int = _system_call(*wide)
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result


def fetch(number: int, size: int, path: str | None = None) -> bytes:
    """Make a call that fills a buffer, which is its last argument. These are too frequent to convert each value."""
    buffer = ctypes.create_string_buffer(size)
    result = _system_call(number, os.fsencode(path), buffer) if path else _system_call(number, buffer)
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return buffer.raw


def prctl(option: int, value: int) -> None:
    call(_PRCTL, option, value, 0, 0, 0)


def find_landlock_abi() -> int:
    return call(_CREATE_RULESET, None, 0, 1)


def drop_capabilities() -> None:
    """With no new privileges, even root does not get them back when it starts a program."""
    prctl(_SET_NO_NEW_PRIVILEGES, 1)
    call(_CAPSET, struct.pack("Ii", 0x20080522, 0), bytes(24))


def open_rules(rights: list[tuple[str, int]]) -> list[tuple[int, int]]:
    """Return a descriptor with its rights for each path that exists.

    They must stay open, because a rule is tied to an inode, and /proc makes a new one for a file that nobody has open.
    """
    rules = []
    for path, allowed in rights:
        try:
            rules.append((os.open(path, os.O_PATH), allowed))
        except (FileNotFoundError, PermissionError):
            continue
    return rules


def restrict(abi: int, rules: list[tuple[int, int]]) -> None:
    handled = (1 << _RIGHTS_IN_ABI.get(abi, 16)) - 1
    # The filter also refuses TCP, signals to others and abstract sockets. These are a second guard.
    attributes = struct.pack("QQQ", handled, 3 * (abi >= _TCP_ABI), 3 * (abi >= _SCOPES_ABI))
    ruleset = call(_CREATE_RULESET, attributes, len(attributes), 0)
    for descriptor, allowed in rules:
        possible = handled if stat.S_ISDIR(os.fstat(descriptor).st_mode) else handled & _OF_FILES
        call(_ADD_RULE, ruleset, 1, struct.pack("=Qi", allowed & possible, descriptor), 0)
    call(_RESTRICT_SELF, ruleset, 0)
    os.close(ruleset)


def install_filter(program: bytes) -> int:
    """Return the descriptor on which the filter asks the supervisor."""
    steps = ctypes.create_string_buffer(program)
    description = struct.pack("HP", len(program) // 8, ctypes.addressof(steps))
    try:
        return call(_SECCOMP, 1, _NEW_LISTENER | _WAIT_KILLABLE, description)
    except OSError as error:
        if error.errno != errno.EINVAL:
            raise
    # Before Linux 5.19, a signal can interrupt the wait.
    return call(_SECCOMP, 1, _NEW_LISTENER, description)
