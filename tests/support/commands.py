"""Runs `crashgrid` as a user does."""

import contextlib
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil

from tests.support.forked import Forked
from tests.support.logs import new_log

CRASHGRID = Path(sys.executable).with_name("crashgrid")
DATABASES = {}  # the URL for each home that does not use its embedded one
PATIENCE = 90  # seconds; only a failing test waits this long


def environment(home, **variables):
    """None of the user's settings but the cache. A lower-case name is a setting; any other is passed on."""
    settings = {
        "home": home,
        "builds": "1.5.1-cpu",
        "narrow": "false",
        "concurrency": 2,
        "release_minutes": 0,
    }
    settings |= {"database_url": DATABASES.get(home, "")} | variables
    kept = {k: v for k, v in os.environ.items() if not k.startswith("CRASHGRID_") or k == "CRASHGRID_CACHE"}
    kept.pop("PYTHONDONTWRITEBYTECODE", None)  # with no bytecode, each process takes seconds longer to start
    return kept | {f"CRASHGRID_{k.upper()}" if k.islower() else k: str(v) for k, v in settings.items()}


def run_command(home, *arguments, **variables):
    streams = [new_log(f"command.{name}") for name in ("stdout", "stderr")]
    status = Forked(arguments, environment(home, **variables), *streams).wait(PATIENCE)
    return subprocess.CompletedProcess(arguments, status, *(path.read_text() for path in streams))


def start_command(arguments, env, program=CRASHGRID, **streams):
    """In a process group of its own that heeds Ctrl-C, as in a terminal."""
    return psutil.Popen(
        [program, *arguments],
        env=env,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        text=True,
        **streams,
    )


def press_ctrl_c(process):
    os.killpg(process.pid, signal.SIGINT)


def until(condition):
    """A slow condition is checked less often, so that waiting leaves the CPU to the work that it waits for."""
    deadline, checked_at = time.monotonic() + PATIENCE, time.monotonic()
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(min(1, 0.05 + 10 * (time.monotonic() - checked_at)))
        checked_at = time.monotonic()
    return found


def descendants(process, word=""):
    found = []
    for child in process.children(recursive=True):
        with contextlib.suppress(psutil.NoSuchProcess):
            found += [child] * (word in " ".join(child.cmdline()))
    return found


def is_in_a_sandbox(process):
    return "".join(process.cmdline()[:1]).endswith("/opt/python/bin/python")


def freeze_script(process):
    """Holds the next run midway for good, so that it cannot end by itself."""

    def freeze():
        with contextlib.suppress(psutil.NoSuchProcess):
            # The harness and the script that it forks; bubblewrap only names the harness.
            inside = [child for child in descendants(process, "harness.py") if is_in_a_sandbox(child)]
            for child in inside:
                child.suspend()
            return inside
        return None

    return until(freeze)


def are_gone(processes):
    def lives(process):
        with contextlib.suppress(psutil.NoSuchProcess):
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
        return False

    return not any(map(lives, processes))
