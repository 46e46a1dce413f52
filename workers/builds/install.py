"""Installs a build on first use, and proves that it works."""

import contextlib
import dataclasses
import hashlib
from collections.abc import Callable
from enum import Enum
from pathlib import Path

from app.errors import HostError
from app.mxnet.cuda import lacks_toolkit
from app.mxnet.releases import RUNTIME_WHEELS, Backend, Build
from workers.builds import toolkits, tools
from workers.builds.atomic import ensure_folder, is_made, remove_folder
from workers.builds.manifest import file_digest, find_damage, is_whole
from workers.builds.pins import pinned
from workers.builds.self_test import self_test
from workers.builds.wheels import compile_bytecode, unpack_wheels
from workers.gpus import Lacks, host_lacks
from workers.nvidia import find_driver
from workers.sandbox.layout import Environment


class Step(Enum):
    RUNTIME = "getting Python 3.7 and the sandbox"
    NUMPY = "getting NumPy"
    CUDA = "getting CUDA's libraries"
    WHEEL = "downloading the wheel"
    COMPILE = "compiling bytecode"
    SELF_TEST = "self-test"


class Damaged(HostError):
    """The next try installs it again, so there is no reason to pause before that."""


OnStep = Callable[[Step], None]
Fetch = Callable[[Build, Path], None]  # writes an own build's wheel to that path

_BACKEND = "backend"  # a file in an own build's folder, with what its self-test found


def build_folder(cache: Path, build: Build) -> Path:
    """An own build's name may be given to another wheel, so it does not name the folder."""
    return cache / "builds" / (f"own-{build.digest[:32]}" if build.digest else build.id)


def is_installed(cache: Path, build: Build) -> bool:
    return is_whole(build_folder(cache, build))


def damage_to(cache: Path, build: Build, *, reads_all: bool = False) -> str | None:
    """Look at the build and all that it runs on. What is damaged is installed again at its next use."""
    parts = build_folder(cache, build), _base_folder(cache, build), tools.runtime_folder(cache)
    folders = filter(None, [*parts, toolkits.toolkit_folder(cache, build)])
    found = [damage for folder in folders if (damage := find_damage(folder, reads_all=reads_all))]
    return (
        f"{build.id} is damaged ({found[0]}), and will be installed again at its next use" if found else None
    )


def remove_build(cache: Path, build: Build) -> bool:
    removed = remove_build_folder(build_folder(cache, build))
    toolkit = toolkits.toolkit_folder(cache, build)  # a failed install leaves it, for the next try
    return bool(toolkit and is_made(toolkit) and toolkits.remove_if_unused(toolkit)) or removed


def remove_build_folder(folder: Path) -> bool:
    toolkit = toolkits.noted_toolkit(folder)
    removed = remove_folder(folder, folder.parent.parent / "downloads" / folder.name)
    if toolkit:
        toolkits.remove_if_unused(toolkit)
    return removed


def ensure_build(
    cache: Path, build: Build, on_step: OnStep = lambda step: None, fetch: Fetch | None = None
) -> Environment:
    """`on_step` is called only when there is something to install."""
    environment = _ensure(cache, build, on_step, fetch, any_backend=False)
    if build.digest and (found := _found_backend(cache, build)) is not build.backend:
        raise HostError(f"{build.id} failed its self-test: backend is {found}, not {build.backend}")
    return environment


def find_backend(cache: Path, build: Build, on_step: OnStep, fetch: Fetch) -> Backend:
    """Installs an own build whose `backend` is a guess, and returns the true one."""
    _ensure(cache, build, on_step, fetch, any_backend=True)
    return _found_backend(cache, build)


def _ensure(
    cache: Path, build: Build, on_step: OnStep, fetch: Fetch | None, any_backend: bool
) -> Environment:
    tools.require_supported_host()
    # With no GPU at all, it goes on to the self-test: that shows whether all else is in place.
    if lack := lacks_toolkit(build) or (host_lacks(build) if find_driver().gpus else None):
        raise Lacks(build, lack)
    folder, toolkit = build_folder(cache, build), toolkits.toolkit_folder(cache, build)
    parts = (folder, _base_folder(cache, build), toolkit or folder)
    if tools.has_runtime(cache) and all(map(is_whole, parts)):
        on_step = lambda step: None  # noqa: E731
    on_step(Step.RUNTIME)
    bubblewrap, runtime = tools.ensure_bubblewrap(cache), tools.ensure_runtime(cache)
    on_step(Step.NUMPY)
    base = _ensure_base(cache, runtime, build)
    environment = Environment(
        cache, bubblewrap, runtime, base, folder / "site", build.needs_host_libgcc, toolkit=toolkit
    )

    def make(staging: Path) -> None:
        site = staging / "site"
        wheel = _fetch_wheel(build, staging, fetch) if build.digest else None
        unpack_wheels([str(wheel or build.wheel)], site, cache / "downloads" / folder.name)
        on_step(Step.COMPILE)
        compile_bytecode(runtime, site)
        on_step(Step.SELF_TEST)
        backend = self_test(build, dataclasses.replace(environment, site=site), any_backend)
        if wheel:
            wheel.unlink()
            (staging / _BACKEND).write_text(backend)
        if toolkit:
            toolkits.note_toolkit(staging, toolkit)

    with pinned(folder), pinned(toolkit) if toolkit else contextlib.nullcontext():
        if toolkit:
            on_step(Step.CUDA)
            toolkits.ensure_toolkit(toolkit, build)
        on_step(Step.WHEEL)
        ensure_folder(folder, make)
        return dataclasses.replace(environment, fingerprint=_fingerprint(build, environment))


def _fetch_wheel(build: Build, folder: Path, fetch: Fetch | None) -> Path:
    if not fetch:
        raise HostError(f"{build.id} is not installed here, and its wheel is out of reach")
    wheel = folder / Path(build.wheel).name
    fetch(build, wheel)
    if not wheel.is_file() or file_digest(wheel) != build.digest:
        raise HostError(f"the wheel of {build.id} arrived damaged: its SHA-256 is not the one recorded")
    return wheel


def _found_backend(cache: Path, build: Build) -> Backend:
    try:
        return Backend((build_folder(cache, build) / _BACKEND).read_text())
    except (OSError, ValueError):
        raise _lost_files(cache, build) from None


def _lost_files(cache: Path, build: Build) -> HostError:
    return Damaged(damage_to(cache, build) or f"{build.id} was removed meanwhile")


def _base_folder(cache: Path, build: Build) -> Path:
    return tools.tool_folder(cache, "numpy", [build.numpy, *RUNTIME_WHEELS])


def _ensure_base(cache: Path, runtime: Path, build: Build) -> Path:
    folder = _base_folder(cache, build)

    def make(staging: Path) -> None:
        unpack_wheels([build.numpy, *RUNTIME_WHEELS], staging, cache / "downloads" / folder.name)
        compile_bytecode(runtime, staging)

    return ensure_folder(folder, make)


def _fingerprint(build: Build, environment: Environment) -> str:
    """Equal on two hosts exactly when they installed the same packages.

    It is not stored, because Python and NumPy can be installed anew under a build that stays.
    """
    packages = [*environment.runtime.glob("conda-meta/*.json"), *environment.base.glob("*.dist-info")]
    if environment.toolkit:
        packages += environment.toolkit.glob("conda-meta/*.json")
    try:
        files = next(environment.site.glob("*.dist-info/RECORD")).read_bytes()
    except (StopIteration, OSError):
        raise _lost_files(environment.cache, build) from None
    if build.digest:  # its RECORD also tells where the wheel lay, which differs between hosts
        files = build.digest.encode()
    names = " ".join(sorted(path.name for path in packages))
    return hashlib.sha256(names.encode() + files).hexdigest()[:16]
