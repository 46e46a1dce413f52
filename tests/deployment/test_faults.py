"""Whatever dies meanwhile, every run ends with exactly one outcome. FAULT_RUNS=200 gives the long form."""

import os
import random
import signal
import time
from collections import Counter

import pytest
from sqlalchemy import text

from app.store.tables.issues import IssueRow
from app.store.tables.queue import MAX_ATTEMPTS
from tests.support.commands import until
from tests.support.fleet import Fleet
from tests.support.postgres import Postgres, free_port
from tests.support.reports import issue
from tests.support.store import Store

pytestmark = pytest.mark.long

RUNS, SEED, LEASE = int(os.environ.get("FAULT_RUNS", 24)), int(os.environ.get("FAULT_SEED", 1)), 5

# The database itself notes each time that a run is given an outcome.
_NOTE = "INSERT INTO outcomes_written VALUES (new.id);"
AUDIT = {
    "sqlite": [f"CREATE TRIGGER audit AFTER UPDATE OF outcome ON runs BEGIN {_NOTE} END"],
    "postgresql": [
        f"CREATE FUNCTION audit() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN {_NOTE} RETURN new; END'",
        "CREATE TRIGGER audit AFTER UPDATE OF outcome ON runs FOR EACH ROW EXECUTE FUNCTION audit()",
    ],
}


class Storm:
    """A killed process is started again, as Compose or systemd would. Nothing else is mended."""

    def __init__(self, fleet, url, postgres):
        self.fleet, self.postgres, self.chance = fleet, postgres, random.Random(SEED)
        self.store = Store(fleet.folder / "test", database_url=url)
        with self.store.service.write() as session:
            for statement in ("CREATE TABLE outcomes_written (run_id integer)", *AUDIT[session.bind.name]):
                session.execute(text(statement))
        for number in range(1, RUNS + 1):
            self.store.add(
                issue(
                    number,
                    f"import time\nimport mxnet as mx\ntime.sleep(1)\nx = mx.nd.ones(1)\nprint('run of', {number})\n",
                )
            )
        self.redis = fleet.start_redis()
        serve = ("serve", "--no-workers", "--port", str(free_port()))
        self.web = fleet.crashgrid("web", url, *serve, builds="1.5.1-cpu", narrow=False, lease_seconds=LEASE)
        until(lambda: "crashgrid is at" in self.web.log)
        self.triage = fleet.crashgrid("triage", url, "triage")
        self.workers = [
            fleet.crashgrid(f"worker{n}", url, "worker", "--backend", "cpu", concurrency=1) for n in range(3)
        ]

    def done(self):
        return sum(run.state == "done" for run in self.store.runs())

    def busy_worker(self):
        def find():
            pids = {
                run.worker.rpartition(":")[2].partition("-")[0]
                for run in self.store.runs()
                if run.state == "running"
            }
            return [w for w in self.workers if str(w.popen.pid) in pids] or (
                self.done() == RUNS and self.workers
            )

        return self.chance.choice(until(find))

    def kill(self, process):
        process.kill()
        process.start()

    def kill_a_worker(self):
        self.kill(self.busy_worker())

    def kill_the_web_host(self):
        self.kill(self.web)
        self.kill(self.triage)

    def freeze_a_worker(self):
        (worker := self.busy_worker()).send(signal.SIGSTOP)
        time.sleep(LEASE + 5)
        worker.send(signal.SIGCONT)

    def restart_redis(self):
        self.kill(self.redis)

    def flush_redis(self):
        until(self.fleet.flush_redis)

    def restart_postgres(self):
        self.postgres.stop()
        time.sleep(1)
        self.postgres.start()


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_every_run_ends_with_one_outcome(database, tmp_path, installed):
    with Fleet(tmp_path) as fleet:
        postgres = fleet.enter_context(Postgres(durable=True)) if database == "postgresql" else None
        storm = Storm(fleet, postgres.create() if postgres else f"sqlite:///{tmp_path}/shared.db", postgres)
        kinds = [
            storm.kill_a_worker,
            storm.kill_the_web_host,
            storm.freeze_a_worker,
            storm.restart_redis,
            storm.flush_redis,
        ]
        faults = (kinds + [storm.restart_postgres] * bool(postgres)) * max(1, RUNS // 60)
        storm.chance.shuffle(faults)
        for number, fault in enumerate(faults):
            until(lambda number=number: storm.done() >= 1 + 0.7 * RUNS * number / len(faults))
            print(f"{fault.__name__} with {storm.done()} done")
            fault()
        while (done := storm.done()) < RUNS:
            until(lambda done=done: storm.done() > done)

        runs = storm.store.runs()
        with storm.store.service.read() as session:
            written = Counter(session.scalars(text("SELECT run_id FROM outcomes_written")))
        assert written == Counter(range(1, RUNS + 1)) == Counter(run.id for run in runs)
        print(
            "attempts:",
            Counter(run.attempts for run in runs),
            "errors:",
            sum(bool(run.outcome.error) for run in runs),
        )
        assert any(run.attempts > 1 for run in runs), "no fault hit a run"
        for run in runs:
            gave_up = run.attempts == MAX_ATTEMPTS and "its worker died" in (run.outcome.error or "")
            assert gave_up or run.outcome.output == f"run of {run.id}\n"
            assert storm.store.verdicts(run.id) == {"1.5.1-cpu": "error" if gave_up else "passed"}
        until(lambda: all(row.is_clustered for row in storm.store.rows(IssueRow)))
        assert [process.popen.poll() for process in (storm.web, storm.triage, *storm.workers)] == [None] * 5
