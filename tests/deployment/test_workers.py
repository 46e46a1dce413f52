"""Which worker takes a run, and what it follows."""

import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from sqlalchemy import select, update

from app.hosts import Gpu, Host
from app.settings import Settings
from app.store.tables.runs import RunRow
from app.store.tables.workers import PolicyRow, WorkerRow
from app.triage.queue import claims
from app.triage.queue.recovery import sweep
from app.triage.shared_settings import publish_shared_settings
from tests.support.commands import PATIENCE, until
from tests.support.fleet import Fleet
from tests.support.pages import Page
from tests.support.reports import NEEDS_GPU, PASSES, issue, path, sleeps
from tests.support.store import Store
from tests.support.workers import work
from workers.host import count_slots
from workers.script_worker import ScriptWorker


@pytest.fixture
def fleet(tmp_path, installed):
    with Fleet(tmp_path) as fleet:
        fleet.start_redis()
        yield fleet


def test_a_claim_passes_over_a_locked_row(tmp_path, postgres_url):
    store = Store(tmp_path, database_url=postgres_url)
    for number in (1, 2):
        store.add(issue(number, sleeps(number)))
    with store.service.write(alone=False) as session, ThreadPoolExecutor() as other:
        session.scalar(select(RunRow).filter_by(id=1).with_for_update())
        assert other.submit(store.claim).result(PATIENCE).run_id == 2
    assert store.claim().run_id == 1


@pytest.mark.both_databases
def test_outcomes_that_arrive_together_are_all_counted(home, installed):
    store = Store(home, "1.5.1-cpu,1.8.0-cpu")
    for number in range(1, 9):
        store.add(issue(number, PASSES + f"print({number})\n"))
    claimed, together = list(iter(store.claim, None)), threading.Barrier(2)
    outcome = store.outcome(claimed[0])

    def record(claim):
        together.wait()
        return claims.record(store.service, claim, *outcome)

    with ThreadPoolExecutor(2) as pool:
        assert all(pool.map(record, claimed))
    assert {verdict for number in range(1, 9) for verdict in store.verdicts(number).values()} == {"passed"}


@pytest.mark.long
def test_a_worker_follows_the_web_host_records_its_host_and_hands_back_on_sigterm(fleet, postgres_url):
    store = Store(fleet.folder, database_url=postgres_url, redis_url=fleet.redis_url, timeout=2)
    publish_shared_settings(store.service)
    store.add(issue(1, sleeps(600)))
    backends, secrets = ["--backend", "cpu", "--backend", "mkldnn"], {"agent_token": "a", "GH_TOKEN": "b"}
    worker = fleet.crashgrid("worker", postgres_url, "worker", *backends, **secrets)
    until(lambda: store.verdicts(1) == {"1.5.1-cpu": "timed_out"})
    assert {"CRASHGRID_AGENT_TOKEN", "GH_TOKEN"}.isdisjoint(psutil.Process(worker.popen.pid).environ())
    [row], [run] = store.rows(WorkerRow), store.runs()
    assert run.outcome.seconds < 30
    assert (row.queues, "1.5.1-cpu" in row.host.installed) == (["cpu", "mkldnn"], True)
    assert row.host.cpu in run.host
    assert row.host.cpu in Page(store.http.get("/builds")).text
    until(lambda: "run 1: recorded" in worker.log)

    store.settings.timeout, beat = 600, row.alive_until
    publish_shared_settings(store.service)
    until(lambda: (store.rows(WorkerRow)[0].alive_until - beat).total_seconds() > 3)
    store.add(issue(2, sleeps(601)))
    until(lambda: store.verdicts(2) == {"1.5.1-cpu": "running"})
    worker.send(signal.SIGTERM)
    assert worker.popen.wait(PATIENCE) == 0
    assert (store.runs()[1].state, store.runs()[1].attempts) == ("queued", 0)


@pytest.mark.long
def test_a_worker_of_another_version_takes_nothing_and_says_why(fleet, postgres_url):
    store = Store(fleet.folder, database_url=postgres_url, redis_url=fleet.redis_url)
    publish_shared_settings(store.service)
    with store.service.write() as session:
        session.execute(update(PolicyRow).values(rules="newer"))
    store.add(issue(1, PASSES))
    fleet.crashgrid("worker", postgres_url, "worker", "--backend", "cpu")
    until(lambda: "another version" in Page(store.http.get("/builds")).text)
    sweep(store.service)
    assert store.verdicts(1) == {"1.5.1-cpu": "waiting"}
    publish_shared_settings(store.service)
    until(lambda: sweep(store.service) or store.verdicts(1) == {"1.5.1-cpu": "passed"})


@pytest.mark.long
@pytest.mark.both_databases
def test_a_build_that_fails_on_one_host_is_left_to_another(home, store, installed, tmp_path):
    (tmp_path / "a file").touch()
    broken = ScriptWorker(Store(home, cache=tmp_path / "a file" / "cache").service, "broken", ["cpu"])
    well = ScriptWorker(store.service, "well", ["cpu"])
    well.announce(600)
    for number in (1, 2):
        store.add(issue(number, sleeps(number / 100)))
    work(broken)
    assert [(run.state, run.attempts) for run in store.runs()] == [("queued", 1), ("queued", 0)]
    assert "It cannot run 1 build" in Page(store.http.get("/builds")).text
    work(well)
    assert store.verdicts(1) == store.verdicts(2) == {"1.5.1-cpu": "passed"}

    well.announce(0)
    store.add(issue(3, PASSES))
    work(broken)
    assert store.verdicts(3) == {"1.5.1-cpu": "error"}

    store.add(issue(4, sleeps(0.04)))
    mended = ScriptWorker(store.service, "broken", ["cpu"])
    work(mended)
    store.do_jobs()
    work(mended)
    assert store.verdicts(3) == {"1.5.1-cpu": "passed"}


@pytest.mark.both_databases
def test_gpu_cells_wait_for_a_worker_whose_card_fits(store, installed, cards):
    def states():
        sweep(store.service)
        return [(run.state, run.note and run.note[:42]) for run in store.runs() if run.queue == "gpu"]

    store.add(issue(1, NEEDS_GPU))
    on_cpu = ScriptWorker(store.service, "no card", ["cpu", "mkldnn"])
    on_cpu.announce(600)
    work(on_cpu)
    assert store.verdicts(1) == {"1.5.1-cpu": "skipped", "1.9.1-gpu": "waiting"}
    assert states() == [("waiting", "No GPU worker is connected.")]

    cards("9.0")
    too_new = ScriptWorker(store.service, "a new card", ["gpu"])
    too_new.announce(600)
    waits = ("waiting", "It needs another GPU: 1.9.1-gpu is too old")
    assert states() == [waits]
    store.announce(["gpu"])  # one whose card fits
    assert states() == [("queued", None)]
    store.announce(["gpu"], seconds=0)
    work(too_new)
    work(ScriptWorker(store.service, "a new card", ["gpu"]))  # it has not announced itself yet
    store.add(issue(2, NEEDS_GPU + "print(2)\n"))
    assert states() == [waits, waits]
    assert "too old for the Card 0" in Page(store.http.get(path(1))).text


@pytest.mark.parametrize(
    ("cores", "memory_gb", "queues", "slots"),
    [(16, 64, ["cpu"], 16), (16, 8, ["cpu"], 4), (2, 1, ["cpu"], 1), (16, 64, ["gpu"], 2)],
)
def test_concurrency_goes_by_cores_memory_and_cards(cores, memory_gb, queues, slots, monkeypatch):
    monkeypatch.delenv("CRASHGRID_CONCURRENCY", raising=False)
    host = Host("a", "b", (), cores, memory_gb * 1024, gpus=(Gpu(0, "c", "8.0", 1), Gpu(1, "c", "8.0", 1)))
    assert count_slots(Settings(memory_mb=4096), host, queues) == slots
    assert count_slots(Settings(concurrency=3), host, queues) == 3
