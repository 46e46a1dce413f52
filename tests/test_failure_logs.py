"""A failure that happens once, in CI, can be explained only from its logs."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.commands import PATIENCE

pytestmark = pytest.mark.long

TESTS = """
import os, time, pytest
from tests.support.logs import new_log

@pytest.fixture(scope="session")
def shared():
    return new_log("shared")

def test_passes(shared):
    new_log("command").write_text("unrelated".upper())
    time.sleep(0.05)  # the times of files are coarse

def test_fails(shared):
    shared.write_text("from a shared server".upper())
    assert False

def test_crashes():
    new_log("command").write_text("before the crash".upper())
    os._exit(1)
"""


def test_a_failure_and_a_crashed_worker_show_their_logs_and_keep_them(write, tmp_path, pytestconfig):
    options = ["-p", "tests.support.failures", "-n1", "--max-worker-restart=0", write("test_some.py", TESTS)]
    done = subprocess.run(
        [sys.executable, "-m", "pytest", *options],
        cwd=tmp_path,
        env={"PATH": os.defpath, "PYTHONPATH": pytestconfig.rootpath},
        capture_output=True,
        text=True,
        timeout=PATIENCE,
    )

    assert "2 failed, 1 passed" in done.stdout
    kept = Path(re.search(r"are kept in (.+)", done.stdout)[1])
    for text in (done.stdout, (kept / "failures.log").read_text()):
        assert "FROM A SHARED SERVER" in text
        assert "BEFORE THE CRASH" in text
        assert "UNRELATED" not in text
    assert "UNRELATED" in [log.read_text() for log in kept.glob("*/*.log")]
