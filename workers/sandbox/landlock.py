"""The sandbox on Landlock and seccomp, which needs no privilege and no namespace.

Nothing can be mounted. So each run gets a root folder with the layout's files and links, and the layout's paths are
changed to point there. `supervisor/` confines the program.
"""

import marshal
import os
import re
import shutil
import signal
import stat
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from app.reports.code.syntax import STRING_OR_COMMENT
from app.reports.script import SCRIPT_FILE
from workers.sandbox.environment import HOST_NAME, NAME_FILES
from workers.sandbox.interface import WORKING_FOLDER, WRITABLE, Launch, Layout, Pipes, Sandbox, memory_file
from workers.sandbox.limits import MAX_FILES, MB, FolderUse, Limits, Storage
from workers.sandbox.memory import SOCKET_BYTES, Process
from workers.sandbox.seccomp import SUPERVISED_FILTER
from workers.sandbox.supervisor import kernel
from workers.sandbox.supervisor.main import REMOVE_FOLDER
from workers.sandbox.supervisor.plan import Plan
from workers.sandbox.supervisor.processes import list_group

_DEVICES = ("/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom")
# Common modules read these, and bubblewrap shows them too. The last is the loader that every program names.
_PUBLIC_FILES = (
    "/proc/cpuinfo", "/proc/meminfo", "/proc/stat", "/proc/loadavg", "/proc/uptime", "/proc/version", "/proc/vmstat",
    "/proc/filesystems", "/proc/sys/vm", "/lib64/ld-linux-x86-64.so.2",
)  # fmt: skip
_START_SUPERVISOR = """
import sys
sys.path.append(sys.argv[1])
from workers.sandbox.supervisor.main import main
main(sys.argv[2])
"""
_SPARE_DISK_BYTES = 256 * MB
_MAX_TMPDIR = 40  # A Unix socket's path, such as a data loader's, has only 108 bytes.


@dataclass(frozen=True)
class Landlock(Sandbox):
    name = "landlock"
    abi: int  # the version of Landlock's interface to use

    def prepare(self, layout: Layout, limits: Limits, pipes: Pipes, stack: ExitStack) -> Launch:
        parent = os.path.realpath(tempfile.gettempdir())
        if len(parent) > _MAX_TMPDIR:
            parent = os.path.realpath("/tmp")
        root = tempfile.mkdtemp(prefix="crashgrid-", dir=parent)
        stack.callback(_remove, root)
        launch = _Launch(root, layout)
        launch.fill_root()
        plan = Plan(
            abi=self.abi,
            root=root,
            writable=[root + folder for folder in WRITABLE],
            rights=_list_rights(root, layout),
            moved=["/dev/shm", *NAME_FILES],
            host_name=HOST_NAME,
            seccomp=SUPERVISED_FILTER,
            working_folder=root + WORKING_FOLDER,
            command=list(map(launch.to_host_paths, layout.command)),
            env={name: launch.to_host_paths(value) for name, value in layout.env.items()},
            max_tasks=limits.hard_tasks,
            info=pipes.info,
            events=pipes.events,
        )
        descriptor = memory_file(marshal.dumps(dict[str, Any](plan)), stack)
        python, source = [sys.executable, "-I", "-S", "-Xutf8"], Path(__file__).parents[2]
        launch.command = [*python, "-c", _START_SUPERVISOR, str(source), str(descriptor)]
        launch.descriptors = [descriptor]
        return launch


def _list_rights(root: str, layout: Layout) -> list[tuple[str, int]]:
    readable = [root, *map(str, layout.read_only.values()), *layout.host_paths, *_PUBLIC_FILES]
    return [
        *((path, kernel.READ) for path in readable),
        *((str(path), kernel.USE_DEVICE) for path in (*_DEVICES, *layout.devices.values())),
        *((root + folder, kernel.WRITE) for folder in WRITABLE),
    ]


def _remove(root: str) -> None:
    try:
        shutil.rmtree(root)
    except (OSError, RecursionError):
        subprocess.run([*REMOVE_FOLDER, root], env={"PATH": os.defpath}, stderr=subprocess.DEVNULL)


class _Launch(Launch):
    def __init__(self, root: str, layout: Layout) -> None:
        self._root, self._layout = root, layout
        self._links = {**layout.read_only, **layout.devices}
        self._spare_bytes = min(_SPARE_DISK_BYTES, shutil.disk_usage(root).free // 2)
        folders = {str(Path(path).parent) for path in (*self._links, *layout.files)} - {"/dev", "/opt", "/"}
        known = "|".join(map(re.escape, sorted({*WRITABLE, *self._links, *folders})))
        # In `./tmp` and in `{base}/tmp`, it is not the start of a path.
        self._paths = re.compile(rf"(?<![\w.~)\]}}*-])(?=(?:{known})(?![\w.-]))")

    def fill_root(self) -> None:
        paths = (*self._links, *self._layout.files, *self._layout.programs)
        for folder in {*WRITABLE, *(str(Path(path).parent) for path in paths)}:
            Path(self._root + folder).mkdir(parents=True, exist_ok=True)
        for path, source in self._links.items():
            Path(self._root + path).symlink_to(source.resolve(strict=True))
        for path, data in self._layout.files.items():
            if path == f"{WORKING_FOLDER}/{SCRIPT_FILE}":
                data = self.to_host_paths(data.decode(), is_code=True).encode()
            Path(self._root + path).write_bytes(data)
        for path, data in self._layout.programs.items():
            Path(self._root + path).write_bytes(data)
            Path(self._root + path).chmod(0o555)

    def to_host_paths(self, text: str, *, is_code: bool = False) -> str:
        def in_string(match: re.Match[str]) -> str:
            is_appended = text[max(0, match.start() - 2) : match.start()].rstrip().endswith("+")
            return match[0] if is_appended else self.to_host_paths(match[0])

        if is_code:
            return STRING_OR_COMMENT.sub(in_string, text)
        return self._paths.sub(lambda _: self._root, text)

    def to_layout_paths(self, text: str) -> str:
        for path, source in self._layout.read_only.items():  # Some programs resolve the links.
            text = text.replace(f"{source}/", f"{path}/")
        return text.replace(self._root, "")

    def list_processes(self, pid: int) -> list[Process]:
        return [Process(Path(f"/proc/{each}")) for each in list_group(pid)]

    def measure_storage(self, pid: int, processes: list[Process]) -> Storage:
        files = (file for process in processes for _, file in process.open_files)
        sockets = {file.st_ino for file in files if stat.S_ISSOCK(file.st_mode)}
        try:
            folders = [_measure_folder(self._root + folder, processes) for folder in WRITABLE]
        except OSError:  # A folder that is closed or too deep could hide any amount.
            return Storage([], 0, is_full=True)
        # On a full disk, writing to shared memory ends in SIGBUS, which would look like a crash.
        is_full = shutil.disk_usage(self._root).free < self._spare_bytes
        return Storage(folders, len(sockets) * SOCKET_BYTES, is_full)

    def kill(self, pid: int) -> None:
        os.killpg(pid, signal.SIGKILL)  # The seccomp filter keeps all the processes in one group.


def _measure_folder(folder: str, processes: list[Process]) -> FolderUse:
    """A deleted file still takes space while a process has it open or mapped."""
    sizes: dict[int, int] = {}
    for process in processes:
        sizes |= process.mapped_bytes(re.escape(os.fsencode(folder)) + rb"/.* \(deleted\)")
    for process in processes:
        for link, file in process.open_files:
            if link.startswith(folder):
                sizes[file.st_ino] = file.st_blocks * 512
    count = 0
    for count, file in enumerate(_walk(folder), 1):
        sizes[file.st_ino] = file.st_blocks * 512
        if count > MAX_FILES:
            break
    return FolderUse(sum(sizes.values()), count)


def _walk(folder: str) -> Iterator[os.stat_result]:
    waiting = [folder]
    while waiting:
        # The script may remove or replace anything meanwhile.
        with suppress(FileNotFoundError, NotADirectoryError), os.scandir(waiting.pop()) as entries:
            for entry in entries:
                with suppress(FileNotFoundError, NotADirectoryError):
                    yield entry.stat(follow_symlinks=False)
                    waiting += [entry.path] if entry.is_dir(follow_symlinks=False) else []
