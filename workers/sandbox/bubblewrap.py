"""Builds the bubblewrap command, which decides what a script can see, and checks that it can start."""

import contextlib
import ctypes
import functools
import os
import sys
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from subprocess import DEVNULL, PIPE

from app.builds.build import Build
from app.errors import HostError
from app.libraries.library import Library
from app.libraries.registry import library_of, runtime_of
from app.processes import spawn
from app.reports.script import SCRIPT_FILE, Script
from app.text import tail_as_one_line
from workers.sandbox.gpu import Device, gpu_arguments, gpu_library_folders
from workers.sandbox.limits import WRITABLE, Limits
from workers.sandbox.seccomp import FILTER

PYTHON, DEPENDENCIES, SITE = "/opt/python", "/opt/base", "/opt/site-packages"
HARNESS_FOLDER = "/opt/harness"
PACKAGES, WORKING_FOLDER = "/opt/packages", "/tmp"
HARNESS = f"{HARNESS_FOLDER}/harness.py"
_INSIDE = Path(__file__).with_name("inside")

_GLIBC = (
    "ld-linux-x86-64.so.2", "libc.so.6", "libdl.so.2", "libm.so.6", "libpthread.so.0", "librt.so.1", "libutil.so.1",
)  # fmt: skip
_LIBGCC = "libgcc_s.so.1"

# By default, thread pools grow with the host's cores, and so would a run's tasks and memory.
# OpenMP's idle threads spin by default, which makes two runs that share cores five times slower.
_DEFAULT_ENV = {"OPENBLAS_NUM_THREADS": "1", "OMP_WAIT_POLICY": "passive"}
_FIXED_ENV = {
    "HOME": "/tmp",
    "USER": "nobody",
    "LANG": "C.UTF-8",
    "PATH": f"{PYTHON}/bin",
    "LD_LIBRARY_PATH": f"{PYTHON}/lib:/lib64",
    "PYTHONHOME": PYTHON,
    "PYTHONPATH": f"{HARNESS_FOLDER}:{SITE}:{DEPENDENCIES}",
    "PYTHONUTF8": "1",
    "PYTHONUNBUFFERED": "1",
    "PYTHONNOUSERSITE": "1",
}
# conda's and uv's Pythons are built for an old glibc and have no `os.memfd_create`, so it is called by number.
_MEMFD_CREATE, _CLOSE_ON_EXEC = 319, 1
_LIBC = ctypes.CDLL(None, use_errno=True)
# The only program in an empty sandbox is glibc's loader.
_TEST_PROGRAM = ("/lib64/ld-linux-x86-64.so.2", "--library-path", "/lib64", "--list", "/lib64/libm.so.6")


@dataclass(frozen=True)
class Environment:
    """This is an installed build, with everything that is needed to run a script on it."""

    build: Build
    cache: Path
    bubblewrap: Path
    python: Path  # Python and the C++ runtime
    dependencies: Path  # the wheels that the library needs
    site: Path  # the library itself
    toolkit: Path | None = None  # CUDA's libraries
    device: Device | None = None  # the GPU that this run may use
    fingerprint: str = ""  # a digest of the installed packages
    packages: tuple[Path, ...] = ()  # the folders of the packages that are supplied for the script
    package_versions: tuple[str, ...] = ()
    files: Mapping[str, bytes] = field(default_factory=dict)  # the script's attached files, by name


def base_command(bubblewrap: Path, cache: Path) -> list[str]:
    """Return the start of the command. It runs bubblewrap as an unprivileged user, with all namespaces new."""
    launcher = [sys.executable, "-I", "-S", str(Path(__file__).with_name("unprivileged.py")), str(cache)]
    return [
        *(launcher if os.geteuid() == 0 else []),
        str(bubblewrap),
        *("--unshare-all", "--unshare-user", "--disable-userns", "--cap-drop", "ALL"),
        *("--uid", "65534", "--gid", "65534", "--hostname", "sandbox"),
        *("--die-with-parent", "--new-session", "--as-pid-1", "--clearenv"),
        *("--proc", "/proc", "--dev", "/dev"),
        *(word for name in _GLIBC for word in _bind_host_library(name)),
    ]


def bundled_folder(library: Library) -> str:
    """A wheel that was made from a source tree keeps the native libraries that it links to in this folder."""
    return f"{library.package}.bundled"


def sandbox_files(environment: Environment, script: Script) -> dict[str, bytes]:
    """Return the harness's files, the attached ones and the script, by their paths in the sandbox."""
    harness = _harness_files(library_of(environment.build))
    working = {**environment.files, SCRIPT_FILE: script.code.encode()}
    return {f"{HARNESS_FOLDER}/{name}": data for name, data in harness.items()} | {
        f"{WORKING_FOLDER}/{name}": data for name, data in working.items()
    }


@functools.cache
def _harness_files(library: Library) -> dict[str, bytes]:
    sources = {
        "harness.py": _INSIDE / "harness.py",
        "sitecustomize.py": _INSIDE / "tracer.py",
        "library_hooks.py": library.running.hooks,
    }
    return {name: path.read_bytes() for name, path in sources.items()}


def run_arguments(
    environment: Environment, script: Script, limits: Limits, files: dict[str, int], pipes: tuple[int, int]
) -> list[str]:
    """Return the rest of the command. `files` are descriptors, and `pipes` are for the events and the errors."""
    library = library_of(environment.build)
    env = _DEFAULT_ENV | dict(library.running.default_env) | script.env | _FIXED_ENV
    arguments = [
        *("--ro-bind", str(environment.python), PYTHON),
        *("--ro-bind", str(environment.dependencies), DEPENDENCIES),
        *("--ro-bind", str(environment.site), SITE),
    ]
    for folder in environment.packages:  # These come last on the path, so they replace nothing of the build.
        arguments += ["--ro-bind", str(folder), f"{PACKAGES}/{folder.name}"]
        env["PYTHONPATH"] += f":{PACKAGES}/{folder.name}"
    if runtime_of(environment.build).needs_host_libgcc:
        arguments += _bind_host_library(_LIBGCC)
        env["LD_PRELOAD"] = f"/lib64/{_LIBGCC}"
    # Python's own RPATH can still put a library of the runtime ahead of a bundled one of that name.
    bundled = [f"{SITE}/{name}"] if (environment.site / (name := bundled_folder(library))).is_dir() else []
    for_gpu = gpu_library_folders(environment.toolkit, environment.device)
    env["LD_LIBRARY_PATH"] = ":".join([*bundled, env["LD_LIBRARY_PATH"], *for_gpu])
    for writable in WRITABLE:
        arguments += ["--size", str(limits.hard_disk_bytes), "--tmpfs", writable]
    for path, descriptor in files.items():
        arguments += [
            "--ro-bind-data" if path.startswith(HARNESS_FOLDER) else "--file",
            str(descriptor),
            path,
        ]
    for name, value in env.items():
        arguments += ["--setenv", name, value]
    arguments += gpu_arguments(environment.toolkit, environment.device)
    return [
        *arguments,
        *("--chdir", WORKING_FOLDER),
        *("--remount-ro", "/dev", "--remount-ro", "/"),
        *("--", f"{PYTHON}/bin/python", HARNESS, *map(str, pipes), str(limits.hard_tasks)),
        *(SCRIPT_FILE, *script.args),
    ]


def missing_host_libraries() -> list[str]:
    return [name for name in (*_GLIBC, _LIBGCC) if not (_glibc_folder() / name).exists()]


def _bind_host_library(name: str) -> list[str]:
    return ["--ro-bind", str(_glibc_folder() / name), f"/lib64/{name}"]


@functools.cache
def _glibc_folder() -> Path:
    for line in Path("/proc/self/maps").read_text().splitlines():
        library = Path(line.split(maxsplit=5)[-1])
        if library.match("libc.so.6") or library.match("libc-2.*.so"):
            return library.parent
    raise HostError("the builds need glibc, and this host uses another C library")


def memory_file(data: bytes, stack: contextlib.ExitStack) -> int:
    descriptor: int = _LIBC.syscall(_MEMFD_CREATE, b"crashgrid", _CLOSE_ON_EXEC)
    if descriptor < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    stack.callback(os.close, descriptor)
    os.pwrite(descriptor, data, 0)
    return descriptor


def find_sandbox_problem(bubblewrap: Path, cache: Path) -> str | None:
    command = [*base_command(bubblewrap, cache), "--size", "4096", "--tmpfs", "/tmp"]
    try:
        with contextlib.ExitStack() as stack:
            seccomp = memory_file(FILTER, stack)
            command += ["--seccomp", str(seccomp), "--", *_TEST_PROGRAM]
            with spawn(command, stdout=DEVNULL, stderr=PIPE, pass_fds=[seccomp], env={}, cwd="/") as process:
                stderr = process.communicate()[1].decode(errors="replace")
    except OSError as error:
        return str(error)
    return (tail_as_one_line(stderr) or f"status {process.returncode}") if process.returncode else None
