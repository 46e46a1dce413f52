import pytest

from app.verdicts.outcome import Limit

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
    "processes": (Limit.PROCESSES, {"tasks": 16}, FORK.format(children=20, child="") + SLEEP),
    "threads without end": (Limit.PROCESSES, {"tasks": 16}, THREADS),
    "a file in /tmp": (Limit.DISK, {"disk_mb": 4}, "open('big', 'wb').write(bytes(5_000_000))"),
    "a file in /dev/shm": (Limit.DISK, {"disk_mb": 4}, "open('/dev/shm/big', 'wb').write(bytes(5_000_000))"),
    "space that is refused at once": (
        Limit.DISK,
        {"disk_mb": 4},
        "import os; os.posix_fallocate(os.open('big', os.O_CREAT | os.O_RDWR), 0, 10**10)",
    ),
    "empty files": (Limit.DISK, {}, "import os\nfor name in range(101_000): os.mknod(str(name))"),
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


def test_a_script_within_every_limit_passes(run):
    code = "data = b'x' * 3_000_000; open('file', 'wb').write(data); print('x' * 900_000)"
    outcome = run(FORK.format(children=4, child="") + code, memory_mb=64, tasks=16, disk_mb=4, output_mb=1)
    assert (outcome.limit, outcome.exit_code) == (None, 0)


def test_memory_that_forks_share_counts_once(run):
    outcome = run("data = b'x' * 50_000_000" + FORK.format(children=5, child=""), memory_mb=128)
    assert (outcome.limit, outcome.exit_code) == (None, 0)


def test_the_kernel_also_bounds_processes(run):
    code = "import resource; print(resource.getrlimit(resource.RLIMIT_NPROC))"
    assert run(code, tasks=16).output == "(272, 272)\n"


def test_a_long_log_keeps_its_start_and_its_end(run):
    output = run("print('first'); print('x' * 2_000_000); print('last')").output
    assert output.startswith("first\n")
    assert output.endswith("last\n")
    assert f"{2_000_012 - 256 * 1024:,} bytes left out" in output


def test_a_script_that_printed_nothing_was_silent_throughout(run):
    silent, talking = run(SLEEP, seconds=0.3), run("print('hello')")
    assert silent.silent_seconds == pytest.approx(silent.seconds, abs=0.01)
    assert talking.silent_seconds < talking.seconds
