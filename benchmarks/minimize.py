"""The minimiser: attempts a second, a crash buried in other work, and whole reports.

`minimize.py [attempts | buried | reports [FILE...]]`; with no argument all three, on the sample reports.
"""

import contextlib
import sys
import threading
import time
from pathlib import Path

from app.cli.inputs import InputFiles
from app.failures.failure import Failure, Kind
from app.failures.signature import signature_of
from app.libraries.mxnet import MXNET
from app.libraries.registry import RELEASES
from app.minimize.edits.tree import count_lines
from app.minimize.result import Progress
from app.reports.formats.merge import merge_all
from app.reports.read import read_report
from app.reports.report import Report
from app.reports.script import Script
from app.settings import load_settings
from app.verdicts.cells.cell import describe_unmet_needs
from app.verdicts.cells.reasons import Verdict
from benchmarks.sizes import size
from tests.support.matrices import judged
from workers.builds.install import ensure_build
from workers.minimize.minimizer import minimize
from workers.sandbox.environment import Environment
from workers.sandbox.fork_server import ForkServer
from workers.sandbox.limits import Limits
from workers.sandbox.run import run_script

BUILDS = size([*MXNET.releases.default_ids, "1.7.0-mkldnn"], ["1.5.1-cpu"])
BURIED = Path(__file__).parent.parent / "tests/workers/minimize/buried.py.txt"
FAILING = "import mxnet as mx\nprint(mx.nd.dot(mx.nd.ones((2, 3)) + 1, mx.nd.ones(({}, 2))))"
ROUNDS, FORKS = size((10, 10), (1, 1))
SAMPLES = size(sorted(MXNET.samples.iterdir()), [MXNET.samples / "topk-float16-session.md"])
SETTINGS, LIMITS = load_settings(), Limits(seconds=20)


def installed(build_id: str) -> Environment:
    return ensure_build(SETTINGS.cache, RELEASES.find(build_id))


def attempts() -> None:
    """Turn and turn about. Half of the scripts fail, each is judged, and the server's start counts."""
    for build in size(["1.5.1-cpu", "1.6.0-mkldnn", "1.8.0-cpu", "1.9.1-mkldnn", "2.0.0b1-mkldnn"], BUILDS):
        environment, fresh, forked = installed(build), 0.0, 0.0
        with contextlib.closing(ForkServer(environment, {}, LIMITS)) as server:
            for turn in range(ROUNDS):
                script, started = Script(FAILING.format(3 + turn % 2)), time.perf_counter()
                verdict = judged(run_script(environment, script, LIMITS), None).verdict
                middle = time.perf_counter()
                for _ in range(FORKS):
                    assert judged(server.run(script, 20, threading.Event()), None).verdict is verdict
                fresh, forked = fresh + middle - started, forked + time.perf_counter() - middle
        slow, fast = ROUNDS / fresh, ROUNDS * FORKS / forked
        print(f"{build:15} fresh {slow:4.1f}/s, forked {fast:5.1f}/s: {fast / slow:.0f}×")


def buried() -> None:
    for build in size(["1.3.0-cpu", "1.5.1-cpu", "1.6.0-cpu"], BUILDS):
        seen: list[Progress] = []
        result = minimize(
            installed(build),
            Script(size(BURIED.read_text(), FAILING.format(4))),
            None,
            LIMITS,
            on_progress=seen.append,
        )
        # The twelfth line is the wait.
        short = next((f"{step.seconds:.0f} s" for step in seen if step.lines < 12), "never")
        print(
            f"{build:15} 12 lines after {short}. It {result.description}. {result.summary}\n{result.script.code}"
        )


def signature(environment: Environment, script: Script, failure: Failure | None) -> str | None:
    """From runs of its own, so that the minimiser does not mark its own work."""
    is_signal = failure is not None and failure.kind is Kind.SIGNAL
    for env in [MXNET.running.single_thread_env] * 3 * is_signal + [{}] * 3:
        judgement = judged(
            run_script(environment, Script(script.code, script.env | env, script.args), LIMITS), failure
        )
        if judgement.verdict is Verdict.REPRODUCED and (observed := judgement.observed):
            return signature_of(observed).key or (observed.kind if is_signal else signature_of(observed).text)
    return None


def newest_failing(report: Report) -> tuple[Script, str, str | None] | None:
    """The script, the newest build that reproduces it, and the nearest newer one that passes."""
    for candidate in report.candidates:
        control = None
        for build in reversed(RELEASES.in_order(BUILDS)):
            if describe_unmet_needs(candidate, build):
                continue
            verdict = judged(
                run_script(installed(build.id), candidate.script, LIMITS), report.failure
            ).verdict
            if verdict is Verdict.REPRODUCED:
                return candidate.script, build.id, control
            control = build.id if verdict is Verdict.PASSED else control
    return None


def reports(files: list[Path]) -> None:
    for issue in merge_all(InputFiles(files)):
        report, name = read_report(issue), Path(issue.sources[0]).stem
        if not (found := newest_failing(report)):
            print(f"{name:48} does not reproduce")
            continue
        script, build, control = found
        environment = installed(build)
        result = minimize(environment, script, report.failure, LIMITS, control=control and installed(control))
        before, after = (signature(environment, each, report.failure) for each in (script, result.script))
        print(
            f"{name:48} {build:15} {'same' if before and before == after else 'DIFFERS'}"
            f" {count_lines(script.code):3} → {count_lines(result.script.code):2} lines {result.seconds:5.1f} s"
            f" {result.attempts:4} attempts, {'forked' if result.used_fork_server else 'fresh'}, {result.ending},"
            f" {result.rate.hits} of {result.rate.runs}",
            flush=True,
        )
        print(result.script.code, result.description, *result.notes, "", sep="\n", file=sys.stderr)


def main() -> None:
    part, files = sys.argv[1:2], [Path(name) for name in sys.argv[2:]]
    if part in ([], ["attempts"]):
        attempts()
    if part in ([], ["buried"]):
        buried()
    if part in ([], ["reports"]):
        reports(files or SAMPLES)


if __name__ == "__main__":
    main()
