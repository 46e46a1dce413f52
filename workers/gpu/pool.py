"""Decides which of the host's GPUs can run a build, and lends each GPU to one run at a time."""

import contextlib
import threading
from collections.abc import Iterator
from pathlib import Path

from filelock import FileLock, Timeout

from app.builds.build import Backend, Build
from app.errors import HostError
from app.hosts import Gpu
from app.libraries.registry import runtime_of
from workers.gpu.driver import find_device_files, find_driver
from workers.sandbox.environment import Device

POLL_SECONDS = 0.1


class UnsupportedBuild(HostError):
    """Nothing is broken, but this host cannot run that build."""

    def __init__(self, subject: str, missing: str) -> None:
        super().__init__(f"{subject} needs {missing}")
        self.missing = missing


class GpuWaitStopped(HostError):
    """This is not a fault of the build or of the host."""


def missing_on_host(build: Build) -> str | None:
    """Return the end of the sentence "It needs …", as far as that is known without a download."""
    if build.backend is not Backend.GPU:
        return runtime_of(build).lacks
    driver = find_driver()
    if not driver.gpus or not driver.version:
        return f"a GPU, and {driver.problem}"
    if not (cuda := runtime_of(build).cuda):
        return None
    first = driver.gpus[0]
    card = None if _suitable_gpus(build) else cuda.missing_card(build.id, first.name, first.capability)
    return cuda.missing_toolkit() or card or cuda.missing_driver(driver.version)


def _suitable_gpus(build: Build) -> list[Gpu]:
    cuda, gpus = runtime_of(build).cuda, find_driver().gpus
    return [gpu for gpu in gpus if not (cuda and cuda.missing_card(build.id, gpu.name, gpu.capability))]


@contextlib.contextmanager
def borrow_gpu(cache: Path, build: Build, stop: threading.Event | None = None) -> Iterator[Device | None]:
    """Wait for a free card and yield it. Yield None if the build needs no card, or if no card suits it."""
    gpus = _suitable_gpus(build) if build.backend is Backend.GPU else []
    if not gpus:
        yield None
        return
    stop = stop or threading.Event()
    while not (locked := _lock_free_gpu(cache, gpus)):
        if stop.wait(POLL_SECONDS):
            raise GpuWaitStopped("the run was stopped while it waited for a GPU")
    gpu, lock = locked
    try:
        yield find_device_files(gpu)
    finally:
        lock.release()


def _lock_free_gpu(cache: Path, gpus: list[Gpu]) -> tuple[Gpu, FileLock] | None:
    for gpu in gpus:
        lock = FileLock(cache / "pins" / f"{gpu.uuid}.lock")  # so all users of the cache share the pool
        try:
            lock.acquire(blocking=False)
        except Timeout:
            continue
        except OSError as error:
            raise HostError(f"cannot write to {cache}: {error.strerror or error}") from error
        return gpu, lock
    return None
