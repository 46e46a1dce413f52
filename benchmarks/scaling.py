"""Ten times the job should cost at most ten times as much, and hold up nobody: `python -m benchmarks.scaling [NAME...]`."""

import json
import os
import statistics
import sys
import tempfile
import time
import timeit
from collections.abc import Callable
from dataclasses import replace
from datetime import date, timedelta
from functools import partial
from pathlib import Path

from sqlalchemy import func, select

from app.libraries.record import Contents, LibraryRecord, LibrarySettings, Release
from app.libraries.registry import RELEASES, register
from app.reports.issue import Comment, Issue
from app.reports.read import read_report
from app.runs.observation import observe
from app.runs.outcome import Outcome
from app.runs.run import State
from app.store.tables.issues import IssueRow
from app.store.tables.runs import RunRow
from app.verdicts.assess import assess
from benchmarks import backlog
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
        f"{what}: {sizes[0]:,} → {sizes[1]:,} costs {small:.3g} → {large:.3g} s, {large / small:.1f}×",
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


def judging(releases: int = 4, nightlies: int = 0, claims: int = 1) -> float:
    """Time one assessment of an issue that has run on every build. Its outcomes are made up: the older half fails."""
    days = [date(2026, 1, 1) + timedelta(days=day) for day in range(nightlies)]
    found = [
        *(Release(f"1.{minor}.0", "2025-01-01", "3.12") for minor in range(releases)),
        *(Release(f"2.0.dev{day:%Y%m%d}", str(day), "3.12", file_url=f"file:///{day}.whl") for day in days),
    ]
    register(
        LibraryRecord(
            LibrarySettings("xarray", ("pydata/xarray",)), tuple(found), Contents("1.0.0", "xarray")
        )
    )
    traces = [backlog.trace(bug, "xarray") for bug in range(claims)]
    text = f"```python\nimport xarray\nxarray.topk(1)\n```\n```\n{traces[0]}\n```"
    comments = tuple(Comment(f"It also fails like this:\n```\n{trace}\n```", "other") for trace in traces[1:])
    report = read_report(Issue("topk fails", text, comments=comments, repository="pydata/xarray"))
    build_ids = [
        build.id for build in RELEASES.in_order(f"xarray-{release.version}-cpu" for release in found)
    ]
    failed = observe(Outcome(traces[0], 1, imported=True, library="xarray"))
    passed = observe(Outcome("", 0, imported=True, library="xarray", finished=True))
    observations = dict.fromkeys(build_ids, passed) | dict.fromkeys(build_ids[: len(build_ids) // 2], failed)
    runs = []
    while wanted := assess(report, build_ids, runs).wanted_runs:
        runs += [replace(run, state=State.DONE, observation=observations[run.build_id]) for run in wanted]
    assert len(report.claims) >= claims
    return min(timeit.repeat(lambda: assess(report, build_ids, runs), number=1, repeat=9))


def compare_judging(what: str, sizes: tuple[int, int]) -> Callable[[Path], None]:
    return partial(compare, f"judging, by {what}", sizes, lambda _, number: judging(**{what: number}))


CASES = {
    "comments": lambda folder: compare("importing an issue's comments", (30, 300), importing, folder),
    "output": lambda folder: compare("a page, by KB of output", (25, 250), opening, folder),
    "runs": lambda folder: compare(
        "a page, by runs", (20, 200), lambda home, runs: opening(home, 30, runs), folder
    ),
    "issues": lambda folder: compare("a rerun, by issues with that script", (100, 1000), rerunning, folder),
    "authors": sharing,
    "releases": compare_judging("releases", (30, 300)),
    "nightlies": compare_judging("nightlies", (36, 360)),
    "claims": compare_judging("claims", (1, 10)),
}

if __name__ == "__main__":
    for name in sys.argv[1:] or CASES:
        with tempfile.TemporaryDirectory() as folder:
            os.environ[FOLDER_VARIABLE] = folder
            CASES[name](Path(folder))
