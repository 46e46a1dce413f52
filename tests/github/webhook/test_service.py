"""Deliveries to the real server, with its Redis and workers."""

import pytest

from tests.support.commands import until
from tests.support.github import deliver
from tests.support.reports import PASSES, TOPK, body, path
from tests.support.server import verdicts

pytestmark = pytest.mark.long


def matrix(server, number):
    until(lambda: (row := server.store.issue(number)) and row.is_read)
    return verdicts(server.settled(path(number)))


def test_a_signed_delivery_ends_in_a_filled_matrix_and_the_sync_catches_a_missed_one(serve, github, repo):
    server = serve(builds="1.5.1-cpu,1.8.0-cpu", **github.variables | {"sync_minutes": 0.02})
    opened = repo.open(1, body(TOPK))
    del repo.issues[1]  # so that no sync can bring it
    assert deliver(server.http, opened, form=True).status_code == 202
    assert matrix(server, 1) == {"1.5.1-cpu": "reproduced", "1.8.0-cpu": "passed"}

    repo.open(2, body(TOPK))
    assert matrix(server, 2) == {"1.5.1-cpu": "reproduced", "1.8.0-cpu": "passed"}


def test_a_delivery_is_accepted_while_redis_and_the_workers_are_down(serve, github, repo):
    server = serve(**github.variables)
    children = [
        server.child(word) for word in ("redis-server", "workers.worker cpu", "workers.worker triage")
    ]
    with server.store.service.write():  # so that none is frozen while it holds the database
        for child in children:
            child.suspend()  # a killed one would be back at once
    assert deliver(server.http, repo.open(1, body(PASSES))).status_code == 202
    assert server.store.issue(1) is None
    for child in children:
        child.kill()
    assert matrix(server, 1) == {"1.5.1-cpu": "passed"}
