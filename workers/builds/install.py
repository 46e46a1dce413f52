"""Installs a build on first use, and proves that it works."""

import dataclasses
import hashlib
import json
from collections.abc import Callable
from enum import Enum
from pathlib import Path

from packaging.version import Version

from app.errors import HostError
from app.mxnet.releases import RUNTIME_WHEELS, Backend, Build
from app.mxnet.self_test import SELF_TEST
from app.processes import one_line
from app.reports.script import Script
from workers.builds import tools
from workers.builds.atomic import ensure_folder, is_made, remove_folder
from workers.builds.wheels import compile_bytecode, unpack_wheels
from workers.sandbox.layout import Environment
from workers.sandbox.limits import Limits
from workers.sandbox.run import run_script


class Step(Enum):
    RUNTIME = "getting Python 3.7 and the sandbox"
    NUMPY = "getting NumPy"
    WHEEL = "downloading the wheel"
    COMPILE = "compiling bytecode"
    SELF_TEST = "self-test"


def build_folder(cache: Path, build: Build) -> Path:
    return cache / "builds" / build.id


def is_installed(cache: Path, build: Build) -> bool:
    return is_made(build_folder(cache, build))


def remove_build(cache: Path, build: Build) -> bool:
    return remove_folder(build_folder(cache, build), cache / "downloads" / build.id)


def ensure_build(
    cache: Path, build: Build, on_step: Callable[[Step], None] = lambda step: None
) -> Environment:
    """`on_step` is called only when there is something to install."""
    tools.require_supported_host()
    if build.backend is Backend.GPU:
        raise HostError(f"{build.id} needs CUDA, and crashgrid cannot install GPU builds yet")
    if is_installed(cache, build) and tools.has_runtime(cache) and is_made(_base_folder(cache, build)):
        on_step = lambda step: None  # noqa: E731
    on_step(Step.RUNTIME)
    bubblewrap, runtime = tools.ensure_bubblewrap(cache), tools.ensure_runtime(cache)
    on_step(Step.NUMPY)
    base, folder = _ensure_base(cache, runtime, build), build_folder(cache, build)
    environment = Environment(cache, bubblewrap, runtime, base, folder / "site", build.needs_host_libgcc)

    def make(staging: Path) -> None:
        site = staging / "site"
        unpack_wheels([build.wheel], site, cache / "downloads" / build.id)
        on_step(Step.COMPILE)
        compile_bytecode(runtime, site)
        on_step(Step.SELF_TEST)
        self_test(build, dataclasses.replace(environment, site=site))

    on_step(Step.WHEEL)
    ensure_folder(folder, make)
    return dataclasses.replace(environment, fingerprint=_fingerprint(build, environment))


def self_test(build: Build, environment: Environment) -> None:
    outcome = run_script(environment, Script(SELF_TEST), Limits(seconds=120))
    answers = [line for line in outcome.output.splitlines() if line.startswith('{"version"')]
    if outcome.exit_code != 0 or not answers:
        limit = outcome.limit and f"it reached the {outcome.limit} limit"
        cause = outcome.error or limit or outcome.signal or one_line(outcome.output)
        raise HostError(f"{build.id} failed its self-test: {cause}")
    found = json.loads(answers[-1])
    found["version"] = Version(found["version"]).base_version  # 2.0.0b1 calls itself 2.0.0
    expected = {
        "version": build.release.base_version,
        "backend": str(build.backend),
        "sum": 6,
        "caught": True,
    }
    for name, value in expected.items():
        if found[name] != value:
            raise HostError(f"{build.id} failed its self-test: {name} is {found[name]}, not {value}")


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
    try:
        files = next(environment.site.glob("*.dist-info/RECORD")).read_bytes()
    except (StopIteration, OSError):
        raise HostError(f"{build.id} has lost files: run `crashgrid builds remove {build.id}`") from None
    names = " ".join(sorted(path.name for path in packages))
    return hashlib.sha256(names.encode() + files).hexdigest()[:16]
