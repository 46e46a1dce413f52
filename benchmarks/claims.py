"""Times claims from a long queue, and finds how many runs a second one database takes: `python -m benchmarks.claims`."""

import multiprocessing
import statistics
import tempfile
import time
from pathlib import Path

import psutil
from sqlalchemy import insert

from app.runs.outcome import Outcome
from app.store.tables.base import now
from app.store.tables.queue import Priority
from app.store.tables.runs import RunRow
from app.store.tables.scripts import ScriptRow
from app.triage.queue import claims
from benchmarks.sizes import size
from tests.support.postgres import Postgres
from tests.support.reports import PASSES, issue
from tests.support.store import QUEUES, Store

QUEUED, ISSUES, CLAIMS, PROCESSES, SECONDS = size((100_000, 500, 500, 4, 8), (60, 3, 3, 1, 0.2))
PASSED = Outcome("the sum is 3.0\n", 0, imported=True, library="mxnet", finished=True)


def fill(store: Store) -> None:
    """Real issues lie at the head of the queue, so that a claim and a record do all their work."""
    for number in range(1, ISSUES + 1):
        store.add(issue(number, f"{PASSES}print({number})\n"))
    rest = range(QUEUED - len(store.runs()))
    same = {
        "purpose": "cell",
        "mode": "plain",
        "priority": Priority.BACKLOG,
        "state": "queued",
        "created_at": now(),
    }
    with store.service.write() as session:
        session.execute(
            insert(ScriptRow),
            [{"hash": str(n), "code": "", "env": {}, "args": []} for n in rest[: len(rest) // 7 + 1]],
        )
        session.execute(
            insert(RunRow),
            [
                same
                | {"script_hash": str(n // 7), "build_id": f"1.6.0-{QUEUES[n % 2]}", "queue": QUEUES[n % 2]}
                for n in rest
            ],
        )


def cycle(home: Path, url: str | None) -> int:
    """Claims and records, with no script between."""
    store, count = Store(home, [], database_url=url), 0
    end = time.monotonic() + SECONDS
    while time.monotonic() < end and (claim := store.claim()):
        count += claims.record(store.service, claim, PASSED, None)
    return count


def measure(name: str, home: Path, url: str | None, server_seconds=None) -> None:
    store, times = Store(home, [], database_url=url), []
    fill(store)
    for _ in range(CLAIMS):
        started = time.perf_counter()
        store.claim()
        times.append((time.perf_counter() - started) * 1000)
    cuts = statistics.quantiles(times, n=100)
    print(
        f"{name}: a claim among {QUEUED:,} takes {cuts[49]:.1f} ms (median), {cuts[94]:.1f} ms (p95), {cuts[98]:.1f} ms (p99)"
    )
    with multiprocessing.get_context("spawn").Pool(PROCESSES) as pool:
        before = server_seconds and server_seconds()
        done = sum(pool.starmap(cycle, [(home, url)] * PROCESSES))
        print(f"  {PROCESSES} processes claim and record {done / SECONDS:.0f} runs a second", flush=True)
        if server_seconds:
            print(
                f"  the server's own share is {1000 * (server_seconds() - before) / done:.1f} ms of CPU for each run"
            )


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Postgres(durable=True) as postgres:

        def server_seconds() -> float:
            server = psutil.Process(postgres.pid)
            return sum(sum(process.cpu_times()[:4]) for process in [server, *server.children()])

        measure("SQLite", Path(folder), None)
        measure("PostgreSQL", Path(folder), postgres.create(), server_seconds)


if __name__ == "__main__":
    main()
