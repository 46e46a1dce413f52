"""A batch of matrices against `xargs -P` with no sandbox: `python -m benchmarks.speed REPORTS [ROUNDS]`.

REPORTS has a folder for each report, with `report.md` and any `comment-N.md`. xargs makes the very runs that
crashgrid makes, repeats included. Hangs are left out, since they would measure the time limit.
"""

import json
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from sqlalchemy import func, select

from app.cli.inputs import InputFiles
from app.cli.local_runner import LocalRunner
from app.failures.failure import Kind
from app.libraries.mxnet import MXNET
from app.reports.read import read_report
from app.runs.run import State, script_for_mode
from app.settings import load_settings
from app.store.tables.runs import RunRow
from benchmarks.sizes import size
from tests.support.commands import CRASHGRID, environment, until
from tests.support.reports import PASSES
from tests.support.server import Server
from workers.builds.install import ensure_build

BUILDS = size(
    "1.3.0-cpu 1.5.1-cpu 1.6.0-cpu 1.6.0-mkldnn 1.7.0-mkldnn 1.8.0-cpu 1.9.1-mkldnn 2.0.0b1-mkldnn",
    "1.5.1-cpu",
).split()
SETTINGS = {"builds": ",".join(BUILDS), "concurrency": ""}


def prepare(reports: Path, folder: Path) -> tuple[list[Path], int]:
    """Writes each report as JSON, and each run as a line of `runs.sh`."""
    settings, files, lines = load_settings(), [], []
    cases = LocalRunner(settings, BUILDS)
    for number, text in enumerate(sorted(reports.glob("*/report.md")), 1):
        comments = [{"body": path.read_text()} for path in sorted(text.parent.glob("comment-*.md"))]
        file = folder / f"{number}.json"
        file.write_text(
            json.dumps(
                {"number": number, "title": text.parent.name, "body": text.read_text(), "comments": comments}
            )
        )
        [issue] = InputFiles([file])
        if not (report := read_report(issue)).failure or report.failure.kind is not Kind.HANG:
            cases.add(issue, report)
            files.append(file)
    cases.run()
    for case in cases:
        scripts = {candidate.script.hash: candidate.script for candidate in case.report.candidates}
        for run in case.runs:
            script, build = (
                script_for_mode(scripts[run.script_hash], MXNET, run.mode, run.purpose),
                ensure_build(settings.cache, case.catalogue.find(run.build_id)),
            )
            (folder / f"s{run.script_hash}.py").write_text(script.code)
            env = script.env | {
                "PYTHONPATH": f"{build.site}:{build.dependencies}",
                "LD_LIBRARY_PATH": str(build.python / "lib"),
            }
            python = [str(build.python / "bin/python"), f"s{run.script_hash}.py", *script.args]
            # xargs would give up at the first script that dies of a signal.
            lines.append(
                shlex.join(["timeout", "60", "env", "-i", *(f"{k}={v}" for k, v in env.items()), *python])
                + " || true"
            )
    (folder / "runs.sh").write_text("\n".join(lines) + "\n")
    return files, len(lines)


def timed(command: list, **options) -> float:
    started = time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, **options)
    return time.perf_counter() - started


def count(server: Server, *states: State) -> int:
    with server.store.service.read() as session:
        return session.scalar(select(func.count()).where(RunRow.state.in_(states)))


def through_the_service(files: list[Path]) -> tuple[float, int]:
    """From the start of `crashgrid import`, beside a service that is idle, to the last outcome."""
    with tempfile.TemporaryDirectory() as home, Server(Path(home), **SETTINGS) as server:
        until(lambda: server.http.get("/healthz").json()["missing_workers"] == [])
        time.sleep(size(3, 0))
        started = time.perf_counter()
        subprocess.run(
            [CRASHGRID, "import", *files],
            env=environment(home, **SETTINGS),
            check=True,
            stdout=subprocess.DEVNULL,
        )
        while count(server, State.QUEUED, State.RUNNING):
            time.sleep(0.25)
        return time.perf_counter() - started, count(server, State.DONE)


def from_click_to_start() -> list[float]:
    """Until the script's first line reads the clock."""
    with tempfile.TemporaryDirectory() as home, Server(Path(home)) as server:
        path = server.paste(f"import time\nprint(time.time())\n{PASSES}")
        server.settled(path)
        delays = []
        for _ in range(size(20, 1)):
            time.sleep(0.5)
            clicked = time.time()
            server.http.post(f"{path}/runs", data={"build": "1.5.1-cpu"}, headers={"HX-Request": "true"})
            time.sleep(1)
            server.settled(path)
            delays.append(1000 * (float(server.store.runs()[-1].outcome.output.split()[0]) - clicked))
        return delays


def main(reports: Path, rounds: int) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        files, runs = prepare(reports, folder)
        print(f"{len(files)} reports, {runs} runs", flush=True)
        for _ in range(rounds):
            check = timed(
                [CRASHGRID, "check", "--json", *files], env=environment(folder, **SETTINGS), check=True
            )
            xargs = timed(
                ["sh", "-c", "ulimit -c 0; xargs -P $(nproc) -d '\\n' -n 1 sh -c <runs.sh"], cwd=folder
            )
            service, served = through_the_service(files)
            print(
                f"xargs -P {xargs:.0f} s; check {check / xargs:.2f}×; service {service / xargs:.2f}× ({served} runs)",
                flush=True,
            )
    delays = from_click_to_start()
    print(
        f"from a click to the script's first line: median {statistics.median(delays):.0f} ms, slowest {max(delays):.0f} ms"
    )
    helps = [
        1000 * timed([CRASHGRID, "--help"], env=environment(folder), check=True) for _ in range(size(15, 1))
    ]
    print(f"crashgrid --help: median {statistics.median(helps):.0f} ms")


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 1)
