"""Runs `crashgrid` in a fork of a process that has already imported it, which saves each command over a second.

Its scripts get recorded outcomes. Tests of the start-up, of signals and of the streams use the installed program instead: see `start_command`.
"""

import multiprocessing
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from app.cli.main import main
from tests.support.recorded import run_recorded
from workers import executor

_FORKS = multiprocessing.get_context("forkserver")
_COMMANDS = (
    "main",
    "builds",
    "check",
    "database",
    "export",
    "importing",
    "minimize",
    "recompute",
    "suspects",
    "sync",
)
_FORKS.set_forkserver_preload(
    [*(f"app.cli.{name}" for name in _COMMANDS), "alembic.command", "psycopg", __name__]
)


def run_forked(arguments, env, timeout):
    arguments = list(map(str, arguments))
    with tempfile.TemporaryDirectory() as folder:
        streams = [Path(folder, name) for name in ("stdout", "stderr")]
        child = _FORKS.Process(target=_run, args=(arguments, env, Path.cwd(), streams))
        child.start()
        child.join(timeout)
        if child.exitcode is None:
            child.kill()
            raise subprocess.TimeoutExpired(arguments, timeout)
        return subprocess.CompletedProcess(arguments, child.exitcode, *(path.read_text() for path in streams))


def _run(arguments, env, folder, streams):
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(env)
    for descriptor, path in enumerate(streams, 1):
        os.dup2(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_APPEND), descriptor)
    sys.argv = ["crashgrid", *arguments]
    executor.run_script = run_recorded
    main()
