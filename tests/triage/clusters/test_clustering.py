"""Clusters form in the store, and keep their URLs."""

import random

import pytest

from tests.support.pages import Page
from tests.support.reports import (
    LOADER_ERROR,
    POOLING_ERROR,
    RELU,
    SIGFPE,
    SIGFPE_ERROR,
    TOPK,
    issue,
    path,
)
from tests.support.store import Store

pytestmark = pytest.mark.both_databases

ISSUES = [
    issue(1, error=POOLING_ERROR),
    issue(2, error=POOLING_ERROR.replace("145", "201").replace("10:01", "23:59")),
    issue(3, error=LOADER_ERROR),
    issue(4, SIGFPE, SIGFPE_ERROR),
    issue(5, SIGFPE.replace("6, 2", "3, 3"), SIGFPE_ERROR),  # only its runs show it to be 4's crash
    issue(6, error="Segmentation fault (core dumped)"),
    issue(7, error="Segmentation fault (core dumped)"),
]


def add(store, *issues):
    for each in issues:
        store.add(each)
        store.settle()


@pytest.mark.long
def test_the_order_of_arrival_does_not_matter(tmp_path):
    for turn, order in enumerate([ISSUES, ISSUES[::-1], random.Random(1).sample(ISSUES, len(ISSUES))]):
        store = Store(tmp_path / str(turn))
        add(store, *order)
        clusters = {}
        for number in range(1, 8):
            clusters.setdefault(store.issue(number).cluster_id, []).append(number)
        assert clusters.pop(None) == [6, 7]
        assert list(clusters.values()) == [[1, 2], [3], [4, 5]]


def test_a_url_stays_with_the_bug_when_its_first_report_leaves(store):
    add(store, *(issue(number, error=POOLING_ERROR) for number in (1, 2, 3)), issue(1, error=LOADER_ERROR))
    assert Page(store.http.get("/clusters/1", follow_redirects=False)).issues == [2, 3]


def test_an_emptied_cluster_leads_to_where_its_report_went(store):
    add(store, issue(1, error=POOLING_ERROR), issue(2, error=LOADER_ERROR), issue(2, error=POOLING_ERROR))
    assert store.http.get("/clusters/2").url.path == "/clusters/1"
    add(store, issue(2, error=None))
    assert store.http.get("/clusters/2").url.path == path(2)


def test_the_pages_give_sizes_and_reasons(store):
    add(store, ISSUES[2], ISSUES[3], issue(5, SIGFPE.replace("6, 2", "3, 3"), SIGFPE_ERROR, state="closed"))
    listing = Page(store.http.get("/clusters"))
    largest = f"/clusters/{store.issue(4).cluster_id}"
    assert [link for link in listing.links if link.startswith("/clusters/")] == [largest, "/clusters/1"]
    assert "2 1 open SIGFPE in LeakyReLU" in listing.text
    cluster = Page(store.http.get(largest))
    assert "reproduced2 of 2 reports" in cluster.text
    assert cluster.text.count("Its runs have the signature") == 2
    assert largest in Page(store.http.get(path(5))).links


def test_a_similar_issue_is_shown_and_not_joined(store):
    alike = POOLING_ERROR.replace("wider", "taller")
    add(store, issue(1, error=POOLING_ERROR), issue(2, error=alike), issue(3, error=LOADER_ERROR))
    assert store.issue(1).cluster_id != store.issue(2).cluster_id
    page = Page(store.http.get(path(1)))
    assert page.issues == [2]
    assert "a similar message" in page.text


def test_another_failure_links_to_the_issue_whose_bug_it_is(store):
    add(store, issue(1, TOPK), issue(2, TOPK, POOLING_ERROR))
    assert store.verdicts(2) == {"1.5.1-cpu": "other_failure"}
    assert "This is the crash of acme/nets#1" in Page(store.http.get(f"{path(2)}?build=1.5.1-cpu")).text
    assert store.issue(1).cluster_id != store.issue(2).cluster_id


def test_wrong_results_of_one_operator_are_similar_and_rank_with_signals(home):
    store = Store(home, builds="1.3.0-cpu")
    other = "```python\nimport mxnet as mx\nassert mx.nd.tanh(mx.nd.ones(1)).asscalar() == 1\n```"
    texts = {1: RELU, 3: RELU.replace("ones(3)", "ones(2)"), 4: other}
    add(store, *(issue(number, title="A wrong result", body=text) for number, text in texts.items()))
    add(store, issue(2, error="Segmentation fault"), issue(5, TOPK))
    page = Page(store.http.get(path(1)))
    assert page.issues == [3]
    assert "also gives a wrong result with relu, on the same builds" in page.text
    assert store.issue(1).cluster_id != store.issue(3).cluster_id
    inbox = Page(store.http.get("/?view=inbox"))
    assert inbox.issues == [4, 3, 1, 2, 5]
    assert inbox.text.count("A run gave a wrong result.") == 3
