"""Ctrl-C hands the runs back, says nothing, and leaves no process."""

import pytest

from app.store.tables.workers import live_workers
from tests.support.commands import (
    CRASHGRID,
    PATIENCE,
    are_gone,
    descendants,
    freeze_script,
    press_ctrl_c,
    until,
)
from tests.support.reports import PASSES, sleeps

pytestmark = pytest.mark.long


def assert_ctrl_c_is_clean(server):
    family = descendants(server.process)
    press_ctrl_c(server.process)
    assert server.process.wait(PATIENCE) == 0
    said = [line for line in server.log.splitlines() if not line.endswith("installing builds/1.5.1-cpu")]
    assert said == []  # a child that had to be killed would be named here
    until(lambda: are_gone(family))
    assert [(run.state, run.attempts) for run in server.store.runs()] == [("queued", 0)]
    with server.store.service.read() as session:
        assert not any("cpu" in worker.queues for worker in live_workers(session))


def test_during_a_run(serve):
    server = serve(program=CRASHGRID)
    server.paste(sleeps(600))
    freeze_script(server.process)
    assert_ctrl_c_is_clean(server)


def test_during_an_install(serve, stalled_install):
    variables, wait_for_download = stalled_install
    server = serve(program=CRASHGRID, **variables)
    path = server.paste(PASSES)
    wait_for_download()
    assert (
        server.report(path)["matrix"]["1.5.1-cpu"]["reason"]
        == "The worker is preparing the run. Installing 1.5.1-cpu: downloading the library."
    )
    assert_ctrl_c_is_clean(server)
