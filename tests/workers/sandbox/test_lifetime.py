"""A run can be cut short from outside, and nothing outlives it."""

import contextlib
import dataclasses
import os
import pickle
import subprocess
import sys
import tempfile
import threading
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest

from app.reports.script import Script
from workers.sandbox.limits import Limits
from workers.sandbox.run import run_script

DAEMONS = """
import os, signal, time
signal.signal(signal.SIGTERM, signal.SIG_IGN)
for _ in range(10):
    if not os.fork():
        os.setsid()
        if os.fork():
            os._exit(0)
        os.closerange(0, 100)
        time.sleep(120)
        os._exit(0)
    os.wait()
"""
WAITING_DAEMONS = DAEMONS + "time.sleep(120)"
CALLER = """
import os, pickle
from app.reports.script import Script
from workers.sandbox.limits import Limits
from workers.sandbox.run import run_script

environment = pickle.loads(bytes.fromhex(os.environ["ENVIRONMENT"]))
run_script(environment, Script(os.environ["CODE"], args=[os.environ["MARK"]]), Limits())
"""


@pytest.fixture(autouse=True)
def nothing_is_left(monkeypatch, tmp_path_factory):
    tmp_path_factory.getbasetemp()  # or pytest would make its own folder inside the one below
    with tempfile.TemporaryDirectory() as folder:
        monkeypatch.setattr("tempfile.tempdir", folder)
        monkeypatch.setenv("TMPDIR", folder)
        yield
        wait_until(lambda: not list(Path(folder).iterdir()))


@pytest.fixture
def mark():
    """An argument by which the host can tell this test's sandboxed processes."""
    return uuid.uuid4().hex


def marked(mark):
    return [
        process for process in psutil.process_iter(["cmdline"]) if mark in (process.info["cmdline"] or [])
    ]


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@contextlib.contextmanager
def running(environment, mark):
    """Yields the future outcome and the stop event, once the script has started its daemons."""
    stop = threading.Event()
    with ThreadPoolExecutor(1) as pool:
        future = pool.submit(run_script, environment, Script(WAITING_DAEMONS, args=[mark]), Limits(), stop)
        try:
            wait_until(lambda: len(marked(mark)) > 10)
            yield future, stop
        finally:
            stop.set()


def test_daemons_end_with_the_script(run, mark):
    late = "subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(20); print(1)'], start_new_session=True)"
    outcome = run(f"{DAEMONS}import subprocess, sys; {late}; sys.exit(3)", args=[mark])
    assert (outcome.exit_code, outcome.output) == (3, "")
    assert marked(mark) == []


def test_files_end_with_the_run(run, mark):
    paths = [f"/tmp/{mark}", f"/dev/shm/{mark}"]
    assert run("import sys\nfor path in sys.argv[1:]: open(path, 'w')", args=paths).exit_code == 0
    assert run("import os; print(os.listdir('/tmp'), os.listdir('/dev/shm'))").output == "['script.py'] []\n"
    assert not any(map(os.path.exists, paths))


def test_folders_that_are_closed_or_deep_end_too(run):
    code = """
import os
os.mkdir('a' * 200)
for _ in range(50): os.mkdir('b'); os.rename('a' * 200, 'b/' + 'a' * 200); os.rename('b', 'a' * 200)
os.chmod('a' * 200, 0); os.chmod('/tmp', 0)
"""
    assert run(code).error is None


def test_a_segment_of_shared_memory_ends_with_the_run(run):
    key = uuid.uuid4().int % 2**31
    assert int(run(f"import ctypes; print(ctypes.CDLL(None).shmget({key}, 4096, 0o1666))").output) >= 0
    assert f" {key} " not in f" {Path('/proc/sysvipc/shm').read_text()}".replace("\n", " ")


def test_the_caller_keeps_no_descriptor(run):
    run("")
    before = psutil.Process().num_fds()
    run("")
    run("", args=["\0"])
    assert psutil.Process().num_fds() <= before


def test_everything_ends_when_the_caller_is_killed(environment, mark, pytestconfig):
    env = os.environ | {"CODE": WAITING_DAEMONS, "MARK": mark, "ENVIRONMENT": pickle.dumps(environment).hex()}
    with subprocess.Popen([sys.executable, "-c", CALLER], env=env, cwd=pytestconfig.rootpath) as caller:
        try:
            wait_until(lambda: len(marked(mark)) > 10)
        finally:
            caller.kill()
    wait_until(lambda: not marked(mark))


def test_stop_ends_a_run_as_an_error(environment, mark):
    with running(environment, mark) as (future, stop):
        stop.set()
        outcome = future.result()
    assert "stopped" in outcome.error
    assert (outcome.signal, outcome.exit_code, outcome.limit) == (None, None, None)
    assert marked(mark) == []


def test_stop_may_come_before_the_start(environment, mark):
    stop = threading.Event()
    stop.set()
    assert "stopped" in run_script(environment, Script(WAITING_DAEMONS, args=[mark]), Limits(), stop).error
    assert marked(mark) == []


@pytest.mark.parametrize("sandbox", ["bubblewrap"], indirect=True)
def test_the_script_is_not_root_on_the_host(environment, mark):
    with running(environment, mark):
        scripts = [
            process for process in marked(mark) if process.info["cmdline"][0].startswith("/opt/python")
        ]
        users = set()
        for process in scripts:
            with contextlib.suppress(psutil.NoSuchProcess):  # a daemon's short-lived parent
                users.update(process.uids())
    assert users == {os.geteuid() or 65534}


def test_a_sandbox_killed_from_outside_is_an_error(environment, mark):
    with running(environment, mark) as (future, _):
        [outermost] = {*marked(mark)[-1].parents()} & {*psutil.Process().children()}
        outermost.kill()
        outcome = future.result()
    assert outcome.error
    assert outcome.signal is None
    wait_until(lambda: not marked(mark))


@pytest.mark.parametrize("part", ["python", "site"])
def test_a_missing_part_is_an_error(environment, tmp_path, part):
    outcome = run_script(dataclasses.replace(environment, **{part: tmp_path / "gone"}), Script(""), Limits())
    assert outcome.error.startswith("the sandbox did not start")
