"""Times the webhook's answers from a real `serve` while scripts run: `python -m benchmarks.webhook [DELIVERIES]`.

Each client sends its next delivery as soon as the last is answered, on a new connection as GitHub does.
"""

import http.client
import json
import statistics
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import urlsplit

from sqlalchemy import func, select

from app.runs.run import State
from app.store.tables.github import DeliveryRow
from app.store.tables.issues import IssueRow
from app.store.tables.runs import RunRow
from benchmarks.sizes import size
from tests.support.commands import until
from tests.support.github import Delivery, GitHub, signed
from tests.support.reports import TOPK, body
from tests.support.server import Server

CLIENTS, WARM_UP = size((20, 40), (2, 1))
PADDING = "x" * 10_000  # a real payload's addresses of the repository and its users


def send(server: Server, delivery: Delivery) -> float:
    content = json.dumps(delivery.payload | {"padding": PADDING}).encode()
    headers = signed(content, delivery.event, delivery.guid)
    connection, started = http.client.HTTPConnection(urlsplit(server.url).netloc), time.perf_counter()
    connection.request("POST", "/webhooks/github", content, headers)
    response = connection.getresponse()
    assert response.status == 202, response.read()
    response.read()
    connection.close()
    return time.perf_counter() - started


def main(count: int) -> None:
    with (
        GitHub() as github,
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder), builds="1.5.1-cpu,1.6.0-cpu", **github.variables) as server,
    ):

        def rows(*conditions: object) -> int:
            with server.store.service.read() as session:
                return session.scalar(select(func.count()).where(*conditions))

        repo = github.repository()
        deliveries = [
            repo.open(n, body(f"{TOPK}print({n})\n"), user=f"user{n}") for n in range(1, WARM_UP + count + 1)
        ]
        for delivery in deliveries[:WARM_UP]:
            send(server, delivery)
        until(lambda: rows(RunRow.state == State.DONE))

        started = time.monotonic()
        with ThreadPoolExecutor(CLIENTS) as clients:
            times = list(clients.map(lambda delivery: send(server, delivery) * 1000, deliveries[WARM_UP:]))
        cuts = statistics.quantiles(times, n=100)
        print(f"{count:,} deliveries from {CLIENTS} clients in {time.monotonic() - started:.1f} s")
        print(f"p50 {cuts[49]:.0f} ms, p99 {cuts[98]:.0f} ms, slowest {max(times):.0f} ms")
        print(f"{rows(RunRow.state == State.RUNNING)} scripts running", flush=True)

        while left := rows(DeliveryRow.result.is_(None)):
            until(lambda left=left: rows(DeliveryRow.result.is_(None)) < left)
            time.sleep(1)
        lost = len(deliveries) - rows(IssueRow.is_read)
        print(f"all handled after {time.monotonic() - started:.0f} s; {lost} lost")
        server.stop()
        assert not lost


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else size(1000, 4))
