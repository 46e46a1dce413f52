"""Runs the installers. Finds the programs that crashgrid needs on the host, or installs them from conda-forge."""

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
from app.processes import python_module_command, spawn
from app.text import tail_as_one_line
from workers.builds.folders import ensure_folder
from workers.builds.manifest import is_intact
from workers.sandbox.environment import PYTHON, UNWINDER

BUBBLEWRAP_PACKAGES = ("bubblewrap>=0.8",)  # the first version with --disable-userns
REDIS_PACKAGES = ("redis-server>=6",)
# Later versions allocate memory in their signal handler, which can hang once the heap is damaged.
UNWINDER_PACKAGES = ("glog=0.6",)

_CREDENTIALS = re.compile(r"(?<=://)[^/\s]*@")
_REFUSED = re.compile(r"hint: An index[\w\s]*\(`?\w+://([^/\s)`]+)[^)]*\)[\w\s]*\(?\b(40[13])\b")


class NoWheel(HostError):
    """The package index answered, and has no wheel that fits."""


class BadWheel(HostError):
    """The index answered, but not with the wheel that it had listed."""

    missing = "its wheel, which the index no longer has or which is broken"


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


def ensure_conda(cache: Path, name: str, specs: Sequence[str], prefix: str | None = None) -> Path:
    """The tools have many packages in common, so they share their downloads, and keep them."""
    folder = tool_folder(cache, name, specs)
    prefix = prefix or str(folder)
    downloads = cache / "downloads"
    return ensure_folder(folder, lambda staging: _run_conda(name, specs, staging, prefix, downloads))


def install_conda(what: str, specs: Sequence[str], folder: Path, prefix: str, downloads: Path) -> None:
    """Fill `folder` with packages that will be used at `prefix`."""
    _run_conda(what, specs, folder, prefix, downloads)
    # Its hard links would keep gigabytes in use. It moves first, because rattler would trust a half-removed package.
    shutil.rmtree(downloads.rename(folder / ".downloads"))


def _run_conda(what: str, specs: Sequence[str], folder: Path, prefix: str, downloads: Path) -> None:
    command = [*python_module_command("workers.builds.conda"), str(folder), prefix, str(downloads), *specs]
    run_install_command(f"install {what} from conda-forge", command)


def run_install_command(what: str, command: Sequence[str | Path], env: dict[str, str] | None = None) -> None:
    try:
        process = spawn(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, env=env, umask=0o022)
    except OSError as error:
        raise HostError(f"could not {what}: {error}") from error
    with process:
        try:
            output = process.communicate()[0].decode(errors="replace")
        finally:  # after Ctrl-C, the process must not keep writing into a folder that is no longer locked
            process.kill()
            process.wait()
    if process.returncode:
        output = _CREDENTIALS.sub("", output) or f"status {process.returncode}"
        kind, cause = _explain_failure(output)
        raise kind(f"could not {what}: {cause}")


def _explain_failure(output: str) -> tuple[type[HostError], str]:
    # In these two cases, uv says that there is no such package, which would be stored as a fact about the release.
    if refused := _REFUSED.search(output):
        return HostError, f"the index at {refused[1]} answered {refused[2]}"
    if "network was disabled" in output:
        return HostError, "uv is set to work offline"
    if "No solution found" in output:
        return NoWheel, tail_as_one_line(output.partition("hint:")[0])
    if re.search(r"Hash mismatch|404 Not Found|Failed to (?:unzip|extract|read `)", output):
        return BadWheel, tail_as_one_line(output)
    if "No space left on device" in output:
        return HostError, "the cache's disk is full; free some space, or move CRASHGRID_CACHE"
    if request := re.search(r"error sending request for url \((\w+://[^/)\s]+)", output):
        last = tail_as_one_line(re.split(r"(?i)caused by:|cause:", output)[-1])  # the most useful of a chain
        return HostError, f"{request[1]} cannot be reached ({last}); check the network and the proxy"
    return HostError, tail_as_one_line(output)
