"""Installs a build on first use, and tests that it works."""

import hashlib
from collections.abc import Callable
from dataclasses import replace
from enum import Enum
from functools import partial
from pathlib import Path

from app.builds.build import Backend, Build, Source
from app.errors import HostError
from app.libraries.registry import missing_everywhere, runtime_of
from workers.builds import cuda_toolkits, tools
from workers.builds.commit_tree import unpack_commit
from workers.builds.folders import (
    downloads_of,
    ensure_folder,
    folder_exists,
    last_used,
    pinned,
    remove_folder,
)
from workers.builds.manifest import DamagedBuild, file_digest, find_damage, is_intact
from workers.builds.self_test import self_test
from workers.builds.wheels import compile_bytecode, requirement_of, unpack_wheels
from workers.gpu.driver import find_driver
from workers.gpu.pool import UnsupportedBuild, missing_on_host
from workers.libraries.resolution import resolve_in_cache
from workers.sandbox.choice import ensure_sandbox
from workers.sandbox.environment import PYTHON, Environment


class InstallStep(Enum):
    RESOLVE = "choosing its dependencies"
    PYTHON = "getting Python and the sandbox"
    NUMPY = "getting NumPy"
    CUDA = "getting CUDA's libraries"
    WHEEL = "downloading the library"
    COMPILE = "compiling bytecode"
    SELF_TEST = "self-test"


OnStep = Callable[[InstallStep], None]
Fetch = Callable[[Build, Path], object]  # writes an own build's wheel to that path

_LINKED_COMMITS = 4  # A search ends among the commits that it tried last.
_BACKEND = "backend"  # a file in an own build's folder, with the backend that its self-test found


def build_folder(cache: Path, build: Build) -> Path:
    """An own build's folder is named after its digest, because its name may later be used for another wheel."""
    if build.commit:
        return cache / "builds" / f"{build_folder(cache, replace(build, commit=None)).name}@{build.commit}"
    runtime = runtime_of(build)
    if runtime.source is Source.CONDA:
        return cache / "builds" / f"{build.prefix}{build.version}"
    if runtime.source in (Source.UNRESOLVED, Source.RESOLVED):
        digest = hashlib.sha256(repr((runtime, runtime.index, runtime.file_url)).encode()).hexdigest()[:8]
        return cache / "builds" / f"{build.prefix}{build.version}-{digest}"
    return cache / "builds" / (f"own-{build.digest[:32]}" if build.digest else build.id)


def is_installed(cache: Path, build: Build) -> bool:
    return is_intact(build_folder(cache, build))


def find_build_damage(
    cache: Path, build: Build, *, read_all_files: bool = False, with_headers: bool = True
) -> str | None:
    """Check the files of the build, and those of its dependencies, its Python and its CUDA toolkit."""
    damages = []
    for folder in _list_folders(cache, build):  # The check marks each damaged folder, so none is left out.
        if damage := find_damage(folder, read_all_files=read_all_files, with_headers=with_headers):
            damages.append(damage)
    if not damages:
        return None
    return f"{build.id} is damaged ({damages[0]}), and will be installed again at its next use"


def _list_folders(cache: Path, build: Build) -> list[Path]:
    if build.commit:
        return [build_folder(cache, build), *_list_folders(cache, replace(build, commit=None))]
    if runtime_of(build).source is Source.CONDA:
        return [build_folder(cache, build)]
    parts = build_folder(cache, build), _dependencies_folder(cache, build), tools.python_folder(cache, build)
    return list(filter(None, [*parts, cuda_toolkits.toolkit_folder(cache, build)]))


def remove_build(cache: Path, build: Build) -> bool:
    removed = remove_build_folder(build_folder(cache, build))
    toolkit = cuda_toolkits.toolkit_folder(cache, build)  # a failed install keeps it for the next try
    if toolkit and folder_exists(toolkit) and cuda_toolkits.remove_toolkit_if_unused(toolkit):
        return True
    return removed


def remove_build_folder(folder: Path) -> bool:
    toolkit = cuda_toolkits.read_toolkit_note(folder)
    removed = remove_folder(folder)
    if toolkit:
        cuda_toolkits.remove_toolkit_if_unused(toolkit)
    return removed


def ensure_build(
    cache: Path, build: Build, on_step: OnStep = lambda step: None, fetch: Fetch | None = None
) -> Environment:
    """`on_step` is called only when there is something to install."""
    environment = _install(cache, replace(build, commit=None), on_step, fetch, any_backend=False)
    if build.commit:
        return _install_commit(replace(environment, build=build), on_step)
    if build.digest and (backend := _read_backend(cache, build)) is not build.backend:
        raise HostError(f"{build.id} failed its self-test: backend is {backend}, not {build.backend}")
    return environment


def find_backend(cache: Path, build: Build, on_step: OnStep, fetch: Fetch) -> Backend:
    """Install an own build whose `backend` is only a guess, and return its real backend."""
    _install(cache, build, on_step, fetch, any_backend=True)
    return _read_backend(cache, build)


def _install(
    cache: Path, build: Build, on_step: OnStep, fetch: Fetch | None, any_backend: bool
) -> Environment:
    tools.require_supported_host()
    if runtime_of(build).source is Source.UNRESOLVED:
        on_step(InstallStep.RESOLVE)
        resolve_in_cache(cache, build)
    # On a host with no GPU, the install continues to the self-test, which shows whether the rest works.
    if missing := missing_everywhere(build) or (missing_on_host(build) if find_driver().gpus else None):
        raise UnsupportedBuild(build.id, missing)
    if all(map(is_intact, _list_folders(cache, build))):
        on_step = lambda step: None  # noqa: E731 (there is nothing to install)
    on_step(InstallStep.PYTHON)
    sandbox, runtime, folder = ensure_sandbox(cache), runtime_of(build), build_folder(cache, build)
    if runtime.source is Source.CONDA:
        environment = Environment(build, cache, sandbox, folder / "python")
        fill = partial(_fill_from_conda, environment, on_step)
    else:
        python, toolkit = tools.ensure_python(cache, build), cuda_toolkits.toolkit_folder(cache, build)
        dependencies = _ensure_dependencies(cache, python, build, on_step)
        environment = Environment(build, cache, sandbox, python, dependencies, folder / "site", toolkit)
        fill = partial(_fill_from_wheel, environment, on_step, fetch, any_backend)
    with pinned(folder, environment.toolkit):
        if environment.toolkit and runtime.cuda:
            on_step(InstallStep.CUDA)
            cuda_toolkits.ensure_toolkit(environment.toolkit, runtime.cuda)
        on_step(InstallStep.WHEEL)
        ensure_folder(folder, fill)
        return replace(environment, fingerprint=_fingerprint(environment))


def _fill_from_wheel(
    environment: Environment, on_step: OnStep, fetch: Fetch | None, any_backend: bool, staging: Path
) -> None:
    build, runtime, site = environment.build, runtime_of(environment.build), staging / "site"
    wheel = _fetch_wheel(build, staging, fetch) if build.digest else None
    downloads = downloads_of(build_folder(environment.cache, build))
    with_dependencies = runtime.source is Source.WHEEL_WITH_DEPENDENCIES
    wheels = [
        str(wheel or requirement_of(build)),
        *(() if environment.dependencies else runtime.dependencies),
    ]
    try:
        unpack_wheels(wheels, runtime, site, downloads, with_dependencies=with_dependencies)
    except tools.BadWheel as error:
        raise UnsupportedBuild(build.id, error.missing) if build.is_nightly else error from None
    on_step(InstallStep.COMPILE)
    compile_bytecode(environment.python, site)
    on_step(InstallStep.SELF_TEST)
    backend = self_test(replace(environment, site=site), any_backend)
    if wheel:
        wheel.unlink()
        (staging / _BACKEND).write_text(backend)
    if environment.toolkit:
        cuda_toolkits.write_toolkit_note(staging, environment.toolkit)


def _fill_from_conda(environment: Environment, on_step: OnStep, staging: Path) -> None:
    folder, runtime, python = environment.python.parent, runtime_of(environment.build), staging / "python"
    tools.install_conda(folder.name, runtime.conda_packages, python, PYTHON, downloads_of(folder))
    on_step(InstallStep.COMPILE)
    compile_bytecode(python, python / f"lib/python{runtime.python}")
    on_step(InstallStep.SELF_TEST)
    self_test(replace(environment, python=python))


def _install_commit(release: Environment, on_step: OnStep) -> Environment:
    """The release's folder stays on the path behind the commit's, and supplies the dependencies."""
    build, folder = release.build, build_folder(release.cache, release.build)
    environment = replace(release, dependencies=release.site, site=folder / "site")

    def fill(staging: Path) -> None:
        on_step(InstallStep.COMPILE)
        others = sorted(folder.parent.glob(f"{folder.name.partition('@')[0]}@*"), key=last_used, reverse=True)
        sites = [other / "site" for other in others[:_LINKED_COMMITS] if is_intact(other)]
        unpack_commit(release, sites, staging / "site")
        compile_bytecode(release.python, staging / "site")
        on_step(InstallStep.SELF_TEST)
        self_test(replace(environment, site=staging / "site"))

    with pinned(folder):
        ensure_folder(folder, fill)
    return replace(environment, fingerprint=f"{release.fingerprint}@{build.commit}")


def _fetch_wheel(build: Build, folder: Path, fetch: Fetch | None) -> Path:
    if not fetch:
        raise HostError(f"{build.id} is not installed here, and its wheel is out of reach")
    wheel = folder / Path(build.wheel).name
    fetch(build, wheel)
    if not wheel.is_file() or file_digest(wheel) != build.digest:
        raise HostError(f"the wheel of {build.id} arrived damaged: its SHA-256 is not the one recorded")
    return wheel


def _read_backend(cache: Path, build: Build) -> Backend:
    try:
        return Backend((build_folder(cache, build) / _BACKEND).read_text())
    except (OSError, ValueError):
        raise _lost_files_error(cache, build) from None


def _lost_files_error(cache: Path, build: Build) -> HostError:
    return DamagedBuild(find_build_damage(cache, build) or f"{build.id} has just been removed")


def _dependencies_folder(cache: Path, build: Build) -> Path | None:
    """The builds that the source lists share a few sets of dependencies. Any other build has its own."""
    runtime = runtime_of(build)
    is_shared = runtime.dependencies and runtime.source is not Source.RESOLVED
    return tools.tool_folder(cache, "numpy", runtime.dependencies) if is_shared else None


def _ensure_dependencies(cache: Path, python: Path, build: Build, on_step: OnStep) -> Path | None:
    if not (folder := _dependencies_folder(cache, build)):
        return None
    on_step(InstallStep.NUMPY)
    runtime = runtime_of(build)

    def fill(staging: Path) -> None:
        unpack_wheels(runtime.dependencies, runtime, staging, downloads_of(folder))
        compile_bytecode(python, staging)

    return ensure_folder(folder, fill)


def _fingerprint(environment: Environment) -> str:
    """Return a digest that is equal on two hosts exactly when they installed the same packages.

    It is not stored, because Python and NumPy can be installed again while the build's folder stays.
    """
    build, packages = environment.build, list[Path]()
    for folder in filter(None, [environment.python, environment.dependencies, environment.toolkit]):
        packages += [*folder.glob("conda-meta/*.json"), *folder.glob("*.dist-info")]
    try:
        records = sorted(environment.site.glob("*.dist-info/RECORD")) if environment.site else []
        files = b"".join(record.read_bytes() for record in records)
    except OSError:
        files = b""
    if not packages or (environment.site and not files):
        raise _lost_files_error(environment.cache, build)
    if build.digest:  # an own build's RECORD depends on the wheel's path, which differs between hosts
        files = build.digest.encode()
    names = " ".join(sorted(path.name for path in packages))
    return hashlib.sha256(names.encode() + files).hexdigest()[:16]
