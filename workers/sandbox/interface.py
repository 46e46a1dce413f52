"""What each kind of sandbox is given, and what it must supply to the runner."""

import os
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from typing import ClassVar, NamedTuple

from workers.sandbox.limits import Limits, Storage
from workers.sandbox.memory import Process
from workers.sandbox.supervisor import kernel

WORKING_FOLDER = "/tmp"
WRITABLE = (WORKING_FOLDER, "/dev/shm")

# conda's and uv's Pythons are built for an old glibc and have no `os.memfd_create`, so it is called by number.
_MEMFD_CREATE, _CLOSE_ON_EXEC = 319, 1


@dataclass(frozen=True)
class Layout:
    """All that a program in a sandbox can use. The keys and the command have the paths that a script knows."""

    command: Sequence[str]
    read_only: Mapping[str, Path]
    env: Mapping[str, str] = field(default_factory=dict)
    files: Mapping[str, bytes] = field(default_factory=dict)  # read-only, except in the writable folders
    programs: Mapping[str, bytes] = field(default_factory=dict)  # like `files`, but they can be run
    devices: Mapping[str, Path] = field(default_factory=dict)
    host_paths: Sequence[str] = ()  # read-only and under their own names, if the host has them


class Pipes(NamedTuple):
    """The descriptors that the sandbox writes to."""

    events: int  # the harness's events, such as "started" and "exit 0"
    errors: int  # the tracer's tracebacks and faulthandler's dumps
    info: int  # The sandbox writes `"child-pid": PID` here, and closes it.


class Launch(ABC):
    """One use of a sandbox. `pid` is always the id that the layout's program has on the host."""

    command: list[str]
    descriptors: list[int]  # the command must inherit these

    @abstractmethod
    def list_processes(self, pid: int) -> list[Process]: ...

    @abstractmethod
    def measure_storage(self, pid: int, processes: list[Process]) -> Storage: ...

    @abstractmethod
    def kill(self, pid: int) -> None:
        """Kill all the processes. The command exits when they are gone."""

    def to_host_paths(self, text: str, *, is_code: bool = False) -> str:
        """Change the layout's paths in an argument or in code into those that work in this sandbox."""
        return text

    def to_layout_paths(self, text: str) -> str:
        """Change them back in what the script prints, so that a log is the same under each sandbox."""
        return text


class Sandbox(ABC):
    name: ClassVar[str]

    @abstractmethod
    def prepare(self, layout: Layout, limits: Limits, pipes: Pipes, stack: ExitStack) -> Launch:
        """The caller closes `stack` after the command has ended."""


def memory_file(data: bytes, stack: ExitStack) -> int:
    descriptor = kernel.call(_MEMFD_CREATE, b"crashgrid", _CLOSE_ON_EXEC)
    stack.callback(os.close, descriptor)
    os.pwrite(descriptor, data, 0)
    return descriptor
