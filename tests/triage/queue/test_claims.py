"""The most urgent run goes to one worker."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from app.libraries.registry import RELEASES
from app.store.tables.issues import find_issue
from app.store.tables.queue import Priority
from app.triage.actions.run_controls import rerun
from tests.support.reports import issue, sleeps
from tests.support.store import Store

pytestmark = pytest.mark.both_databases


def claimed(store):
    return [(claim.script.code, claim.build.id) for claim in iter(store.claim, None)]


def click(store, number, build):
    with store.service.write() as session:
        rerun(session, find_issue(session, "acme/nets", number), RELEASES.find(build), store.settings)


def test_a_click_goes_first_then_new_reports_in_their_order_then_the_backlog(store):
    for number, priority in enumerate([Priority.RECOMPUTE, Priority.BACKLOG, Priority.NEW, Priority.NEW], 1):
        store.add(issue(number, sleeps(number)), priority=priority)
    click(store, 1, "1.6.0-mkldnn")
    assert claimed(store) == [(sleeps(1), "1.6.0-mkldnn"), *((sleeps(n), "1.5.1-cpu") for n in (3, 4, 2, 1))]


def test_clicks_on_a_queued_cell_move_its_run_forward_and_add_none(store):
    store.add(issue(1, sleeps(1)))
    store.add(issue(2, sleeps(2)))
    click(store, 2, "1.5.1-cpu")
    click(store, 2, "1.5.1-cpu")
    assert [code for code, _ in claimed(store)] == [sleeps(2), sleeps(1)]


def test_a_new_report_does_not_wait_for_the_backlog_that_holds_its_script(store):
    store.add(issue(1, sleeps(1)), priority=Priority.BACKLOG)
    store.add(issue(2, sleeps(2)), priority=Priority.BACKLOG)
    store.add(issue(3, sleeps(2)))
    assert [code for code, _ in claimed(store)] == [sleeps(2), sleeps(1)]


def test_a_worker_takes_only_its_own_queues(home):
    store = Store(home, "1.6.0-cpu,1.6.0-mkldnn")
    store.add(issue(1, sleeps(1)))
    assert store.claim(["cpu"]).build.id == "1.6.0-cpu"
    assert store.claim(["cpu"]) is None
    assert store.verdicts(1) == {"1.6.0-cpu": "running", "1.6.0-mkldnn": "queued"}


def test_workers_that_race_never_share_a_run(store):
    for number in range(1, 13):
        store.add(issue(number, sleeps(number)))
    with ThreadPoolExecutor(4) as pool:
        codes = [code for share in pool.map(claimed, [store] * 4) for code, _ in share]
    assert sorted(codes) == sorted(map(sleeps, range(1, 13)))
