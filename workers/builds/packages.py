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

from app.builds.python_names import STANDARD_MODULES
from app.errors import HostError
from app.libraries.registry import library_of, runtime_of
from app.reports.packages import requirements_for
from app.settings import Settings
from workers.builds.cache_limit import enforce_cache_limit
from workers.builds.folders import NoWheel, ensure_folder
from workers.builds.manifest import is_intact
from workers.builds.pins import pinned
from workers.builds.wheels import compile_bytecode, resolve_wheels, unpack_wheels
from workers.sandbox.environment import Environment

RETRY_SECONDS = 30  # without a pause, each queued run would wait for the same network timeout
OnInstall = Callable[
    [str], contextlib.AbstractContextManager[object]
]  # it is entered while a package is installed


class MissingPackage(HostError):
    """The message ends the sentence "It needs …"."""


class PackageInstaller:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._failed: dict[Path, tuple[float, HostError]] = {}  # when to try again, and the error until then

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
            names += list(_by_name(requirements))[:1]
        # A package may need an older version of another, so one with more dependencies comes first on the path.
        installed = sorted(
            ((_list_contents(folder), folder) for folder in folders), key=lambda each: -len(each[0])
        )
        found = _by_name([pin for contents, _ in reversed(installed) for pin in contents])
        return replace(
            environment,
            packages=tuple(folder for _, folder in installed),
            package_versions=tuple(found[name] for name in names if name in found),
        )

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
        key = hashlib.sha256(repr((requirements, runtime.python, runtime.dependencies)).encode()).hexdigest()
        folder = cache / "packages" / f"{module}-{key[:12]}"
        stack.enter_context(pinned(folder))
        if is_intact(folder):
            return folder
        retry_at, error = self._failed.get(folder, (0, None))
        if error and time.monotonic() < retry_at:
            raise error

        def fill(staging: Path) -> None:
            downloads = cache / "downloads" / folder.name
            own = {each.wheel.partition("=")[0] for each in library.releases.builds}
            excluded = [*library.packages.excluded, *sorted(own)]
            try:
                wheels = resolve_wheels(requirements, runtime, excluded, downloads)
            except NoWheel:
                missing = f"the package `{requirements[0]}`, which has no wheel that fits this build"
                raise MissingPackage(missing) from None
            with on_install(requirements[0]):
                if wheels:  # There are none if the operator listed a part of the build.
                    unpack_wheels(wheels, runtime.python, staging, downloads)
                _remove_backports(staging)
                compile_bytecode(environment.python, staging)

        try:
            ensure_folder(folder, fill)
        except HostError as failure:
            self._failed[folder] = time.monotonic() + RETRY_SECONDS, failure
            raise
        enforce_cache_limit(self._settings)
        return folder


def _remove_backports(folder: Path) -> None:
    """An old package may depend on a copy of a standard module, such as `typing`, which would hide the real one."""
    for path in folder.iterdir():
        if path.name.removesuffix(".py") in STANDARD_MODULES:
            shutil.rmtree(path) if path.is_dir() else path.unlink()


def _by_name(requirements: Sequence[str]) -> dict[str, str]:
    return {canonicalize_name(Requirement(each).name): each for each in requirements}


def _list_contents(folder: Path) -> list[str]:
    parts = (path.name.removesuffix(".dist-info").partition("-") for path in folder.glob("*.dist-info"))
    return [f"{canonicalize_name(name)}=={version}" for name, _, version in parts]
