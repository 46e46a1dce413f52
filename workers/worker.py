"""`worker.py QUEUE...` is a Celery worker: for scripts on the backends' queues, or for the triage queue."""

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
from app.store.tables.jobs import TRIAGE
from app.triage.queue.broker import TASK, make_celery
from app.triage.service import Service
from app.triage.shared_settings import adopt_shared_settings
from workers.script_worker import ScriptWorker

logger = logging.getLogger("workers.worker")
_failing: dict[str, str] = {}  # an outage is logged once, and not at each beat


class Worker(Protocol):
    slots: int
    tick_seconds: float
    own_problem: str | None  # why this host can do nothing
    problem: str | None  # why it takes no work just now

    def work(self) -> None:
        """Claim and do rows until there are none."""

    def announce(self, seconds: float) -> None: ...

    def tick(self) -> None: ...

    def stop(self) -> None:
        """Once this returns, it holds no row."""


def main(settings: Settings, queues: list[str], *, verbose: bool = False) -> None:
    logging.basicConfig(level=logging.WARNING, format=f"%(asctime)s {'+'.join(queues)}: %(message)s")
    logging.getLogger("workers").setLevel(logging.INFO if verbose else logging.WARNING)
    # Containers that share a host's name also share process ids.
    service, name = Service(settings), f"{socket.gethostname()}:{os.getpid()}-{secrets.token_hex(2)}"
    service.database.migrate(only_if_empty=True)
    mismatch = adopt_shared_settings(service)
    worker: Worker
    if queues == [TRIAGE]:
        from workers.triage_worker import TriageWorker  # a script worker carries no GitHub client

        worker = TriageWorker(service, name)
    else:
        worker = ScriptWorker(service, name, queues)
    worker.problem = worker.own_problem or mismatch
    logger.info("%s starts, with a concurrency of %d", name, worker.slots)
    if worker.problem:
        logger.warning("taking no work: %s", worker.problem)
    heart = _Heart(service, worker)
    celery = make_celery(service.settings)

    @celery.task(name=TASK)
    def wake() -> None:
        with _survived("work", service):
            worker.work()

    signals.setup_logging.connect(lambda **_: None, weak=False)  # keeps our format
    signals.worker_ready.connect(lambda **_: service.broker.wake(queues), weak=False)
    signals.worker_shutting_down.connect(heart.leave, weak=False)
    threading.Thread(target=heart.beat, daemon=True).start()
    warnings.simplefilter("ignore", SecurityWarning)  # about root; the sandbox drops to nobody by itself
    # Threads, since a worker only waits for its sandboxes, and each process would cost 80 MB.
    options = ["--pool=threads", f"--concurrency={worker.slots}", f"--queues={','.join(queues)}"]
    celery.worker_main(
        ["--quiet", "worker", *options, "--without-mingle", "--without-gossip", "--without-heartbeat"]
    )


class _Heart:
    def __init__(self, service: Service, worker: Worker) -> None:
        self._service, self._worker, self._announcing = service, worker, threading.Lock()

    def beat(self) -> None:
        due = 0.0
        while True:
            with _survived("heartbeat", self._service):
                if time.monotonic() >= due:
                    self._announce()
                    due = time.monotonic() + min(2, self._service.settings.lease_seconds / 6)
                self._worker.tick()
            time.sleep(self._worker.tick_seconds)

    def leave(self, **_: object) -> None:
        """Celery would wait for an install to end. It resumes, and the kernel kills our children."""
        self._announcing.acquire()
        with _survived("handing back", self._service):
            self._worker.stop()
            self._worker.announce(seconds=0)
        os._exit(0)

    def _announce(self) -> None:
        problem = self._worker.own_problem or adopt_shared_settings(self._service)
        if problem and problem != self._worker.problem:
            logger.warning("taking no more work: %s", problem)
        self._worker.problem = problem
        if self._announcing.acquire(blocking=False):  # else it is leaving
            try:
                self._worker.announce(self._service.settings.lease_seconds)
            finally:
                self._announcing.release()
        if (file := self._service.settings.heartbeat_file) and not problem:
            file.touch()


@contextlib.contextmanager
def _survived(what: str, service: Service) -> Iterator[None]:
    """The database may be down or full. The next beat, or the sweeper's next ring, may do better."""
    try:
        with service.database.as_host_error("reach"):
            yield
    except Exception as error:
        if _failing.get(what) != str(error):
            logger.warning("%s failed: %s", what, error, exc_info=not isinstance(error, CrashgridError))
        _failing[what] = str(error)
    else:
        if _failing.pop(what, None):
            logger.warning("%s succeeds again", what)


if __name__ == "__main__":
    try:
        main(load_settings(), sys.argv[1:])
    except CrashgridError as error:
        sys.exit(f"crashgrid: {error}")
