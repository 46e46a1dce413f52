import pytest

from app.runs.outcome import Limit
from workers.sandbox.limits import Measurement

SLEEP = "\nimport time; time.sleep(600)"
FORK = """
import os, time
for _ in range({children}):
    if not os.fork():
        {child}
        time.sleep(600)
"""
THREADS = """
import threading, time
while True:
    threading.Thread(target=time.sleep, args=(600,)).start()
"""
# Memory that a process's resident size does not show.
OUT_OF_SIGHT = {
    "files in both folders": """
for folder in ('/tmp', '/dev/shm'):
    with open(folder + '/big', 'wb') as file:
        for _ in range(40): file.write(bytes(10**6))
""",
    "a memfd": """
import ctypes, os
descriptor = ctypes.CDLL(None).syscall(319, b'big', 0)
for _ in range(100): os.write(descriptor, bytes(10**6))
""",
    "shared pages that no process holds": """
import ctypes, mmap
data = mmap.mmap(-1, 100 << 20)
start = ctypes.addressof(ctypes.c_char.from_buffer(data))
for offset in range(0, len(data), 1 << 20):
    data.write(bytes(1 << 20))
    ctypes.CDLL(None).madvise(ctypes.c_void_p(start + offset), 1 << 20, 4)
""",
    "pipes": FORK.format(children=3, child="[os.write(os.pipe()[1], bytes(65536)) for _ in range(400)]"),
    "Unix sockets": """
import socket
pairs = [socket.socketpair() for _ in range(400)]
for one, _ in pairs: one.send(bytes(200_000), socket.MSG_DONTWAIT)
""",
    "page tables": """
import ctypes, mmap
ctypes.CDLL(None).prctl(41, 1, 0, 0, 0)  # no huge pages
data = mmap.mmap(-1, 40 << 30, mmap.MAP_PRIVATE, mmap.PROT_READ)
for offset in range(0, len(data), 2 << 20): data[offset]
""",
    "a process whose first thread has ended": """
import ctypes, threading, time
def grow():
    while 'zombie' not in open('/proc/self/status').read(): time.sleep(0.01)
    data = b'x' * 100_000_000
    time.sleep(600)
threading.Thread(target=grow).start()
ctypes.CDLL(None).syscall(60, 0)
""",
}
TCP_QUEUES = """
import select, socket
server = socket.socket()
server.bind(('127.0.0.1', 0))
server.listen(40)
clients = [socket.create_connection(server.getsockname()) for _ in range(40)]
for client in clients:
    while select.select([], [client], [], 0)[1]: client.send(bytes(10**6), socket.MSG_DONTWAIT)
"""
OVER = {
    "a busy loop": (Limit.TIME, {"seconds": 0.5}, "while True: pass"),
    "closed output": (Limit.TIME, {"seconds": 0.5}, "import os; os.closerange(0, 100)" + SLEEP),
    "one large array": (Limit.MEMORY, {"memory_mb": 64}, "data = b'x' * 100_000_000" + SLEEP),
    "small arrays in many processes": (
        Limit.MEMORY,
        {"memory_mb": 64},
        FORK.format(children=4, child="data = b'x' * 30_000_000") + SLEEP,
    ),
    "a shared mapping": (
        Limit.MEMORY,
        {"memory_mb": 64},
        "import mmap; data = mmap.mmap(-1, 10**8)\nfor _ in range(100): data.write(b'x' * 10**6)" + SLEEP,
    ),
    **{name: (Limit.MEMORY, {"memory_mb": 64}, code + SLEEP) for name, code in OUT_OF_SIGHT.items()},
    "allocating without end": (
        Limit.MEMORY,
        {"memory_mb": 64},
        "kept = []\nwhile True: kept.append(b'x' * 10**6)",
    ),
    "forking without end": (Limit.PROCESSES, {"tasks": 16}, FORK.format(children=10**9, child="") + SLEEP),
    "writing without end": (
        Limit.DISK,
        {"disk_mb": 4},
        "file = open('big', 'wb')\nwhile True: file.write(bytes(10**5))",
    ),
    "processes": (Limit.PROCESSES, {"tasks": 16}, FORK.format(children=20, child="") + SLEEP),
    "threads without end": (Limit.PROCESSES, {"tasks": 16}, THREADS),
    "a file in /tmp": (Limit.DISK, {"disk_mb": 4}, "open('big', 'wb').write(bytes(5_000_000))"),
    "a deleted file": (
        Limit.DISK,
        {"disk_mb": 4},
        "import tempfile; file = tempfile.TemporaryFile(); file.write(bytes(5_000_000))" + SLEEP,
    ),
    "a file in a closed folder": (
        Limit.DISK,
        {"disk_mb": 4},
        "import os; os.mkdir('a', 0o300); open('a/big', 'wb').write(bytes(5_000_000))",
    ),
    "a file in /dev/shm": (Limit.DISK, {"disk_mb": 4}, "open('/dev/shm/big', 'wb').write(bytes(5_000_000))"),
    "space that is refused at once": (
        Limit.DISK,
        {"disk_mb": 4},
        "import os; os.posix_fallocate(os.open('big', os.O_CREAT | os.O_RDWR), 0, 10**10)",
    ),
    "MXNet's shared memory, which would end in SIGBUS": (
        Limit.DISK,
        {"disk_mb": 4},
        "import mxnet as mx; mx.nd.ones((200_000_000,), ctx=mx.Context('cpu_shared', 0)).wait_to_read()",
    ),
    "printing without end": (Limit.OUTPUT, {"output_mb": 1}, "while True: print('x' * 1000)"),
}


@pytest.mark.parametrize(("limit", "limits", "code"), OVER.values(), ids=OVER)
def test_a_limit_is_named_and_is_not_a_crash(run, limit, limits, code):
    outcome = run(code, **limits)
    assert (outcome.limit, outcome.signal, outcome.exit_code, outcome.error) == (limit, None, None, None)


@pytest.mark.parametrize("sandbox", ["bubblewrap"], indirect=True)
def test_what_tcp_has_queued_counts_as_memory(run):
    assert run(TCP_QUEUES + SLEEP, memory_mb=64).limit is Limit.MEMORY


def test_empty_files_count_too(run, monkeypatch):
    monkeypatch.setattr("workers.sandbox.limits.MAX_FILES", 100)
    assert run("import os\nfor name in range(101): os.mknod(str(name))").limit is Limit.DISK


def test_a_script_within_every_limit_passes(run):
    code = "data = b'x' * 3_000_000; open('file', 'wb').write(data); print('x' * 900_000); exit(3)"
    outcome = run(FORK.format(children=4, child="") + code, memory_mb=64, tasks=16, disk_mb=4, output_mb=1)
    assert (outcome.limit, outcome.exit_code) == (None, 3)


def test_memory_that_forks_share_counts_once(run):
    outcome = run("data = b'x' * 50_000_000" + FORK.format(children=5, child="") + "exit(3)", memory_mb=128)
    assert (outcome.limit, outcome.exit_code) == (None, 3)


def test_a_file_that_is_mapped_counts_once(run):
    code = """
import mmap
file = open('/dev/shm/big', 'w+b')
file.truncate(40_000_000)
data = mmap.mmap(file.fileno(), 0)
for _ in range(40): data.write(b'x' * 10**6)
import time; time.sleep(0.2)
"""
    outcome = run(code, memory_mb=64)
    assert (outcome.limit, outcome.exit_code) == (None, 0)


def test_processes_are_also_bounded_between_two_measurements(run, monkeypatch):
    monkeypatch.setattr("workers.sandbox.run.measure", lambda *_: Measurement())
    code = "import threading, time\nfor n in range(400): print(n); threading.Timer(600, print).start()"
    outcome = run(f"try: exec({code!r})\nfinally: __import__('os')._exit(0)", tasks=16)
    assert 260 < int(outcome.output.split()[-1]) <= 272


def test_a_long_log_keeps_its_start_and_its_end(run):
    output = run("print('first'); print('x' * 2_000_000); print('last')").output
    assert output.startswith("first\n")
    assert output.endswith("last\n")
    assert f"{2_000_012 - 256 * 1024:,} bytes left out" in output


def test_a_script_that_printed_nothing_was_silent_throughout(run):
    silent, talking = run(SLEEP, seconds=0.3), run("print('hello')")
    assert silent.silent_seconds == silent.seconds
    assert talking.silent_seconds < talking.seconds
