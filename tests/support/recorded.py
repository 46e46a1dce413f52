"""Runs each script for real once in a test session, and gives later callers the recorded outcome.

Use it where a test is about what follows a run. Tests of the sandbox, of random scripts and of services run afresh.
"""

import hashlib
import os
import pickle
from pathlib import Path

from filelock import FileLock

from workers.sandbox.run import run_script

FOLDER_VARIABLE = "TEST_RECORDED_RUNS"  # all the processes of a session share the folder


def run_recorded(environment, script, limits, *more):
    key = hashlib.sha256(repr((environment, script.hash, limits)).encode()).hexdigest()
    file = Path(os.environ[FOLDER_VARIABLE], key)
    with FileLock(f"{file}.lock"):
        if not file.exists():
            file.write_bytes(pickle.dumps(run_script(environment, script, limits, *more)))
        return pickle.loads(file.read_bytes())
