"""Finds out whether this host lets bubblewrap start a sandbox. It needs no build."""

import contextlib
import subprocess
from pathlib import Path

from app.processes import one_line, spawn
from workers.sandbox.layout import bubblewrap_command
from workers.sandbox.memfd import in_memory
from workers.sandbox.seccomp import FILTER

# The only program in an empty sandbox is glibc's loader.
_PROGRAM = ("/lib64/ld-linux-x86-64.so.2", "--library-path", "/lib64", "--list", "/lib64/libm.so.6")


def sandbox_problem(bubblewrap: Path, cache: Path) -> str | None:
    command = [*bubblewrap_command(bubblewrap, cache), "--size", "4096", "--tmpfs", "/tmp"]
    try:
        with contextlib.ExitStack() as closer:
            seccomp = in_memory(FILTER, closer)
            with spawn(
                [*command, "--seccomp", str(seccomp), "--", *_PROGRAM],
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                pass_fds=[seccomp],
                env={},
                cwd="/",
            ) as process:
                complaint = process.communicate()[1].decode(errors="replace")
    except OSError as error:
        return str(error)
    return (one_line(complaint) or f"status {process.returncode}") if process.returncode else None
