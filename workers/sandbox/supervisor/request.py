"""A system call that waits for the supervisor's answer."""

import errno
import fcntl
import os
import struct

WORKING_FOLDER, NO_FOLLOW = -100, 0x100  # AT_FDCWD and AT_SYMLINK_NOFOLLOW
_RECEIVE, _SEND, _IS_WAITING = 0xC0502100, 0xC0182101, 0x40082102
_ADD_DESCRIPTOR, _SET_FLAGS = 0x40182103, 0x40082104
_NOTIFICATION = struct.Struct("QIIiIQ6Q")
_CONTINUE, _WAKE_ON_SAME_CPU = 1, 1
_USUAL_PATH, _MAX_PATH = 256, 4096
_ADDRESS_BITS = (1 << 62) - 1


def speed_up(listener: int) -> None:
    try:
        fcntl.ioctl(listener, _SET_FLAGS, _WAKE_ON_SAME_CPU)
    except OSError:  # It came with Linux 6.6.
        pass


def refuse(number: int = errno.EPERM) -> OSError:
    return OSError(number, os.strerror(number))


class Request:
    """Another thread of the script can change its memory at any time. So if an argument is a pointer, the
    supervisor either makes the call itself with the value that it checked, or leaves the decision to Landlock.
    """

    def __init__(self, listener: int) -> None:
        """Wait for the next call."""
        fcntl.ioctl(listener, _RECEIVE, received := bytearray(_NOTIFICATION.size))
        fields: tuple[int, ...] = _NOTIFICATION.unpack(received)
        self._listener, self._id = listener, fields[0]
        self.thread, self.number, self.arguments = fields[1], fields[3], fields[6:]
        self._memory: int | None = None

    def close(self) -> None:
        if self._memory is not None:
            os.close(self._memory)

    @property
    def process(self) -> int:
        with open(f"/proc/{self.thread}/status", "rb") as status:
            return int(status.read().partition(b"\nTgid:")[2].split()[0])

    def integer(self, index: int) -> int:
        """Return an argument of C's type `int`."""
        return ((self.arguments[index] & 0xFFFFFFFF) ^ 0x80000000) - 0x80000000

    def read(self, index: int, size: int) -> bytes:
        return os.pread(self._open_memory(), size, self.arguments[index] & _ADDRESS_BITS)

    def path(self, index: int) -> str:
        path, end, _ = self.read(index, _USUAL_PATH).partition(b"\0")
        return os.fsdecode(path if end else self.read(index, _MAX_PATH).partition(b"\0")[0])

    def link_to(self, descriptor: int) -> str:
        return f"/proc/{self.thread}/{'cwd' if descriptor == WORKING_FOLDER else f'fd/{descriptor}'}"

    def path_of(self, descriptor: int) -> str:
        path = os.readlink(self.link_to(descriptor))
        if not path.startswith("/"):  # such as a pipe
            raise refuse(errno.ENOTDIR)
        return path

    def let_through(self) -> None:
        self._send(0, 0, _CONTINUE)

    def answer(self, value: int = 0) -> None:
        self._send(value, 0, 0)

    def answer_in(self, index: int, data: bytes, value: int = 0) -> None:
        """Fill the buffer that an argument points to."""
        memory = self._open_memory()
        # Before Linux 5.19, a signal can end the wait, and the caller then uses that memory for something else.
        fcntl.ioctl(self._listener, _IS_WAITING, struct.pack("Q", self._id))
        if os.pwrite(memory, data, self.arguments[index] & _ADDRESS_BITS) < len(data):
            raise refuse(errno.EFAULT)
        self.answer(value)

    def fail(self, error: OSError) -> None:
        self._send(0, -(error.errno or errno.EINVAL), 0)

    def answer_with(self, descriptor: int, flags: int) -> None:
        """Give the caller a copy of the descriptor."""
        addition = bytearray(struct.pack("QIIII", self._id, 0, descriptor, 0, flags & os.O_CLOEXEC))
        self.answer(fcntl.ioctl(self._listener, _ADD_DESCRIPTOR, addition))

    def _open_memory(self) -> int:
        if self._memory is None:
            self._memory = os.open(f"/proc/{self.thread}/mem", os.O_RDWR)
        return self._memory

    def _send(self, value: int, error: int, flags: int) -> None:
        try:
            fcntl.ioctl(self._listener, _SEND, bytearray(struct.pack("QqiI", self._id, value, error, flags)))
        except FileNotFoundError:  # The caller was killed or interrupted.
            pass
