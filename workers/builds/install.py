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
from app.reports.script import Script
from workers.builds import tools
from workers.builds.atomic import ensure_folder, remove_folder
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
    return build_folder(cache, build).is_dir()


def remove_build(cache: Path, build: Build) -> bool:
    return remove_folder(build_folder(cache, build))


def ensure_build(
    cache: Path, build: Build, on_step: Callable[[Step], None] = lambda step: None
) -> Environment:
    """`on_step` is called only when there is something to install."""
    tools.require_supported_host()
    if build.backend is Backend.GPU:
        raise HostError(f"{build.id} needs CUDA, and crashgrid cannot install GPU builds yet")
    if is_installed(cache, build):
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
        (staging / "fingerprint").write_text(_fingerprint(runtime, base, site))

    on_step(Step.WHEEL)
    ensure_folder(folder, make)
    return dataclasses.replace(environment, fingerprint=(folder / "fingerprint").read_text())


def self_test(build: Build, environment: Environment) -> None:
    outcome = run_script(environment, Script(SELF_TEST), Limits(seconds=120))
    answers = [line for line in outcome.output.splitlines() if line.startswith('{"version"')]
    if outcome.exit_code != 0 or not answers:
        cause = outcome.error or outcome.signal or outcome.limit or " ".join(outcome.output.split())[-300:]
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


def _ensure_base(cache: Path, runtime: Path, build: Build) -> Path:
    requirements = [build.numpy, *RUNTIME_WHEELS]
    folder = tools.tool_folder(cache, "numpy", requirements)

    def make(staging: Path) -> None:
        unpack_wheels(requirements, staging, cache / "downloads" / folder.name)
        compile_bytecode(runtime, staging)

    return ensure_folder(folder, make)


def _fingerprint(runtime: Path, base: Path, site: Path) -> str:
    """Equal on two hosts exactly when they installed the same packages."""
    packages = sorted(path.name for path in [*runtime.glob("conda-meta/*.json"), *base.glob("*.dist-info")])
    files = b"".join(record.read_bytes() for record in site.glob("*.dist-info/RECORD"))
    return hashlib.sha256(" ".join(packages).encode() + files).hexdigest()[:16]
