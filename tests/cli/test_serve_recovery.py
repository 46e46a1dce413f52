"""Whichever process dies, its work gets done."""

import pytest

from tests.support.commands import are_gone, descendants, freeze_script, until
from tests.support.reports import PASSES, sleeps
from tests.support.server import verdicts

pytestmark = pytest.mark.long


def test_a_killed_worker_is_restarted_and_keeps_the_lease_of_a_long_run(serve):
    server = serve(lease_seconds=3)
    path = server.paste(sleeps(5.5))  # longer than a lease and a sweep together
    frozen = freeze_script(server.process)
    server.child("workers.worker cpu").kill()
    until(lambda: are_gone(frozen))
    until(lambda: verdicts(server.report(path)) == {"1.5.1-cpu": "passed"})
    assert [run.attempts for run in server.store.runs()] == [2]
    assert "the script worker ended with status -9" in server.log


def test_a_redis_that_freezes_and_dies_is_noticed_and_replaced(serve):
    server = serve()
    server.settled(server.paste(PASSES))
    assert server.http.get("/healthz").status_code == 200
    redis, worker = server.child("redis-server"), server.child("workers.worker cpu")

    redis.suspend()
    health = server.http.get("/healthz")
    assert (health.status_code, health.json()["database"], health.json()["redis"]) == (503, True, False)
    path = server.paste(sleeps(0))  # its ring is lost
    redis.kill()

    assert verdicts(server.settled(path)) == {"1.5.1-cpu": "passed"}
    assert server.http.get("/healthz").status_code == 200
    assert not are_gone([worker])


def test_a_killed_service_leaves_no_process_and_finishes_its_run_after_a_restart(serve):
    server = serve(lease_seconds=3)
    path = server.paste(sleeps(1))
    freeze_script(server.process)
    family = descendants(server.process)
    server.process.kill()
    until(lambda: are_gone(family))
    assert [run.state for run in server.store.runs()] == ["running"]

    server.start()
    until(lambda: verdicts(server.report(path)) == {"1.5.1-cpu": "passed"})
