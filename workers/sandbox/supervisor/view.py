"""Decides which paths exist for a run. Landlock guards what is in a file, but lets anyone look a path up."""

import errno
import os
import stat

from workers.sandbox.supervisor.processes import is_in_group
from workers.sandbox.supervisor.request import WORKING_FOLDER, Request, refuse

_MAX_LINKS = 40  # as in the kernel
_LINKS_TO_DESCRIPTORS = ("/dev/fd", "/dev/stdin", "/dev/stdout", "/dev/stderr")
_OF_A_PROCESS = {
    "auxv", "cmdline", "comm", "environ", "exe", "fd", "io", "limits", "maps", "mem", "oom_score_adj", "smaps",
    "smaps_rollup", "stat", "statm", "status", "task",
}  # fmt: skip


class Place:
    """Where a path leads. Inside `with`, it is a path that keeps leading there, whatever the script renames."""

    def __init__(self, path: str, *, is_moved: bool = False, is_descriptor: bool = False) -> None:
        self.path = path or "/"  # It has no link, except perhaps its last name.
        self.is_moved = is_moved  # The kernel would take the script's path to a file of the host.
        self.is_descriptor = is_descriptor  # It is the link in /proc to a file that the script has open.
        self.must_lie_in: tuple[str, ...] = ()

    def __enter__(self) -> str:
        self._descriptor = os.open(self.path, os.O_PATH if self.is_descriptor else os.O_PATH | os.O_NOFOLLOW)
        opened = f"/proc/self/fd/{self._descriptor}"
        try:
            if self.must_lie_in and not f"{os.readlink(opened)}/".startswith(self.must_lie_in):
                raise refuse()
        except OSError:
            os.close(self._descriptor)
            raise
        return opened

    def __exit__(self, *error: object) -> None:
        os.close(self._descriptor)

    def read_link(self, request: Request) -> str:
        if self.path == "/proc/self":
            return str(request.process)
        if self.path == "/proc/thread-self":
            return f"{request.process}/task/{request.thread}"
        with self:
            if not stat.S_ISLNK(os.fstat(self._descriptor).st_mode):
                raise refuse(errno.EINVAL)
            return os.readlink("", dir_fd=self._descriptor)


class View:
    """A run sees what it may read, its own part of /proc, and the names of the folders and links that lead there."""

    def __init__(
        self, root: str, readable: list[str], writable: list[str], moved: list[str], harness: int
    ) -> None:
        self._root, self._moved, self._harness = root, moved, harness
        self._writable = tuple(f"{folder}/" for folder in writable)
        self._leading = {"/", "/proc", "/proc/self", "/proc/thread-self", "/etc", *_LINKS_TO_DESCRIPTORS}
        self._readable = tuple(f"{self._note_leading(path)}/" for path in readable if os.path.exists(path))
        # A script cannot change these, so each is looked up only once.
        self._fixed_folders: set[str] = set()
        self._fixed_links: dict[str, str] = {}

    def only_leads_on(self, path: str) -> bool:
        return path in self._leading and not f"{path}/".startswith(self._readable)

    def is_visible(self, path: str) -> bool:
        if path in self._leading or f"{path}/".startswith(self._readable):
            return True
        if not path.startswith("/proc/"):
            return False
        owner, *names = path.split("/")[2:]
        names = names[2:] if names[:1] == ["task"] else names
        is_own = owner.isascii() and owner.isdecimal() and is_in_group(int(owner[:12]), self._harness)
        return is_own and (not names or names[0] in _OF_A_PROCESS)

    def find(
        self,
        request: Request,
        path: str,
        folder: int = WORKING_FOLDER,
        *,
        follows: bool,
        creates: bool = False,
    ) -> Place:
        """Resolve the path name by name, as the kernel would. The last name need not exist.

        The error for a hidden name is the same whether or not the host has it.
        """
        if not path:
            raise refuse(errno.ENOENT)
        if not path.startswith("/"):
            path = f"{request.path_of(folder)}/{path}"
        waiting, reached, is_moved, links = path.split("/")[::-1], "", False, 0
        while waiting:
            name = waiting.pop()
            step = f"{reached}/{name}"
            if step in self._fixed_folders:
                reached = step
                continue
            if name in ("", ".", ".."):
                reached = reached.rpartition("/")[0] if name == ".." else reached
                continue
            # The host's own /dev/shm may hold the run's folder or the cache.
            if step in self._moved and not (waiting and f"{step}/{waiting[-1]}" in self._leading):
                step, is_moved = self._root + step, True
            if not self.is_visible(step):
                raise refuse(errno.EACCES if creates else errno.ENOENT)
            target = self._find_target(request, step, waiting) if waiting or follows else None
            if target is None:
                reached = step
                continue
            if _is_nameless(step, target) and not waiting:
                return Place(step, is_descriptor=True)
            links += 1
            if links > _MAX_LINKS:
                raise refuse(errno.ELOOP)
            reached = "" if target.startswith("/") else reached
            waiting += target.split("/")[::-1]
        return self._place(reached, is_moved)

    def find_own(
        self, request: Request, path: str | None, folder: int = WORKING_FOLDER, *, follows: bool = True
    ) -> Place:
        """Refuse a file outside the run's writable folders. With no path, `folder` is the file's descriptor."""
        if path is None:
            place = Place(request.link_to(folder), is_descriptor=True)
        else:
            place = self.find(request, path, folder, follows=follows)
        place.must_lie_in = self._writable
        return place

    def _place(self, path: str, is_moved: bool = False) -> Place:
        place = Place(path, is_moved=is_moved)
        if path.startswith(self._writable):  # The script may have put a link in place of a folder by now.
            place.must_lie_in = self._writable
        return place

    def _find_target(self, request: Request, path: str, remaining: list[str]) -> str | None:
        """Return the target if the path is a link. `remaining` has the names that come after it."""
        if path in self._fixed_links:
            return self._fixed_links[path]
        try:
            mode = os.lstat(path).st_mode
        except FileNotFoundError:
            if any(remaining):
                raise
            return None
        is_fixed = not path.startswith(("/proc/", *self._writable)) and path not in self._moved
        if stat.S_ISLNK(mode):
            target = self._place(path).read_link(request)
            return self._fixed_links.setdefault(path, target) if is_fixed else target
        if stat.S_ISDIR(mode) and is_fixed:
            self._fixed_folders.add(path)
        if remaining and not stat.S_ISDIR(mode):
            raise refuse(errno.ENOTDIR)
        return None

    def _note_leading(self, path: str) -> str:
        """Note each folder and link on the way to the path, and return where it leads."""
        reached = ""
        for name in path.split("/"):
            if name == "..":
                reached = reached.rpartition("/")[0]
            elif name not in ("", "."):
                folder, reached = reached, f"{reached}/{name}"
                self._leading.add(reached)
                if os.path.islink(reached):
                    reached = self._note_leading(os.path.join(f"{folder}/", os.readlink(reached)))
        return reached


def _is_nameless(link: str, target: str) -> bool:
    """No path but its descriptor's link leads to a pipe, a socket or a deleted file."""
    is_descriptor = link.startswith("/proc/") and "/fd/" in link
    return is_descriptor and (not target.startswith("/") or target.endswith(" (deleted)"))
