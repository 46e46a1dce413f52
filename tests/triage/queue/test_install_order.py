"""Which run a worker claims when its cache lacks a build. A claim on such a build starts its install."""

import pytest
from sqlalchemy import update

from app.store.tables.base import now
from app.store.tables.queue import Priority
from app.store.tables.runs import RunRow
from app.triage.queue import claims
from app.triage.queue.install_order import MAX_OVERTAKING, CacheState
from tests.support.reports import issue, path, sleeps
from tests.support.store import QUEUES, Store

pytestmark = pytest.mark.both_databases

INSTALLED, MISSING = "1.5.1-cpu", "1.8.0-cpu"  # each issue asks for the newer one first


@pytest.fixture
def store(home):
    return Store(home, f"{INSTALLED},{MISSING}")


def add(store, *numbers, priority=Priority.NEW):
    for number in numbers:
        store.add(issue(number, sleeps(number)), priority=priority)


def claimed_builds(store, count, **state):
    cache = CacheState(missing={MISSING}, **state)
    claimed = [claims.claim(store.service, QUEUES, "a worker", cache=cache) for _ in range(count)]
    return [claim and claim.build.id for claim in claimed]


def age_all_runs(store):
    with store.service.write() as session:
        session.execute(update(RunRow).values(created_at=now() - 2 * MAX_OVERTAKING))


def test_a_full_cache_finishes_its_builds_first_however_long_that_takes(store):
    add(store, 1, 2, 3)
    age_all_runs(store)
    assert claimed_builds(store, 4) == [INSTALLED, INSTALLED, INSTALLED, MISSING]


def test_a_build_that_fits_is_installed_at_once(store):
    add(store, 1)
    assert claimed_builds(store, 1, fitting={MISSING}) == [MISSING]


def test_runs_do_not_wait_in_a_slot_for_an_install(store):
    add(store, 1, 2)
    assert claimed_builds(store, 3, installing={MISSING}) == [INSTALLED, INSTALLED, None]


@pytest.mark.parametrize(("priority", "second"), [(Priority.NEW, None), (Priority.BACKLOG, MISSING)])
def test_a_full_cache_starts_a_second_install_only_for_more_urgent_work(store, priority, second):
    add(store, 1)
    assert claimed_builds(store, 2, install_priorities=[priority]) == [INSTALLED, second]


@pytest.mark.parametrize(("priority", "second"), [(Priority.NEW, MISSING), (Priority.BACKLOG, INSTALLED)])
def test_later_reports_starve_no_build_but_a_backlog_is_one_batch(store, priority, second):
    add(store, 1, priority=priority)
    age_all_runs(store)
    add(store, 2, priority=priority)
    assert claimed_builds(store, 2) == [INSTALLED, second]


def test_a_backlog_delays_no_install_for_a_new_report(store):
    add(store, 1, 2, priority=Priority.BACKLOG)
    add(store, 3)
    assert claimed_builds(store, 2) == [INSTALLED, MISSING]


def test_a_click_waits_for_nothing(store):
    add(store, 1, 2)
    for number, build in ((1, MISSING), (2, INSTALLED)):
        store.http.post(f"{path(number)}/runs", data={"build": build})
    assert claimed_builds(store, 1, install_priorities=[Priority.CLICK]) == [MISSING]
