"""The files to which servers, workers and commands write. `failures.py` shows them when a test fails."""

import functools
import itertools
import os
import tempfile
from pathlib import Path

FOLDER_VARIABLE = "TEST_LOGS"
_numbers = itertools.count(1)


def worker_folder(worker=None):
    """Each of xdist's workers has its own, so that a failure shows no log of a test that ran beside it."""
    session = os.environ.get(FOLDER_VARIABLE) or _temporary_folder().name
    folder = Path(session, worker or os.environ.get("PYTEST_XDIST_WORKER", "main"))
    folder.mkdir(exist_ok=True)
    return folder


@functools.cache
def _temporary_folder():
    """A benchmark starts servers outside of pytest."""
    return tempfile.TemporaryDirectory()


def new_log(name):
    log = worker_folder() / f"{os.getpid()}-{next(_numbers):04}-{name}.log"
    log.touch()
    return log
