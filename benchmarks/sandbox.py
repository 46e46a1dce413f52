"""What the sandbox adds to a run: the same script, bare and sandboxed, turn and turn about."""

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
from workers.builds.install import ensure_build
from workers.sandbox.bubblewrap import Environment
from workers.sandbox.limits import Limits
from workers.sandbox.run import run_script

ROUNDS = 15
SHORT = "import mxnet as mx; print(mx.nd.ones((2, 3)).sum())"
BUSY = "import mxnet as mx\nx = mx.nd.ones(4)\nfor _ in range(5000): (x + 1).asnumpy()"
CASES = [
    ("1.8.0-cpu", "an empty script", ""),
    *(
        (build, "one operator", SHORT)
        for build in ("1.3.0-cpu", "1.5.1-cpu", "1.9.1-mkldnn", "2.0.0b1-mkldnn")
    ),
    ("1.8.0-cpu", "5,000 operators", BUSY),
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
    for build, name, code in CASES:
        environment = ensure_build(load_settings().cache, RELEASES.find(build))
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, SCRIPT_FILE).write_text(code)
            ways = partial(bare, environment, folder), partial(sandboxed, environment, code)
            pairs = [[timed(way) for way in ways] for _ in range(ROUNDS)]
        outside, inside = (statistics.median(times) * 1000 for times in zip(*pairs, strict=True))
        ratio = statistics.median(after / before for before, after in pairs)
        print(f"{build:15} {name:16} bare {outside:5.0f} ms, sandboxed {inside:5.0f} ms: {ratio:.2f}×")


if __name__ == "__main__":
    main()
