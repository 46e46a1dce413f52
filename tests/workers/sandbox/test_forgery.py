"""A script can write to the harness's descriptor. That may mislead its own cell, and nothing else."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from app.runs.outcome import Limit

FORGE = """
import os, sys, time
def forge(report):
    os.write(sys.modules['sitecustomize'].EVENTS, report)
"""
SLEEP = "\ntime.sleep(600)"


def test_a_forged_crash_ends_its_own_run_and_no_other(run):
    forged = threading.Event()

    def honest():
        outcomes = [run("import time; time.sleep(0.2); print('honest')")]
        while not forged.is_set():
            outcomes.append(run("import time; time.sleep(0.2); print('honest')"))
        return [*outcomes, run("print('honest')")]

    with ThreadPoolExecutor(1) as pool:
        beside = pool.submit(honest)
        try:
            outcome = run(FORGE + r"forge(b'imported\nsignal 11\n')" + SLEEP)
        finally:
            forged.set()
    assert (outcome.signal, outcome.imported) == ("SIGSEGV", True)
    assert {(o.output, o.exit_code, o.signal, o.imported) for o in beside.result()} == {
        ("honest\n", 0, None, False)
    }


def test_a_forged_pass_does_not_lift_a_limit(run):
    code = FORGE + "open('big', 'wb').write(bytes(5_000_000))\n" + r"forge(b'finished\nexit 0\n')" + SLEEP
    outcome = run(code, disk_mb=4)
    assert (outcome.limit, outcome.exit_code) == (Limit.DISK, None)


@pytest.mark.parametrize(
    "forgery",
    [r"while True: forge(b'\xff\0' * 4096)", r"forge(b'signal ' + b'9' * 5000 + b'\nexit -1\n')"],
    ids=["without end", "absurd numbers"],
)
def test_a_report_of_nonsense_does_not_stop_the_clock(run, forgery):
    outcome = run(FORGE + forgery + SLEEP, seconds=0.5)
    assert (outcome.limit, outcome.signal, outcome.exit_code) == (Limit.TIME, None, None)
