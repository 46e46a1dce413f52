"""Answers the calls that open or change files. A run gets its own /dev/shm and its own part of /proc."""

import errno
import os

from workers.sandbox.allowed_syscalls import ALLOWED
from workers.sandbox.supervisor import kernel
from workers.sandbox.supervisor.request import NO_FOLLOW, WORKING_FOLDER, Request, refuse
from workers.sandbox.supervisor.view import Place, View

_FOLLOW, _UTIMENSAT = 0x400, 280
_WRITABLE_IN_PROC = ("/comm", "/oom_score_adj")  # CUDA does not start unless it can name its threads.

# Landlock judges these calls, once their paths are known to be visible.
# For each path, this has the indexes of two arguments: its folder's descriptor, if any, and the path.
PATHS_OF_CALL: dict[str, list[tuple[int | None, int]]] = {
    **{name: [(None, 0)] for name in ("chdir", "execve", "creat", "mkdir", "mknod", "rmdir", "unlink")},
    **{name: [(0, 1)] for name in ("mkdirat", "mknodat", "unlinkat")},
    **{name: [(None, 0), (None, 1)] for name in ("link", "rename")},
    **{name: [(0, 1), (2, 3)] for name in ("linkat", "renameat", "renameat2")},
    "symlink": [(None, 1)],
    "symlinkat": [(1, 2)],
}
_NAME_OF_CALL = {ALLOWED[name]: name for name in PATHS_OF_CALL}
_FOLLOWING, _NOT_CREATING = {"chdir", "execve", "creat"}, {"chdir", "execve", "rmdir", "unlink", "unlinkat"}


class Files:
    def __init__(self, view: View, root: str) -> None:
        self._view, self._shared_memory = view, f"{root}/dev/shm"

    def open(self, request: Request, first: int = 0) -> None:
        """`first` is the index of the path among the arguments."""
        folder, flags = request.integer(0) if first else WORKING_FOLDER, request.integer(first + 1)
        if flags & os.O_PATH:  # The kernel then ignores the other flags.
            flags &= os.O_PATH | os.O_CLOEXEC | os.O_DIRECTORY | os.O_NOFOLLOW
        creates = bool(flags & os.O_CREAT)
        follows = not (flags & os.O_NOFOLLOW or (creates and flags & os.O_EXCL))
        place = self._view.find(request, request.path(first), folder, follows=follows, creates=creates)
        is_in_proc = f"{place.path}/".startswith("/proc/") and not place.is_descriptor
        if self._is_shared_memory(place) and not flags & os.O_PATH:
            descriptor = os.open(
                place.path, flags | os.O_NOFOLLOW | os.O_NONBLOCK, request.integer(first + 2)
            )
        elif is_in_proc or place.is_moved or flags & os.O_PATH:  # Landlock does not check O_PATH.
            descriptor = self._open_for_script(request, place, flags)
        else:
            request.let_through()
            return
        try:
            request.answer_with(descriptor, flags)
        finally:
            os.close(descriptor)

    def open_at(self, request: Request) -> None:
        self.open(request, 1)

    def check_paths(self, request: Request) -> None:
        """Without this, the kernel's error would tell whether the host has a path."""
        name, places = _NAME_OF_CALL[request.number], list[Place]()
        for folder_index, path_index in PATHS_OF_CALL[name]:
            folder = WORKING_FOLDER if folder_index is None else request.integer(folder_index)
            follows = name in _FOLLOWING or (
                name == "linkat" and not places and bool(request.integer(4) & _FOLLOW)
            )
            path = request.path(path_index)
            places.append(
                self._view.find(request, path, folder, follows=follows, creates=name not in _NOT_CREATING)
            )
        if not any(place.is_moved for place in places):
            request.let_through()
            return
        if name not in ("link", "unlink") or not all(map(self._is_shared_memory, places)):
            raise refuse(errno.EACCES)
        if name == "link":  # This is how glibc makes a semaphore.
            os.link(places[0].path, places[1].path, follow_symlinks=False)
        else:
            os.unlink(places[0].path)
        request.answer()

    def chmod(self, request: Request) -> None:
        self._change_mode(request, WORKING_FOLDER, request.path(0), request.integer(1))

    def fchmod(self, request: Request) -> None:
        self._change_mode(request, request.integer(0), None, request.integer(1))

    def chmod_at(self, request: Request) -> None:
        self._change_mode(request, request.integer(0), request.path(1), request.integer(2))

    def chown(self, request: Request) -> None:
        """Its own files keep their owner, but the call succeeds. As root, `tarfile` would otherwise skip the modes."""
        with self._view.find_own(request, request.path(0)):
            request.answer()

    def fchown(self, request: Request) -> None:
        with self._view.find_own(request, None, request.integer(0)):
            request.answer()

    def truncate(self, request: Request) -> None:
        with self._view.find_own(request, request.path(0)) as file:
            os.truncate(file, request.arguments[1])
        request.answer()

    def set_times(self, request: Request) -> None:
        path = request.path(1) if request.arguments[1] else None
        times = request.read(2, 32).ljust(32, b"\0") if request.arguments[2] else None
        follows = not request.integer(3) & NO_FOLLOW
        with self._view.find_own(request, path, request.integer(0), follows=follows) as file:
            kernel.call(_UTIMENSAT, WORKING_FOLDER, file.encode(), times, 0)
        request.answer()

    def _change_mode(self, request: Request, folder: int, path: str | None, mode: int) -> None:
        with self._view.find_own(request, path, folder) as file:
            os.chmod(file, mode & 0o777)
        request.answer()

    def _is_shared_memory(self, place: Place) -> bool:
        """A script cannot put a link in place of this folder, as it could with one inside it."""
        return place.is_moved and os.path.dirname(place.path) == self._shared_memory

    def _open_for_script(self, request: Request, place: Place, flags: int) -> int:
        """The kernel cannot hand over a descriptor that has O_PATH, so the script gets one for reading instead."""
        path, mode = place.path, flags & os.O_ACCMODE
        is_in_proc = path.startswith("/proc/")
        if mode != os.O_RDONLY and not (is_in_proc and path.endswith(_WRITABLE_IN_PROC)):
            raise refuse(errno.EACCES)
        # The unwinder reads the headers of the loaded libraries from the process's own memory.
        if is_in_proc and path.endswith("/mem") and path != f"/proc/{request.process}/mem":
            raise refuse(errno.EACCES)
        # psutil lists it to find a process's children.
        if self._view.only_leads_on(path) and path != "/proc":
            raise refuse(errno.EACCES)
        with place as file:
            return os.open(file, mode | flags & os.O_DIRECTORY | os.O_NONBLOCK)
