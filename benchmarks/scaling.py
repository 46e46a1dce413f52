"""Ten times the job should cost at most ten times as much, and hold up nobody: `python -m benchmarks.scaling [NAME...]`."""

import json
import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

from sqlalchemy import func, select

from app.runs.run import State
from app.store.tables.issues import IssueRow
from app.store.tables.runs import RunRow
from benchmarks.sizes import size
from tests.support.commands import run_command, until
from tests.support.github import GitHub, deliver
from tests.support.recorded import FOLDER_VARIABLE
from tests.support.reports import PASSES, TOPK, body, issue, path, sleeps
from tests.support.server import Server
from tests.support.store import Store

TIMEOUT = size(20, 2)


def compare(what: str, sizes: tuple[int, int], cost, folder: Path) -> None:
    sizes = size(sizes, (1, 2))
    small, large = (cost(folder / str(each), each) for each in sizes)
    print(
        f"{what}: {sizes[0]:,} → {sizes[1]:,} costs {small:.3f} → {large:.3f} s, {large / small:.1f}×",
        flush=True,
    )


def importing(home: Path, comments: int) -> float:
    with GitHub() as github:
        (repo := github.repository()).open(1, body(TOPK))
        told = [repo.comment(1, body(f"{PASSES}print({n})\n")).payload["comment"] for n in range(comments)]
        home.with_suffix(".json").write_text(json.dumps([repo.issue_json(1), *told]))
    Store(home)
    run_command(home, "--version")  # the first command also starts the process that the others fork from
    started = time.perf_counter()
    run_command(home, "import", "--no-run", home.with_suffix(".json")).check_returncode()
    return time.perf_counter() - started


def opening(home: Path, kilobytes: int, runs: int = 1) -> float:
    store = Store(home, "1.5.1-cpu,1.6.0-cpu")
    store.add(issue(1, f"for n in range({kilobytes * 20}): print('epoch', n, 'loss 0.25;' * 4)\n{TOPK}"))
    store.settle()
    while len(store.runs()) < runs:
        store.http.post(f"{path(1)}/runs", data={"build": "1.5.1-cpu"})
        store.settle()

    def once() -> float:
        started = time.perf_counter()
        store.http.get(f"{path(1)}?build=1.5.1-cpu").raise_for_status()
        return time.perf_counter() - started

    return statistics.median(once() for _ in range(9))


def count(server: Server, *conditions: object) -> int:
    with server.store.service.read() as session:
        return session.scalar(select(func.count()).where(*conditions))


def rerunning(home: Path, issues: int) -> float:
    store = Store(home)
    for number in range(1, issues + 1):
        store.add(issue(number, TOPK))
    store.settle()
    with GitHub() as github, Server(home, **github.variables) as server:
        until(lambda: server.http.get("/healthz").json()["missing_workers"] == [])
        repo, waits, started = github.repository(), [], time.monotonic()
        server.http.post(f"{path(1)}/runs", data={"build": "1.5.1-cpu"})
        while count(server, RunRow.state != State.DONE) or count(server, IssueRow.is_stale):
            waits.append(deliver(server.http, repo.ping()).raise_for_status().elapsed.total_seconds())
            time.sleep(0.2)
        print(f"  with {issues:,}, a delivery waits at most {max(waits, default=0):.2f} s")
        return time.monotonic() - started


def sharing(folder: Path) -> None:
    with (
        GitHub() as github,
        Server(folder, builds=size("", "1.5.1-cpu"), timeout=TIMEOUT, **github.variables) as server,
    ):
        repo = github.repository()
        for number in (1, 2):
            deliver(server.http, repo.open(number, body(sleeps(600 + number)), user="slow"))
        until(lambda: count(server, RunRow.started_at.is_not(None)) >= 2)
        deliver(server.http, repo.open(3, body(TOPK), user="ordinary"))
        started = time.monotonic()
        until(lambda: count(server, RunRow.author == "ordinary", RunRow.started_at.is_not(None)))
        print(
            f"behind two issues whose runs sleep for {TIMEOUT} s, another author's starts after {time.monotonic() - started:.0f} s"
        )
        server.stop()


CASES = {
    "comments": lambda folder: compare("importing an issue's comments", (30, 300), importing, folder),
    "output": lambda folder: compare("a page, by KB of output", (25, 250), opening, folder),
    "runs": lambda folder: compare(
        "a page, by runs", (20, 200), lambda home, runs: opening(home, 30, runs), folder
    ),
    "issues": lambda folder: compare("a rerun, by issues with that script", (100, 1000), rerunning, folder),
    "authors": sharing,
}

if __name__ == "__main__":
    for name in sys.argv[1:] or CASES:
        with tempfile.TemporaryDirectory() as folder:
            os.environ[FOLDER_VARIABLE] = folder
            CASES[name](Path(folder))
