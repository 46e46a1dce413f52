"""`worker.py QUEUE...` starts a Celery worker, either for the backends' queues or for the triage queue."""

import contextlib
import logging
import os
import secrets
import socket
import sys
import threading
import time
import warnings
from collections.abc import Iterator
from typing import Protocol

from celery import signals
from celery.exceptions import SecurityWarning

from app.errors import CrashgridError
from app.settings import Settings, load_settings
from app.store.tables.queue import TRIAGE_QUEUE
from app.triage.queue.broker import WAKE_TASK, make_celery
from app.triage.service import Service
from app.triage.shared_settings import adopt_shared_settings
from workers.script_worker import ScriptWorker

logger = logging.getLogger("workers.worker")
_last_errors: dict[str, str] = {}  # the last error of each activity, so that an outage is logged only once


class Worker(Protocol):
    slots: int
    tick_seconds: float
    host_problem: str | None  # why this host can never take work
    problem: str | None  # why the worker takes no work at the moment

    def work(self) -> None:
        """Claim and do runs or jobs until none is left."""

    def announce(self, seconds: float) -> None: ...  # records that the worker is alive for that long

    def tick(self) -> None: ...  # renews leases, and does any other periodic work

    def stop(self) -> None:
        """When this returns, the worker has no claim left."""


def main(settings: Settings, queues: list[str], *, verbose: bool = False) -> None:
    logging.basicConfig(level=logging.WARNING, format=f"%(asctime)s {'+'.join(queues)}: %(message)s")
    logging.getLogger("workers").setLevel(logging.INFO if verbose else logging.WARNING)
    logging.getLogger("workers.builds").setLevel(logging.INFO)  # each install and removal
    service = Service(settings)
    # The random part is for containers, which can have the same host name and process id.
    name = f"{socket.gethostname()}:{os.getpid()}-{secrets.token_hex(2)}"
    service.database.migrate(only_if_empty=True)
    mismatch = adopt_shared_settings(service)
    worker: Worker
    if queues == [TRIAGE_QUEUE]:
        from workers.triage_worker import TriageWorker  # script workers do not load the GitHub client

        worker = TriageWorker(service, name)
    else:
        worker = ScriptWorker(service, name, queues)
    worker.problem = worker.host_problem or mismatch
    logger.info("%s starts, with a concurrency of %d", name, worker.slots)
    if worker.problem:
        logger.warning("taking no work: %s", worker.problem)
    heartbeat = _Heartbeat(service, worker)
    celery = make_celery(service.settings)

    @celery.task(name=WAKE_TASK)
    def wake() -> None:
        with _log_and_ignore_errors("work", service):
            worker.work()

    signals.setup_logging.connect(lambda **_: None, weak=False)  # stops Celery from changing the log format
    signals.worker_ready.connect(lambda **_: service.broker.wake(queues), weak=False)
    signals.worker_shutting_down.connect(heartbeat.shut_down, weak=False)
    threading.Thread(target=heartbeat.run_forever, daemon=True).start()
    warnings.simplefilter("ignore", SecurityWarning)  # it warns about root, but sandboxes do not run as root
    # Threads are enough, since a worker only waits for its sandboxes. Each process would cost 80 MB.
    options = ["--pool=threads", f"--concurrency={worker.slots}", f"--queues={','.join(queues)}"]
    options += ["--without-mingle", "--without-gossip", "--without-heartbeat"]
    celery.worker_main(["--quiet", "worker", *options])


class _Heartbeat:
    def __init__(self, service: Service, worker: Worker) -> None:
        self._service, self._worker = service, worker
        self._announcing = threading.Lock()

    def run_forever(self) -> None:
        due = 0.0
        while True:
            with _log_and_ignore_errors("heartbeat", self._service):
                if time.monotonic() >= due:
                    self._announce()
                    due = time.monotonic() + min(2, self._service.settings.lease_seconds / 6)
                self._worker.tick()
            time.sleep(self._worker.tick_seconds)

    def shut_down(self, **_: object) -> None:
        """Exit without waiting for installs. They can resume later, and the kernel kills the child processes."""
        self._announcing.acquire()
        with _log_and_ignore_errors("returning work to the queue", self._service):
            self._worker.stop()
            self._worker.announce(seconds=0)
        os._exit(0)

    def _announce(self) -> None:
        problem = self._worker.host_problem or adopt_shared_settings(self._service)
        if problem and problem != self._worker.problem:
            logger.warning("taking no more work: %s", problem)
        self._worker.problem = problem
        if self._announcing.acquire(blocking=False):  # if this fails, the worker is shutting down
            try:
                self._worker.announce(self._service.settings.lease_seconds)
            finally:
                self._announcing.release()
        if (file := self._service.settings.heartbeat_file) and not problem:
            file.touch()


@contextlib.contextmanager
def _log_and_ignore_errors(activity: str, service: Service) -> Iterator[None]:
    """The database may be down or full. The next heartbeat, or the sweeper's next wake-up, tries again."""
    try:
        with service.database.as_host_error("reach"):
            yield
    except Exception as error:
        if _last_errors.get(activity) != str(error):
            logger.warning("%s failed: %s", activity, error, exc_info=not isinstance(error, CrashgridError))
        _last_errors[activity] = str(error)
    else:
        if _last_errors.pop(activity, None):
            logger.warning("%s succeeds again", activity)


if __name__ == "__main__":
    try:
        main(load_settings(), sys.argv[1:])
    except CrashgridError as error:
        sys.exit(f"crashgrid: {error}")
