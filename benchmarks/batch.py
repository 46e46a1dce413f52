"""The CPU for a batch of issues, and crashgrid's own share of it: `python -m benchmarks.batch ISSUES BUILD...`.

The batch is read and run in this process, as `check` does it. Run it twice, because the first time also installs and
prepares. The sandbox's launcher and supervisor count with the scripts.
"""

import resource
import sys
import time
from pathlib import Path

from app.cli.inputs import InputFiles
from app.cli.local_runner import LocalRunner
from app.reports.read import read_report
from app.settings import load_settings

BACKLOG, CORES = 15_000, 16


def cpu_seconds(who: int) -> float:
    usage = resource.getrusage(who)
    return usage.ru_utime + usage.ru_stime


def main(issues: Path, build_ids: list[str]) -> None:
    started, own_before = time.monotonic(), cpu_seconds(resource.RUSAGE_SELF)
    runner = LocalRunner(settings := load_settings(), build_ids)
    for issue in InputFiles([issues]):
        runner.add(issue, read_report(issue))
    runner.run()
    own, seconds = cpu_seconds(resource.RUSAGE_SELF) - own_before, time.monotonic() - started
    total = own + cpu_seconds(resource.RUSAGE_CHILDREN)
    outcomes = [run.observation.outcome for local in runner for run in local.runs]
    forked = sum(outcome.forked for outcome in outcomes)
    print(
        f"{len(runner)} issues, {len(outcomes)} runs ({forked} forked): {seconds:.0f} s, and {total:.0f} s of CPU"
    )
    print(f"crashgrid's own share: {own / total:.1%}")
    hours = seconds * settings.concurrency / len(runner) * BACKLOG / CORES / 3600
    print(f"at this pace, {BACKLOG:,} issues on {CORES} slots take {hours:.1f} hours")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
