"""Rerunning many issues at once."""

import pytest

from app.store.tables.queue import Priority
from app.triage.actions.bulk_rerun import MAX_SMALL_RERUN
from tests.support.pages import Page
from tests.support.reports import NEEDS_GPU, PASSES, SIGFPE, SIGFPE_ERROR, issue, sleeps

pytestmark = pytest.mark.both_databases


def queued(store):
    store.do_jobs()
    return [run for run in store.runs() if run.state == "queued"]


def test_the_number_shown_is_the_number_queued(store):
    store.add(issue(1, PASSES))
    store.add(issue(2, SIGFPE, SIGFPE_ERROR))
    store.settle()
    store.add(issue(3))
    store.add(issue(4, sleeps(1)), run=False)
    store.add(issue(5, NEEDS_GPU), run=False)
    assert "3 runs for 3 issues" in Page(store.http.get("/rerun?build=1.8.0-cpu")).text
    assert "1 run for 1 issue" in Page(store.http.get("/rerun?scope=selected&issue=2&issue=3")).text
    assert "1 run for 1 issue" in Page(store.http.get("/rerun?q=leakyrelu")).text
    assert "Tick the issues" in Page(store.http.get("/rerun?scope=selected"), 422).text

    assert "more runs now" in Page(store.http.post("/rerun", data={"counted": 3}), 409).text
    assert queued(store) == []
    Page(store.http.post("/rerun", data={"counted": 4}))
    assert len(queued(store)) == 3
    assert store.verdicts(5) == {"1.9.1-gpu": "waiting"}


def test_a_large_rerun_waits_behind_new_reports_and_can_be_cancelled(store):
    for number in range(1, MAX_SMALL_RERUN + 2):
        store.add(issue(number, sleeps(number)), run=False)
    store.http.post("/rerun", data={"counted": MAX_SMALL_RERUN + 1})
    assert [run.priority for run in queued(store)] == [Priority.BACKLOG] * (MAX_SMALL_RERUN + 1)
    store.http.post("/rerun", data={"counted": MAX_SMALL_RERUN + 1, "build": "1.8.0-cpu"})
    store.http.post("/rerun", data={"action": "cancel"})
    assert queued(store) == []
