"""What the tracer needs to know about any library. This runs inside the sandbox, with the standard library alone."""

from __future__ import annotations

import os
import sys
from types import ModuleType

PACKAGE = os.environ.get("HARNESS_PACKAGE", "")
HAS_NATIVE_FUNCTIONS = True
PATCHED_MODULES = ()
IDLE_FILES = ()
IDLE_FUNCTIONS = ("show_versions", "seed", "__del__")


def before_import() -> None:
    pass


def after_import(library: ModuleType) -> None:
    pass


def after_fork(library: ModuleType) -> None:
    """The library may have imported NumPy, whose generator a fresh process would seed anew."""
    if "numpy.random" in sys.modules:
        sys.modules["numpy.random"].seed()


def wait_for_pending_work(library: ModuleType) -> None:
    pass
