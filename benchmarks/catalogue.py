"""Installs every CPU and MKLDNN release into an empty cache, which self-tests it, and runs a script on each."""

import sys
import tempfile
import time
from pathlib import Path

from app.builds.build import Backend, Build
from app.errors import CrashgridError
from app.libraries.mxnet import MXNET
from app.libraries.registry import RELEASES
from app.reports.script import Script
from app.settings import load_settings
from benchmarks.sizes import size
from workers.builds.install import ensure_build, remove_build
from workers.sandbox.limits import Limits
from workers.sandbox.run import run_script

BUILDS = size(
    [build for build in MXNET.releases.builds if build.backend is not Backend.GPU],
    [RELEASES.find("1.5.1-cpu")],
)
SCRIPT = Script("import mxnet as mx\nx = mx.nd.ones((64, 64))\nprint(mx.nd.dot(x, x).asnumpy().sum())\n")


def problem_of(build: Build, cache: Path) -> str | None:
    try:
        outcome = run_script(ensure_build(cache, build), SCRIPT, Limits())
    except CrashgridError as error:
        return str(error)
    is_right = outcome.finished and not outcome.was_idle and f"{64**3}.0" in outcome.output
    return None if is_right else repr(outcome)


def main() -> None:
    failed = 0
    with tempfile.TemporaryDirectory() as folder:
        cache = size(Path(folder), load_settings().cache)
        for build in BUILDS:
            started, problem = time.monotonic(), problem_of(build, cache)
            print(f"{build.id:15} {time.monotonic() - started:3.0f} s  {problem or 'runs'}", flush=True)
            failed += bool(problem)
            remove_build(Path(folder), build)
    print(f"{len(BUILDS) - failed} of {len(BUILDS)} run")
    sys.exit(bool(failed))


if __name__ == "__main__":
    main()
