"""A maintainer merges, splits, renames and undoes."""

import pytest

from tests.support.pages import Page
from tests.support.reports import LOADER_ERROR, POOLING_ERROR, issue, path

pytestmark = pytest.mark.both_databases


@pytest.fixture(autouse=True)
def two_clusters(store):
    """Cluster 1 holds issue 1; the younger and larger cluster 2 holds 2, 3 and 4; and 5 is in none."""
    for number, error in enumerate([POOLING_ERROR, *[LOADER_ERROR] * 3, None], 1):
        store.add(issue(number, error=error))
        store.do_jobs()


def members(store, cluster_id):
    return Page(store.http.get(f"/clusters/{cluster_id}", follow_redirects=False)).issues


def undo(store, cluster_id):
    actions = Page(store.http.get(f"/clusters/{cluster_id}")).values("form", "action")
    Page(store.http.post(next(action for action in actions if action.endswith("/undo"))))


def recompute(store):
    store.recompute()
    store.do_jobs()


@pytest.mark.parametrize(
    "other", ["2", " #3 ", "acme/nets#2", "https://github.com/acme/nets/issues/2#issuecomment-1", path(4)]
)
def test_a_merge_takes_the_other_issues_whole_cluster(store, other):
    page = Page(store.http.post(f"{path(1)}/merge", data={"other": other}))
    assert page.issues == [1, 2, 3, 4]
    assert page.text.count("A maintainer merged it in.") == 3
    assert store.http.get("/clusters/2").url.path == "/clusters/1"


def test_a_merge_outlives_a_recomputation_and_takes_later_duplicates(store):
    store.http.post(f"{path(1)}/merge", data={"other": "2"})
    recompute(store)
    store.add(issue(6, error=LOADER_ERROR))
    store.do_jobs()
    assert members(store, 1) == [1, 2, 3, 4, 6]


@pytest.mark.parametrize(("first", "second"), [(1, 2), (2, 1)])
def test_undoing_a_merge_gives_each_cluster_its_url_and_name_back(store, first, second):
    store.http.post("/clusters/1/rename", data={"name": "Wide kernels"})
    store.http.post(f"{path(first)}/merge", data={"other": second})
    undo(store, 1)
    recompute(store)
    assert (members(store, 1), members(store, 2)) == ([1], [2, 3, 4])
    assert "Wide kernels" in Page(store.http.get(path(1))).text
    assert "Wide kernels" not in Page(store.http.get(path(2))).text


def test_an_issue_with_no_signature_can_be_merged_in_and_names_its_cluster(store):
    store.http.post(f"{path(1)}/merge", data={"other": "5"})
    assert "/clusters/1" in Page(store.http.get(path(5))).links
    undo(store, 1)
    assert store.issue(5).cluster_id is None


def test_a_split_leaves_the_url_to_those_who_stay_until_it_is_undone(store):
    store.http.post("/clusters/2/split", data={"issue": [2, 3]})
    recompute(store)
    assert (members(store, 2), members(store, 3)) == ([4], [2, 3])
    assert "a maintainer split the two" in Page(store.http.get(path(2))).text
    undo(store, 3)
    assert members(store, 2) == [2, 3, 4]
    assert store.http.get("/clusters/3").url.path == "/clusters/2"


def test_undoing_a_rename_brings_the_earlier_name_back(store):
    for name in ("Short records", "Truncated files"):
        store.http.post("/clusters/2/rename", data={"name": name})
    recompute(store)
    assert "Truncated files" in Page(store.http.get("/clusters")).text
    undo(store, 2)
    assert "Short records" in Page(store.http.get("/clusters")).text


@pytest.mark.parametrize(
    ("action", "data", "words"),
    [
        (f"{path(2)}/merge", {"other": "2"}, "merged with itself"),
        (f"{path(2)}/merge", {"other": "99"}, "no issue acme/nets#99"),
        (f"{path(2)}/merge", {"other": "the other one"}, "as a number"),
        ("/clusters/2/split", {}, "Tick the reports"),
        ("/clusters/2/split", {"issue": [2, 3, 4]}, "leave at least one"),
        ("/clusters/2/rename", {"name": "x" * 121}, "up to 120"),
    ],
)
def test_a_choice_that_makes_no_sense_is_explained(store, action, data, words):
    page = Page(store.http.post(action, data=data), 422)
    assert words in page.text
    assert all(typed in page.values("input", "value") for typed in data.values() if isinstance(typed, str))
    assert "/clusters/2/split" in page.values("form", "action")
    assert members(store, 2) == [2, 3, 4]
