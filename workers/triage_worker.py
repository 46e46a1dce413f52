"""The triage worker does the jobs and sweeps, and never waits behind a script."""

import threading
import time

from app.github.client import Client
from app.github.jobs import all_steps, run_schedule
from app.store.tables.jobs import TRIAGE, JobKind, JobRow, queue_job
from app.store.tables.leases import Priority
from app.store.tables.workers import announce
from app.triage.queue.jobs import do_next_job, renew_job
from app.triage.queue.recovery import sweep
from app.triage.rules_version import rules_version
from app.triage.service import Service


class TriageWorker:
    slots, tick_seconds = 1, 2.0

    def __init__(self, service: Service, name: str) -> None:
        self._service, self._name = service, name
        self.own_problem: str | None = None
        self.problem: str | None = None
        self._ticked = self._steady_since = time.monotonic()
        self._stopping, self._rules = False, ""
        self._job: JobRow | None = None
        self._working = threading.Lock()
        self._steps = all_steps(Client(service.settings))
        self._follow_rules()

    def work(self) -> None:
        with self._working:
            try:
                while not (self._stopping or self.problem) and do_next_job(
                    self._service, self._name, self._steps, self._hold
                ):
                    time.sleep(0.02)  # SQLite's lock has no queue, so leave other writers a gap
            finally:
                self._job = None  # if its end could not be stored, its lease must run out

    def _hold(self, job: JobRow) -> None:
        self._job = job

    def announce(self, seconds: float) -> None:
        with self._service.write(alone=False) as session:
            announce(session, self._name, [TRIAGE], self.slots, seconds, problem=self.problem)

    def tick(self) -> None:
        if self.problem:
            return
        if job := self._job:
            renew_job(self._service, job)
        self._follow_rules()
        lease = self._service.settings.lease_seconds
        if time.monotonic() - self._ticked > 2.5 * self.tick_seconds:
            # The database was out of reach, most likely for the workers too. Let them renew their leases first.
            self._steady_since = time.monotonic()
        else:
            run_schedule(self._service)
            sweep(self._service, workers_are_up=time.monotonic() - self._steady_since > lease)
        self._ticked = time.monotonic()

    def stop(self) -> None:
        self._stopping = True
        with self._working:  # a job is short, so let it end
            pass

    def _follow_rules(self) -> None:
        """They may have changed since the last start, or with the web host's policy."""
        if self._rules != (rules := rules_version(self._service.settings)):
            with self._service.write() as session:
                queue_job(session, JobKind.RECOMPUTE, Priority.RECOMPUTE)
                queue_job(session, JobKind.CLUSTER, Priority.NEW)
            self._rules = rules
