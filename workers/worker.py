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
from app.store.jobs import TRIAGE
from app.triage.doorbell import TASK, make_celery
from app.triage.policy import adopt_policy
from app.triage.service import Service
from workers.script_role import ScriptRole

logger = logging.getLogger("workers.worker")
_failing: dict[str, str] = {}  # an outage is logged once, and not at each beat


class Role(Protocol):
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
    mismatch = adopt_policy(service)
    role: Role
    if queues == [TRIAGE]:
        from workers.triage_role import TriageRole  # a script worker carries no GitHub client

        role = TriageRole(service, name)
    else:
        role = ScriptRole(service, name, queues)
    role.problem = role.own_problem or mismatch
    logger.info("%s starts, with a concurrency of %d", name, role.slots)
    if role.problem:
        logger.warning("taking no work: %s", role.problem)
    heart = _Heart(service, role)
    celery = make_celery(service.settings)

    @celery.task(name=TASK)
    def wake() -> None:
        with _survived("work", service):
            role.work()

    signals.setup_logging.connect(lambda **_: None, weak=False)  # keeps our format
    signals.worker_ready.connect(lambda **_: service.doorbell.ring(queues), weak=False)
    signals.worker_shutting_down.connect(heart.leave, weak=False)
    threading.Thread(target=heart.beat, daemon=True).start()
    warnings.simplefilter("ignore", SecurityWarning)  # about root; the sandbox drops to nobody by itself
    # Threads, since a worker only waits for its sandboxes, and each process would cost 80 MB.
    options = ["--pool=threads", f"--concurrency={role.slots}", f"--queues={','.join(queues)}"]
    celery.worker_main(
        ["--quiet", "worker", *options, "--without-mingle", "--without-gossip", "--without-heartbeat"]
    )


class _Heart:
    def __init__(self, service: Service, role: Role) -> None:
        self._service, self._role, self._announcing = service, role, threading.Lock()

    def beat(self) -> None:
        due = 0.0
        while True:
            with _survived("heartbeat", self._service):
                if time.monotonic() >= due:
                    self._announce()
                    due = time.monotonic() + min(2, self._service.settings.lease_seconds / 6)
                self._role.tick()
            time.sleep(self._role.tick_seconds)

    def leave(self, **_: object) -> None:
        """Celery would wait for an install to end. It resumes, and the kernel kills our children."""
        self._announcing.acquire()
        with _survived("handing back", self._service):
            self._role.stop()
            self._role.announce(seconds=0)
        os._exit(0)

    def _announce(self) -> None:
        problem = self._role.own_problem or adopt_policy(self._service)
        if problem and problem != self._role.problem:
            logger.warning("taking no more work: %s", problem)
        self._role.problem = problem
        if self._announcing.acquire(blocking=False):  # else it is leaving
            try:
                self._role.announce(self._service.settings.lease_seconds)
            finally:
                self._announcing.release()
        if (file := self._service.settings.heartbeat_file) and not problem:
            file.touch()


@contextlib.contextmanager
def _survived(what: str, service: Service) -> Iterator[None]:
    """The database may be down or full. The next beat, or the sweeper's next ring, may do better."""
    try:
        with service.database.explained("reach"):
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
