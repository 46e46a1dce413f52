"""Answers the calls that only ask about a path or about the host.

The kernel never gets one of these, so a script gains nothing by changing the path after it was checked.
"""

import errno
import os
import stat
import struct

from workers.sandbox.supervisor import kernel
from workers.sandbox.supervisor.request import NO_FOLLOW, WORKING_FOLDER, Request, refuse
from workers.sandbox.supervisor.view import View

_STAT, _LSTAT, _ACCESS, _UNAME, _STATFS = 4, 6, 21, 63, 137
_STAT_BYTES, _STATFS_BYTES, _UNAME_FIELD_BYTES = 144, 120, 65
_EMPTY_PATH = 0x1000


class Facts:
    def __init__(self, view: View, root: str, host_name: str) -> None:
        self._view, self._root, self._host_name = view, root, host_name

    def stat(self, request: Request) -> None:
        request.answer_in(1, self._stat(request, request.path(0), WORKING_FOLDER, follows=True))

    def lstat(self, request: Request) -> None:
        request.answer_in(1, self._stat(request, request.path(0), WORKING_FOLDER, follows=False))

    def stat_at(self, request: Request) -> None:
        folder, flags = request.integer(0), request.integer(3)
        path = request.path(1) if request.arguments[1] else ""
        if path or not flags & _EMPTY_PATH:
            status = self._stat(request, path, folder, follows=not flags & NO_FOLLOW)
        elif folder == WORKING_FOLDER:
            status = self._stat(request, ".", folder, follows=True)
        else:  # This is how some versions of glibc make `fstat`.
            try:
                status = kernel.fetch(_STAT, _STAT_BYTES, request.link_to(folder))
            except FileNotFoundError:
                raise refuse(errno.EBADF) from None
        request.answer_in(2, status)

    def access(self, request: Request) -> None:
        self._access(request, request.path(0), WORKING_FOLDER, request.integer(1))

    def access_at(self, request: Request) -> None:
        self._access(request, request.path(1), request.integer(0), request.integer(2))

    def read_link(self, request: Request, first: int = 0) -> None:
        """`first` is the index of the path among the arguments."""
        folder, size = request.integer(0) if first else WORKING_FOLDER, request.integer(first + 2)
        if size <= 0:
            raise refuse(errno.EINVAL)
        link = self._view.find(request, request.path(first), folder, follows=False)
        target = os.fsencode(link.read_link(request))[:size]
        request.answer_in(first + 1, target, len(target))

    def read_link_at(self, request: Request) -> None:
        self.read_link(request, 1)

    def stat_file_system(self, request: Request) -> None:
        place = self._view.find(request, request.path(0), follows=True)
        with place as file:
            shown = self._root if self._view.only_leads_on(place.path) else file
            request.answer_in(1, kernel.fetch(_STATFS, _STATFS_BYTES, shown))

    def get_working_folder(self, request: Request) -> None:
        """Only the kernel can make a `chdir`, so a script that changes the path in time can get into any folder."""
        folder = request.path_of(WORKING_FOLDER)
        if folder.endswith(" (deleted)") or not self._view.is_visible(folder):
            raise refuse(errno.ENOENT)
        name = os.fsencode(folder) + b"\0"
        if len(name) > request.arguments[1]:
            raise refuse(errno.ERANGE)
        request.answer_in(0, name, len(name))

    def uname(self, request: Request) -> None:
        fields = struct.Struct(f"{_UNAME_FIELD_BYTES}s" * 6)
        system, _, release, version, machine, _ = fields.unpack(kernel.fetch(_UNAME, fields.size))
        request.answer_in(
            0, fields.pack(system, self._host_name.encode(), release, version, machine, b"(none)")
        )

    def _stat(self, request: Request, path: str, folder: int, *, follows: bool) -> bytes:
        place = self._view.find(request, path, folder, follows=follows)
        if self._view.only_leads_on(place.path):
            return _blank_status(place.path)
        if not (place.must_lie_in or place.is_descriptor):  # Nothing on this path can turn into a link.
            return kernel.fetch(_LSTAT, _STAT_BYTES, place.path)
        with place as file:
            return kernel.fetch(_STAT, _STAT_BYTES, file)

    def _access(self, request: Request, path: str, folder: int, mode: int) -> None:
        place = self._view.find(request, path, folder, follows=True)
        if not self._view.only_leads_on(place.path):
            with place as file:
                kernel.call(_ACCESS, file.encode(), mode)
        elif mode & (os.R_OK | os.W_OK):
            raise refuse(errno.EACCES)
        request.answer()


def _blank_status(path: str) -> bytes:
    """`realpath` must be able to tell a folder from a link. The size, times and owner stay hidden."""
    device, inode, names = 0, hash(path) & 0xFFFFFFFF, 1
    mode = stat.S_IFMT(os.lstat(path).st_mode) | 0o111
    return struct.pack("QQQI", device, inode, names, mode).ljust(_STAT_BYTES, b"\0")
