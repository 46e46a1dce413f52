"""Which of the host's GPUs can run a build, and the pool that lends each to one run at a time."""

import contextlib
import threading
from collections.abc import Iterator
from pathlib import Path

from filelock import FileLock, Timeout

from app.builds.build import Backend, Build
from app.errors import HostError
from app.hosts import Gpu
from app.libraries.registry import runtime_of
from workers.gpu.driver import find_device, find_driver
from workers.sandbox.gpu import Device

POLL_SECONDS = 0.1


class UnsupportedBuild(HostError):
    """Nothing is broken, but this host cannot run that build."""

    def __init__(self, build: Build, what: str, lead: str | None = None) -> None:
        super().__init__(f"{lead or build.id} needs {what}")
        self.what = what


def missing_on_host(build: Build) -> str | None:
    """What is known without a download. It ends the sentence "It needs …"."""
    if build.backend is not Backend.GPU:
        return None
    driver = find_driver()
    if not driver.gpus or not driver.version:
        return f"a GPU, and {driver.problem}"
    if not (cuda := runtime_of(build).cuda):
        return None
    first = driver.gpus[0]
    card = None if fitting_gpus(build) else cuda.missing_card(build.id, first.name, first.capability)
    return cuda.missing_toolkit() or card or cuda.missing_driver(driver.version)


def fitting_gpus(build: Build) -> list[Gpu]:
    cuda, gpus = runtime_of(build).cuda, find_driver().gpus
    return [gpu for gpu in gpus if not (cuda and cuda.missing_card(build.id, gpu.name, gpu.capability))]


@contextlib.contextmanager
def borrow_gpu(cache: Path, build: Build, stop: threading.Event | None = None) -> Iterator[Device | None]:
    """Waits for a free card. Gives None if the build needs none, or none fits.

    The locks are files, so that all processes that share the cache share the pool.
    """
    gpus = fitting_gpus(build) if build.backend is Backend.GPU else []
    if not gpus:
        yield None
        return
    stop = stop or threading.Event()
    while not (taken := _take(cache, gpus)):
        if stop.wait(POLL_SECONDS):
            raise Stopped("the run was stopped while it waited for a GPU")
    gpu, lock = taken
    try:
        yield find_device(gpu)
    finally:
        lock.release()


class Stopped(HostError):
    """It says nothing about the build or the host."""


def _take(cache: Path, gpus: list[Gpu]) -> tuple[Gpu, FileLock] | None:
    for gpu in gpus:
        lock = FileLock(cache / "pins" / f"{gpu.uuid}.lock")
        try:
            lock.acquire(blocking=False)
        except Timeout:
            continue
        except OSError as error:
            raise HostError(f"cannot write to {cache}: {error.strerror or error}") from error
        return gpu, lock
    return None
