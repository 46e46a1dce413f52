"""The list's views and pages."""

import re

import pytest

from app.web.dependencies import PAGE_SIZE
from tests.support.pages import Page
from tests.support.reports import PASSES, SIGFPE, SIGFPE_ERROR, TOPK, issue, path
from tests.support.store import Store

pytestmark = pytest.mark.both_databases


def test_each_view_holds_its_issues_and_the_flags_show(home):
    store = Store(home, "1.5.1-cpu,1.6.0-cpu")
    store.add(issue(1, TOPK))
    store.add(issue(2, SIGFPE, SIGFPE_ERROR))
    store.add(issue(3, SIGFPE, SIGFPE_ERROR, state="closed"))
    store.add(issue(4))
    store.add(issue(5, body="Please add a guide to fine-tuning.", title="A guide"))
    store.add(issue(6, TOPK, state="closed"))
    store.settle()
    views = {
        "open": [4, 2, 1],
        "still-broken": [2],
        "open-but-fixed": [1],
        "closed-but-broken": [3],
        "needs-a-script": [4],
        "all": [6, 5, 4, 3, 2, 1],
    }
    assert {view: Page(store.http.get(f"/?view={view}")).issues for view in views} == views
    front = Page(store.http.get("/"))
    assert "Open crashes 3" in front.text
    assert "Fixed between 1.5.1 and 1.6.0" in front.text
    assert f"{path(1)}?build=1.5.1-cpu" in front.links
    flags = {n: re.findall(r'tag flag">(.*?)<', store.http.get(path(n)).text) for n in (1, 2, 3, 6)}
    assert flags == {1: ["open but fixed"], 2: [], 3: ["closed but still broken"], 6: []}


def test_pages_hold_every_issue_once_and_keep_the_view(store):
    for number in range(1, PAGE_SIZE + 3):
        store.add(issue(number))
    first = Page(store.http.get("/?view=all"))
    second = Page(store.http.get("/?view=all&page=2"))
    assert (first.issues, second.issues) == (list(range(PAGE_SIZE + 2, 2, -1)), [2, 1])
    assert "/?view=all&page=2" in first.links
    assert [link for link in second.links if "page=" in link] == ["/?view=all&page=1"]


def test_an_empty_list_says_how_to_fill_it(store):
    assert "crashgrid import" in Page(store.http.get("/")).text


def test_it_polls_only_while_runs_are_under_way(store):
    store.add(issue(1, PASSES))
    assert Page(store.http.get("/")).values("span", "hx-trigger")
    store.settle()
    assert not Page(store.http.get("/")).values("span", "hx-trigger")


def test_the_filters_offer_only_the_builds_of_the_issues_that_the_viewer_sees(home):
    def offered(http, name):
        menu = re.search(rf'<select name="{name}".*?</select>', http.get("/").text, re.S)
        return re.findall(r'value="([^"]+)"', menu[0]) if menu else []

    store = Store(home)
    store.add(issue(1, TOPK), public=True)
    store.add(issue(2, PASSES))
    store.settle()
    store.http.post(f"{path(2)}/runs", data={"build": "1.6.0-mkldnn"})  # It stays queued.
    assert offered(store.http, "version") == ["1.6.0", "1.5.1"]
    assert offered(store.http, "backend") == ["cpu", "mkldnn"]
    assert offered(store.anonymous, "version") == ["1.5.1"]
