"""Does once what is the same for every compiling run of a build. Only crashgrid's own code writes it."""

import contextlib
import functools
import hashlib
import logging
import os
import shutil
import tempfile
import zipfile
from dataclasses import replace
from pathlib import Path

from app.builds.build import Backend
from app.errors import HostError
from app.libraries.registry import library_named, library_of
from app.reports.script import Script
from app.text import tail_as_one_line
from workers.builds.folders import ensure_folder
from workers.builds.manifest import is_intact
from workers.builds.self_test import self_test
from workers.sandbox.cpu_use import cpu_features
from workers.sandbox.environment import Environment, harness_files
from workers.sandbox.limits import Limits
from workers.sandbox.run import run_script

logger = logging.getLogger(__name__)
PREPARED_PREFIX = "prepared-"
_LIMITS = Limits(seconds=600)
_SEND = "\nimport sys, prepared_results\nprepared_results.send(int(sys.argv[1]))\n"
# An upgrade of the compiler or of its headers replaces at least one of these.
_COMPILER_FILES = ("/usr/bin/g++", "/usr/bin/as", "/usr/include/features.h", "/usr/include/c++")
_failed: set[Path] = set()  # Each run would otherwise wait for the same failure.


def needs_preparation(environment: Environment, build_folder: Path) -> bool:
    folder = _prepared_folder(environment, build_folder)
    return bool(folder and not is_intact(folder))


def with_prepared(environment: Environment, build_folder: Path) -> Environment:
    """The caller pins the build. If the preparation fails, each run does that work itself."""
    if not (folder := _prepared_folder(environment, build_folder)):
        return environment
    try:
        ensure_folder(folder, functools.partial(_prepare, environment, folder))
    except HostError as error:
        logger.warning("runs on %s will be slower, because %s", environment.build.id, error)
        _failed.add(folder)
        return environment
    return replace(environment, prepared=folder)


def _prepared_folder(environment: Environment, build_folder: Path) -> Path | None:
    """It lies in the build's folder, so it is pinned, measured and removed with the build.

    The first digest in its name is of the host, because several hosts may share a cache.
    """
    library = library_of(environment.build)
    if not library.running.preparation or environment.build.backend is Backend.GPU:
        return None
    host = [cpu_features(), environment.sandbox.name]
    inputs = [environment.fingerprint, library.running.preparation, _digest_of_harness(library.name)]
    for path in _COMPILER_FILES:
        with contextlib.suppress(OSError):
            status = os.stat(path)  # noqa: PTH116
            inputs.append(f"{path} {status.st_size} {status.st_mtime_ns}")
    folder = build_folder / f"{PREPARED_PREFIX}{_digest(host)}-{_digest(inputs)}"
    return None if folder in _failed else folder


def _prepare(environment: Environment, folder: Path, staging: Path) -> None:
    if folder in _failed:  # Another thread has tried it while this one waited.
        raise HostError("its compiler could not be prepared")
    code = f"{library_of(environment.build).running.preparation}{_SEND}"
    with tempfile.TemporaryFile(dir=staging) as archive:
        script = Script(code, {"HARNESS_PREPARES": "1"}, [str(archive.fileno())])
        own = replace(environment, packages=(), files={}, unwinder=None)  # Nothing of an issue may take part.
        outcome = run_script(own, script, _LIMITS, inherited=[archive.fileno()])
        if outcome.exit_code != 0:
            cause = outcome.error or tail_as_one_line(outcome.output)
            raise HostError(f"its compiler could not be prepared: {cause}")
        zipfile.ZipFile(archive).extractall(staging)
    for file in staging.iterdir():
        file.chmod(0o644)  # Under root, the sandbox runs as another user.
    self_test(replace(own, prepared=staging))
    for outdated in folder.parent.glob(f"{folder.name.rpartition('-')[0]}-*"):
        shutil.rmtree(outdated, ignore_errors=True)


@functools.cache
def _digest_of_harness(library: str) -> str:
    return _digest([data.decode() for data in harness_files(library_named(library)).values()])


def _digest(texts: list[str]) -> str:
    return hashlib.sha256("\0".join(texts).encode()).hexdigest()[:10]
