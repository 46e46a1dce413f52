"""Finds the programs that crashgrid needs on the host, or installs them from conda-forge."""

import functools
import hashlib
import platform
import re
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from app.builds.build import Build
from app.errors import HostError
from app.libraries.registry import runtime_of
from app.processes import python_module_command
from workers.builds.folders import ensure_folder, run_install_command
from workers.builds.manifest import is_intact
from workers.sandbox.environment import PYTHON, UNWINDER

BUBBLEWRAP_PACKAGES = ("bubblewrap>=0.8",)  # the first version with --disable-userns
REDIS_PACKAGES = ("redis-server>=6",)
# Later versions allocate memory in their signal handler, which can hang once the heap is damaged.
UNWINDER_PACKAGES = ("glog=0.6",)


def tool_folder(cache: Path, name: str, contents: Sequence[str]) -> Path:
    """The folder's name depends on its contents, so that different releases of crashgrid can share a cache."""
    return cache / "tools" / f"{name}-{hashlib.sha256(' '.join(contents).encode()).hexdigest()[:8]}"


def require_supported_host() -> None:
    if sys.platform != "linux" or platform.machine() != "x86_64":
        host = f"{platform.machine()} {platform.system()}"
        raise HostError(f"builds run only on x86-64 Linux, and this host is {host}")


@functools.cache
def host_bubblewrap() -> Path | None:
    """The system's bubblewrap is preferred, because AppArmor lets no other copy create namespaces."""
    if not (program := shutil.which("bwrap", path="/usr/bin:/bin:/usr/local/bin")):
        return None
    version = subprocess.run([program, "--version"], capture_output=True, text=True).stdout
    return Path(program) if [int(part) for part in re.findall(r"\d+", version)] >= [0, 8] else None


def ensure_bubblewrap(cache: Path) -> Path:
    return host_bubblewrap() or ensure_conda(cache, "bubblewrap", BUBBLEWRAP_PACKAGES) / "bin/bwrap"


def ensure_redis(cache: Path) -> Path:
    if program := shutil.which("redis-server"):
        return Path(program)
    return ensure_conda(cache, "redis", REDIS_PACKAGES) / "bin/redis-server"


def ensure_unwinder(cache: Path) -> Path:
    return ensure_conda(cache, "unwinder", UNWINDER_PACKAGES, prefix=UNWINDER)


def has_redis(cache: Path) -> bool:
    return bool(shutil.which("redis-server")) or is_intact(tool_folder(cache, "redis", REDIS_PACKAGES))


def python_folder(cache: Path, build: Build) -> Path:
    return tool_folder(cache, "python", runtime_of(build).conda_packages)


def ensure_python(cache: Path, build: Build) -> Path:
    return ensure_conda(cache, "python", runtime_of(build).conda_packages, prefix=PYTHON)


def install_conda(what: str, specs: Sequence[str], folder: Path, prefix: str, downloads: Path) -> None:
    """Fill `folder` with packages that will be used at `prefix`."""
    command = [*python_module_command("workers.builds.conda"), str(folder), prefix, str(downloads), *specs]
    run_install_command(f"install {what} from conda-forge", command)


def ensure_conda(cache: Path, name: str, specs: Sequence[str], prefix: str | None = None) -> Path:
    folder = tool_folder(cache, name, specs)
    prefix = prefix or str(folder)
    downloads = cache / "downloads"
    return ensure_folder(folder, lambda staging: install_conda(name, specs, staging, prefix, downloads))
