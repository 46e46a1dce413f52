"""`crashgrid doctor`: what is missing on this host, and the cure."""

import contextlib
import os
import platform
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from packaging.version import Version

from app.builds.build import Backend
from app.cli.builds import default_builds
from app.cli.catalogue import stored_catalogue
from app.errors import CrashgridError, HostError
from app.github.client import Client
from app.github.rights import token_problem
from app.libraries.library import Library
from app.libraries.registry import LIBRARIES, RELEASES
from app.settings import Settings, clone_setting, variable_name
from app.store.database.connection import REVISIONS, Database
from app.store.database.health import file_damage, write_problem
from app.suspects.clone import Clone
from app.text import quantity
from app.triage.queue.broker import Broker
from app.triage.shared_settings import service_for_command
from workers.builds import tools
from workers.builds.folders import folder_exists, make_shared_folder
from workers.builds.install import build_folder, find_build_damage, is_installed
from workers.gpu.driver import find_device, find_driver
from workers.gpu.pool import missing_on_host
from workers.host import free_disk_mb, nearest_existing
from workers.sandbox.bubblewrap import missing_host_libraries, sandbox_problem

OLDEST_GLIBC = "2.17"  # conda-forge's floor
BUILD_MB, GPU_BUILD_MB, RUNTIME_MB, SPARE_MB = 300, 6000, 500, 100

_NAMESPACE_SWITCHES = (
    # kernel setting, the value that forbids user namespaces, cure
    ("user/max_user_namespaces", "0", "run `sudo sysctl user.max_user_namespaces=15000`"),
    ("kernel/unprivileged_userns_clone", "0", "run `sudo sysctl kernel.unprivileged_userns_clone=1`"),
    (
        "kernel/apparmor_restrict_unprivileged_userns",
        "1",
        "install the system's bubblewrap (0.8 or newer) with an AppArmor profile that allows `userns`",
    ),
)


@dataclass(frozen=True)
class Result:
    text: str
    cure: str | None = None  # only a problem has one


def doctor(settings: Settings) -> bool:
    """Prints a line for each check, and returns whether all is well. It may install bubblewrap."""
    healthy: dict[str, bool] = {}
    for name, check, needs in _CHECKS:
        if unmet := [need for need in needs if not healthy[need]]:
            healthy[name] = False
            print(f"skipped  {name}: fix {' and '.join(unmet)} first")
            continue
        result = check(settings)
        healthy[name] = result.cure is None
        print(f"{'ok' if healthy[name] else 'PROBLEM':8} {name}: {result.text}", flush=True)
        if result.cure:
            print(f"{'':8} cure: {result.cure}")
    return all(healthy.values())


def _platform(settings: Settings) -> Result:
    try:
        tools.require_supported_host()
    except HostError as error:
        return Result(str(error), "use an x86-64 Linux host or virtual machine")
    return Result(f"x86-64 Linux {platform.release()}")


def _glibc(settings: Settings) -> Result:
    name, version = platform.libc_ver()
    if name != "glibc" or Version(version) < Version(OLDEST_GLIBC):
        cure = f"use a distribution with glibc {OLDEST_GLIBC} or newer, such as Debian"
        return Result(f"this host has {f'{name} {version}'.strip() or 'another C library'}", cure)
    if missing := missing_host_libraries():
        return Result(f"{', '.join(missing)} not found", "install the system's glibc and libgcc packages")
    return Result(version)


def _writable(folder: Path, variable: str) -> Result:
    try:
        tempfile.TemporaryFile(dir=nearest_existing(folder)).close()
    except OSError as error:
        return Result(f"cannot write to {folder}: {error.strerror}", f"set {variable} to a folder of yours")
    return Result(str(folder))


def _database(settings: Settings) -> Result:
    try:
        database = Database(settings)
        if database.file and (free := free_disk_mb(database.file.parent)) < SPARE_MB:
            return Result(f"{free:,} MB free for {database.name}", "free some space, or move CRASHGRID_HOME")
        if database.file and database.file.exists() and (damage := file_damage(database.file)):
            return Result(damage, "move the file away, and `crashgrid restore` your latest backup")
        if not (revision := database.revision()):
            return Result(f"{database.name} has no data yet")
        if revision == REVISIONS[-1] and (problem := write_problem(database)):
            return Result(problem, "free some space for it, or let this user write to it")
        return Result(f"{database.name} answers")
    except CrashgridError as error:
        return Result(str(error), "check CRASHGRID_DATABASE_URL or CRASHGRID_HOME, and that its server is up")


def _clone(library: Library, settings: Settings) -> Result:
    if not (clone := settings.clone_of(library)):
        return Result("none is set, so no suspect commits are shown")
    try:
        Clone(clone, library)
    except CrashgridError as error:
        return Result(str(error), f"correct {variable_name(clone_setting(library))}, or unset it")
    return Result(str(clone))


def _disk(settings: Settings) -> Result:
    missing = [
        b for b in default_builds(settings) if not is_installed(settings.cache, b) and not missing_on_host(b)
    ]
    builds_mb = sum(GPU_BUILD_MB if build.backend is Backend.GPU else BUILD_MB for build in missing)
    needed = SPARE_MB + builds_mb + RUNTIME_MB * any(not tools.has_python(settings.cache, b) for b in missing)
    free = free_disk_mb(settings.cache)
    return Result(
        f"{free:,} MB free for the cache, about {needed:,} MB needed",
        "free some space, move CRASHGRID_CACHE, or name fewer CRASHGRID_BUILDS" if free < needed else None,
    )


def _sandbox(settings: Settings) -> Result:
    try:
        make_shared_folder(settings.cache)
        bubblewrap = tools.ensure_bubblewrap(settings.cache)
    except (HostError, OSError) as error:
        return Result(str(error), "let this host reach conda-forge, or install bubblewrap 0.8 or newer")
    if problem := sandbox_problem(bubblewrap, settings.cache):
        return Result(f"{bubblewrap} cannot start a sandbox: {problem}", _namespace_cure())
    return Result(f"{bubblewrap} starts a sandbox")


def _namespace_cure() -> str:
    for name, forbidding, cure in _NAMESPACE_SWITCHES:
        switch = Path("/proc/sys", name)
        if os.access(switch, os.R_OK) and switch.read_text().strip() == forbidding:
            return cure
    return "allow user namespaces (containers often forbid them), and programs in the cache's folder"


def _redis(settings: Settings) -> Result:
    if not settings.redis_url:
        source = "" if tools.has_redis(settings.cache) else ", which it first installs from conda-forge"
        return Result(f"`serve` starts a private Redis{source}")
    # The URL is never printed, since it may hold a password.
    cure = "correct CRASHGRID_REDIS_URL, or unset it to get a private Redis"
    try:
        if problem := Broker(settings).problem():
            return Result(f"CRASHGRID_REDIS_URL does not answer: {problem}", cure)
    except CrashgridError as error:
        return Result(str(error), cure)
    return Result("CRASHGRID_REDIS_URL answers")


def _github(settings: Settings) -> Result:
    if not settings.github_token:
        return Result("no token is set")
    if Database(settings).revision() != REVISIONS[-1]:
        return Result("no repository is known yet, so the token was not tried")
    if problem := token_problem(service_for_command(settings), Client(settings)):
        return Result(
            problem, "sign-in with GitHub and automatic approval need a token that may ask for rights"
        )
    return Result("the token may ask for rights in each known repository")


def _gpu(settings: Settings) -> Result:
    """Having none is no problem: a worker on another host may."""
    driver = find_driver()
    if not driver.gpus:
        cure = "repair the NVIDIA driver, or upgrade it to 510 or newer" if driver.is_broken else None
        return Result(f"{driver.problem}, so GPU builds do not run here", cure)
    cards = ", ".join(f"{gpu.name} (compute capability {gpu.capability})" for gpu in driver.gpus)
    try:
        for gpu in driver.gpus:
            find_device(gpu)
    except HostError as error:
        return Result(str(error), "install the driver's compute libraries, and run `nvidia-modprobe -u -c 0`")
    fit = [b.id for b in RELEASES.builds.values() if b.backend is Backend.GPU and not missing_on_host(b)]
    return Result(f"{cards}, driver {driver.version}; it can run {', '.join(fit) or 'no release'}")


def _installs(settings: Settings) -> Result:
    catalogue = RELEASES
    with contextlib.suppress(CrashgridError):  # the database has its own line
        catalogue = stored_catalogue(settings)
    present = [
        build for build in catalogue.builds.values() if folder_exists(build_folder(settings.cache, build))
    ]
    if damaged := [
        found for build in present if (found := find_build_damage(settings.cache, build, reads_all=True))
    ]:
        return Result("; ".join(damaged), "`crashgrid builds install ID` does that now")
    return Result(f"no damage in {quantity(len(present), 'build')}")


def _builds(settings: Settings) -> Result:
    builds = default_builds(settings)
    installed = [build.id for build in builds if is_installed(settings.cache, build)]
    text = f"installed: {', '.join(installed) or 'none'}"
    if missing := [build.id for build in builds if build.id not in installed and not missing_on_host(build)]:
        text += f"; left to first use, or to `crashgrid builds install`: {', '.join(missing)}"
    if refused := [build.id for build in builds if missing_on_host(build)]:
        text += f"; left to another host: {', '.join(refused)}"
    return Result(text)


_CHECKS: tuple[tuple[str, Callable[[Settings], Result], tuple[str, ...]], ...] = (
    # name, check, the checks that must have passed
    ("platform", _platform, ()),
    ("glibc", _glibc, ("platform",)),
    ("home", lambda settings: _writable(settings.home, "CRASHGRID_HOME"), ()),
    ("cache", lambda settings: _writable(settings.cache, "CRASHGRID_CACHE"), ()),
    ("disk", _disk, ("cache",)),
    ("sandbox", _sandbox, ("glibc", "cache", "disk")),
    ("gpu", _gpu, ("platform",)),
    ("database", _database, ("home",)),
    ("redis", _redis, ()),
    *((f"{library.title}'s clone", partial(_clone, library), ()) for library in LIBRARIES.values()),
    ("GitHub", _github, ("database",)),
    ("installed files", _installs, ()),
    ("default builds", _builds, ()),
)
