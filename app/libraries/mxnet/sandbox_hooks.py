"""What the tracer needs to know about MXNet. This runs inside the sandbox, with the standard library alone."""

from __future__ import annotations

import os
from types import ModuleType

PACKAGE = "mxnet"
HAS_NATIVE_FUNCTIONS = False
PATCHED_MODULES = ()
# By themselves, these only ask for a version or a device, change a setting, or free an object.
IDLE_FILES = (
    "attribute.py", "autograd.py", "base.py", "context.py", "device.py", "engine.py", "initializer.py", "libinfo.py",
    "log.py", "name.py", "profiler.py", "registry.py", "runtime.py", "util.py",
)  # fmt: skip
IDLE_FUNCTIONS = (
    "waitall", "seed", "list_gpus", "default_context", "set_default_context", "default_device",
    "set_default_device", "register", "do_register", "__del__",
)  # fmt: skip

# This is read before the script starts, so that a script cannot undo a synchronous run.
_IS_SYNCHRONOUS = os.environ.get("MXNET_ENGINE_TYPE") == "NaiveEngine"


def before_import() -> None:
    if _IS_SYNCHRONOUS:
        os.environ["MXNET_ENGINE_TYPE"] = "NaiveEngine"


def after_import(mxnet: ModuleType) -> None:
    if _IS_SYNCHRONOUS:
        mxnet.nd.waitall()  # this starts the engine, so a later choice of another one has no effect


def after_fork(mxnet: ModuleType) -> None:
    pass  # MXNet's own generator begins with the same seed in a fresh process too.


def wait_for_pending_work(mxnet: ModuleType) -> None:
    mxnet.nd.waitall()
