"""Gives a run its own /dev/shm and its own part of /proc, and lets it change modes and times only in its folders."""

import errno
import os

from workers.sandbox.supervisor import kernel
from workers.sandbox.supervisor.processes import is_in_group
from workers.sandbox.supervisor.request import Request, refuse

SHARED_MEMORY = "/dev/shm/"
_WORKING_FOLDER, _NO_FOLLOW, _UTIMENSAT = -100, 0x100, 280
_READABLE_IN_PROC = {
    "auxv", "cgroup", "cmdline", "environ", "io", "limits", "maps", "smaps", "smaps_rollup", "stat", "statm", "status",
}  # fmt: skip
_WRITABLE_IN_PROC = {"comm", "oom_score_adj"}  # CUDA does not start unless it can name its threads.


class Files:
    def __init__(self, root: str, writable: list[str], harness: int) -> None:
        self._root, self._harness = root, harness
        self._writable = tuple(f"{folder}/" for folder in writable)

    def open(self, request: Request, first: int = 0) -> None:
        """`first` is the index of the path among the arguments."""
        try:
            path = request.path(first)
        except OSError:
            path = ""
        flags = request.integer(first + 1)
        if own := self._in_shared_memory(path):
            descriptor = os.open(own, flags | os.O_NOFOLLOW | os.O_NONBLOCK, request.integer(first + 2))
        elif own := self._in_proc(request, path, flags):
            descriptor = os.open(own, flags & os.O_ACCMODE)
        else:
            request.let_through()
            return
        try:
            request.answer_with(descriptor, flags)
        finally:
            os.close(descriptor)

    def open_at(self, request: Request) -> None:
        self.open(request, 1)

    def link(self, request: Request) -> None:
        source, target = (self._in_shared_memory(request.path(index)) for index in (0, 1))
        if source and target:  # This is how glibc makes a semaphore.
            os.link(source, target, follow_symlinks=False)
            request.answer()
        else:
            request.let_through()

    def unlink(self, request: Request) -> None:
        if own := self._in_shared_memory(request.path(0)):
            os.unlink(own)
            request.answer()
        else:
            request.let_through()

    def chmod(self, request: Request) -> None:
        self._change_mode(request, _WORKING_FOLDER, request.path(0), request.integer(1))

    def fchmod(self, request: Request) -> None:
        self._change_mode(request, request.integer(0), None, request.integer(1))

    def chmod_at(self, request: Request) -> None:
        self._change_mode(request, request.integer(0), request.path(1), request.integer(2))

    def chown(self, request: Request) -> None:
        """Its own files keep their owner, but the call succeeds. As root, `tarfile` would otherwise skip the modes."""
        with self.find_own(request, request.path(0)):
            request.answer()

    def fchown(self, request: Request) -> None:
        with self.find_own(request, None, request.integer(0)):
            request.answer()

    def truncate(self, request: Request) -> None:
        with self.find_own(request, request.path(0)) as file:
            os.truncate(file, request.arguments[1])
        request.answer()

    def set_times(self, request: Request) -> None:
        path = request.path(1) if request.arguments[1] else None
        times = request.read(2, 32).ljust(32, b"\0") if request.arguments[2] else None
        flags = os.O_NOFOLLOW if path and request.integer(3) & _NO_FOLLOW else 0
        with self.find_own(request, path, request.integer(0), flags) as file:
            kernel.call(_UTIMENSAT, _WORKING_FOLDER, file.encode(), times, 0)
        request.answer()

    def find_own(
        self, request: Request, path: str | None, folder: int = _WORKING_FOLDER, flags: int = 0
    ) -> "OwnFile":
        """Refuse a file that lies outside the run's writable folders, wherever its links lead."""
        start = f"/proc/{request.thread}/{'cwd' if folder == _WORKING_FOLDER else f'fd/{folder}'}"
        return OwnFile(start if path is None else os.path.join(start, path), flags, self._writable)

    def _change_mode(self, request: Request, folder: int, path: str | None, mode: int) -> None:
        with self.find_own(request, path, folder) as file:
            os.chmod(file, mode & 0o777)
        request.answer()

    def _in_shared_memory(self, path: str) -> str | None:
        name = path.removeprefix(SHARED_MEMORY)
        return self._root + path if name != path and "/" not in name and name.strip(".") else None

    def _in_proc(self, request: Request, path: str, flags: int) -> str | None:
        if not path.startswith("/proc/"):
            return None
        owner, *middle, name = path.split("/")[2:] if path.count("/") > 2 else ("", "")
        is_read = flags & os.O_ACCMODE == os.O_RDONLY
        is_task = len(middle) == 2 and middle[0] == "task" and middle[1].isdecimal()
        # The unwinder reads the headers of the loaded libraries from the process's own memory.
        is_readable = name in _READABLE_IN_PROC or path == "/proc/self/mem"
        if (middle and not is_task) or not (name in _WRITABLE_IN_PROC or (is_read and is_readable)):
            return None
        if owner in ("self", "thread-self"):
            owner = str(request.process if owner == "self" else request.thread)
        if not (owner.isascii() and owner.isdecimal() and is_in_group(int(owner[:12]), self._harness)):
            raise refuse(errno.ENOENT)
        return "/".join(["/proc", owner, *middle, name])


class OwnFile:
    """Inside `with`, this is a path that keeps leading to the checked file, whatever the script renames."""

    def __init__(self, path: str, flags: int, writable: tuple[str, ...]) -> None:
        self._descriptor = os.open(path, os.O_PATH | flags)
        self._path = f"/proc/self/fd/{self._descriptor}"
        try:
            if not f"{os.readlink(self._path)}/".startswith(writable):
                raise refuse()
        except OSError:
            os.close(self._descriptor)
            raise

    def __enter__(self) -> str:
        return self._path

    def __exit__(self, *error: object) -> None:
        os.close(self._descriptor)
