"""The sandbox on bubblewrap, which gives a run namespaces of its own."""

import os
import re
import signal
import sys
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from workers.sandbox.environment import HOST_NAME
from workers.sandbox.interface import WORKING_FOLDER, WRITABLE, Launch, Layout, Pipes, Sandbox, memory_file
from workers.sandbox.limits import FolderUse, Limits, Storage
from workers.sandbox.memory import SOCKET_BYTES, Process, read_or_empty, sum_of
from workers.sandbox.seccomp import FILTER

# These show the kernel's command line, the names of the user's keys, and the host's processes.
_PRIVATE_IN_PROC = ("/proc/cmdline", "/proc/bootconfig", "/proc/keys", "/proc/sched_debug")
_SOCKETS = re.compile(rb"^sockets: used (\d+)", re.M)
_TCP_IN_USE = re.compile(rb"^TCP6?: inuse (\d+)", re.M)
_TCP_QUEUES = re.compile(rb" ([0-9A-F]{8}):([0-9A-F]{8}) ")


@dataclass(frozen=True)
class Bubblewrap(Sandbox):
    name = "bubblewrap"
    program: Path
    cache: Path

    def prepare(self, layout: Layout, limits: Limits, pipes: Pipes, stack: ExitStack) -> Launch:
        launcher = [sys.executable, "-I", "-S", str(Path(__file__).with_name("unprivileged.py"))]
        seccomp = memory_file(FILTER, stack)
        emptied = {path: b"" for path in _PRIVATE_IN_PROC if Path(path).exists()}
        contents = {**layout.files, **layout.programs, **emptied}
        files = {path: memory_file(data, stack) for path, data in contents.items()}
        command = [
            *([*launcher, str(self.cache)] if os.geteuid() == 0 else []),
            str(self.program),
            *("--unshare-all", "--unshare-user", "--disable-userns", "--cap-drop", "ALL"),
            *("--uid", "65534", "--gid", "65534", "--hostname", HOST_NAME),
            *("--die-with-parent", "--new-session", "--as-pid-1", "--clearenv"),
            *("--proc", "/proc", "--dev", "/dev", "--info-fd", str(pipes.info), "--seccomp", str(seccomp)),
        ]
        for folder in WRITABLE:
            command += ["--size", str(limits.hard_disk_bytes), "--tmpfs", folder]
        for path, source in layout.read_only.items():
            command += ["--ro-bind", str(source), path]
        for path, source in layout.devices.items():
            command += ["--dev-bind", str(source), path]
        for path in layout.host_paths:
            command += [] if path.startswith("/proc/") else ["--ro-bind-try", path, path]
        for path, descriptor in files.items():
            command += ["--perms", "0555"] if path in layout.programs else []
            command += ["--file" if path.startswith(WRITABLE) else "--ro-bind-data", str(descriptor), path]
        # The harness sets the limit on tasks. Inside a user namespace, it counts only the sandbox's tasks.
        for name, value in {**layout.env, "HARNESS_MAX_TASKS": str(limits.hard_tasks)}.items():
            command += ["--setenv", name, value]
        command += ["--chdir", WORKING_FOLDER, "--remount-ro", "/dev", "--remount-ro", "/"]
        return _Launch([*command, "--", *layout.command], [seccomp, *files.values()])


@dataclass
class _Launch(Launch):
    command: list[str]
    descriptors: list[int]

    def list_processes(self, pid: int) -> list[Process]:
        return [Process(entry) for entry in Path(f"/proc/{pid}/root/proc").iterdir() if entry.name.isdigit()]

    def measure_storage(self, pid: int, processes: list[Process]) -> Storage:
        root = f"/proc/{pid}/root"
        folders = [
            FolderUse((each.f_blocks - each.f_bfree) * each.f_frsize, each.f_files - each.f_ffree)
            for each in (os.statvfs(root + folder) for folder in WRITABLE)
        ]
        return Storage(folders, _socket_bytes(Path(root, "proc/1/net")))

    def kill(self, pid: int) -> None:
        os.kill(pid, signal.SIGKILL)  # When process 1 dies, the kernel kills the sandbox's other processes.


def _socket_bytes(network: Path) -> int:
    counts = read_or_empty(network / "sockstat") + read_or_empty(network / "sockstat6")
    size = sum_of(_SOCKETS, counts) * SOCKET_BYTES
    if sum_of(_TCP_IN_USE, counts):  # TCP buffers grow by themselves, but the table is slow to read
        queues = _TCP_QUEUES.findall(read_or_empty(network / "tcp") + read_or_empty(network / "tcp6"))
        size += sum(int(sending, 16) + int(receiving, 16) for sending, receiving in queues)
    return size
