"""Minimising and suspect commits, from an issue's page."""

import pytest
from playwright.sync_api import expect

from app.store.tables.queue import JobRow
from tests.support.clone import Repository
from tests.support.pages import Page
from tests.support.reports import PASSES, TOPK, issue, path
from tests.support.store import Store

BURIED = "import mxnet as mx\n" + "".join(f"a{n} = mx.nd.ones(({n + 2}, 3)) * 2\n" for n in range(12)) + TOPK


@pytest.mark.long
@pytest.mark.thorough
def test_a_minimised_script_is_offered_and_becomes_a_revision(home, serve, page):
    store, address = Store(home, builds := "1.5.1-cpu,1.8.0-cpu"), path(1)
    store.add(issue(1, BURIED))
    store.settle()
    server = serve(builds=builds)
    server.settled(address)
    page.goto(server.url + address)
    page.get_by_role("button", name="Minimise").click()
    expect(page.locator("#minimized")).to_contain_text("Fixed between 1.5.1 and 1.8.0")
    assert server.report(address)["script"]["code"] == BURIED
    page.get_by_role("button", name="Use it as a new revision").click()
    expect(page.locator("#script")).to_contain_text("From the minimised script")
    report = server.settled(address)
    assert len(report["script"]["code"].splitlines()) <= 4
    assert report["conclusion"]["status"] == "fixed"
    assert "a11 = " in server.http.get(f"{address}/revisions").text
    assert "Traceback" not in server.log


def test_a_script_that_does_not_fail_is_not_minimised(store):
    store.add(issue(1, PASSES))
    store.settle()
    assert "no failure to keep" in Page(store.http.post(f"{path(1)}/minimize"), 422).text


def test_suspects_are_ranked_once_a_page_asks_and_a_bad_clone_says_why(home, tmp_path):
    clone = Repository(tmp_path / "mxnet")
    clone.tag("1.5.1")
    clone.commit("Support float16 in topk", ["src/operator/tensor/ordering_op-inl.h"])
    clone.tag("1.8.0")

    def section(store):
        return Page(store.http.get(path(1))).text.partition("Suspect commits")[2]

    store = Store(home, "1.5.1-cpu,1.8.0-cpu")
    store.add(issue(1, TOPK))
    store.settle()
    assert "set CRASHGRID_MXNET_CLONE" in section(store)

    store.settings.mxnet_clone = tmp_path / "nowhere"
    assert "being ranked" in section(store)
    store.do_jobs()
    assert "could not be ranked: the clone is not" in section(store)

    store.settings.mxnet_clone = clone.path
    store.http.post(f"/jobs/{store.rows(JobRow)[0].id}/retry")
    store.do_jobs()
    assert "Support float16 in topk" in section(store)
    assert 'id="poll' not in store.http.get(path(1)).text
