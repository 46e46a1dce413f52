"""The use cases on a real database, with the test standing in for the workers' loops."""

import functools
import threading
from datetime import timedelta
from unittest import mock

from fastapi.testclient import TestClient
from sqlalchemy import select, update
from sqlalchemy.orm import undefer

from app.reader_process import reader
from app.settings import Settings
from app.store.tables.base import now
from app.store.tables.issues import IssueRow, find_issue
from app.store.tables.queue import Priority
from app.store.tables.runs import RunRow
from app.store.tables.workers import announce_worker
from app.triage.ingest.reading import READY_TO_READ, is_outdated, read_batch
from app.triage.ingest.storing import ingest
from app.triage.queue import claims
from app.triage.queue.jobs import STEPS, do_next_job
from app.triage.service import Service
from app.web.app import create_app
from tests.support.commands import DATABASES
from tests.support.databases import empty_sqlite
from tests.support.recorded import run_recorded
from workers.builds.install import ensure_build
from workers.executor import Executor, Supplies

QUEUES = ["cpu", "mkldnn"]
TOKEN = "a token for tests"
BEARER = {"Authorization": f"Bearer {TOKEN}"}
_outcomes = {}
_routes = []


def make_app(*arguments):
    """All apps of a process share their routes, because FastAPI takes a tenth of a second to prepare them."""
    app = create_app(*arguments)
    _routes[:] = app.router.routes[:] = _routes or app.router.routes
    return app


class Store:
    def __init__(self, home, builds="1.5.1-cpu", narrow=False, **settings):
        urls = {"database_url": DATABASES.get(home), "redis_url": None, "api_token": TOKEN}
        self.settings = Settings(home=home, builds=builds, narrow=narrow, **urls | settings)
        self.service = Service(self.settings)
        if (file := self.service.database.file) and not file.exists():
            file.parent.mkdir(0o700, parents=True, exist_ok=True)
            file.touch(0o600)
            file.write_bytes(empty_sqlite())
        self.service.database.migrate()

    @functools.cached_property
    def http(self):
        app = make_app(self.service)
        return TestClient(app, base_url="http://localhost", headers={"Origin": "http://localhost", **BEARER})

    @functools.cached_property
    def anonymous(self):
        return TestClient(self.http.app, base_url="http://localhost", headers={"Origin": "http://localhost"})

    def add(self, issue, run=True, priority=Priority.NEW, public=False):
        with self.service.write() as session:
            row = ingest(session, issue, self.settings, run=run, priority=priority, public=public)
        self.read()
        return self.issue(row.number, row.repository.name)

    def add_misread(self, issue, report):
        """As other rules might have read it."""
        with mock.patch.object(reader, "read_some", return_value=[report]):
            self.add(issue)

    def recompute(self):
        with self.service.write() as session:
            session.execute(update(IssueRow).values(rules_version=""))
        while read_batch(self.service, is_outdated(self.settings)):
            pass

    def read(self):
        while read_batch(self.service, READY_TO_READ):
            pass

    def issue(self, number, repository="acme/nets"):
        with self.service.read() as session:
            return find_issue(session, repository, number)

    def rows(self, table):
        with self.service.read() as session:
            return session.scalars(select(table)).all()

    def runs(self):
        with self.service.read() as session:
            return session.scalars(select(RunRow).options(undefer(RunRow.outcome)).order_by(RunRow.id)).all()

    def verdicts(self, number):
        return {cell.build_id: cell.verdict for cell in self.issue(number).cells}

    def claim(self, queues=QUEUES):
        return claims.claim(self.service, queues, "a worker")

    def announce(self, queues, seconds=600):
        with self.service.write() as session:
            announce_worker(session, "a worker", queues, 1, seconds)

    def age_leases(self, table=RunRow):
        with self.service.write() as session:
            session.execute(update(table).values(lease_ends_at=now() - timedelta(seconds=1)))

    def do_jobs(self):
        while do_next_job(self.service, "a worker", STEPS):
            pass

    def outcome(self, claim):
        """Outcomes are real, but a script runs only once on each build, however many tests want it."""
        key = claim.build, claim.script.hash, claim.pins
        if key not in _outcomes:
            with mock.patch("workers.executor.run_script", run_recorded):
                executor = Executor(self.settings)
                _outcomes[key] = executor.execute(
                    claim.build,
                    claim.script,
                    ensure_build,
                    threading.Event(),
                    Supplies.for_script(claim.script, claim.pins, claim.files),
                )[0]
        return _outcomes[key]

    def finish(self, claim):
        return claims.record(self.service, claim, *self.outcome(claim))

    def settle(self):
        while claim := self.claim() or self.do_jobs() or self.claim():
            self.finish(claim)
