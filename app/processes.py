"""Starts child processes that cannot outlive this one."""

import ctypes
import os
import signal
import subprocess
import sys
from collections.abc import Sequence
from typing import Any

_PR_SET_PDEATHSIG = 1
_prctl = ctypes.CDLL(None).prctl if sys.platform == "linux" else None


def spawn(command: Sequence[str | os.PathLike[str]], **options: Any) -> subprocess.Popen[bytes]:
    """Start a child that the kernel kills when the calling thread ends, even if SIGKILL ends the thread."""
    parent = os.getpid()

    def die_with_parent() -> None:
        if _prctl:
            _prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
        if os.getppid() != parent:  # the parent died before the call above
            os._exit(1)

    # The child gets a new session, so that Ctrl-C reaches only the parent.
    return subprocess.Popen(
        command, stdin=subprocess.DEVNULL, preexec_fn=die_with_parent, start_new_session=True, **options
    )


def python_module_command(name: str) -> list[str]:
    """Return the command that runs a module of crashgrid. -P keeps another project's `app` off the path."""
    return [sys.executable, "-P", "-m", name]
