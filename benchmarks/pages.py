"""Times the pages over HTTP at two sizes, on both databases: `python -m benchmarks.pages FOLDER`.

The backlogs take minutes to make, and are kept in FOLDER for the next time.
"""

import contextlib
import random
import shutil
import statistics
import sys
import time
from pathlib import Path
from urllib.parse import quote

from sqlalchemy import event, func, select, update

from app.libraries.registry import LIBRARIES
from app.store.database.copying import copy_database
from app.store.queries.issue_list import VIEWS
from app.store.tables.issues import CellRow, IssueRow
from app.store.tables.libraries import adopt_libraries
from app.store.tables.runs import ObservationRow, RunRow
from app.triage.rules_version import RULES_VERSION, rules_version
from benchmarks import backlog, sizes
from tests.support.postgres import Postgres
from tests.support.server import Server
from tests.support.store import Store

SMALL, LARGE, WARM_UP, REQUESTS = sizes.size((2000, 20_000, 3, 100), (4, 8, 0, 2))


def made(folder: Path) -> dict[int, Path]:
    homes = {size: folder / str(size) for size in (SMALL, LARGE)}
    for start, size in ((0, SMALL), (SMALL, LARGE)):
        if not homes[size].exists():
            shutil.rmtree(unfinished := folder / "unfinished", ignore_errors=True)
            if start:
                shutil.copytree(homes[start], unfinished)
            service = Store(unfinished, builds=[]).service
            backlog.fill(service, range(start + 1, size + 1))
            service.database.engine.dispose()
            unfinished.rename(homes[size])
        # After a change to the rules, the server would read a kept backlog again while it is timed.
        service = Store(homes[size], builds=[]).service
        with service.database.write() as session:
            session.execute(update(IssueRow).values(rules_version=rules_version(service.settings)))
            session.execute(update(ObservationRow).values(rules_version=RULES_VERSION))
        service.database.engine.dispose()
    return homes


def addresses(store: Store, size: int) -> dict[str, list[str]]:
    chance = random.Random(0)
    with store.service.read() as session:
        by_size = select(IssueRow.cluster_id).group_by(IssueRow.cluster_id).order_by(func.count().desc())
        clusters = session.scalars(by_size.where(IssueRow.cluster_id.is_not(None)).limit(10)).all()
        most_cells = select(CellRow.issue_id).group_by(CellRow.issue_id).order_by(func.count().desc())
        followed = session.scalars(select(IssueRow.number).where(IssueRow.id.in_(most_cells.limit(50)))).all()
        adopt_libraries(session)
    build_ids = [each for library in LIBRARIES.values() for each in library.releases.default_ids]
    makers = {
        "list": lambda: "/",
        "inbox": lambda: "/?view=inbox",
        "views, pages 1-5": lambda: f"/?view={chance.choice(list(VIEWS))}&page={chance.randint(1, 5)}",
        "filters": lambda: f"/?label={chance.choice(backlog.LABELS)}&version=1.6.0&backend=cpu",
        "search: an operator": lambda: f"/?q={chance.choice(backlog.OPERATORS)}",
        "search: two words": lambda: f"/?q={'+'.join(chance.sample(backlog.WORDS[:300], 2))}",
        "search: a trace": lambda: f"/?q={quote(backlog.trace(chance.randint(1, 300)))}",
        "search: in every issue": lambda: "/?q=failed",
        "issue": lambda: backlog.path_of(chance.randint(1, size)),
        "issue with all nightlies": lambda: backlog.path_of(chance.choice(followed)),
        "clusters": lambda: "/clusters",
        "the largest clusters": lambda: f"/clusters/{chance.choice(clusters)}",
        "overview": lambda: "/overview",
        "builds": lambda: "/builds",
        "a build": lambda: f"/builds/{chance.choice(build_ids)}",
        "activity": lambda: "/activity",
        "the API's list": lambda: "/api/issues",
    }
    return {name: [make() for _ in range(REQUESTS)] for name, make in makers.items()}


def most_queries(store: Store, urls: list[str]) -> int:
    counts = []

    def note(*arguments: object) -> None:
        counts[-1] += 1

    event.listen(store.service.database.engine, "before_cursor_execute", note)
    for url in urls[: sizes.size(15, 1)]:
        counts.append(0)
        store.http.get(url)
    event.remove(store.service.database.engine, "before_cursor_execute", note)
    return max(counts)


def measure(servers: dict[int, Server]) -> None:
    """The two sizes take turns, so that the machine's noise falls on both."""
    urls = {size: addresses(server.store, size) for size, server in servers.items()}
    print(f"{'':24}{'median, ms':>20}{'ratio':>7}{'p95, ms':>9}{'queries':>10}")
    for name in urls[LARGE]:
        times = {size: [] for size in servers}
        for turn in range(-WARM_UP, REQUESTS):
            for size, server in servers.items():
                started = time.perf_counter()
                server.http.get(urls[size][name][turn]).raise_for_status()
                times[size] += [(time.perf_counter() - started) * 1000] * (turn >= 0)
        small, large = (statistics.median(times[size]) for size in servers)
        queries = [most_queries(server.store, urls[size][name]) for size, server in servers.items()]
        p95 = statistics.quantiles(times[LARGE], n=20)[-1]
        print(
            f"{name:24}{small:12.1f} →{large:6.1f}{large / small:7.1f}{p95:9.1f}{queries[0]:5} →{queries[1]:3}",
            flush=True,
        )


def main(folder: Path, databases: list[str]) -> None:
    homes = made(folder)
    for database in databases:
        with contextlib.ExitStack() as stack:
            postgres, servers = database == "postgresql" and stack.enter_context(Postgres()), {}
            for size, home in homes.items():
                url = postgres.create() if postgres else ""
                if postgres:
                    copy_database(
                        Store(home).service.database, Store(home, database_url=url).service.database
                    )
                    postgres.execute("VACUUM", url)  # as autovacuum soon would
                servers[size] = stack.enter_context(Server(home, "--no-workers", database_url=url))
            with servers[LARGE].store.service.read() as session:
                print(
                    f"\n{database}: {SMALL:,} → {LARGE:,} issues, {session.scalar(select(func.count(RunRow.id))):,} runs"
                )
            measure(servers)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:] or ["sqlite", "postgresql"])
