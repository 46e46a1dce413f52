"""Tests in the sandbox that a build works, and that it has the expected version and backend.

The library's test script gets the argument `cpu` or `gpu`. It prints one line of JSON with the `version`, the
`backend`, the `sum` that it computed of 1, 2 and 3, and whether it `caught` an error from the native code.
All but the backend may be left out.
"""

import contextlib
import dataclasses
import json

from packaging.version import InvalidVersion, Version

from app.builds.build import NOT_IMPORTABLE, Backend, Build, Source
from app.builds.cuda import CUDA_MEMORY_MB, DRIVER_LIBRARY
from app.errors import HostError
from app.libraries.registry import library_of, runtime_of
from app.reports.script import Script
from app.runs.observation import observe
from app.runs.outcome import Outcome
from app.runs.signs import find_gpu_need
from app.text import tail_as_one_line
from workers.gpu.pool import UnsupportedBuild, borrow_gpu, missing_on_host
from workers.sandbox.environment import Environment
from workers.sandbox.limits import Limits
from workers.sandbox.run import run_script


def self_test(environment: Environment, any_backend: bool = False) -> Backend:
    build = environment.build
    on_gpu = build.backend is Backend.GPU
    script = Script(library_of(build).running.self_test, args=["gpu" if on_gpu else "cpu"])
    limits = Limits(seconds=120, memory_mb=Limits.memory_mb + (CUDA_MEMORY_MB if on_gpu else 0))
    with borrow_gpu(environment.cache, build) as device:
        outcome = run_script(dataclasses.replace(environment, device=device), script, limits)
    answers = [line for line in outcome.output.splitlines() if line.startswith(('{"version"', '{"backend"'))]
    if outcome.exit_code != 0 or not answers:
        raise _explain_failure(build, outcome)
    actual = json.loads(answers[-1])
    with contextlib.suppress(InvalidVersion, KeyError):  # an own build may report any text as its version
        actual["version"] = Version(actual["version"]).base_version  # 2.0.0b1 reports 2.0.0
    expected = {
        "version": build.release.base_version,
        "backend": actual["backend"] if any_backend else str(build.backend),
        "sum": 6,
        "caught": True,
    }
    for name, value in expected.items():
        if actual.get(name, value) != value:
            raise HostError(f"{build.id} failed its self-test: {name} is {actual[name]}, not {value}")
    return Backend(actual["backend"])


def _explain_failure(build: Build, outcome: Outcome) -> HostError:
    failed = f"{build.id} failed its self-test"
    if (missing := missing_on_host(build)) and DRIVER_LIBRARY.search(outcome.output):
        return UnsupportedBuild(f"{failed}: it", missing)
    if build.backend is Backend.GPU and (missing := find_gpu_need(outcome.output, library_of(build))):
        return UnsupportedBuild(f"{failed}: it", missing)
    limit = outcome.limit and f"it reached the {outcome.limit} limit"
    failures = observe(outcome).failures  # the output itself often ends in a backtrace
    cause = tail_as_one_line(failures[-1].headline if failures else outcome.output)
    was_cut_short = outcome.error or limit or outcome.signal == "SIGKILL"
    if runtime_of(build).source is Source.RESOLVED and not was_cut_short:
        return UnsupportedBuild(build.id, f"{NOT_IMPORTABLE} ({outcome.signal or cause})")
    return HostError(f"{failed}: {outcome.error or limit or outcome.signal or cause}")
