"""What the sandbox adds to a run: the same script, bare and in each sandbox, taking turns."""

import dataclasses
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from app.libraries.registry import RELEASES
from app.reports.script import SCRIPT_FILE, Script
from app.settings import load_settings
from benchmarks.sizes import size
from workers.builds.install import ensure_build
from workers.sandbox.choice import choose_sandbox
from workers.sandbox.environment import Environment
from workers.sandbox.limits import Limits
from workers.sandbox.run import run_script

ROUNDS = size(21, 1)
SANDBOXES = ("bubblewrap", "landlock")
SHORT = "import mxnet as mx; print(mx.nd.ones((2, 3)).sum())"
BUSY = "import mxnet as mx\nx = mx.nd.ones(4)\nfor _ in range(2000): (x + 1).asnumpy()"
CASES = [
    ("1.8.0-cpu", "an empty script", ""),
    *((build, "one operator", SHORT) for build in ("1.3.0-cpu", "1.5.1-cpu", "1.9.1-mkldnn")),
    ("1.8.0-cpu", "2,000 operators", BUSY),
]


def bare(environment: Environment, folder: str) -> None:
    env = {
        "PYTHONPATH": f"{environment.site}:{environment.dependencies}",
        "LD_LIBRARY_PATH": str(environment.python / "lib"),
        # As in the sandbox, so that only the sandbox differs.
        "OPENBLAS_NUM_THREADS": "1",
        "MXNET_OMP_MAX_THREADS": "2",
        "OMP_WAIT_POLICY": "passive",
    }
    command = [environment.python / "bin/python", SCRIPT_FILE]
    subprocess.run(command, cwd=folder, env=env, capture_output=True, check=True)


def sandboxed(environment: Environment, code: str) -> None:
    outcome = run_script(environment, Script(code), Limits())
    assert outcome.exit_code == 0, outcome


def timed(work: Callable[[], None]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def main() -> None:
    for build, name, code in size(CASES, CASES[-1:]):
        environment = ensure_build(load_settings().cache, RELEASES.find(build))
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, SCRIPT_FILE).write_text(code)
            confined = [
                dataclasses.replace(environment, sandbox=choose_sandbox(environment.cache, each))
                for each in SANDBOXES
            ]
            ways = partial(bare, environment, folder), *(partial(sandboxed, each, code) for each in confined)
            outside, *inside = zip(*([timed(way) for way in ways] for _ in range(ROUNDS)), strict=True)
        results = [f"bare {statistics.median(outside) * 1000:5.0f} ms"]
        for sandbox, times in zip(SANDBOXES, inside, strict=True):
            ratio = statistics.median(after / before for before, after in zip(outside, times, strict=True))
            results.append(f"{sandbox} {statistics.median(times) * 1000:5.0f} ms, {ratio:.2f}×")
        print(f"{build:15} {name:16} {'; '.join(results)}")


if __name__ == "__main__":
    main()
