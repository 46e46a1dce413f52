import contextlib
import threading
from dataclasses import replace

import psutil
import pytest

from app.libraries.registry import RELEASES, runtime_of
from app.reports.script import Script
from app.runs.outcome import Limit
from workers.sandbox.fork_server import ForkServer
from workers.sandbox.limits import Limits


@pytest.fixture(scope="module")
def attempt(environment):
    with contextlib.closing(ForkServer(environment, {"NOTE": "kept"}, Limits(memory_mb=512))) as server:
        yield lambda code, args=(), seconds=60: server.run(
            Script(code, {}, [*args]), seconds, threading.Event()
        )


def test_only_builds_from_1_5_fork(cache, environment):
    assert runtime_of(environment.build).can_fork
    assert not runtime_of(RELEASES.find("1.3.0-cpu")).can_fork


def test_endings_are_told_apart(attempt):
    passed = attempt("import os, sys; print(sys.argv, __name__, os.environ['NOTE'])", ["-x"])
    assert passed.output == "['script.py', '-x'] __main__ kept\n"
    assert (passed.exit_code, passed.imported, passed.finished) == (0, True, True)
    assert attempt("raise SystemExit(139)").exit_code == 139
    assert attempt("import ctypes; ctypes.string_at(0)").signal == "SIGSEGV"
    assert "scale" in attempt("import mxnet as mx; mx.nd.random.normal(scale=-1)").output


@pytest.mark.parametrize(
    "code",
    [
        "import mxnet",
        "import mxnet as mx\ndef show(): print(mx.nd.ones(1).asnumpy())\nshow()\nprint(2)",
        "import mxnet as mx\ntry: mx.nd.ones(1)[5]\nexcept IndexError: pass\n1 / 0",
    ],
    ids=["no work", "printing", "errors"],
)
def test_a_fork_has_the_outcome_of_a_fresh_process(attempt, run, code):
    def seen(outcome):
        return (
            outcome.output,
            outcome.printed,
            outcome.raised,
            outcome.was_idle,
            outcome.finished,
            outcome.exit_code,
        )

    assert seen(attempt(code)) == seen(run(code))


def test_an_attempt_leaves_nothing_to_the_next(attempt):
    look = """
import mxnet, os
print(hasattr(mxnet, 'mark'), 'MARK' in os.environ, os.listdir('/tmp'), os.listdir('/dev/shm'))
import time; time.sleep(0.1)
"""
    litter = """
import mxnet, os, time
mxnet.mark = os.environ['MARK'] = '1'
os.makedirs('/tmp/a/b'); os.symlink('/opt', '/tmp/link'); open('/dev/shm/c', 'w')
if not os.fork():
    os.setsid()
    while True: print('daemon'); time.sleep(0.01)
"""
    assert attempt(litter).exit_code == 0
    assert attempt(look).output == "False False ['script.py'] []\n"


def test_each_attempt_draws_its_own_numbers(attempt):
    assert len({attempt("import numpy; print(numpy.random.rand())").output for _ in range(2)}) == 2


@pytest.mark.long
@pytest.mark.parametrize(
    ("code", "seconds", "limits"),
    [
        ("while True: pass", 0.2, [Limit.TIME]),
        ("kept = []\nwhile True: kept.append(b'x' * 10**7)", 60, [Limit.MEMORY]),
        ("import os, time; os.kill(os.getppid(), 11); time.sleep(600)", 60, [None]),
        # Under Landlock, a worker that is not root cannot measure this folder, so it stops the run.
        ("import os; os.makedirs('a/b'); os.chmod('a', 0)", 60, [None, Limit.DISK]),
    ],
    ids=["time", "memory", "the server is killed", "a folder cannot be emptied"],
)
def test_after_a_bad_attempt_it_starts_afresh(attempt, code, seconds, limits):
    outcome = attempt(code, seconds=seconds)
    assert outcome.limit in limits
    assert (outcome.signal, outcome.exit_code) == (None, None)
    assert attempt("import os; print(os.listdir())").output == "['script.py']\n"


def test_closing_leaves_no_process_or_descriptor(environment):
    ours = psutil.Process()
    before = ours.children(), ours.num_fds()
    with contextlib.closing(ForkServer(environment, {}, Limits())) as server:
        assert server.run(Script(""), 60, threading.Event()).exit_code == 0
    assert (ours.children(), ours.num_fds()) == before


def test_each_attempt_gets_the_attached_files_afresh(environment):
    script = Script("print(open('data').read()); open('data', 'w').write('changed')")
    with contextlib.closing(
        ForkServer(replace(environment, files={"data": b"kept"}), {}, Limits())
    ) as server:
        assert [server.run(script, 60, threading.Event()).output for _ in range(2)] == ["kept\n"] * 2
