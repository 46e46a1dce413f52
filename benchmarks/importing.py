"""Times `crashgrid import` while pages are asked for: `python -m benchmarks.importing ISSUES.json [SIZE...]`.

The file's issues are repeated with new numbers, and each copy's script gets a comment so that it is another script.
"""

import contextlib
import json
import re
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

from tests.support.commands import CRASHGRID, environment
from tests.support.server import Server


def write_copies(issues: list[dict], size: int, file: Path) -> None:
    with file.open("w") as lines:
        for number in range(1, size + 1):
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
        while process.poll() is None:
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


if __name__ == "__main__":
    for size in map(int, sys.argv[2:] or [2000, 20_000]):
        with tempfile.TemporaryDirectory() as folder:
            write_copies(json.loads(Path(sys.argv[1]).read_text()), size, Path(folder, "issues.jsonl"))
            measure(Path(folder, "issues.jsonl"), size, Path(folder, "home"))
