"""The service runs the releases that lie within an edge."""

import pytest

from tests.support.reports import TOPK, issue
from tests.support.store import Store
from workers.triage_worker import TriageWorker

pytestmark = pytest.mark.both_databases

EDGE = "1.5.1-cpu,1.8.0-cpu"
BETWEEN = "1.7.0-cpu"  # it is only asked for, so it is never installed


def queued(store):
    return [run.build_id for run in store.runs() if run.state == "queued" and run.purpose == "cell"]


def test_a_release_between_is_queued_once_both_sides_are_known(home):
    store = Store(home, EDGE, narrow=True)
    store.add(issue(1, TOPK))
    store.finish(store.claim())
    assert BETWEEN not in queued(store)
    store.finish(store.claim())
    assert queued(store) == [BETWEEN]


def test_switching_it_on_narrows_the_stored_edges(home):
    store = Store(home, EDGE)
    store.add(issue(1, TOPK))
    store.settle()
    assert store.verdicts(1) == {"1.5.1-cpu": "reproduced", "1.8.0-cpu": "passed"}
    TriageWorker(Store(home, EDGE, narrow=True).service, "a worker").work()
    assert queued(store) == [BETWEEN]
