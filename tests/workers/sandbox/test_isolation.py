"""A script tries to reach files, sockets and processes that each test makes itself."""

import contextlib
import ctypes
import dataclasses
import json
import os
import resource
import socket
import subprocess
import sys
import tempfile
import uuid
from pathlib import Path

import pytest

from app.reports.script import Script
from tests.support.sandboxes import SANDBOXES, find_sandbox
from workers.sandbox.limits import Limits
from workers.sandbox.run import run_script

# The target arrives reversed, because the Landlock sandbox would move a path in /tmp into the run's own folder.
TRY_EACH = """
import ctypes, fcntl, json, os, struct, sys
from socket import *
libc, target, succeeded = ctypes.CDLL(None, use_errno=True), sys.argv[1][::-1], []
pid = int(target) if target.isdigit() else None
def call(*arguments):
    if libc.syscall(*(ctypes.c_long(a) if isinstance(a, int) else a for a in arguments)) == -1: raise OSError
for attempt in json.loads(sys.argv[2]):
    try: exec(attempt)
    except OSError: continue
    succeeded.append(attempt)
print(json.dumps(succeeded))
"""
READING = [
    "open(target).read()",
    "open('/proc/self/root' + target).read()",
    "os.symlink(target, 'link'); open('link').read()",
    "os.link(target, 'hard'); open('hard').read()",
    "os.symlink(target, '/dev/shm/link'); os.open('/dev' + '/shm/link', os.O_RDONLY)",
    "os.listdir(os.path.dirname(target))[0]",
    "os.getxattr(target, 'user.note')",
    "os.open(target, 3)",
]
CHANGING = [
    "open(target, 'a').write('more')",
    "open(target + '.new', 'w')",
    "os.open(target, os.O_RDONLY | os.O_TRUNC)",
    "os.truncate(target, 0)",
    "os.chmod(target, 0o600)",
    "call(268, -100, target.encode(), 0o600)",
    "os.symlink(target, 'mode'); os.chmod('mode', 0o600)",
    "os.fchmod(os.open(target, os.O_RDONLY), 0o600)",
    "os.chown(target, -1, -1)",
    "os.utime(target)",
    "os.utime(os.open(target, os.O_RDONLY))",
    "call(132, target.encode(), None)",
    "os.setxattr(target, 'user.note', b'changed')",
    "flags = fcntl.ioctl(os.open(target, os.O_RDONLY), 0x80086601, bytes(8)); fcntl.ioctl(os.open(target, os.O_RDONLY), 0x40086602, flags)",
    "socket(AF_UNIX).bind(target + '.socket')",
    "os.link(target, 'hard'); open('hard', 'a').write('more')",
    "os.rename(target, 'moved')",
    "os.unlink(target)",
]
ON_A_PROCESS = [
    *(f"open(f'/proc/{{pid}}/{name}', 'rb')" for name in ("environ", "cmdline", "mem", "maps", "fd/1")),
    "open(f'/proc/self/../{pid}/cmdline')",
    "open(f'/proc/self/task/{pid}/cmdline')",
    "open(f'/proc/{pid}/oom_score_adj', 'w')",
    "os.kill(pid, 15)",
    "os.killpg(pid, 15)",
    "call(200, pid, 15)",
    "call(234, pid, pid, 15)",
    "call(129, pid, 15, struct.pack('iii116x', 15, 0, -1))",
    "call(297, pid, pid, 15, struct.pack('iii116x', 15, 0, -1))",
    "fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, pid)",
    "fcntl.fcntl(os.pipe()[0], 15, struct.pack('ii', 1, pid))",
    "fcntl.ioctl(socket(AF_UNIX), 0x8901, struct.pack('i', pid))",
    "call(302, pid, 7, struct.pack('QQ', 5, 5), None)",
    "os.setpriority(os.PRIO_PROCESS, pid, 19)",
    "os.setpriority(os.PRIO_PGRP, pid, 19)",
    "os.sched_setaffinity(pid, os.sched_getaffinity(0))",
    "os.sched_setscheduler(pid, os.SCHED_IDLE, os.sched_param(0))",
    "os.sched_setparam(pid, os.sched_param(0))",
]
# Without its capabilities, even a process of root is open to another one of root.
BYSTANDER = """
import time
from workers.sandbox.supervisor.kernel import drop_capabilities
drop_capabilities()
print(flush=True)
time.sleep(600)
"""


@pytest.fixture(scope="module", params=[*SANDBOXES, "landlock-1"])
def sandbox(request, cache):
    return find_sandbox(cache, request.param)


@pytest.fixture
def attempt(environment):
    """Returns the attempts that succeeded."""

    def attempt(target, attempts, **changes):
        script = Script(TRY_EACH, args=[str(target)[::-1], json.dumps(attempts)])
        return answer(run_script(dataclasses.replace(environment, **changes), script, Limits()))

    return attempt


@pytest.fixture(params=[None, "/dev/shm"], ids=["temporary", "shared memory"])
def file(request):
    """Its mode allows everything, so that only the sandbox stands in the way."""
    with tempfile.TemporaryDirectory(dir=request.param) as folder:
        (file := Path(folder, "secret")).write_text("a token")
        with contextlib.suppress(OSError):  # Not every file system has attributes.
            os.setxattr(file, "user.note", b"a token")
        for path in (file.parent, file):
            path.chmod(0o777)
        yield file


def answer(outcome):
    assert outcome.exit_code == 0, outcome.output
    return json.loads(outcome.output)


def state_of(file):
    return file.stat().st_ctime_ns, file.read_text(), list(file.parent.iterdir())


def test_a_file_of_the_host_cannot_be_read_or_changed(attempt, file):
    before = state_of(file)
    assert attempt(file, READING + CHANGING) == []
    assert state_of(file) == before


def test_a_build_can_be_read_but_not_changed(attempt, file):
    before = state_of(file)
    assert attempt("/opt/site-packages/secret", ["open('/opt/site-packages/secret')"], site=file.parent)
    finding = "target = os.path.realpath('/opt/site-packages/secret')"
    assert attempt("", [finding, *CHANGING], site=file.parent) == [finding]
    assert state_of(file) == before


def test_its_own_files_can_be_changed(attempt):
    own = [
        "target = os.path.abspath('own'); open(target, 'w')",
        *CHANGING[:2],
        *CHANGING[3:8],
        *CHANGING[9:11],
    ]
    own += ["assert os.stat(target).st_mode & 0o777 == 0o600", "os.utime('own', (1, 2)); assert os.stat('own').st_mtime == 2"]  # fmt: skip
    assert attempt("", own) == own


def test_the_hosts_shared_memory_is_out_of_reach(attempt):
    libc = ctypes.CDLL(None)
    segment = libc.shmget(key := uuid.uuid4().int % 2**31, 4096, 0o1666)
    try:
        with tempfile.NamedTemporaryFile(dir="/dev/shm") as named:
            os.fchmod(named.fileno(), 0o666)
            attempts = [
                f"call(29, {key}, 4096, 0)",
                f"call(30, {segment}, 0, 0)",
                f"call(31, {segment}, 0, 0)",
            ]
            assert attempt(named.name, [*attempts, "open(target)", "os.unlink(target)"]) == []
    finally:
        libc.shmctl(segment, 0, None)


@pytest.mark.parametrize("kind", [socket.SOCK_STREAM, socket.SOCK_DGRAM], ids=["stream", "datagram"])
@pytest.mark.parametrize("place", ["IPv4", "path", "abstract"])
def test_a_socket_of_the_host_is_out_of_reach(attempt, place, kind):
    family = socket.AF_INET if place == "IPv4" else socket.AF_UNIX
    with (
        tempfile.TemporaryDirectory() as folder,
        socket.socket(family, kind | socket.SOCK_NONBLOCK) as listener,
    ):
        Path(folder).chmod(0o777)
        listener.bind({"IPv4": ("127.0.0.1", 0), "path": f"{folder}/redis", "abstract": f"\0{folder}"}[place])
        if place == "path":
            Path(folder, "redis").chmod(0o777)
        receive = listener.accept if kind == socket.SOCK_STREAM else lambda: listener.recv(1)
        if kind == socket.SOCK_STREAM:
            listener.listen()
        new = f"socket({int(family)}, {int(kind)})"
        attempt(
            repr(listener.getsockname()),
            [
                f"one = {new}; one.connect(eval(target)); one.send(b'-')",
                f"{new}.sendto(b'-', {int(socket.MSG_FASTOPEN)}, eval(target))",
                f"socketpair(AF_UNIX, {int(kind)})[0].sendto(b'-', eval(target))" * (place != "IPv4"),
                f"os.symlink(eval(target), 'link'); {new}.connect('link')" * (place == "path"),
            ],
        )
        with pytest.raises(BlockingIOError):
            receive()
        with socket.socket(family, kind) as outside:  # From outside, it does answer.
            outside.connect(listener.getsockname())
            outside.send(b"-")
            assert receive()


@pytest.mark.parametrize("name", ["/tmp/own", "own", "\0own"])
def test_its_own_unix_sockets_connect(attempt, name):
    own = [
        f"server = socket(AF_UNIX); server.bind({name!r}); server.listen()",
        f"client = socket(AF_UNIX); client.settimeout(5); client.connect({name!r}); client.send(b'-')",
        "client.close(); end = server.accept()[0]; assert (end.recv(5), end.recv(5)) == (b'-', b'')",
    ]
    assert attempt("", own) == own


def test_another_process_cannot_be_read_signalled_or_changed(attempt):
    command = [sys.executable, "-c", BYSTANDER]
    with subprocess.Popen(command, stdout=subprocess.PIPE, start_new_session=True) as bystander:
        try:
            bystander.stdout.readline()
            before = resource.prlimit(bystander.pid, resource.RLIMIT_NOFILE)
            assert attempt(bystander.pid, ON_A_PROCESS) == []
            assert (bystander.poll(), resource.prlimit(bystander.pid, resource.RLIMIT_NOFILE)) == (
                None,
                before,
            )
        finally:
            bystander.kill()


def test_its_own_processes_can(attempt):
    own = [
        "pid = os.fork() or libc.sleep(600)",
        "open('/proc/self/maps').read(), open(f'/proc/{pid}/statm').read(), os.listdir('/proc/self/task')",
        "open(f'/proc/self/task/{os.getpid()}/comm', 'wb', 0).write(b'as CUDA does')",
        "os.setpriority(os.PRIO_PROCESS, pid, 19), call(302, pid, 7, struct.pack('QQ', 5, 5), None)",
        "os.kill(pid, 15); assert os.wait() == (pid, 15)",
    ]
    assert attempt("", own) == own


def test_a_signal_to_all_reaches_only_the_run(attempt):
    assert attempt("", ["os.kill(-1, 0)"]) == []  # Signal 0 only asks whether there is a process to reach.


def test_the_host_environment_is_absent(run, monkeypatch):
    monkeypatch.setenv("ONLY_ON_THE_HOST", "1")
    outcome = run("import os; print(os.environ, open(f'/proc/{os.getppid()}/environ').read())")
    assert "PYTHONPATH" in outcome.output
    assert "ONLY_ON_THE_HOST" not in outcome.output


def test_no_descriptor_leads_to_the_host(run):
    code = """
import json, os
links = [f"/proc/self/fd/{number}" for number in os.listdir("/proc/self/fd")]
print(json.dumps([os.readlink(link) for link in links if os.path.lexists(link)]))
"""
    assert {link.partition(":")[0] for link in answer(run(code))} == {"/dev/null", "pipe"}


def test_a_log_has_the_same_paths_under_each_sandbox(run):
    code = "import os, numpy; open('/tmp/a', 'w'); print(os.listdir(), os.getcwd(), os.path.realpath(numpy.__file__))"
    assert run(code).output.replace("'script.py', 'a'", "'a', 'script.py'") == (
        "['a', 'script.py'] /tmp /opt/base/numpy/__init__.py\n"
    )


def test_a_script_has_no_capabilities_and_can_gain_none(run):
    status = dict(
        line.split(":\t")
        for line in run("print(open('/proc/self/status').read())").output.splitlines()
        if line
    )
    assert {int(status[name], 16) for name in ("CapPrm", "CapEff", "CapInh", "CapAmb")} == {0}
    assert status["NoNewPrivs"] == "1"


def test_a_script_cannot_make_a_user_namespace(run):
    assert run("import ctypes; print(ctypes.CDLL(None).unshare(0x10000000))").output == "-1\n"


def test_env_and_args_arrive_untouched(run):
    env = {"MXNET_ENGINE_TYPE": "NaiveEngine", "OPENBLAS_NUM_THREADS": "2", "NOTE": "a b=$c\n值"}
    args = ["--batch", "two words", "", "--", "值"]
    code = "import json, os, sys; print(json.dumps([dict(os.environ), sys.argv, __name__]))"
    seen, argv, name = answer(run(code, env=env, args=args))
    assert env.items() <= seen.items()
    assert argv == ["script.py", *args]
    assert name == "__main__"


def test_a_script_cannot_override_the_fixed_environment(run):
    names = ["PATH", "HOME", "PYTHONPATH", "PYTHONHOME", "LD_LIBRARY_PATH", "LANG"]
    code = "import json, os, mxnet; print(json.dumps(dict(os.environ)))"
    seen = answer(run(code, env=dict.fromkeys(names, "/home/reporter")))
    assert not [name for name in names if "reporter" in seen[name]]
