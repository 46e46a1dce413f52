"""A run belongs to a worker only while that worker renews its lease."""

import pytest

from app.errors import HostError
from app.store.tables.queue import TRIAGE_QUEUE, JobRow
from app.triage.queue import claims
from app.triage.queue.recovery import sweep
from tests.support.outcomes import made_up_outcome
from tests.support.reports import PASSES, issue
from tests.support.store import QUEUES
from workers.triage_worker import TriageWorker

pytestmark = pytest.mark.both_databases


@pytest.fixture(autouse=True)
def one_queued_run(store):
    store.announce(QUEUES)
    store.add(issue(1, PASSES))


def die(store):
    claim = store.claim()
    store.age_leases()
    sweep(store.service)
    return claim


def test_a_renewed_lease_outlives_the_sweeper(store):
    claim = store.claim()
    store.age_leases()
    assert claims.renew(store.service, claim)
    sweep(store.service)
    assert store.verdicts(1) == {"1.5.1-cpu": "running"}


def test_a_late_result_is_dropped(store):
    lost = die(store)
    assert store.verdicts(1) == {"1.5.1-cpu": "queued"}
    held = store.claim()
    assert not claims.renew(store.service, lost)
    assert not claims.record(store.service, lost, made_up_outcome(error="too late"), None)
    assert store.finish(held)
    assert store.verdicts(1) == {"1.5.1-cpu": "passed"}


def test_three_dead_attempts_end_as_an_error(store):
    assert all(die(store) for _ in range(3))
    assert store.claim() is None
    assert store.verdicts(1) == {"1.5.1-cpu": "error"}
    assert "died 3 times" in store.issue(1).summary


def test_a_run_that_was_handed_back_has_used_no_attempt(store):
    for _ in range(3):
        claims.return_to_queue(store.service, store.claim())
    die(store)
    assert store.verdicts(1) == {"1.5.1-cpu": "queued"}


def test_a_dead_workers_job_is_done_by_the_next(store):
    with store.service.write() as session:
        JobRow.next_in_queue(session, [TRIAGE_QUEUE]).claim("a worker", 30)
    store.do_jobs()
    assert not store.issue(1).is_clustered
    store.age_leases(JobRow)
    sweep(store.service)
    store.do_jobs()
    assert store.issue(1).is_clustered
    assert store.rows(JobRow) == []


def test_a_job_whose_end_could_not_be_stored_is_done_again(store, monkeypatch):
    def outage(*arguments):
        raise HostError("the database is down")

    role = TriageWorker(store.service, "a worker")
    with monkeypatch.context() as down:
        down.setattr(JobRow, "find_by_lease", outage)
        with pytest.raises(HostError):
            role.work()
    store.age_leases(JobRow)
    role.tick()
    role.work()
    assert store.rows(JobRow) == []
