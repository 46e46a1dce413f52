"""Decides what a script on an installed build can see, under any sandbox."""

import functools
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from app.builds.build import Build
from app.errors import HostError
from app.libraries.library import Library
from app.libraries.registry import library_of, runtime_of
from app.reports.script import SCRIPT_FILE, Script
from workers.sandbox.interface import WORKING_FOLDER, Layout, Pipes, Sandbox

PYTHON, DEPENDENCIES, SITE, PACKAGES = "/opt/python", "/opt/base", "/opt/site-packages", "/opt/packages"
HARNESS, CUDA, DRIVER, UNWINDER = "/opt/harness", "/opt/cuda", "/opt/driver", "/opt/unwinder"
PREPARED = "/opt/prepared"
_INSIDE = Path(__file__).with_name("inside")

HOST_NAME = "sandbox"
# With these, glibc resolves the names of loopback, and knows at once that it can resolve no other.
NAME_FILES = {
    "/etc/hosts": f"127.0.0.1 localhost\n127.0.0.1 {HOST_NAME}\n::1 localhost\n".encode(),
    "/etc/nsswitch.conf": b"hosts: files\n",
}

GLIBC = (
    "ld-linux-x86-64.so.2", "libc.so.6", "libdl.so.2", "libm.so.6", "libpthread.so.0", "librt.so.1", "libutil.so.1",
)  # fmt: skip
_LIBGCC = "libgcc_s.so.1"
# This reads /etc/hosts. From 2.34, glibc does that itself, and the host may not have the file.
_HOSTS_READER = "libnss_files.so.2"
# libcuda looks here to learn that the kernel's modules are loaded, and how memory is laid out.
_READ_BY_CUDA = (
    "/sys/module/nvidia", "/sys/module/nvidia_uvm", "/sys/devices/system/node", "/proc/driver/nvidia",
    "/proc/driver/nvidia-uvm", "/proc/devices", "/proc/modules",
)  # fmt: skip
# The system's programs, libraries and headers, where every common distribution has its compiler.
_IN_USR = ("bin", "include", "lib", "lib64", "libexec")
_COMPILER = ("/bin", "/lib", *(f"/usr/{name}" for name in _IN_USR), "/etc/alternatives")
# Triton 2.1 ignores TRITON_LIBCUDA_PATH, and finds the driver only by asking `ldconfig -p`.
_LDCONFIG = b'#!/bin/sh\necho "libcuda.so (libc6,x86-64) => $TRITON_LIBCUDA_PATH/libcuda.so"\n'

# By default, thread pools grow with the host's cores, and so would a run's tasks and memory.
# OpenMP's idle threads spin by default, which makes two runs that share cores five times slower.
_DEFAULT_ENV = {"OPENBLAS_NUM_THREADS": "1", "OMP_WAIT_POLICY": "passive"}
_FIXED_ENV = {
    "HOME": WORKING_FOLDER,
    "TMPDIR": WORKING_FOLDER,
    "USER": "nobody",
    "LANG": "C.UTF-8",
    "PATH": f"{PYTHON}/bin",
    "PYTHONHOME": PYTHON,
    "CONDA_PREFIX": PYTHON,
    "PYTHONUTF8": "1",
    "PYTHONUNBUFFERED": "1",
    "PYTHONNOUSERSITE": "1",
}


@dataclass(frozen=True)
class Device:
    uuid: str
    nodes: tuple[Path, ...]
    libraries: tuple[Path, ...]  # the driver's libraries, with libcuda first; they match the kernel module


@dataclass(frozen=True)
class Environment:
    """This is an installed build, with everything that is needed to run a script on it."""

    build: Build
    cache: Path
    sandbox: Sandbox
    python: Path  # Python and the C++ runtime
    # A build from conda-forge has neither of the next two folders, because all of it is in `python`.
    dependencies: Path | None = None  # the wheels that the library needs
    site: Path | None = None  # the library itself
    toolkit: Path | None = None  # CUDA's libraries
    unwinder: Path | None = None  # glog, for a debugger run
    device: Device | None = None  # the GPU that this run may use
    fingerprint: str = ""  # a digest of the installed packages
    packages: tuple[Path, ...] = ()  # the folders of the packages that are supplied for the script
    package_versions: tuple[str, ...] = ()
    files: Mapping[str, bytes] = field(default_factory=dict)  # the script's attached files, by name
    prepared: Path | None = None  # the folder of the build's prepared results


def layout_of(environment: Environment, script: Script, pipes: Pipes) -> Layout:
    library, device, toolkit = library_of(environment.build), environment.device, environment.toolkit
    # Supplied packages come last on the path, so they replace nothing of the build.
    own = {SITE: environment.site, DEPENDENCIES: environment.dependencies}
    modules = {path: folder for path, folder in own.items() if folder}
    packages = {f"{PACKAGES}/{folder.name}": folder for folder in environment.packages}
    in_python = f"{PYTHON}/lib/python{runtime_of(environment.build).python}/site-packages"
    read_only = {PYTHON: environment.python, **modules, **packages, **host_libraries(GLIBC)}
    read_only |= {path: file for path, file in host_libraries([_HOSTS_READER]).items() if file.exists()}
    env = _DEFAULT_ENV | dict(library.running.default_env) | script.env | _FIXED_ENV
    env["PYTHONPATH"] = ":".join([HARNESS, *(modules or [in_python]), *packages])
    env["GLIBC_TUNABLES"] = _with_executable_stack(script.env.get("GLIBC_TUNABLES", ""))
    env["HARNESS_BACKEND"] = environment.build.backend.value
    host_paths = list(_READ_BY_CUDA if device else ())
    if gets_compiler(environment, script.code):
        host_paths += _COMPILER
        env["PATH"] += ":/usr/bin"
        # conda-forge keeps SLEEF's header here. Without it, PyTorch before 2.5 silently uses no vector instructions.
        env["CPLUS_INCLUDE_PATH"] = f"{PYTHON}/include"
    searched = [f"{PYTHON}/lib", "/lib64"]
    if environment.site and (environment.site / bundled_folder(library)).is_dir():
        # Python's own RPATH can still put a library of the runtime ahead of a bundled one of that name.
        searched.insert(0, f"{SITE}/{bundled_folder(library)}")
    if runtime_of(environment.build).needs_host_libgcc:
        read_only |= host_libraries([_LIBGCC])
        env["LD_PRELOAD"] = f"/lib64/{_LIBGCC}"
    if device:
        read_only |= {f"{DRIVER}/{file.name}": file for file in device.libraries}
        read_only[f"{DRIVER}/libcuda.so"] = device.libraries[0]  # A linker looks for this name.
        env["CUDA_VISIBLE_DEVICES"] = device.uuid
        env["LIBRARY_PATH"] = env["TRITON_LIBCUDA_PATH"] = DRIVER
        env["PATH"] = f"{DRIVER}:{env['PATH']}"
        searched.append(DRIVER)
    if toolkit:
        read_only[CUDA] = toolkit
        searched.append(f"{CUDA}/lib")
    if environment.prepared:
        read_only[PREPARED] = environment.prepared
    if environment.unwinder:
        read_only[UNWINDER] = environment.unwinder
    working = {**environment.files, SCRIPT_FILE: script.code.encode()}
    in_working_folder = {f"{WORKING_FOLDER}/{name}": data for name, data in working.items()}
    harness = [f"{PYTHON}/bin/python", f"{HARNESS}/harness.py", str(pipes.events), str(pipes.errors)]
    return Layout(
        [*harness, SCRIPT_FILE, *script.args],
        read_only,
        env | {"LD_LIBRARY_PATH": ":".join(searched)},
        NAME_FILES | harness_files(library) | in_working_folder,
        programs={f"{DRIVER}/ldconfig": _LDCONFIG} if device else {},
        devices={f"/dev/{node.name}": node for node in device.nodes} if device else {},
        host_paths=host_paths,
    )


def gets_compiler(environment: Environment, code: str) -> bool:
    """On a GPU, even a plain operator may compile."""
    compiles = library_of(environment.build).running.needs_compiler
    return bool(compiles and (environment.device or compiles.search(code)))


def _with_executable_stack(tunables: str) -> str:
    """Many old libraries ask for an executable stack. From 2.41, glibc loads one only if the process began with it.

    The last value of a tunable counts. One malformed entry would make glibc ignore them all.
    """
    well_formed = [entry for entry in tunables.split(":") if entry.count("=") == 1]
    return ":".join([*well_formed, "glibc.rtld.execstack=2"])


def bundled_folder(library: Library) -> str:
    """A wheel that was made from a source tree keeps the native libraries that it links to in this folder."""
    return f"{library.package}.bundled"


@functools.cache
def harness_files(library: Library) -> dict[str, bytes]:
    sources = {
        "harness.py": _INSIDE / "harness.py",
        "sitecustomize.py": _INSIDE / "tracer.py",
        "quick_imports.py": _INSIDE / "quick_imports.py",
        "prepared_results.py": _INSIDE / "prepared_results.py",
        "library_hooks.py": library.running.hooks,
        **({"library_variants.py": library.compiling.hooks} if library.compiling else {}),
    }
    return {f"{HARNESS}/{name}": path.read_bytes() for name, path in sources.items()}


def host_libraries(names: Iterable[str]) -> dict[str, Path]:
    return {f"/lib64/{name}": _glibc_folder() / name for name in names}


def missing_host_libraries() -> list[str]:
    return [path.name for path in host_libraries([*GLIBC, _LIBGCC]).values() if not path.exists()]


@functools.cache
def _glibc_folder() -> Path:
    for line in Path("/proc/self/maps").read_text().splitlines():
        library = Path(line.split(maxsplit=5)[-1])
        if library.match("libc.so.6") or library.match("libc-2.*.so"):
            return library.parent
    raise HostError("the builds need glibc, and this host uses another C library")
