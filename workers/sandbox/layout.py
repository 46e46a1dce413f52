"""What a script can see: bubblewrap's arguments."""

import functools
import os
import sys
from dataclasses import dataclass
from pathlib import Path

from app.errors import HostError
from app.reports.script import SCRIPT_FILE, Script
from workers.sandbox.gpu import Device, gpu_arguments, gpu_library_folders
from workers.sandbox.limits import WRITABLE, Limits

RUNTIME, BASE, SITE = "/opt/python", "/opt/base", "/opt/site-packages"
HARNESS_FOLDER = "/opt/harness"
HARNESS, WITNESS = f"{HARNESS_FOLDER}/harness.py", f"{HARNESS_FOLDER}/sitecustomize.py"
BUNDLED = "mxnet.bundled"  # in a wheel made from a source tree: the libraries that it links to

_GLIBC = (
    "ld-linux-x86-64.so.2",
    "libc.so.6",
    "libdl.so.2",
    "libm.so.6",
    "libpthread.so.0",
    "librt.so.1",
    "libutil.so.1",
)
_LIBGCC = "libgcc_s.so.1"

# Thread pools otherwise grow with the host's cores, and with them a run's tasks and memory.
# OpenMP's idle threads spin by default, which makes two runs that share cores five times slower.
_DEFAULT_ENV = {"OPENBLAS_NUM_THREADS": "1", "MXNET_OMP_MAX_THREADS": "2", "OMP_WAIT_POLICY": "passive"}
_FIXED_ENV = {
    "HOME": "/tmp",
    "USER": "nobody",
    "LANG": "C.UTF-8",
    "PATH": f"{RUNTIME}/bin",
    "LD_LIBRARY_PATH": f"{RUNTIME}/lib:/lib64",
    "PYTHONHOME": RUNTIME,
    "PYTHONPATH": f"{HARNESS_FOLDER}:{SITE}:{BASE}",
    "PYTHONUTF8": "1",
    "PYTHONUNBUFFERED": "1",
    "PYTHONNOUSERSITE": "1",
}


@dataclass(frozen=True)
class Environment:
    """An installed build, with all that running it takes."""

    cache: Path
    bubblewrap: Path
    runtime: Path  # Python and the C++ runtime
    base: Path  # NumPy and MXNet's other dependencies
    site: Path  # MXNet
    host_libgcc: bool = False
    fingerprint: str = ""
    toolkit: Path | None = None  # CUDA's libraries
    device: Device | None = None  # the GPU lent to this run


def bubblewrap_command(bubblewrap: Path, cache: Path) -> list[str]:
    """Bubblewrap, started by an unprivileged user, with every namespace of its own."""
    launcher = [sys.executable, "-I", "-S", str(Path(__file__).with_name("unprivileged.py")), str(cache)]
    return [
        *(launcher if os.geteuid() == 0 else []),
        str(bubblewrap),
        *("--unshare-all", "--unshare-user", "--disable-userns", "--cap-drop", "ALL"),
        *("--uid", "65534", "--gid", "65534", "--hostname", "sandbox"),
        *("--die-with-parent", "--new-session", "--as-pid-1", "--clearenv"),
        *("--proc", "/proc", "--dev", "/dev"),
        *(word for name in _GLIBC for word in _host_library(name)),
    ]


@dataclass(frozen=True)
class Descriptors:
    """The first three hold the files that the sandbox gets. It writes to the other two."""

    harness: int
    witness: int
    code: int
    events: int
    errors: int


def run_arguments(environment: Environment, script: Script, limits: Limits, given: Descriptors) -> list[str]:
    """The rest of the command."""
    env = _DEFAULT_ENV | script.env | _FIXED_ENV
    arguments = [
        *("--ro-bind", str(environment.runtime), RUNTIME),
        *("--ro-bind", str(environment.base), BASE),
        *("--ro-bind", str(environment.site), SITE),
        *("--ro-bind-data", str(given.harness), HARNESS),
        *("--ro-bind-data", str(given.witness), WITNESS),
    ]
    if environment.host_libgcc:
        arguments += _host_library(_LIBGCC)
        env["LD_PRELOAD"] = f"/lib64/{_LIBGCC}"
    # Python's own RPATH can still put a library of the runtime ahead of a bundled one of that name.
    bundled = [f"{SITE}/{BUNDLED}"] if (environment.site / BUNDLED).is_dir() else []
    for_gpu = gpu_library_folders(environment.toolkit, environment.device)
    env["LD_LIBRARY_PATH"] = ":".join([*bundled, env["LD_LIBRARY_PATH"], *for_gpu])
    for folder in WRITABLE:
        arguments += ["--size", str(limits.hard_disk_bytes), "--tmpfs", folder]
    for name, value in env.items():
        arguments += ["--setenv", name, value]
    arguments += gpu_arguments(environment.toolkit, environment.device)
    return [
        *arguments,
        *("--file", str(given.code), f"/tmp/{SCRIPT_FILE}", "--chdir", "/tmp"),
        *("--remount-ro", "/dev", "--remount-ro", "/"),
        *(
            "--",
            f"{RUNTIME}/bin/python",
            HARNESS,
            str(given.events),
            str(given.errors),
            str(limits.hard_tasks),
        ),
        *(SCRIPT_FILE, *script.args),
    ]


def missing_host_libraries() -> list[str]:
    return [name for name in (*_GLIBC, _LIBGCC) if not (_glibc_folder() / name).exists()]


def _host_library(name: str) -> list[str]:
    return ["--ro-bind", str(_glibc_folder() / name), f"/lib64/{name}"]


@functools.cache
def _glibc_folder() -> Path:
    for line in Path("/proc/self/maps").read_text().splitlines():
        library = Path(line.split(maxsplit=5)[-1])
        if library.match("libc.so.6") or library.match("libc-2.*.so"):
            return library.parent
    raise HostError("MXNet's wheels need glibc, and this host uses another C library")
