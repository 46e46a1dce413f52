"""`worker.py QUEUE...` is a Celery worker: for scripts on the backends' queues, or for the triage queue."""

import logging
import os
import socket
import sys
import threading
import time
import warnings
from typing import Protocol

from celery import signals
from celery.exceptions import SecurityWarning

from app.settings import load_settings
from app.store.jobs import TRIAGE
from app.store.workers import announce
from app.triage.doorbell import TASK, make_celery
from app.triage.service import Service
from workers.script_role import ScriptRole

logger = logging.getLogger(__name__)


class Role(Protocol):
    slots: int
    tick_seconds: float

    def work(self) -> None:
        """Claim and do rows until there are none."""

    def tick(self) -> None: ...

    def stop(self) -> None:
        """Once this returns, it holds no row."""


def main(queues: list[str]) -> None:
    logging.basicConfig(level=logging.WARNING, format=f"%(asctime)s {'+'.join(queues)}: %(message)s")
    service, name = Service(load_settings()), f"{socket.gethostname()}:{os.getpid()}"
    role: Role
    if queues == [TRIAGE]:
        from workers.triage_role import TriageRole  # a script worker carries no GitHub client

        role = TriageRole(service, name)
    else:
        role = ScriptRole(service, name, queues)

    leaving = threading.Event()

    def leave(**_: object) -> None:
        """Celery would wait for an install to end. It resumes, and the kernel kills our children."""
        leaving.set()
        role.stop()
        with service.write() as session:
            announce(session, name, queues, role.slots, seconds=0)
        os._exit(0)

    def beat() -> None:
        while True:
            try:
                with service.write() as session:
                    if leaving.is_set():
                        return
                    announce(session, name, queues, role.slots, service.settings.lease_seconds)
                role.tick()
            except Exception:  # a full disk, say; the next beat may do better
                logger.exception("heartbeat failed")
            time.sleep(role.tick_seconds)

    celery = make_celery(service.settings)

    @celery.task(name=TASK)
    def wake() -> None:
        role.work()

    signals.setup_logging.connect(lambda **_: None, weak=False)  # keeps our format
    signals.worker_ready.connect(lambda **_: service.doorbell.ring(queues), weak=False)
    signals.worker_shutting_down.connect(leave, weak=False)
    threading.Thread(target=beat, daemon=True).start()
    warnings.simplefilter("ignore", SecurityWarning)  # about root; the sandbox drops to nobody by itself
    # Threads, since a worker only waits for its sandboxes, and each process would cost 80 MB.
    options = ["--pool=threads", f"--concurrency={role.slots}", f"--queues={','.join(queues)}"]
    celery.worker_main(
        ["--quiet", "worker", *options, "--without-mingle", "--without-gossip", "--without-heartbeat"]
    )


if __name__ == "__main__":
    main(sys.argv[1:])
