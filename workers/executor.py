"""Installs a build if necessary, and runs a script on it. A problem on the host is returned as an Outcome."""

import contextlib
import dataclasses
import math
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from threading import Event

from app.builds.build import Backend, Build
from app.builds.catalogue import Catalogue
from app.builds.cuda import CUDA_MEMORY_MB
from app.errors import HostError
from app.libraries.registry import RELEASES
from app.reports.script import Script
from app.runs.outcome import Outcome
from app.runs.run import UNWINDER_VARIABLE
from app.settings import Settings
from workers.builds.cache_limit import enforce_cache_limit
from workers.builds.folders import pinned
from workers.builds.install import Fetch, OnStep, build_folder, ensure_build, find_build_damage, is_installed
from workers.builds.manifest import DamagedBuild, find_damage
from workers.builds.packages import MissingPackage, OnInstall, PackageInstaller
from workers.builds.preparation import needs_preparation, with_prepared
from workers.builds.tools import ensure_unwinder
from workers.gpu.pool import GpuWaitStopped, UnsupportedBuild, borrow_gpu, missing_on_host
from workers.sandbox.environment import Environment, gets_compiler
from workers.sandbox.fork_server import run_in_forks
from workers.sandbox.limits import Limits
from workers.sandbox.output import Log
from workers.sandbox.run import run_script

RETRY_INSTALL_SECONDS = 30  # without a pause, each queued run would wait for the same network timeout
RETRY_GPU_INSTALL_SECONDS = 600  # each try may download most of a gigabyte

Install = Callable[[Path, Build], Environment]
Execution = tuple[Outcome, str | None]  # with the build's fingerprint, or None if the build was not usable


@dataclasses.dataclass(frozen=True)
class Supplies:
    """What a script gets beside its build."""

    packages: Sequence[str] = ()  # by the names that it imports
    pins: Sequence[str] = ()
    files: Mapping[str, bytes] = dataclasses.field(default_factory=dict)
    on_install: OnInstall = contextlib.nullcontext
    needs_unwinder: bool = False
    code: str = ""

    @classmethod
    def for_script(
        cls,
        script: Script,
        pins: Sequence[str],
        files: Mapping[str, bytes],
        on_install: OnInstall = contextlib.nullcontext,
    ) -> "Supplies":
        return cls(script.packages, pins, files, on_install, UNWINDER_VARIABLE in script.env, script.code)


class Executor:
    def __init__(self, settings: Settings, fetch: Fetch | None = None) -> None:
        self._settings, self._cache, self._fetch = settings, settings.cache, fetch
        self._failed: dict[Build, tuple[float, Outcome]] = {}  # when to try again, and the outcome until then
        self._has_trimmed_cache = False
        self._packages = PackageInstaller(settings)

    def execute(
        self,
        build: Build,
        script: Script,
        install: Install,
        stop: Event,
        supplies: Supplies | None = None,
        count: int = 1,
    ) -> list[Execution]:
        with self.prepare_build(build, install, stop, supplies) as environment:
            if isinstance(environment, Outcome):
                return [(environment, None)] * count
            return self.run(environment, script, stop, count=count)

    def run(
        self, environment: Environment, script: Script, stop: Event, log: Log | None = None, count: int = 1
    ) -> list[Execution]:
        """With a `count` above 1, the runs are forks if that works.

        The build's files are checked after the runs, so that damage during them is found too.
        """
        limits = self.limits(environment.build)
        outcomes = run_in_forks(environment, script, count, limits, stop) if count > 1 else []
        outcomes += [run_script(environment, script, limits, stop, log) for _ in range(count - len(outcomes))]
        # A damaged header makes the compiler fail, and that shows as an error.
        has_failed = any(each.exit_code != 0 or each.raised for each in outcomes)
        with_headers = has_failed and gets_compiler(environment, script.code)
        damage = find_build_damage(self._cache, environment.build, with_headers=with_headers)
        if damage := damage or _find_supplied_damage(environment):
            return [
                (Outcome(output=each.output, error=damage, seconds=each.seconds), None) for each in outcomes
            ]
        return [(outcome, environment.fingerprint) for outcome in outcomes]

    @contextlib.contextmanager
    def prepare_build(
        self,
        build: Build,
        install: Install | None = None,
        stop: Event | None = None,
        supplies: Supplies | None = None,
    ) -> Iterator[Environment | Outcome]:
        """Install and pin what a run needs, and borrow a GPU if it needs one. On failure, yield an Outcome."""
        with contextlib.ExitStack() as stack:
            prepared = self._refusal(build) or self._prepare(build, install or self.install, stop, stack)
            if supplies and isinstance(prepared, Environment):
                prepared = self._supply(prepared, supplies, stack)
            yield prepared

    def install(self, cache: Path, build: Build, on_step: OnStep = lambda step: None) -> Environment:
        return ensure_build(cache, build, on_step, self._fetch)

    def needs_install(self, build: Build) -> bool:
        """A build that this host refuses needs none, because its runs end at once."""
        return not self._refusal(build) and not is_installed(self._cache, build)

    def install_ahead(self, build: Build, install: Install) -> Outcome | None:
        """Install the build for runs that will follow. On failure, return the outcome that they get."""
        with pinned(build_folder(self._cache, build)):
            try:
                self._install_and_trim(build, install)
            except HostError as failure:
                return self._note_failure(build, failure)
        return None

    def limits(self, build: Build) -> Limits:
        extra_mb = CUDA_MEMORY_MB if build.backend is Backend.GPU else 0
        return Limits(seconds=self._settings.timeout, memory_mb=self._settings.memory_mb + extra_mb)

    def refusals(self, catalogue: Catalogue = RELEASES) -> dict[str, Outcome]:
        """Return the builds that this host cannot run now, with the outcome that a run would get."""
        builds = {build.id: build for build in list(self._failed)} | catalogue.builds
        return {build.id: refusal for build in builds.values() if (refusal := self._refusal(build))}

    def _refusal(self, build: Build) -> Outcome | None:
        if missing := missing_on_host(build):
            return Outcome(lacks=missing)
        retry_at, outcome = self._failed.get(build, (0, None))
        return outcome if time.monotonic() < retry_at else None

    def _supply(
        self, environment: Environment, supplies: Supplies, stack: contextlib.ExitStack
    ) -> Environment | Outcome:
        if gets_compiler(environment, supplies.code):
            environment = self._prepare_compiler(environment, supplies.on_install)
        try:
            supplied = self._packages.supply(
                environment, supplies.packages, supplies.pins, supplies.on_install, stack
            )
            unwinder = ensure_unwinder(self._cache) if supplies.needs_unwinder else None
        except MissingPackage as missing:
            return Outcome(lacks=str(missing))
        except HostError as failure:
            return Outcome(error=str(failure))
        return dataclasses.replace(supplied, files=supplies.files, unwinder=unwinder)

    def _prepare_compiler(self, environment: Environment, on_install: OnInstall) -> Environment:
        folder = build_folder(self._cache, environment.build)
        if not needs_preparation(environment, folder):
            return with_prepared(environment, folder)
        with on_install(f"the compiler's files for {environment.build.id}"):
            environment = with_prepared(environment, folder)
        enforce_cache_limit(self._settings)
        return environment

    def _prepare(
        self, build: Build, install: Install, stop: Event | None, stack: contextlib.ExitStack
    ) -> Environment | Outcome:
        release = dataclasses.replace(build, commit=None)
        stack.enter_context(pinned(build_folder(self._cache, build), build_folder(self._cache, release)))
        try:
            environment = self._install_and_trim(build, install)
            device = stack.enter_context(borrow_gpu(self._cache, build, stop))
        except HostError as failure:
            return self._note_failure(build, failure)
        return dataclasses.replace(environment, device=device)

    def _install_and_trim(self, build: Build, install: Install) -> Environment:
        """The caller pins the build, so that the trimming keeps it."""
        cache_will_grow = not is_installed(self._cache, build)
        try:
            return install(self._cache, build)
        finally:  # a failed install can leave a toolkit of gigabytes
            if cache_will_grow or not self._has_trimmed_cache:
                self._has_trimmed_cache = True
                enforce_cache_limit(self._settings)

    def _note_failure(self, build: Build, failure: HostError) -> Outcome:
        """Return the outcome for a run, and refuse the build for as long as another try would be useless."""
        outcome = Outcome(error=str(failure))
        if isinstance(failure, UnsupportedBuild):  # the cards and the driver stay as they are until a restart
            outcome = Outcome(lacks=failure.missing)
            self._failed[build] = math.inf, outcome
        elif not isinstance(failure, GpuWaitStopped | DamagedBuild):
            pause = RETRY_GPU_INSTALL_SECONDS if build.backend is Backend.GPU else RETRY_INSTALL_SECONDS
            self._failed[build] = time.monotonic() + pause, outcome
        return outcome


def _find_supplied_damage(environment: Environment) -> str | None:
    for folder in environment.packages:
        if damage := find_damage(folder):
            return f"a package is damaged ({damage})"
    if environment.prepared and (damage := find_damage(environment.prepared)):
        return f"the prepared folder is damaged ({damage})"
    return None
