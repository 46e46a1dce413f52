"""Runs inside the sandbox as process 1, on the build's Python 3.7, with the standard library alone.

It forks the script and reports how that ended, because bubblewrap gives the same status for a
death by SIGSEGV and for `exit(139)`. Events go to the given descriptor, a line each.
"""

from __future__ import annotations

import errno
import faulthandler
import gc
import os
import resource
import signal
import sys
import types
from importlib.machinery import ModuleSpec, PathFinder

FATAL_SIGNALS = (signal.SIGSEGV, signal.SIGFPE, signal.SIGBUS, signal.SIGILL, signal.SIGABRT)
MAX_DESCRIPTORS = 1024  # for each process; bounds the time that the watcher takes to look at them


def report(event: str) -> None:
    try:
        os.write(EVENTS, event.encode() + b"\n")
    except OSError:
        if os.getpid() == 1:  # the runner is gone; anywhere else, the script has closed the descriptor
            raise


class ImportWatcher:
    """Takes the fatal signals back from MXNet, whose handlers exit with a random status.

    The script does the import itself, since it may set environment variables first.
    """

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name) if name == "mxnet" else None
        if spec is None or spec.loader is None:
            return None
        execute = spec.loader.exec_module

        def execute_and_watch(module: types.ModuleType) -> None:
            collecting = gc.isenabled()
            gc.disable()  # the import makes many objects and frees few
            try:
                execute(module)
            finally:
                if collecting:
                    gc.enable()
            faulthandler.disable()
            for number in FATAL_SIGNALS:
                signal.signal(number, signal.SIG_DFL)
            faulthandler.enable(STDERR)
            report("imported")

        spec.loader.exec_module = execute_and_watch  # type: ignore[method-assign]
        return spec


def wait_for_pending_work() -> None:
    threading = sys.modules.get("threading")
    if threading is not None:
        threading._shutdown()  # joins the script's threads, as the interpreter would after us
    mxnet = sys.modules.get("mxnet")
    if mxnet is not None:
        mxnet.nd.waitall()


def run_script(argv: list[str]) -> None:
    sys.argv = argv
    sys.path[0] = os.getcwd()  # noqa: PTH109 (importing pathlib costs every run 10 ms)
    sys.meta_path.insert(0, ImportWatcher())
    script = types.ModuleType("__main__")
    script.__file__ = argv[0]
    sys.modules["__harness__"], sys.modules["__main__"] = sys.modules["__main__"], script
    pid = os.getpid()
    try:
        with open(argv[0], "rb") as source:  # noqa: PTH123
            code = compile(source.read(), argv[0], "exec", dont_inherit=True)
        try:
            exec(code, script.__dict__)
        except SystemExit as leaving:
            if leaving.code not in (None, 0):
                raise
        if os.getpid() == pid:  # not a child that the script forked
            wait_for_pending_work()
            report("finished")
    except Exception as error:
        import traceback

        if isinstance(error, OSError) and error.errno == errno.ENOSPC:
            report("full")  # the watcher cannot see space that was refused, or freed on the way out
        below_harness = error.__traceback__ and error.__traceback__.tb_next
        traceback.print_exception(type(error), error, below_harness, file=sys.__stderr__)
        sys.exit(1)


def ending(status: int) -> str:
    return f"signal {os.WTERMSIG(status)}" if os.WIFSIGNALED(status) else f"exit {os.WEXITSTATUS(status)}"


def supervise(script: int) -> None:
    while True:
        pid, status = os.wait()  # as process 1 we also reap the script's orphans
        if pid == script:
            break
    report(ending(status))
    while True:
        signal.pause()  # the runner takes a last look at the limits, then kills us


if __name__ == "__main__":
    EVENTS, max_tasks, STDERR = int(sys.argv[1]), int(sys.argv[2]), os.dup(2)
    os.set_inheritable(EVENTS, False)
    # Set in here, the limit counts this sandbox's tasks, not all of the user's.
    resource.setrlimit(resource.RLIMIT_NPROC, (max_tasks, max_tasks))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    descriptors = min(MAX_DESCRIPTORS, resource.getrlimit(resource.RLIMIT_NOFILE)[1])
    resource.setrlimit(resource.RLIMIT_NOFILE, (descriptors, descriptors))
    with open("/proc/self/oom_score_adj", "w") as score:  # noqa: PTH123
        score.write("1000")  # if the host runs short, a script dies before the service does
    report("started")
    child = os.fork()
    if child:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        supervise(child)
    run_script(sys.argv[3:])
