"""Counts all the memory that a sandbox uses, from outside and without privileges.

If the kernel does not show how full a buffer or a mapping is, its full size is counted.
"""

import contextlib
import os
import re
import stat
from collections.abc import Iterable
from pathlib import Path

KB = 1024
PIPE_BYTES = 64 * KB  # the seccomp filter stops the buffers of pipes and sockets from growing
SOCKET_BYTES = 512 * KB
FILE_BYTES = KB  # an inode and its name

_PRIVATE = re.compile(rb"^(?:RssAnon|VmSwap):\s+(\d+)", re.M)
_PROPORTIONAL = re.compile(rb"^(?:Pss_Anon|SwapPss):\s+(\d+)", re.M)
_PAGE_TABLES = re.compile(rb"^VmPTE:\s+(\d+)", re.M)
_SOCKETS = re.compile(rb"^sockets: used (\d+)", re.M)
_TCP_IN_USE = re.compile(rb"^TCP6?: inuse (\d+)", re.M)
_TCP_QUEUES = re.compile(rb" ([0-9A-F]{8}):([0-9A-F]{8}) ")
_SHARED = re.compile(rb"^(\w+)-(\w+) \S+ (\w+) \S+ (\d+) +(?:/dev/zero \(|/memfd:|\[anon_shmem:)", re.M)


class Process:
    def __init__(self, folder: Path) -> None:
        self.folder, self.status = folder, read_or_empty(folder / "status")
        if b"\nVmPTE:" not in self.status:  # its first thread has ended, but other threads may still run
            with contextlib.suppress(OSError):
                for thread in (folder / "task").iterdir():
                    if b"\nVmPTE:" in (status := read_or_empty(thread / "status")):
                        self.folder, self.status = thread, status
                        break

    def private_bytes(self, *, exact: bool) -> int:
        """Without `exact` this is quick, but it counts a shared page once for each fork that has it."""
        rollup = read_or_empty(self.folder / "smaps_rollup") if exact else b""
        pages = sum_of(_PROPORTIONAL, rollup) if b"Pss_Anon" in rollup else sum_of(_PRIVATE, self.status)
        return (pages + sum_of(_PAGE_TABLES, self.status)) * KB


def kernel_memory_bytes(processes: list[Process], folders: Iterable[os.statvfs_result], network: Path) -> int:
    """Return the memory of files, pipes, shared mappings and sockets, which no process's private pages include."""
    files = sum(used_bytes(folder) + used_files(folder) * FILE_BYTES for folder in folders)
    return files + _pipe_and_shared_bytes(processes) + _socket_bytes(network)


def used_bytes(folder: os.statvfs_result) -> int:
    return (folder.f_blocks - folder.f_bfree) * folder.f_frsize


def used_files(folder: os.statvfs_result) -> int:
    return folder.f_files - folder.f_ffree


def _pipe_and_shared_bytes(processes: list[Process]) -> int:
    """Shared memory keeps its pages after a process drops them, so a mapping counts at its full size."""
    pipes: set[int] = set()
    mapped: dict[int, int] = {}
    opened: dict[int, int] = {}
    for process in processes:
        maps = read_or_empty(process.folder / "maps")
        if b"(deleted)" in maps or b"[anon_shmem:" in maps:  # usually avoids the slow pattern
            for start, end, offset, inode in _SHARED.findall(maps):
                size = int(offset, 16) + int(end, 16) - int(start, 16)
                mapped[int(inode)] = max(size, mapped.get(int(inode), 0))
        for link, file in _open_files(process):
            if stat.S_ISFIFO(file.st_mode):
                pipes.add(file.st_ino)
            elif link.startswith("/memfd:"):
                opened[file.st_ino] = file.st_blocks * 512
    return len(pipes) * PIPE_BYTES + sum((mapped | opened).values())


def _open_files(process: Process) -> list[tuple[str, os.stat_result]]:
    files = []
    with contextlib.suppress(OSError), os.scandir(process.folder / "fd") as entries:
        for entry in entries:
            with contextlib.suppress(OSError):  # the descriptor has just been closed
                files.append((os.readlink(entry), entry.stat()))  # noqa: PTH115 (a Path for each is slow)
    return files


def _socket_bytes(network: Path) -> int:
    counts = read_or_empty(network / "sockstat") + read_or_empty(network / "sockstat6")
    size = sum_of(_SOCKETS, counts) * SOCKET_BYTES
    if sum_of(_TCP_IN_USE, counts):  # TCP buffers grow by themselves, but the table is slow to read
        queues = _TCP_QUEUES.findall(read_or_empty(network / "tcp") + read_or_empty(network / "tcp6"))
        size += sum(int(sending, 16) + int(receiving, 16) for sending, receiving in queues)
    return size


def read_or_empty(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError:  # the process has just ended
        return b""


def sum_of(pattern: re.Pattern[bytes], text: bytes) -> int:
    return sum(map(int, pattern.findall(text)))
