"""Proves in the sandbox that a build works, and is what it claims to be."""

import contextlib
import dataclasses
import json
import re

from packaging.version import InvalidVersion, Version

from app.errors import HostError
from app.mxnet import signs
from app.mxnet.cuda import CUDA_MEMORY_MB, DRIVER_LIBRARY
from app.mxnet.releases import Backend, Build
from app.mxnet.self_test import SELF_TEST
from app.processes import one_line
from app.reports.script import Script
from app.verdicts.observation import observe
from app.verdicts.outcome import Outcome
from workers.gpus import Lacks, borrow_gpu, host_lacks
from workers.sandbox.layout import Environment
from workers.sandbox.limits import Limits
from workers.sandbox.run import run_script


def self_test(build: Build, environment: Environment, any_backend: bool = False) -> Backend:
    """Returns the backend that it found."""
    on_gpu = build.backend is Backend.GPU
    script = Script(SELF_TEST, args=["gpu" if on_gpu else "cpu"])
    limits = Limits(seconds=120, memory_mb=Limits.memory_mb + (CUDA_MEMORY_MB if on_gpu else 0))
    with borrow_gpu(environment.cache, build) as device:
        outcome = run_script(dataclasses.replace(environment, device=device), script, limits)
    answers = [line for line in outcome.output.splitlines() if line.startswith('{"version"')]
    if outcome.exit_code != 0 or not answers:
        raise _failure(build, outcome)
    found = json.loads(answers[-1])
    with contextlib.suppress(InvalidVersion):  # an own build may call itself anything
        found["version"] = Version(found["version"]).base_version  # 2.0.0b1 calls itself 2.0.0
    expected = {
        "version": build.release.base_version,
        "backend": found["backend"] if any_backend else str(build.backend),
        "sum": 6,
        "caught": True,
    }
    for name, value in expected.items():
        if found[name] != value:
            raise HostError(f"{build.id} failed its self-test: {name} is {found[name]}, not {value}")
    return Backend(found["backend"])


def _failure(build: Build, outcome: Outcome) -> HostError:
    failed = f"{build.id} failed its self-test"
    if (lack := host_lacks(build)) and DRIVER_LIBRARY.search(outcome.output):
        return Lacks(build, lack, f"{failed}: it")
    for sign, lack in signs.GPU_LACKS.items():
        if re.search(sign, outcome.output):
            return Lacks(build, lack, f"{failed}: it")
    limit = outcome.limit and f"it reached the {outcome.limit} limit"
    failures = observe(outcome).failures  # the output itself often ends in a backtrace
    cause = one_line(failures[-1].headline if failures else outcome.output)
    return HostError(f"{failed}: {outcome.error or limit or outcome.signal or cause}")
