"""Implements `crashgrid doctor`, which shows what is missing on this host and how to fix it."""

import contextlib
import itertools
import platform
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from packaging.version import Version

from app.builds.build import Backend
from app.cli.catalogue import stored_catalogue
from app.cli.chosen_library import default_builds
from app.errors import CrashgridError, HostError
from app.github.client import Client
from app.github.rights import find_token_problem
from app.libraries.library import Library
from app.libraries.registry import BUILT_IN, LIBRARIES, RECORDS, RELEASES
from app.settings import Settings, clone_setting_name, env_variable_name
from app.store.database.connection import SCHEMA_VERSIONS, Database
from app.store.database.health import find_file_damage, find_write_problem
from app.suspects.clone import Clone
from app.text import quantity
from app.triage.queue.broker import Broker
from app.triage.shared_settings import service_for_command
from workers.builds import tools
from workers.builds.folders import folder_exists
from workers.builds.install import build_folder, ensure_build, find_build_damage, is_installed
from workers.builds.manifest import is_intact
from workers.builds.self_test import self_test
from workers.gpu.driver import find_device_files, find_driver
from workers.gpu.pool import missing_on_host
from workers.host import free_disk_mb, nearest_existing_folder
from workers.sandbox.choice import NoSandbox, choose_sandbox
from workers.sandbox.environment import missing_host_libraries

OLDEST_GLIBC = "2.17"  # the oldest that conda-forge supports
BUILD_MB, GPU_BUILD_MB, PYTHON_MB, SPARE_MB = 300, 6000, 500, 100
Check = tuple[
    str, Callable[[Settings], str], tuple[str, ...]
]  # name, check, the checks that must have passed


class Problem(Exception):
    """A check raises this if it fails. If it passes, it returns what it found."""

    def __init__(self, text: str, cure: str) -> None:
        super().__init__(text)
        self.cure = cure


def doctor(settings: Settings) -> bool:
    """Print a line per check, and return whether all passed. The sandbox check may install bubblewrap."""
    failed: set[str] = set()
    for name, check, prerequisites in itertools.chain(_CHECKS, _library_checks(settings)):
        if unmet := [other for other in prerequisites if other in failed]:
            failed.add(name)
            print(f"skipped  {name}: fix {' and '.join(unmet)} first")
            continue
        try:
            print(f"ok       {name}: {check(settings)}", flush=True)
        except Problem as problem:
            failed.add(name)
            print(f"PROBLEM  {name}: {problem}\n         cure: {problem.cure}", flush=True)
    return not failed


@contextlib.contextmanager
def _cured_by(cure: str, prefix: str = "") -> Iterator[None]:
    try:
        yield
    except CrashgridError as error:
        raise Problem(f"{prefix}{error}", cure) from None


def _check_platform(settings: Settings) -> str:
    with _cured_by("use an x86-64 Linux host or virtual machine"):
        tools.require_supported_host()
    return f"x86-64 Linux {platform.release()}"


def _check_glibc(settings: Settings) -> str:
    name, version = platform.libc_ver()
    if name != "glibc" or Version(version) < Version(OLDEST_GLIBC):
        cure = f"use a distribution with glibc {OLDEST_GLIBC} or newer, such as Debian"
        raise Problem(f"this host has {f'{name} {version}'.strip() or 'another C library'}", cure)
    if missing := missing_host_libraries():
        raise Problem(f"{', '.join(missing)} not found", "install the system's glibc and libgcc packages")
    return version


def _check_writable(folder: Path, variable: str) -> str:
    try:
        tempfile.TemporaryFile(dir=nearest_existing_folder(folder)).close()
    except OSError as error:
        cure = f"set {variable} to a writable folder"
        raise Problem(f"cannot write to {folder}: {error.strerror}", cure) from None
    return str(folder)


def _check_database(settings: Settings) -> str:
    with _cured_by("check CRASHGRID_DATABASE_URL or CRASHGRID_HOME, and that its server is up"):
        database = Database(settings)
        if database.file and (free := free_disk_mb(database.file.parent)) < SPARE_MB:
            raise Problem(f"{free:,} MB free for {database.name}", "free some space, or move CRASHGRID_HOME")
        if database.file and database.file.exists() and (damage := find_file_damage(database.file)):
            raise Problem(damage, "move the file away, and `crashgrid restore` your latest backup")
        revision = database.schema_version()
        if revision == SCHEMA_VERSIONS[-1] and (problem := find_write_problem(database)):
            raise Problem(problem, "free some disk space, or let this user write to the database")
    return f"{database.name} {'answers' if revision else 'has no data yet'}"


def _check_clone(library: Library, settings: Settings) -> str:
    if not (clone := settings.clone_of(library)):
        return "none is set, so no suspect commits are shown"
    with _cured_by(f"correct {env_variable_name(clone_setting_name(library))}, or unset it"):
        Clone(clone, library)
    return str(clone)


def _check_disk(settings: Settings) -> str:
    not_installed = [build for build in default_builds(settings) if not is_installed(settings.cache, build)]
    missing = [build for build in not_installed if not missing_on_host(build)]
    needed = SPARE_MB + sum(GPU_BUILD_MB if build.backend is Backend.GPU else BUILD_MB for build in missing)
    if not all(is_intact(tools.python_folder(settings.cache, build)) for build in missing):
        needed += PYTHON_MB
    free = free_disk_mb(settings.cache)
    text = f"{free:,} MB free for the cache, about {needed:,} MB needed"
    if free < needed:
        raise Problem(text, "free some space, move CRASHGRID_CACHE, or shorten CRASHGRID_BUILDS")
    return text


def _check_sandbox(settings: Settings) -> str:
    try:
        sandbox = choose_sandbox(settings.cache, settings.sandbox)
    except NoSandbox as failure:
        raise Problem(str(failure), failure.cure) from None
    for build in default_builds(settings):
        is_whole = is_installed(settings.cache, build) and not find_build_damage(settings.cache, build)
        if is_whole and not missing_on_host(build):
            with _cured_by("choose the other sandbox with CRASHGRID_SANDBOX", f"under {sandbox.name}, "):
                self_test(replace(ensure_build(settings.cache, build), sandbox=sandbox))
            return f"{sandbox.name} runs a script on {build.id}"
    return f"{sandbox.name} runs a test program"


def _check_redis(settings: Settings) -> str:
    if not settings.redis_url:
        note = "" if tools.has_redis(settings.cache) else ", which it first installs from conda-forge"
        return f"`serve` starts a private Redis{note}"
    # The URL is never printed, because it may contain a password.
    with _cured_by("correct CRASHGRID_REDIS_URL, or unset it to get a private Redis"):
        if problem := Broker(settings).problem():
            raise HostError(f"CRASHGRID_REDIS_URL does not answer: {problem}")
    return "CRASHGRID_REDIS_URL answers"


def _check_github(settings: Settings) -> str:
    with _cured_by("copy the App's id from its page on GitHub, and generate a private key there"):
        client = Client(settings)
        access = f"the App of {client.installations.owner}" if client.installations else "the token"
    if not settings.has_github_access:
        return "no token or App is set"
    if Database(settings).schema_version() != SCHEMA_VERSIONS[-1]:
        return f"no repository is known yet, so {access} was not tested in one"
    if problem := find_token_problem(service_for_command(settings), client):
        raise Problem(problem, "GitHub sign-in and automatic approval need to read user rights")
    return f"{access} can read user rights in each known repository"


def _check_gpu(settings: Settings) -> str:
    """A host without a GPU passes this check, because a worker on another host may have one."""
    driver = find_driver()
    if not driver.gpus:
        text = f"{driver.problem}, so GPU builds do not run here"
        if driver.is_broken:
            raise Problem(text, "repair the NVIDIA driver, or upgrade it to 510 or newer")
        return text
    with _cured_by("install the driver's compute libraries, and run `nvidia-modprobe -u -c 0`"):
        for gpu in driver.gpus:
            find_device_files(gpu)
    cards = ", ".join(f"{gpu.name} (compute capability {gpu.capability})" for gpu in driver.gpus)
    gpu_builds = [build for build in RELEASES.builds.values() if build.backend is Backend.GPU]
    runnable = ", ".join(build.id for build in gpu_builds if not missing_on_host(build))
    return f"{cards}, driver {driver.version}; it can run {runnable or 'no release'}"


def _check_installed_files(settings: Settings) -> str:
    catalogue = RELEASES
    with contextlib.suppress(CrashgridError):  # the database check shows this error
        catalogue = stored_catalogue(settings)
    by_folder = {build_folder(settings.cache, build): build for build in catalogue.builds.values()}
    present = [build for folder, build in by_folder.items() if folder_exists(folder)]
    results = [find_build_damage(settings.cache, build, read_all_files=True) for build in present]
    if damage := "; ".join(filter(None, results)):
        raise Problem(damage, "run `crashgrid builds install ID` to install it again now")
    return f"no damage in {quantity(len(present), 'build')}"


def _check_default_builds(settings: Settings) -> str:
    builds = default_builds(settings)
    installed = [build.id for build in builds if is_installed(settings.cache, build)]
    text = f"installed: {', '.join(installed) or 'none'}"
    if missing := [build.id for build in builds if build.id not in installed and not missing_on_host(build)]:
        text += f"; will be installed at first use, or by `crashgrid builds install`: {', '.join(missing)}"
    if unsupported := [build.id for build in builds if missing_on_host(build)]:
        text += f"; must run on another host: {', '.join(unsupported)}"
    return text


def _library_checks(settings: Settings) -> Iterator[Check]:
    with contextlib.suppress(CrashgridError):  # the database check shows this error
        stored_catalogue(settings)
    for name, record in sorted(RECORDS.items()):
        if name not in BUILT_IN and not record.is_removed:
            yield f"library {name}", partial(_check_library, name), ()


def _check_library(name: str, settings: Settings) -> str:
    """Tell what the last search for releases found. The index is not asked now."""
    if problem := RECORDS[name].problem:
        raise Problem(problem, f"check its index; `crashgrid libraries add {name}` asks it again")
    if not (usable := LIBRARIES[name].releases.usable):
        raise Problem("no release can be installed", f"`crashgrid libraries add {name}` tries them again")
    return f"{quantity(len({build.version for build in usable}), 'release')} up to {usable[-1].version}"


_CHECKS: tuple[Check, ...] = (
    ("platform", _check_platform, ()),
    ("glibc", _check_glibc, ("platform",)),
    ("home", lambda settings: _check_writable(settings.home, "CRASHGRID_HOME"), ()),
    ("cache", lambda settings: _check_writable(settings.cache, "CRASHGRID_CACHE"), ()),
    ("disk", _check_disk, ("cache",)),
    ("sandbox", _check_sandbox, ("glibc", "cache", "disk")),
    ("gpu", _check_gpu, ("platform",)),
    ("database", _check_database, ("home",)),
    ("redis", _check_redis, ()),
    *((f"{library.title}'s clone", partial(_check_clone, library), ()) for library in BUILT_IN.values()),
    ("GitHub", _check_github, ("database",)),
    ("installed files", _check_installed_files, ()),
    ("default builds", _check_default_builds, ()),
)
