"""Installs a build on first use, and proves that it works."""

import contextlib
import dataclasses
import hashlib
from collections.abc import Callable
from enum import Enum
from pathlib import Path

from app.builds.build import Backend, Build
from app.errors import HostError
from app.libraries.registry import missing_toolkit, runtime_of
from workers.builds import cuda_toolkits, tools
from workers.builds.folders import ensure_folder, folder_exists, remove_folder
from workers.builds.manifest import file_digest, find_damage, is_intact
from workers.builds.pins import pinned
from workers.builds.self_test import self_test
from workers.builds.wheels import compile_bytecode, unpack_wheels
from workers.gpu.driver import find_driver
from workers.gpu.pool import UnsupportedBuild, missing_on_host
from workers.sandbox.bubblewrap import Environment


class Step(Enum):
    PYTHON = "getting Python and the sandbox"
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
    return is_intact(build_folder(cache, build))


def find_build_damage(cache: Path, build: Build, *, reads_all: bool = False) -> str | None:
    """Look at the build and all that it runs on. What is damaged is installed again at its next use."""
    parts = build_folder(cache, build), _dependencies_folder(cache, build), tools.python_folder(cache, build)
    folders = filter(None, [*parts, cuda_toolkits.toolkit_folder(cache, build)])
    found = [damage for folder in folders if (damage := find_damage(folder, reads_all=reads_all))]
    return (
        f"{build.id} is damaged ({found[0]}), and will be installed again at its next use" if found else None
    )


def remove_build(cache: Path, build: Build) -> bool:
    removed = remove_build_folder(build_folder(cache, build))
    toolkit = cuda_toolkits.toolkit_folder(cache, build)  # a failed install leaves it, for the next try
    return (
        bool(toolkit and folder_exists(toolkit) and cuda_toolkits.remove_toolkit_if_unused(toolkit))
        or removed
    )


def remove_build_folder(folder: Path) -> bool:
    toolkit = cuda_toolkits.noted_toolkit(folder)
    removed = remove_folder(folder, folder.parent.parent / "downloads" / folder.name)
    if toolkit:
        cuda_toolkits.remove_toolkit_if_unused(toolkit)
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
    if lack := missing_toolkit(build) or (missing_on_host(build) if find_driver().gpus else None):
        raise UnsupportedBuild(build, lack)
    folder, toolkit = build_folder(cache, build), cuda_toolkits.toolkit_folder(cache, build)
    parts = (folder, _dependencies_folder(cache, build), toolkit or folder)
    if tools.has_python(cache, build) and all(map(is_intact, parts)):
        on_step = lambda step: None  # noqa: E731
    on_step(Step.PYTHON)
    bubblewrap, python = tools.ensure_bubblewrap(cache), tools.ensure_python(cache, build)
    on_step(Step.NUMPY)
    dependencies = _ensure_dependencies(cache, python, build)
    environment = Environment(build, cache, bubblewrap, python, dependencies, folder / "site", toolkit)

    def make(staging: Path) -> None:
        site = staging / "site"
        wheel = _fetch_wheel(build, staging, fetch) if build.digest else None
        unpack_wheels(
            [str(wheel or build.wheel)], runtime_of(build).python, site, cache / "downloads" / folder.name
        )
        on_step(Step.COMPILE)
        compile_bytecode(python, site)
        on_step(Step.SELF_TEST)
        backend = self_test(dataclasses.replace(environment, site=site), any_backend)
        if wheel:
            wheel.unlink()
            (staging / _BACKEND).write_text(backend)
        if toolkit:
            cuda_toolkits.note_toolkit(staging, toolkit)

    with pinned(folder), pinned(toolkit) if toolkit else contextlib.nullcontext():
        if toolkit and (cuda := runtime_of(build).cuda):
            on_step(Step.CUDA)
            cuda_toolkits.ensure_toolkit(toolkit, cuda)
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
    return Damaged(find_build_damage(cache, build) or f"{build.id} was removed meanwhile")


def _dependencies_folder(cache: Path, build: Build) -> Path:
    return tools.tool_folder(cache, "numpy", runtime_of(build).dependencies)


def _ensure_dependencies(cache: Path, python: Path, build: Build) -> Path:
    folder, runtime = _dependencies_folder(cache, build), runtime_of(build)

    def make(staging: Path) -> None:
        unpack_wheels(runtime.dependencies, runtime.python, staging, cache / "downloads" / folder.name)
        compile_bytecode(python, staging)

    return ensure_folder(folder, make)


def _fingerprint(build: Build, environment: Environment) -> str:
    """Equal on two hosts exactly when they installed the same packages.

    It is not stored, because Python and NumPy can be installed anew under a build that stays.
    """
    packages = [*environment.python.glob("conda-meta/*.json"), *environment.dependencies.glob("*.dist-info")]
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
