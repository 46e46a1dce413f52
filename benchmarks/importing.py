"""Times `crashgrid import` while pages are asked for: `python -m benchmarks.importing ISSUES.json [SIZE...]`.

The file's issues are repeated with new numbers, and each copy's script gets a comment so that it is another script.
"""

import contextlib
import json
import os
import re
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

from benchmarks import sizes
from tests.support.commands import CRASHGRID, environment
from tests.support.server import Server

SIZES, MORE = sizes.size(([2000, 20_000], 2000), ([5], 5))


def write_copies(issues: list[dict], numbers: range, file: Path) -> None:
    with file.open("w") as lines:
        for number in numbers:
            issue = issues[number % len(issues)]
            body = re.sub(r"(?m)^import mxnet as mx", rf"\g<0>  # {number}", issue["body"] or "")
            url = f"https://github.com/apache/mxnet/issues/{number}"
            print(json.dumps(issue | {"number": number, "html_url": url, "body": body}), file=lines)


def measure(file: Path, size: int, home: Path) -> None:
    pages, peak_mb, readers = [], 0.0, {}
    with Server(home, "--no-workers", builds="") as server:
        before, started = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
        process = psutil.Popen(
            [CRASHGRID, "import", file], env=environment(home, builds=""), stdout=subprocess.DEVNULL
        )
        while process.poll() is None or len(pages) < 2:
            with contextlib.suppress(psutil.Error):
                children = process.children()
                peak_mb = max(peak_mb, sum(each.memory_info().rss for each in [process, *children]) / 2**20)
                readers |= {child.pid: sum(child.cpu_times()[:2]) for child in children}
            asked = time.perf_counter()
            server.http.get("/").raise_for_status()
            pages.append(1000 * (time.perf_counter() - asked))
            time.sleep(1)
        seconds, after = time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN)
    assert process.returncode == 0
    storing, reading = (
        after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime,
        sum(readers.values()),
    )
    print(
        f"{size:,} issues: {seconds:.0f} s, {peak_mb:.0f} MB; CPU for each: {1000 * reading / size:.1f} ms to read, "
        f"{1000 * storing / size:.1f} ms to store; the list meanwhile: p95 {statistics.quantiles(pages, n=20)[-1]:.0f} ms",
        flush=True,
    )


def measure_growth(file: Path, full: Path, empty: Path) -> None:
    """The two imports run at the same time, so that the machine's drift falls on both."""
    imports = [
        subprocess.Popen(
            [CRASHGRID, "import", file], env=environment(home, builds=""), stdout=subprocess.DEVNULL
        )
        for home in (full, empty)
    ]
    statuses, usages = zip(*(os.wait4(process.pid, 0)[1:] for process in imports), strict=True)
    assert statuses == (0, 0)
    later, first = (usage.ru_utime + usage.ru_stime for usage in usages)
    print(
        f"  storing {MORE:,} more takes {later / first:.2f} times the CPU that they take in an empty database"
    )


if __name__ == "__main__":
    issues = json.loads(Path(sys.argv[1]).read_text())
    for size in map(int, sys.argv[2:] or SIZES):
        with tempfile.TemporaryDirectory() as folder:
            file, home = Path(folder, "issues.jsonl"), Path(folder, "home")
            write_copies(issues, range(1, size + 1), file)
            measure(file, size, home)
            write_copies(issues, range(size + 1, size + MORE + 1), file)
            measure_growth(file, home, Path(folder, "empty"))
