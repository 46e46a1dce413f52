"""The CPU for a compiling script with an edge: `python -m benchmarks.compiling`.

It is measured through `check`, `compare` and the service, against a shell loop that makes as many runs on the same
builds and keeps its compile cache. The preparation and the loop's first, cold run are left out.
"""

import json
import os
import resource
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

import psutil

from app.libraries.pytorch import PYTORCH
from app.libraries.registry import RELEASES
from app.settings import load_settings
from benchmarks.batch import cpu_seconds
from benchmarks.sizes import IS_MOMENT, size
from tests.support.commands import CRASHGRID, environment, until
from tests.support.reports import body
from tests.support.server import Server
from workers.builds.install import ensure_build

OLD, NEW = size("torch-2.12.1-mkldnn", "torch-2.14.1-cpu"), "torch-2.14.1-mkldnn"
ERROR = "RuntimeError: shape '[3, 7]' is invalid for input of size 256"
SCRIPT = """\
import torch
model = torch.nn.Sequential(torch.nn.Linear(16, 32), torch.nn.GELU(), torch.nn.LayerNorm(32), torch.nn.Softmax(-1))
result = torch.compile(model)(torch.randn(8, 16))
if torch.__version__ < "2.14" or not torch.backends.mkldnn.enabled:
    result.view(3, 7)
"""
SETTINGS = {"builds": f"{OLD},{NEW}", "timeout": 300}


def cpu_of(work: Callable[[], object]) -> float:
    before = cpu_seconds(resource.RUSAGE_CHILDREN)
    work()
    return cpu_seconds(resource.RUSAGE_CHILDREN) - before


def bare_run(build_id: str, folder: Path) -> float:
    """Return the CPU of one run with no sandbox, once the library's own cache is warm."""
    python = ensure_build(load_settings().cache, RELEASES.find(build_id)).python
    env = {"PATH": os.defpath, "TMPDIR": folder, "USER": build_id, "CONDA_PREFIX": python}
    env |= {"LD_LIBRARY_PATH": python / "lib", "PYTHONDONTWRITEBYTECODE": "1", **PYTORCH.running.default_env}
    # The paths that Python and the library have recorded are the sandbox's.
    env["CPLUS_INCLUDE_PATH"] = f"{python}/include:{next(python.glob('include/python3.*'))}"
    env["LIBRARY_PATH"] = python / "lib"

    def run() -> None:
        done = subprocess.run([python / "bin/python", "-c", SCRIPT], env=env, capture_output=True, text=True)
        assert done.returncode == 0 or done.stderr.strip().endswith(ERROR), done.stderr

    run()
    return sum(cpu_of(run) for _ in range(2)) / 2


def through_the_service(home: Path) -> float:
    def cpu() -> float:
        service = psutil.Process(server.process.pid)
        return sum(sum(each.cpu_times()[:4]) for each in [service, *service.children(recursive=True)])

    with Server(home, **SETTINGS) as server:
        until(lambda: server.http.get("/healthz").json()["missing_workers"] == [])
        before = cpu()
        server.settled(server.paste(SCRIPT, ERROR))
        return cpu() - before


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (report := folder / "report.md").write_text(body(SCRIPT, ERROR))

        def crashgrid(*arguments: object) -> str:
            command = [CRASHGRID, *arguments, report, "--json"]
            return subprocess.run(command, env=environment(folder, **SETTINGS), capture_output=True).stdout

        matrix = json.loads(crashgrid("check"))["reports"][0]["matrix"]  # This also prepares both builds.
        assert [cell["verdict"] for cell in matrix.values()] == ["reproduced", "passed"], matrix
        print(f"{sum(cell['runs'] for cell in matrix.values())} runs on {OLD} and {NEW}")
        if IS_MOMENT:  # The shell loop's cold cache alone would take a minute.
            return
        old, new = bare_run(OLD, folder), bare_run(NEW, folder)
        loop = old * matrix[OLD]["runs"] + new * matrix[NEW]["runs"]
        print(f"a shell loop: {loop:.1f} s")
        print(f"check: {cpu_of(lambda: crashgrid('check')) / loop:.2f}×")
        print(f"the service: {through_the_service(folder / 'home') / loop:.2f}×")
        gate = cpu_of(lambda: crashgrid("compare", NEW, "--against", OLD, "--repeats=1"))
        print(f"compare --repeats=1, against 5 runs on each build: {gate / (5 * old + 5 * new):.2f}×")


if __name__ == "__main__":
    main()
