"""This is the fork server. The harness runs it as its script, inside the sandbox and on the build's Python.

It imports the library once, and forks for each line of JSON that arrives on the given descriptor. It reports
`clean` only when an attempt has left nothing behind. Without that event, the runner starts a new sandbox.
"""

# ruff: noqa: PTH108, PTH123

from __future__ import annotations

import contextlib
import gc
import importlib
import json
import os
import shutil
import signal
import sys
import time

harness, tracer = sys.modules["__harness__"], sys.modules["sitecustomize"]


def attempt(name: str, request: bytes, attached: dict[str, bytes]) -> None:
    """Run one script in the forked child. This function never returns."""
    status = 1
    try:
        script = json.loads(request)
        for file_name, data in {**attached, name: script["code"].encode()}.items():
            with open(file_name, "wb") as file:
                file.write(data)
        sys.modules["numpy"].random.seed()  # otherwise each attempt would draw the same numbers
        tracer.hooks.after_fork(sys.modules[tracer.hooks.PACKAGE])
        tracer.run_variant_hook("seed")
        tracer.sent_errors.clear()
        tracer.printed.clear()
        sys.settrace(tracer.on_call)
        tracer.watch_native_calls()
        harness.report("imported")
        harness.run_script([name, *script["args"]])
        status = 0
    except SystemExit as exit_request:
        status = exit_request.code if isinstance(exit_request.code, int) else 1
    finally:
        tracer.exit_at_once(status & 0xFF)  # a normal shutdown would take longer than most attempts


def kill_other_processes() -> None:
    """Inside the sandbox, -1 means every process except this one and the harness, which reaps them."""
    with contextlib.suppress(ProcessLookupError):
        while True:
            os.kill(-1, signal.SIGKILL)
            time.sleep(0.001)


def empty_folder(folder: str) -> None:
    for entry in list(os.scandir(folder)):
        if entry.is_dir(follow_symlinks=False):
            shutil.rmtree(entry.path)
        else:
            os.unlink(entry.path)


def serve(name: str, descriptor: int, modules: list[str], folders: list[str]) -> None:
    sys.settrace(None)  # only the attempts are watched
    attached = {}
    for file_name in os.listdir():  # noqa: PTH208
        with open(file_name, "rb") as file:
            attached[file_name] = file.read()
    importlib.import_module(tracer.hooks.PACKAGE)
    sys.setprofile(None)
    importlib.import_module("numpy.random")
    for module in modules:
        with contextlib.suppress(ImportError):  # an older release does not have it
            importlib.import_module(module)
    gc.freeze()  # a collection in a child would copy every page that it looks at
    ending = "exit 0"
    with open(descriptor, "rb") as requests:
        while True:
            kill_other_processes()
            for folder in folders:
                empty_folder(folder)
            harness.report(f"clean\n{ending}")
            request = requests.readline()
            if not request:
                tracer.exit_at_once(0)
            harness.report("started")
            child = os.fork()
            if not child:
                requests.close()
                attempt(name, request, attached)
            ending = harness.describe_status(os.waitpid(child, 0)[1])


if __name__ == "__main__":
    serve(sys.argv[0], int(sys.argv[1]), sys.argv[2].split(), sys.argv[3:])
