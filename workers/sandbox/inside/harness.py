"""The harness is the sandbox's first process. It runs on the build's Python, and uses only the standard library.

It forks the script and reports how that ended, because bubblewrap gives the same status for a
death by SIGSEGV and for `exit(139)`. `tracer.py` watches the script itself.
"""

from __future__ import annotations

import errno
import os
import resource
import signal
import sys
import threading
import time
import types

tracer = sys.modules["sitecustomize"]
MAX_DESCRIPTORS = 1024  # for each process; this limits the time that the runner needs to inspect them


def report(event: str) -> None:
    """Write directly to the descriptor, so that the write fails if the runner is gone."""
    os.write(tracer.EVENTS, event.encode() + b"\n")


def wait_for_pending_work() -> None:
    threading._shutdown()  # type: ignore[attr-defined]  # joins the script's threads, as the interpreter would
    library = sys.modules.get(tracer.hooks.PACKAGE)
    if library is not None and tracer.should_wait_at_end():
        tracer.hooks.wait_for_pending_work(library)


def run_script(argv: list[str]) -> None:
    sys.argv = argv
    sys.path[0] = os.getcwd()  # noqa: PTH109 (importing pathlib costs every run 10 ms)
    script = types.ModuleType("__main__")
    script.__file__ = argv[0]
    sys.modules["__harness__"], sys.modules["__main__"] = sys.modules["__main__"], script
    tracer.main_pid = pid = os.getpid()  # type: ignore[attr-defined]
    try:
        with open(argv[0], "rb") as source:  # noqa: PTH123
            code = compile(source.read(), argv[0], "exec", dont_inherit=True)
        try:
            exec(code, script.__dict__)
        except SystemExit as exit_request:
            if exit_request.code not in (None, 0):
                raise
        if os.getpid() != pid:  # a child that the script forked
            tracer.wait_in_child()
            return
        wait_for_pending_work()
        tracer.report_finished()
    except (SystemExit, KeyboardInterrupt):
        raise
    except BaseException as error:  # A panic of Rust code is no `Exception`.
        import traceback

        if isinstance(error, OSError) and error.errno == errno.ENOSPC:
            tracer.report("full")  # the runner cannot measure space that was refused or already freed
        below_harness = error.__traceback__ and error.__traceback__.tb_next
        traceback.print_exception(type(error), error, below_harness, file=sys.__stderr__)
        tracer.record(error, below_harness)
        sys.exit(1)
    finally:
        if os.getpid() == pid:
            tracer.send_printed()
            tracer.run_variant_hook("finish")


def describe_status(status: int) -> str:
    return f"signal {os.WTERMSIG(status)}" if os.WIFSIGNALED(status) else f"exit {os.WEXITSTATUS(status)}"


def wait_for_orphans() -> None:
    """Outside the sandbox, a child that nobody waits for would keep running, and could still fail."""
    deadline = time.monotonic() + tracer.CHILD_WAIT_SECONDS
    try:
        while time.monotonic() < deadline:
            if not os.waitpid(-1, os.WNOHANG)[0]:
                time.sleep(0.01)
    except ChildProcessError:
        pass


def supervise(script: int) -> None:
    while True:
        pid, status = os.wait()  # the harness also reaps the script's orphans
        if pid == script:
            break
    if status == 0:
        wait_for_orphans()
    report(describe_status(status))
    while True:
        signal.pause()  # the runner measures the sandbox once more, and then kills this process


def move_descriptors(events: int, errors: int) -> None:
    """Give the pipes their fixed numbers. Copy them first, because one may have the other's number."""
    copies = os.dup(events), os.dup(errors)
    os.close(events)
    os.close(errors)
    for copy, number in zip(copies, (tracer.EVENTS, tracer.ERRORS)):
        os.dup2(copy, number, inheritable=False)
        os.close(copy)


if __name__ == "__main__":
    move_descriptors(*map(int, sys.argv[1:3]))
    max_tasks = int(os.environ.pop("HARNESS_MAX_TASKS", 0))
    if max_tasks:
        resource.setrlimit(resource.RLIMIT_NPROC, (max_tasks, max_tasks))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    descriptors = min(MAX_DESCRIPTORS, resource.getrlimit(resource.RLIMIT_NOFILE)[1])
    resource.setrlimit(resource.RLIMIT_NOFILE, (descriptors, descriptors))
    with open("/proc/self/oom_score_adj", "w") as score:  # noqa: PTH123
        score.write("1000")  # if the host runs out of memory, a script dies before the service does
    report("started")
    child = os.fork()
    if child:
        signal.pthread_sigmask(signal.SIG_BLOCK, range(1, 32))  # a script may signal its whole group
        supervise(child)
    tracer.watch()
    tracer.keep_printed()
    run_script(sys.argv[3:])
