"""Counts all the memory that a sandbox holds, from outside and without privileges.

Where the kernel does not tell how full something is, it counts as full.
"""

import contextlib
import os
import re
import stat
from collections.abc import Iterable
from pathlib import Path

KB = 1024
PIPE_BYTES = 64 * KB  # the seccomp filter keeps these two from growing
SOCKET_BYTES = 512 * KB
FILE_BYTES = KB  # an inode and its name

_PRIVATE = re.compile(rb"^(?:RssAnon|VmSwap):\s+(\d+)", re.M)
_PROPORTIONAL = re.compile(rb"^(?:Pss_Anon|SwapPss):\s+(\d+)", re.M)
_PAGE_TABLES = re.compile(rb"^VmPTE:\s+(\d+)", re.M)
_SOCKETS = re.compile(rb"^sockets: used (\d+)", re.M)
_TCP_IN_USE = re.compile(rb"^TCP6?: inuse (\d+)", re.M)
_TCP_QUEUES = re.compile(rb" ([0-9A-F]{8}):([0-9A-F]{8}) ")
_NAMELESS = re.compile(rb"^(\w+)-(\w+) \S+ (\w+) \S+ (\d+) +(?:/dev/zero \(|/memfd:|\[anon_shmem:)", re.M)


class Process:
    def __init__(self, folder: Path) -> None:
        self.folder, self.status = folder, read(folder / "status")
        if b"\nVmPTE:" not in self.status:  # its first thread has ended, and the others may go on
            with contextlib.suppress(OSError):
                for thread in (folder / "task").iterdir():
                    if b"\nVmPTE:" in (status := read(thread / "status")):
                        self.folder, self.status = thread, status
                        break

    def private_bytes(self, *, exact: bool) -> int:
        """Resident sizes are cheap, but count a page again in each fork that shares it."""
        rollup = read(self.folder / "smaps_rollup") if exact else b""
        pages = total(_PROPORTIONAL, rollup) if b"Pss_Anon" in rollup else total(_PRIVATE, self.status)
        return (pages + total(_PAGE_TABLES, self.status)) * KB


def kernel_memory_bytes(processes: list[Process], folders: Iterable[os.statvfs_result], network: Path) -> int:
    """The bytes that no process's own pages show."""
    files = sum(used_bytes(folder) + (folder.f_files - folder.f_ffree) * FILE_BYTES for folder in folders)
    return files + _pipes_and_shared(processes) + _sockets(network)


def used_bytes(folder: os.statvfs_result) -> int:
    return (folder.f_blocks - folder.f_bfree) * folder.f_frsize


def _pipes_and_shared(processes: list[Process]) -> int:
    """Shared memory keeps its pages after a process drops them, so a mapping counts at its full size."""
    pipes: set[int] = set()
    mapped: dict[int, int] = {}
    opened: dict[int, int] = {}
    for process in processes:
        maps = read(process.folder / "maps")
        if b"(deleted)" in maps or b"[anon_shmem:" in maps:  # spares most looks the slow pattern
            for start, end, offset, inode in _NAMELESS.findall(maps):
                size = int(offset, 16) + int(end, 16) - int(start, 16)
                mapped[int(inode)] = max(size, mapped.get(int(inode), 0))
        for link, found in _descriptors(process):
            if stat.S_ISFIFO(found.st_mode):
                pipes.add(found.st_ino)
            elif link.startswith("/memfd:"):
                opened[found.st_ino] = found.st_blocks * 512
    return len(pipes) * PIPE_BYTES + sum((mapped | opened).values())


def _descriptors(process: Process) -> list[tuple[str, os.stat_result]]:
    found = []
    with contextlib.suppress(OSError), os.scandir(process.folder / "fd") as entries:
        for entry in entries:
            with contextlib.suppress(OSError):  # it has just been closed
                found.append((os.readlink(entry), entry.stat()))  # noqa: PTH115 (a Path for each is slow)
    return found


def _sockets(network: Path) -> int:
    counts = read(network / "sockstat") + read(network / "sockstat6")
    size = total(_SOCKETS, counts) * SOCKET_BYTES
    if total(_TCP_IN_USE, counts):  # their buffers grow by themselves, and their table is slow to read
        queues = _TCP_QUEUES.findall(read(network / "tcp") + read(network / "tcp6"))
        size += sum(int(sending, 16) + int(receiving, 16) for sending, receiving in queues)
    return size


def read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError:  # the process has just ended
        return b""


def total(pattern: re.Pattern[bytes], text: bytes) -> int:
    return sum(map(int, pattern.findall(text)))
