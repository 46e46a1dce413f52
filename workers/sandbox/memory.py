"""Counts all the memory that a sandbox uses, from outside and without privileges.

If the kernel does not show how full a buffer or a mapping is, its full size is counted.
"""

import contextlib
import functools
import os
import re
import stat
from pathlib import Path

KB = 1024
PIPE_BYTES = 64 * KB  # the seccomp filter stops the buffers of pipes and sockets from growing
SOCKET_BYTES = 512 * KB
FILE_BYTES = KB  # an inode and its name

_PRIVATE = re.compile(rb"^(?:RssAnon|VmSwap):\s+(\d+)", re.M)
_PROPORTIONAL = re.compile(rb"^(?:Pss_Anon|SwapPss):\s+(\d+)", re.M)
_PAGE_TABLES = re.compile(rb"^VmPTE:\s+(\d+)", re.M)
_SHARED_FILE = rb"/dev/zero \(|/memfd:|\[anon_shmem:"


class Process:
    def __init__(self, folder: Path) -> None:
        self.main_folder = folder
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

    @functools.cached_property
    def open_files(self) -> list[tuple[str, os.stat_result]]:
        files = []
        with contextlib.suppress(OSError), os.scandir(self.folder / "fd") as entries:
            for entry in entries:
                with contextlib.suppress(OSError):  # the descriptor has just been closed
                    files.append((os.readlink(entry), entry.stat()))  # noqa: PTH115 (a Path for each is slow)
        return files

    def mapped_bytes(self, file_pattern: bytes) -> dict[int, int]:
        """Return a size for each inode. Shared memory keeps its pages after a process drops them, so all count."""
        sizes: dict[int, int] = {}
        pattern = re.compile(rb"(\w+)-(\w+) \S+ (\w+) \S+ (\d+) +(?:%b)" % file_pattern)
        for match in filter(None, map(pattern.match, self._nameless_mappings)):
            start, end, offset = (int(number, 16) for number in match.groups()[:3])
            sizes[int(match[4])] = max(offset + end - start, sizes.get(int(match[4]), 0))
        return sizes

    @functools.cached_property
    def _nameless_mappings(self) -> list[bytes]:
        maps = read_or_empty(self.folder / "maps")
        has_any = b"(deleted)" in maps or b"[anon_shmem:" in maps
        return [line for line in maps.splitlines() if line.endswith((b"(deleted)", b"]"))] if has_any else []


def pipe_and_shared_bytes(processes: list[Process]) -> int:
    """Return the memory of pipes and shared mappings, which no process's private pages include."""
    pipes: set[int] = set()
    mapped: dict[int, int] = {}
    opened: dict[int, int] = {}
    for process in processes:
        for inode, size in process.mapped_bytes(_SHARED_FILE).items():
            mapped[inode] = max(size, mapped.get(inode, 0))
        for link, file in process.open_files:
            if stat.S_ISFIFO(file.st_mode):
                pipes.add(file.st_ino)
            elif link.startswith("/memfd:"):
                opened[file.st_ino] = file.st_blocks * 512
    return len(pipes) * PIPE_BYTES + sum((mapped | opened).values())


def read_or_empty(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError:  # the process has just ended
        return b""


def sum_of(pattern: re.Pattern[bytes], text: bytes) -> int:
    return sum(map(int, pattern.findall(text)))
