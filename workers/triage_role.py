"""The triage worker does the jobs and sweeps, and never waits behind a script."""

import threading
import time

from app.github.client import Client
from app.github.jobs import all_steps, keep_schedule
from app.store.jobs import JobKind, queue_job
from app.store.leases import Priority
from app.triage.jobs import do_next_job, renew_jobs
from app.triage.service import Service
from app.triage.sweep import sweep


class TriageRole:
    slots, tick_seconds = 1, 2.0

    def __init__(self, service: Service, name: str) -> None:
        self._service, self._name = service, name
        self._started, self._stopping = time.monotonic(), False
        self._working = threading.Lock()
        self._steps = all_steps(Client(service.settings))
        with service.write() as session:  # the rules may have changed since the last start
            queue_job(session, JobKind.RECOMPUTE, Priority.RECOMPUTE)
            queue_job(session, JobKind.CLUSTER, Priority.NEW)

    def work(self) -> None:
        with self._working:
            while not self._stopping and do_next_job(self._service, self._name, self._steps):
                time.sleep(0.02)  # SQLite's lock has no queue, so leave other writers a gap

    def tick(self) -> None:
        renew_jobs(self._service, self._name)
        keep_schedule(self._service)
        sweep(
            self._service,
            workers_are_up=time.monotonic() - self._started > self._service.settings.lease_seconds,
        )

    def stop(self) -> None:
        self._stopping = True
        with self._working:  # a job is short, so let it end
            pass
