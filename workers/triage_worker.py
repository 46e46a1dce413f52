"""The triage worker does the jobs and sweeps the queue. It runs no scripts, so they cannot delay it."""

import threading
import time

from app.github.client import Client
from app.github.jobs import job_steps, run_periodic_tasks
from app.store.tables.queue import TRIAGE_QUEUE, JobKind, JobRow, Priority, queue_job
from app.store.tables.workers import announce_worker
from app.triage.libraries import schedule_release_searches
from app.triage.queue.jobs import do_next_job, renew_job
from app.triage.queue.recovery import sweep
from app.triage.rules_version import rules_version
from app.triage.service import Service


class TriageWorker:
    slots, tick_seconds = 1, 2.0

    def __init__(self, service: Service, name: str) -> None:
        self._service, self._name = service, name
        self.host_problem: str | None = None
        self.problem: str | None = None
        self._last_tick = self._connected_since = time.monotonic()
        self._stopping = False
        self._rules = ""
        self._job: JobRow | None = None
        self._working = threading.Lock()
        self._steps = job_steps(Client(service.settings))
        self._recompute_if_rules_changed()

    def work(self) -> None:
        with self._working:
            try:
                while not (self._stopping or self.problem):
                    if not do_next_job(self._service, self._name, self._steps, self._remember_job):
                        break
                    time.sleep(0.02)  # SQLite's lock has no queue, so give other writers a chance
            finally:
                self._job = None  # if the job's end could not be stored, its lease must expire

    def _remember_job(self, job: JobRow) -> None:
        self._job = job

    def announce(self, seconds: float) -> None:
        with self._service.write(alone=False) as session:
            announce_worker(session, self._name, [TRIAGE_QUEUE], self.slots, seconds, problem=self.problem)

    def tick(self) -> None:
        if self.problem:
            return
        if job := self._job:
            renew_job(self._service, job)
        self._recompute_if_rules_changed()
        lease = self._service.settings.lease_seconds
        if time.monotonic() - self._last_tick > 2.5 * self.tick_seconds:
            # The database was down, probably for the other workers too. Let them renew their leases first.
            self._connected_since = time.monotonic()
        else:
            run_periodic_tasks(self._service)
            schedule_release_searches(self._service)
            sweep(self._service, workers_are_up=time.monotonic() - self._connected_since > lease)
        self._last_tick = time.monotonic()

    def stop(self) -> None:
        self._stopping = True
        with self._working:  # a job is short, so wait for it to end
            pass

    def _recompute_if_rules_changed(self) -> None:
        """The rules may have changed since the last start, or with the settings that the web host shares."""
        if self._rules != (rules := rules_version(self._service.settings)):
            with self._service.write() as session:
                queue_job(session, JobKind.RECOMPUTE, Priority.RECOMPUTE)
                queue_job(session, JobKind.CLUSTER, Priority.NEW)
            self._rules = rules
