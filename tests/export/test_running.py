"""Exported tests under this Python's pytest, with an MXNet that only keeps a pending error."""

import os
import subprocess
import sys
from xml.etree import ElementTree

import psutil
import pytest

from app.export.pytest_file import write_regression_test
from app.failures.failure import Failure, Kind
from app.libraries.mxnet import MXNET
from app.reports.script import Script
from tests.support.commands import are_gone, until
from tests.support.matrices import assessment, cell

pytestmark = pytest.mark.long

STAND_IN = """
pending = []
class nd:
    def waitall():
        assert not pending, 'an asynchronous error'
"""
CHECK = Failure(Kind.CHECK, "Check failed: size == expected (4 vs. 2) : too long")
FORK = "import os, time\nif not os.fork():\n    {}\nos.wait()\n"


def case(code, observed=None, env=None, args=(), seconds=60, **fields):
    script = Script(code, env or {}, list(args))
    return assessment(script, cell("1.3.0-cpu", "reproduced", observed, **fields)), seconds


CASES = {
    "a signal": case("import os\nos.abort()"),
    "a hang": case(FORK.format("print('child', os.getpid()); time.sleep(600)"), seconds=2),
    "an exception": case("raise ValueError"),
    "a status": case("raise SystemExit(3)"),
    "an unread error": case("import mxnet, sys\nmxnet.pending.append(1)\nsys.exit(0)"),
    "a caught error": case("print('Check failed: size', '== expected (-77 vs. 2)')", CHECK),
    "a dead child": case(FORK.format("os.abort()"), Failure(Kind.SIGNAL, signal="SIGABRT")),
    "own words": case("print('expecting Check failed: size == expected')", CHECK),
    "settings": case(
        "import os, sys\n"
        "assert (__name__, sys.argv, os.environ['MXNET_X']) == ('__main__', ['script.py', '-c', 'a b'], '$1')",
        env={"MXNET_X": "$1"},
        args=["-c", "a b"],
    ),
    "pickles": case("import pickle\ndef job(): pass\npickle.loads(pickle.dumps(job))"),
    "engines": case("import os\nassert 'MXNET_ENGINE_TYPE' not in os.environ", mode="synchronous"),
    "flaky": case("pass", runs=4, reproductions=3),
}


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    """One run of all the cases, pasted into one file: each test's element in pytest's report."""
    folder = tmp_path_factory.mktemp("suite")
    (folder / "python").mkdir()
    (folder / "python/mxnet.py").write_text(STAND_IN)
    tests = [
        write_regression_test(found, MXNET, title, seconds=seconds)
        for title, (found, seconds) in CASES.items()
    ]
    (folder / "test_all.py").write_text("\n".join(tests))
    subprocess.run(
        [sys.executable, "-m", "pytest", "--junitxml=out.xml", "-o", "junit_logging=system-out"],
        cwd=folder,
        env={"PATH": os.defpath, "PYTHONPATH": "./python", "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"},
        capture_output=True,
        timeout=120,
    )
    return {test.get("name"): test for test in ElementTree.parse(folder / "out.xml").iter("testcase")}


@pytest.mark.parametrize(
    ("name", "complaint"),
    [
        ("a_signal", "killed by SIGABRT"),
        ("a_hang", "still running after 2 s"),
        ("an_exception", "assert 1 == 0"),
        ("a_status", "assert 3 == 0"),
        ("an_unread_error", "assert 1 == 0"),
        ("a_caught_error", "Check failed: size == expected"),
        ("a_dead_child", "Fatal Python error"),
        ("engines[engine1]", "assert 1 == 0"),
    ],
)
def test_it_fails(results, name, complaint):
    assert complaint in results[f"test_{name}"].find("failure").get("message")


@pytest.mark.parametrize("name", ["own_words", "settings", "pickles", "engines[engine0]"])
def test_it_passes_in_the_same_run(results, name):
    assert [part.tag for part in results[f"test_{name}"]] == ["system-out"]


def test_a_flaky_crash_is_tried_often(results):
    assert sum(name.startswith("test_flaky") for name in results) == 8


def test_a_hang_leaves_no_process(results):
    pid = int(results["test_a_hang"].findtext("system-out").partition("child")[2].split()[0])

    until(lambda: not psutil.pid_exists(pid) or are_gone([psutil.Process(pid)]))
