"""Installs the packages that a script imports. Each has one folder, with all its dependencies."""

import contextlib
import hashlib
import shutil
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from app.builds.build import Source
from app.builds.python_names import STANDARD_MODULES
from app.errors import HostError
from app.libraries.registry import library_of, runtime_of
from app.reports.packages import requirements_for
from app.reports.script import Script
from app.settings import Settings
from app.text import tail_as_one_line
from workers.builds.cache_limit import enforce_cache_limit
from workers.builds.folders import downloads_of, ensure_folder, pinned
from workers.builds.install import find_build_damage
from workers.builds.manifest import find_damage, is_intact
from workers.builds.tools import NoWheel, install_conda
from workers.builds.wheels import compile_bytecode, resolve_wheels, unpack_wheels
from workers.sandbox.environment import PACKAGES, Environment
from workers.sandbox.limits import Limits
from workers.sandbox.run import run_script

RETRY_SECONDS = 30  # without a pause, each queued run would wait for the same network timeout
_SELF_TEST_LIMITS = Limits(seconds=180, memory_mb=8192)
# It is entered while a package is installed.
OnInstall = Callable[[str], contextlib.AbstractContextManager[object]]


class MissingPackage(HostError):
    """The message ends the sentence "It needs …"."""


class PackageInstaller:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._failed: dict[Path, tuple[float, HostError]] = {}  # when to try again, and the error until then
        # Builds with the same Python share a folder, so each of them tests it. None means that the package works.
        self._misfits: dict[tuple[Path, str], str | None] = {}

    def supply(
        self,
        environment: Environment,
        modules: Sequence[str],
        pins: Sequence[str],
        on_install: OnInstall,
        stack: contextlib.ExitStack,
    ) -> Environment:
        """Return the environment with these packages, which stay in the cache until `stack` is closed."""
        listed, versions = requirements_for(environment.build, self._settings.packages), _by_name(pins)
        folders, names = [], []
        for module in modules:
            if module not in listed:
                raise MissingPackage(f"the package `{module}`, which is not on the list of packages")
            requirements = [versions.get(name, each) for name, each in _by_name(listed[module]).items()]
            folders.append(self._ensure(environment, module, requirements, on_install, stack))
            self._require_fit(environment, module, folders[-1])
            names += list(_by_name(requirements))[:1]
        # A package may need an older version of another, so one with more dependencies comes first on the path.
        contents = {folder: _list_contents(folder) for folder in folders}
        folders.sort(key=lambda folder: -len(contents[folder]))
        found = _by_name([pin for folder in reversed(folders) for pin in contents[folder]])
        used = tuple(found[name] for name in names if name in found)
        return replace(environment, packages=tuple(folders), package_versions=used)

    def _require_fit(self, environment: Environment, module: str, folder: Path) -> None:
        """Otherwise the package's own failure would be judged as a failure of the script."""
        key = folder, environment.fingerprint
        if key not in self._misfits:
            self._misfits[key] = _find_misfit(replace(environment, packages=(folder,)), module)
        if misfit := self._misfits[key]:
            raise MissingPackage(f"the package `{module}`, which does not load on this build ({misfit})")

    def _ensure(
        self,
        environment: Environment,
        module: str,
        requirements: list[str],
        on_install: OnInstall,
        stack: contextlib.ExitStack,
    ) -> Path:
        build, cache = environment.build, environment.cache
        library, runtime = library_of(build), runtime_of(build)
        linked = library.packages.linked if runtime.source is Source.CONDA else ()
        from_conda = [each for name, each in _by_name(requirements).items() if name in linked]
        from_index = [each for each in requirements if each not in from_conda]
        fitted_to: object = environment.fingerprint if from_conda else runtime.dependencies
        if runtime.source is Source.RESOLVED:
            fitted_to = fitted_to, runtime.date, runtime.index
        key = hashlib.sha256(repr((requirements, runtime.python, fitted_to)).encode()).hexdigest()
        folder = cache / "packages" / f"{module}-{key[:12]}"
        stack.enter_context(pinned(folder))
        if is_intact(folder):
            return folder
        retry_at, error = self._failed.get(folder, (0, None))
        if error and time.monotonic() < retry_at:
            raise error

        def fill(staging: Path) -> None:
            own = {each.wheel.partition("=")[0] for each in library.releases.builds}
            excluded = [*library.packages.excluded, *linked, *sorted(own)]
            try:
                wheels = resolve_wheels(from_index, runtime, excluded, downloads_of(folder))
            except NoWheel:
                missing = f"the package `{requirements[0]}`, which has no wheel that fits this build"
                raise MissingPackage(missing) from None
            if not (wheels or from_conda):  # The package is a part of the build.
                return
            with on_install(requirements[0]):
                if wheels:
                    unpack_wheels(wheels, runtime, staging, downloads_of(folder))
                if from_conda:
                    _add_from_conda(environment, from_conda, staging, folder)
                _remove_backports(staging)
                compile_bytecode(environment.python, staging)

        try:
            ensure_folder(folder, fill)
        except HostError as failure:
            self._failed[folder] = time.monotonic() + RETRY_SECONDS, failure
            raise
        enforce_cache_limit(self._settings)
        return folder


def _find_misfit(environment: Environment, module: str) -> str | None:
    code = library_of(environment.build).packages.self_tests.get(module, f"import {module}")
    outcome = run_script(environment, Script(code), _SELF_TEST_LIMITS)
    if outcome.error or outcome.limit or outcome.signal == "SIGKILL":
        raise HostError(f"could not test the package `{module}`: {outcome.error or 'it reached a limit'}")
    if outcome.exit_code == 0:
        return None
    damage = find_damage(environment.packages[0]) or find_build_damage(environment.cache, environment.build)
    if damage:
        raise HostError(f"could not test the package `{module}`: {damage}")
    return outcome.signal or tail_as_one_line(outcome.output.strip().rpartition("\n")[2])


def _add_from_conda(environment: Environment, specs: list[str], staging: Path, folder: Path) -> None:
    """Native code finds its libraries by relative paths. So conda's layout stays, and the modules are links."""
    downloads, prefix = downloads_of(folder), f"{PACKAGES}/{folder.name}/.conda"
    arguments = [f"--beside={environment.python}", *specs]
    try:
        install_conda(specs[0], arguments, staging / ".conda", prefix, downloads)
    except NoWheel:
        shutil.rmtree(downloads, ignore_errors=True)
        missing = f"the package `{specs[0]}`, which conda-forge does not have for this build"
        raise MissingPackage(missing) from None
    shutil.rmtree(staging / ".conda/conda-meta")
    for path in staging.glob(f".conda/lib/python{runtime_of(environment.build).python}/site-packages/*"):
        if not (link := staging / path.name).exists():
            link.symlink_to(path.relative_to(staging))


def _remove_backports(folder: Path) -> None:
    """An old package may depend on a copy of a standard module, such as `typing`, which would hide the real one."""
    for path in folder.iterdir():
        if path.name.removesuffix(".py") in STANDARD_MODULES:
            shutil.rmtree(path) if path.is_dir() and not path.is_symlink() else path.unlink()


def _by_name(requirements: Sequence[str]) -> dict[str, str]:
    return {canonicalize_name(Requirement(each).name): each for each in requirements}


def _list_contents(folder: Path) -> list[str]:
    parts = (path.name.removesuffix(".dist-info").partition("-") for path in folder.glob("*.dist-info"))
    return [f"{canonicalize_name(name)}=={version}" for name, _, version in parts]
