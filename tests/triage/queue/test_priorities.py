from datetime import timedelta

import pytest
from sqlalchemy import update

from app.store.tables.base import now
from app.store.tables.queue import Priority
from app.store.tables.runs import RunRow
from app.triage.queue import claims
from tests.support.pages import Page
from tests.support.reports import TOPK, body, issue, path, sleeps

pytestmark = pytest.mark.both_databases


@pytest.fixture
def capped(make_site, repo):
    """Four issues by an author who may start two runs, and one by another."""
    site = make_site(author_runs_per_hour=2)
    site.hear(*(repo.open(n, body(sleeps(n)), user="eager" if n < 5 else "calm") for n in range(1, 6)))
    return site


def test_a_click_goes_first_then_a_new_issue_then_the_backlog(site, repo):
    for number in (1, 2):
        site.add(issue(number, sleeps(number)), priority=Priority.BACKLOG)
    site.add(issue(3, sleeps(3)), run=False)
    site.hear(repo.open(4, body(sleeps(4))))
    site.http.post(f"{path(3)}/run-all")
    site.http.post(f"{path(2)}/runs", data={"build": "1.5.1-cpu"})
    assert [claim.script.code for claim in iter(site.claim, None)] == [sleeps(n) for n in (2, 3, 4, 1)]


def test_the_cap_holds_only_its_author(capped):
    capped.sweep()
    assert capped.states() == ["queued", "queued", "waiting", "waiting", "queued"]
    assert "reached the hourly limit of 2 runs" in Page(capped.visitor().get(path(3))).text


def test_held_runs_start_as_the_hour_moves_on(capped):
    with capped.service.write() as session:
        long_ago = now() - timedelta(minutes=61)
        session.execute(update(RunRow).where(RunRow.id == 1).values(admitted_at=long_ago))
    capped.sweep()
    assert [capped.verdicts(number)["1.5.1-cpu"] for number in (3, 4)] == ["queued", "waiting"]


def test_a_click_is_not_capped(capped):
    capped.http.post(f"{path(4)}/runs", data={"build": "1.5.1-cpu"})
    assert capped.claim().script.code == sleeps(4)


def test_a_script_in_a_comment_counts_against_the_commenter(capped, repo):
    imports = "```python\nimport mxnet.ndarray as ops\n```\n"
    capped.hear(repo.open(6, body() + imports, user="calm"))
    capped.hear(repo.comment(6, body("import mxnet as mx\nprint(ops.topk(mx.nd.ones(3)))\n", None), "eager"))
    assert [author for author, _ in capped.issue(6).posts_of_script(capped.runs()[-1].script_hash)] == [
        "calm",
        "eager",
    ]
    assert capped.verdicts(6) == {"1.5.1-cpu": "waiting"}


def test_cancelled_work_stays_cancelled_until_it_is_asked_for_again(make_site, repo):
    site = make_site(builds="1.5.1-cpu 1.8.0-cpu")
    site.hear(repo.open(1, body(TOPK)))
    running = site.claim()
    assert site.http.delete(f"/api{path(1)}/runs").json() == {"cancelled": 2}
    assert not claims.renew(site.service, running)
    assert not site.finish(running)
    site.hear(repo.comment(1, "Any news?"))
    site.sweep()
    assert site.states() == ["cancelled", "cancelled"]

    assert "Go on with the stopped runs" in Page(site.http.get(path(1))).text
    site.http.post(f"{path(1)}/run-all")
    site.settle()
    assert site.issue(1).status == "fixed"


def test_cancelling_the_repeats_starts_no_others(make_site, repo):
    site = make_site(builds="1.5.1-cpu 1.8.0-cpu")
    site.hear(repo.open(1, body(TOPK)))
    site.finish(site.claim())
    site.finish(site.claim())
    assert "queued" in site.states()
    site.http.post(f"{path(1)}/cancel")
    assert site.claim() is None
    assert site.verdicts(1) == {"1.5.1-cpu": "reproduced", "1.8.0-cpu": "passed"}
