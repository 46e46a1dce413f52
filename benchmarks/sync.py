"""Times `crashgrid sync` against the stand-in GitHub: `python -m benchmarks.sync [ISSUES]`.

The issues are the samples, varied so that no two share a script. As in apache/mxnet, most are closed, and
as many pull requests lie between them. Each of either has up to eight comments.
"""

import os
import random
import re
import sys
import tempfile
import time
from pathlib import Path

from sqlalchemy import func, select

from app.libraries.mxnet import MXNET
from app.store.tables.issues import CommentRow, IssueRow
from benchmarks.sizes import size
from tests.support.commands import environment, start_command
from tests.support.github import GitHub, Repository
from tests.support.store import Store

REMARKS = [
    "I see the same with the nightly build, on Ubuntu 16.04 and Python 3.6. Is there a workaround?",
    "@mxnet-label-bot add [Bug, Operator]",
    "Thanks for the report. Could you post the output of `diagnose.py`, and say whether NaiveEngine changes it?",
    "This seems fixed on master, so I am closing it. Please reopen it if you still see the crash.",
]


def varied(sample: str, number: int) -> str:
    """Another script, and one of 300 places for its failure."""
    text = re.sub(r"(?m)^(.*)import mxnet as mx$", rf"\g<0>\n\1mx.random.seed({number})", sample)
    return re.sub(r"(\w+)(\.(?:cc|h|cu):\d+)", rf"\1_{number % 300}\2", text) + f"\nSeen in job {number}.\n"


def fill(repo: Repository, count: int) -> None:
    chance, samples = random.Random(0), [path.read_text() for path in sorted(MXNET.samples.iterdir())]
    for number in range(1, 2 * count + 1):
        title, _, text = varied(chance.choice(samples), number).partition("\n")
        state = "open" if chance.random() < 0.2 else "closed"
        repo.open(number, text, title.strip("# "), f"user{number % 900}", pull=number % 2 == 0, state=state)
        for _ in range(chance.randint(0, 8)):
            remark = (
                varied(chance.choice(samples), number) if chance.random() < 0.05 else chance.choice(REMARKS)
            )
            repo.comment(number, remark, f"user{chance.randrange(900)}")


def measure(label: str, home: Path, github: GitHub) -> None:
    github.requests.clear()
    started = time.monotonic()
    process = start_command(["sync", "acme/nets"], environment(home, builds="", **github.variables))
    peak = 0
    # The kernel's own peak for a child counts this process too, from before the exec.
    while not (ended := os.wait4(process.pid, os.WNOHANG))[0]:
        status = Path(f"/proc/{process.pid}/status").read_text()
        peak = max([peak, *map(int, re.findall(r"VmHWM:\s+(\d+)", status))])
        time.sleep(0.05)
    assert ended[1] == 0, "the sync failed"
    print(
        f"{label}: {time.monotonic() - started:.1f} s ({ended[2].ru_utime + ended[2].ru_stime:.1f} s of CPU), "
        f"{peak >> 10} MB at most, {len(github.requests)} requests",
        flush=True,
    )


def main(count: int) -> None:
    with GitHub() as github, tempfile.TemporaryDirectory() as folder:
        fill(repo := github.repository(archived=True), count)
        print(f"{count:,} issues, {count:,} pull requests, {len(repo.comments):,} comments", flush=True)
        measure("first sync", Path(folder), github)
        measure("second sync", Path(folder), github)
        with Store(Path(folder)).service.read() as session:
            done = session.scalar(select(func.count()).where(IssueRow.is_read, IssueRow.is_clustered))
            comments = session.scalar(select(func.count(CommentRow.id)))
        print(f"{done:,} issues with {comments:,} comments stored, read and clustered")
        assert (done, comments) == (count, sum(c["number"] % 2 for c in repo.comments.values()))


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else size(10_000, 5))
