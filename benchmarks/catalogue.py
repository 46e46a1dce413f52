"""Installs every CPU and MKLDNN release into an empty cache, which self-tests it, and runs a script on each."""

import sys
import tempfile
import time
from pathlib import Path

from app.builds.build import Backend, Build
from app.errors import CrashgridError
from app.libraries.mxnet import MXNET
from app.reports.script import Script
from workers.builds.install import ensure_build, remove_build
from workers.sandbox.limits import Limits
from workers.sandbox.run import run_script

SCRIPT = Script("import mxnet as mx\nx = mx.nd.ones((64, 64))\nprint(mx.nd.dot(x, x).asnumpy().sum())\n")


def problem_of(build: Build, cache: Path) -> str | None:
    try:
        outcome = run_script(ensure_build(cache, build), SCRIPT, Limits())
    except CrashgridError as error:
        return str(error)
    is_right = outcome.finished and not outcome.was_idle and f"{64**3}.0" in outcome.output
    return None if is_right else repr(outcome)


def main() -> None:
    builds, failed = [build for build in MXNET.releases.builds if build.backend is not Backend.GPU], 0
    with tempfile.TemporaryDirectory() as folder:
        for build in builds:
            started, problem = time.monotonic(), problem_of(build, Path(folder))
            print(f"{build.id:15} {time.monotonic() - started:3.0f} s  {problem or 'runs'}", flush=True)
            failed += bool(problem)
            remove_build(Path(folder), build)
    print(f"{len(builds) - failed} of {len(builds)} run")
    sys.exit(bool(failed))


if __name__ == "__main__":
    main()
