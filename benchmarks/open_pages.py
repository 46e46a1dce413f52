"""What fifty open pages cost the workers: `python -m benchmarks.open_pages FOLDER`, the folder of `benchmarks.pages`.

The workers have a long queue. Spells with and without the pages take turns.
"""

import html
import re
import shutil
import sys
import tempfile
import threading
import time
from datetime import datetime
from pathlib import Path

from sqlalchemy import func, select, update

from app.store.tables.base import now
from app.store.tables.issues import IssueRow
from app.store.tables.runs import RunRow
from app.triage.rules_version import rules_version
from benchmarks.pages import LARGE, made
from benchmarks.sizes import size
from tests.support.commands import until
from tests.support.reports import PASSES, issue, path
from tests.support.server import Server
from tests.support.store import Store

PAGES, QUEUED, SPELLS, SETTLE, SECONDS = size((50, 2500, 3, 20, 40), (2, 60, 1, 0, 1))


def keep_open(server: Server, address: str, closed: threading.Event) -> None:
    """Asks again when and where the page says, as htmx does."""
    text = server.http.get(address).text
    while poll := re.search(r'hx-get="([^"]+)" hx-trigger="every (\d+)s"', text):
        if closed.wait(int(poll[2])):
            return
        text = server.http.get(
            html.unescape(poll[1]), headers={"HX-Request": "true", "HX-Request-Type": "partial"}
        ).text
    raise AssertionError(f"{address} is not live")


def runs_done_since(server: Server, moment: datetime) -> int:
    with server.store.service.read() as session:
        return session.scalar(select(func.count()).where(RunRow.ended_at > moment))


def spell(server: Server) -> tuple[int, float]:
    """The runs done, and the web process's share of one core."""
    began, used = now(), sum(server.process.cpu_times()[:2])
    time.sleep(SECONDS)
    until(lambda: runs_done_since(server, began))  # a short spell on a busy host may have had none yet
    return runs_done_since(server, began), (sum(server.process.cpu_times()[:2]) - used) / SECONDS


def main(folder: Path) -> None:
    with tempfile.TemporaryDirectory() as name:
        home = shutil.copytree(
            made(folder)[LARGE], Path(name, "home"), ignore=shutil.ignore_patterns("*.sock")
        )
        with (store := Store(home)).service.write() as session:  # or the workers would be recomputing
            session.execute(update(IssueRow).values(rules_version=rules_version(store.settings)))
        started = now()
        with Server(home) as server:
            for number in range(1, QUEUED + 1):
                server.store.add(issue(number, f"{PASSES}print({number})\n"))
            addresses = ["/" if n % 2 else path(QUEUED - n) for n in range(PAGES)]
            alone, watched = [], []
            until(lambda: runs_done_since(server, started))  # the workers take seconds to start
            for _ in range(SPELLS):
                alone.append(spell(server))
                closed = threading.Event()
                pages = [threading.Thread(target=keep_open, args=(server, a, closed)) for a in addresses]
                for page in pages:
                    page.start()
                time.sleep(SETTLE)
                watched.append(spell(server))
                closed.set()
                for page in pages:
                    page.join()
                print(
                    f"runs in {SECONDS} s: {alone[-1][0]} alone, {watched[-1][0]} watched; the web process took {watched[-1][1]:.1%} of a core",
                    flush=True,
                )
            print(f"slower by {1 - sum(n for n, _ in watched) / sum(n for n, _ in alone):.1%}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
