"""A temporary folder for a wheel, which can be gigabytes and so must not be left behind."""

import contextlib
import signal
import tempfile
from collections.abc import Iterator
from pathlib import Path


@contextlib.contextmanager
def wheel_folder() -> Iterator[Path]:
    """The signals with which a CI job is cancelled act as Ctrl-C, so that the folder is still removed."""
    handlers = {
        each: signal.signal(each, signal.default_int_handler) for each in (signal.SIGTERM, signal.SIGHUP)
    }
    try:
        with tempfile.TemporaryDirectory() as folder:
            yield Path(folder)
    finally:
        for each, handler in handlers.items():
            signal.signal(each, handler)
