"""The dashboard says how long the queue will take, and only if it can know."""

from datetime import timedelta

import pytest
from sqlalchemy import insert

from app.runs.run import Mode, Purpose, State
from app.store.queries.time_left import estimate_time_left
from app.store.tables.base import now
from app.store.tables.runs import RunRow
from app.store.tables.workers import announce_worker
from tests.support.pages import Page
from tests.support.reports import PASSES, issue


@pytest.fixture
def add_runs(store):
    script_hash = store.add(issue(1, PASSES), run=False).report.likeliest.script.hash

    def add(count, state, queue="cpu", seconds=0, together=1, purpose=Purpose.CELL):
        row = {"script_hash": script_hash, "build_id": f"1.5.1-{queue}", "queue": queue, "state": state}
        row |= {"purpose": purpose, "mode": next(iter(Mode)), "priority": 30}
        rows, length, first = [row.copy() for _ in range(count)], timedelta(seconds=seconds), now()
        for index, each in enumerate(rows if seconds else []):
            end = first - length * (index // together)
            each |= {"worker": "one", "started_at": end - length, "ended_at": end}
        with store.service.write() as session:
            session.execute(insert(RunRow), rows)

    return add


def connect(store, name, queues, slots, seconds=600, problem=None):
    with store.service.write() as session:
        announce_worker(session, name, queues, slots, seconds, problem=problem)


def seconds_left(store):
    with store.service.read() as session:
        return {queue: round(seconds) for queue, seconds in estimate_time_left(session).seconds.items()}


def test_both_pages_say_it_once_there_are_a_worker_and_a_history(store, add_runs):
    def pages():
        return [Page(store.http.get(url)).text for url in ("/?view=all", "/builds")]

    add_runs(600, State.QUEUED)
    add_runs(900, State.WAITING)
    connect(store, "one", ["cpu"], 2)
    add_runs(4, State.DONE, seconds=6)
    assert not any("about 30" in page or "will take" in page for page in pages())
    add_runs(1, State.DONE, seconds=6)
    listing, builds = pages()
    assert "The queue has 600 runs, which will take about 30 minutes." in listing
    assert "cpu0600900about 30 minutes" in builds
    connect(store, "one", ["cpu"], 2, seconds=-1)
    connect(store, "two", ["cpu"], 2, problem="it has no sandbox")
    assert not any("about 30" in page or "will take" in page for page in pages())


def test_queues_share_the_slots_of_their_workers(store, add_runs):
    add_runs(10, State.DONE, seconds=2)
    add_runs(1, State.DONE, seconds=600, purpose=Purpose.MINIMIZE)
    for queue in "cpu", "mkldnn", "gpu":
        add_runs(100, State.QUEUED, queue)
    connect(store, "one", ["cpu", "mkldnn"], 2)
    connect(store, "gpu", ["gpu"], 1)  # The pace of a CPU says nothing about it.
    assert seconds_left(store) == {"cpu": 200, "mkldnn": 200}
    connect(store, "two", ["cpu"], 8)
    assert seconds_left(store) == {"cpu": 40, "mkldnn": 100}


def test_runs_that_shared_a_slot_share_its_time(store, add_runs):
    add_runs(20, State.DONE, seconds=10, together=5)
    add_runs(100, State.QUEUED)
    connect(store, "one", ["cpu"], 1)
    assert seconds_left(store) == {"cpu": 200}
