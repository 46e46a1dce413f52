"""Describes this machine, for a worker's announcement."""

import functools
import os
import platform
import re
import shutil
import socket
from pathlib import Path

from app.builds.build import Backend
from app.builds.catalogue import Catalogue
from app.errors import HostError
from app.hosts import Host
from app.libraries.registry import RELEASES
from app.settings import Settings, usable_cores
from workers.builds.install import is_installed
from workers.builds.tools import require_supported_host
from workers.gpu.driver import find_driver
from workers.sandbox.choice import NoSandbox, choose_sandbox
from workers.sandbox.limits import MB

CPU_INFO = Path("/proc/cpuinfo")
CGROUP = Path("/sys/fs/cgroup")  # in a container, this has the container's limits

_MKLDNN_FEATURE = re.compile(r"sse4_[12]|fma|f16c|avx\w*|amx\w*")


def describe_host(settings: Settings, catalogue: Catalogue = RELEASES, sandbox: str | None = None) -> Host:
    """Every heartbeat calls this, so it must stay cheap. Only builds in `catalogue` count as installed."""
    driver = find_driver()
    cpu, features = _read_cpu_info()
    return Host(
        name=socket.gethostname(),
        cpu=cpu,
        cpu_features=features,
        cores=_count_cores(),
        memory_mb=_memory_mb(),
        gpus=driver.gpus,
        driver=driver.version,
        installed=tuple(b.id for b in catalogue.builds.values() if is_installed(settings.cache, b)),
        free_disk_mb=free_disk_mb(settings.cache),
        sandbox=sandbox,
    )


def count_slots(settings: Settings, host: Host, queues: list[str]) -> int:
    """Return how many scripts may run at once. Few come near the memory limit, so each counts as half of it."""
    if "concurrency" in settings.model_fields_set:
        return settings.concurrency
    wanted = len(host.gpus) if queues == [Backend.GPU] else host.cores
    return max(1, min(wanted, 2 * host.memory_mb // settings.memory_mb))


def require_sandbox(settings: Settings) -> None:
    if problem := find_host_problem(settings):
        raise HostError(problem)


def find_host_problem(settings: Settings) -> str | None:
    """Return why no script can run on this host, or None."""
    try:
        require_supported_host()
    except HostError as error:
        return f"{error}: run scripts on such a host, or connect one with `crashgrid worker`"
    try:
        choose_sandbox(settings.cache, settings.sandbox)
    except NoSandbox as failure:
        if not failure.may_work_later:
            return f"this host cannot start a sandbox: {failure}. `crashgrid doctor` shows a cure"
    return None


def find_sandbox_name(settings: Settings) -> str | None:
    try:
        require_supported_host()
        return choose_sandbox(settings.cache, settings.sandbox).name
    except HostError:
        return None


def free_disk_mb(folder: Path) -> int:
    return shutil.disk_usage(nearest_existing_folder(folder)).free // MB


def nearest_existing_folder(folder: Path) -> Path:
    return next(path for path in (folder, *folder.parents) if os.access(path, os.F_OK))


@functools.cache
def _read_cpu_info() -> tuple[str, tuple[str, ...]]:
    fields = dict(re.findall(r"^(model name|flags)\s*: (.*)", _read(CPU_INFO), re.M))
    features = sorted(filter(_MKLDNN_FEATURE.fullmatch, fields.get("flags", "").split()))
    return fields.get("model name") or platform.machine(), tuple(features)


def _count_cores() -> int:
    cores = usable_cores()
    quota = re.match(r"(\d+) (\d+)", _read(CGROUP / "cpu.max"))
    return min(cores, max(1, int(quota[1]) // int(quota[2]))) if quota else cores


def _memory_mb() -> int:
    limits = [_read(CGROUP / name).strip() for name in ("memory.max", "memory/memory.limit_in_bytes")]
    physical = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    return min([physical, *(int(limit) for limit in limits if limit.isdigit())]) // MB


def _read(path: Path) -> str:
    try:
        return path.read_text()
    except OSError:  # the host is not Linux, or has no such limit
        return ""
