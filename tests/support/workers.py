"""Drives a script worker without Celery."""

import threading

from tests.support.commands import PATIENCE
from workers.script_worker import INSTALL_THREAD


def work(worker):
    """Lets the worker do all that it can. The end of an install wakes it again, as Redis would."""
    worker.work()
    while installs := [thread for thread in threading.enumerate() if thread.name == INSTALL_THREAD]:
        installs[0].join(PATIENCE)
        worker.work()
