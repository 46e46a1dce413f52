"""Starts `crashgrid` as a fork of a process that has already imported it, which saves each start about two seconds.

The scripts that it runs itself get recorded outcomes. The workers of a `serve` are real processes, and run theirs afresh.
"""

import multiprocessing
import os
import sys
from pathlib import Path

import psutil

from app.cli.main import main
from tests.support.recorded import run_recorded
from workers import executor

_FORKS = multiprocessing.get_context("forkserver")
_COMMANDS = ("check", "database", "doctor", "export", "minimize", "recompute", "serve", "suspects", "sync")
_DRAFTING = ("app.cli.local_drafts", "pydantic_ai.models.openai")
_FORKS.set_forkserver_preload(
    [*(f"app.cli.commands.{name}" for name in _COMMANDS), "alembic.command", "psycopg", *_DRAFTING, __name__]
)


class Forked(psutil.Process):
    """It has the methods of a `Popen` that the tests use, and adds its output to two files."""

    def __init__(self, arguments, env, stdout, stderr):
        self._child = _FORKS.Process(
            target=_run, args=(list(map(str, arguments)), env, Path.cwd(), stdout, stderr)
        )
        for path in (stdout, stderr):
            path.touch()
        self._child.start()
        super().__init__(self._child.pid)

    def poll(self):
        return self._child.exitcode

    def wait(self, timeout=None):
        self._child.join(timeout)
        if self.poll() is None:
            self.kill()
            raise psutil.TimeoutExpired(timeout, self.pid)
        return self.poll()


def _run(arguments, env, folder, *streams):
    os.setsid()
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(env)
    for descriptor, path in enumerate(streams, 1):
        os.dup2(os.open(path, os.O_WRONLY | os.O_APPEND), descriptor)
    sys.argv = ["crashgrid", *arguments]
    executor.run_script = run_recorded
    main()
