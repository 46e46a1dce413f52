"""Decisions, the inbox, and what brings an issue back to it."""

import csv
import io

import pytest

from app.store.tables.decisions import DecisionRow
from tests.support.pages import Page
from tests.support.reports import (
    LOADER_ERROR,
    PASSES,
    POOLING_ERROR,
    SIGFPE,
    SIGFPE_ERROR,
    TOPK,
    body,
    issue,
    path,
)
from tests.support.store import Store

REGRESSES = "import mxnet as mx\nmx.nd.ones(1)\nif mx.__version__ > '1.6':\n    mx.nd.dot(mx.nd.ones((2, 3)), mx.nd.ones((2, 3))).asnumpy()\n"


def inbox(store):
    return [found["number"] for found in store.http.get("/api/issues?view=inbox").json()["issues"]]


def decide(store, decision, *numbers, status=201, **more):
    request = {"issues": [f"acme/nets#{number}" for number in numbers], "decision": decision} | more
    response = store.http.post("/api/decisions", json=request)
    assert response.status_code == status, response.text
    return response.json()


def undo(store, made):
    store.http.delete(f"/api/decisions/{made['decisions'][0]['id']}").raise_for_status()


@pytest.mark.both_databases
def test_the_most_important_come_first_and_each_says_why(home):
    store = Store(home, ["1.5.1-cpu", "1.8.0-cpu"])
    store.add(
        issue(
            1,
            REGRESSES,
            "mxnet.base.MXNetError: Check failed: L[!Ta].Size() == R[Tb].Size() (3 vs. 2) : dot shape error: [2,3] X [2,3]",
        )
    )
    store.add(issue(2, None, "Segmentation fault: 11"))
    for number in (3, 4, 5):
        store.add(issue(number, None, POOLING_ERROR))
    store.add(issue(6, TOPK))
    store.add(issue(7, None, LOADER_ERROR))
    store.add(issue(8, None, state="closed"))
    store.add(issue(9, title="How do I save a model?", body="Is there a tutorial?"))
    store.settle()
    assert inbox(store) == [1, 2, 5, 4, 3, 6, 7]
    text = Page(store.http.get("/?view=inbox")).text
    assert ("It is reported to die of SIGSEGV." in text, "same crash as 2 others" in text) == (True, True)
    assert text.partition("Crash 1")[2].lower().count("regress") == 1
    assert "ranks it higher" not in text
    rows = list(
        csv.DictReader(io.StringIO(store.http.get("/issues.csv?view=inbox").content.decode("utf-8-sig")))
    )
    assert [int(row["number"]) for row in rows] == inbox(store)
    decide(store, "ignored", 7)
    [row] = csv.DictReader(io.StringIO(store.http.get("/issues.csv?decision=ignored").text))
    assert (row["library"], row["decision"]) == ("mxnet", "ignored")


@pytest.mark.both_databases
def test_a_decision_has_its_author_outlives_a_recomputation_and_can_be_undone(site, repo):
    site.hear_and_run(repo.open(1, body(TOPK)), repo.open(2, body()))
    views = site.http.get("/api/issues").json()["counts"]
    maintainer = site.visitor("maintainer")
    Page(maintainer.post(f"{path(1)}/decisions", data={"mark": "confirmed", "note": "Mine"}), 303)
    later = decide(site, "ignored", 1, 2)
    site.recompute()
    site.settle()
    assert site.http.get("/api/issues").json()["counts"] == views | {"inbox": 0}
    assert Page(site.http.get("/?decision=ignored")).issues == [2, 1]
    for made in later["decisions"]:
        undo(site, {"decisions": [made]})
    assert (inbox(site), site.issue(1).decision) == ([2], "confirmed")
    listed = site.http.get(f"/api{path(1)}/decisions").json()["decisions"]
    assert [(d["decision"], d["author"], d["note"], bool(d["undone_by"])) for d in listed] == [
        ("ignored", "the API token's holder", None, True),
        ("confirmed", "maintainer", "Mine", False),
    ]
    assert "maintainer marked it as confirmed." in Page(site.visitor().get(path(1))).text


def test_only_maintainers_still_see_the_note_of_an_undone_decision(site, repo):
    site.hear_and_run(repo.open(1, body()))
    undo(site, decide(site, "ignored", 1, note="Not our bug"))
    assert "The note was “Not our bug”." in Page(site.visitor("maintainer").get(path(1))).text
    assert "Not our bug" not in Page(site.visitor().get(path(1))).text


def test_a_note_decides_nothing_and_a_form_sent_twice_counts_once(store):
    store.add(issue(1))
    for _ in range(2):
        decide(store, None, 1, note="<b>Look</b> later")
    assert (inbox(store), len(store.rows(DecisionRow))) == ([1], 1)
    assert "<b>Look</b> later" in Page(store.http.get(path(1))).text


def test_a_duplicate_is_merged_until_it_is_undone_and_circles_are_refused(store):
    for number, error in enumerate([POOLING_ERROR, LOADER_ERROR, "Segmentation fault: 11"], 1):
        store.add(issue(number, None, error))
    store.do_jobs()
    made = decide(store, "duplicate", 2, 3, duplicate_of="1")
    assert len({store.issue(number).cluster_id for number in (1, 2, 3)}) == 1
    assert (
        "is marked as a duplicate of it"
        in decide(store, "duplicate", 1, duplicate_of="#2", status=422)["detail"]
    )
    assert "the same issue" in decide(store, "duplicate", 2, 1, duplicate_of="1", status=422)["detail"]
    assert inbox(store) == [1]
    undo(store, made)
    assert store.issue(3).cluster_id != store.issue(1).cluster_id == store.issue(2).cluster_id


@pytest.mark.parametrize(
    ("change", "returns"),
    [
        (lambda repo: repo.comment(1, f"Here it is:\n```python\n{TOPK}```"), True),
        (lambda repo: repo.edit(1, body=body(TOPK)), True),
        (lambda repo: repo.comment(1, "Any news?"), False),
        (lambda repo: repo.edit(1, body=f"Sorry.\n\n{body(PASSES)}"), False),
        (
            lambda repo: repo.comment(1, f"As a workaround, use this:\n```python\n{SIGFPE}```", "helper"),
            False,
        ),
        (lambda repo: repo.label(1, "Bug"), False),
    ],
    ids=["a comment", "an edit", "words", "the same script", "a workaround", "a label"],
)
def test_it_comes_back_when_the_reporter_adds_a_script(hooked, repo, change, returns):
    hooked.take(repo.open(1, body(PASSES)))
    hooked.settle()
    decide(hooked, "waiting", 1)
    hooked.take(change(repo))
    assert inbox(hooked) == [1] * returns
    assert (
        "It came back because a script was added" in Page(hooked.http.get("/?view=inbox")).text
    ) is returns


@pytest.mark.parametrize("page", ["/?view=inbox", path(1)])
@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda repo: repo.comment(1, f"Here it is:\n```python\n{PASSES}```"), "new_script"),
        (lambda repo: repo.edit(1, body=body(PASSES)), "new_script"),
        (lambda repo: repo.comment(1, "Any news?"), None),
    ],
    ids=["a comment", "an edit", "words"],
)
def test_a_script_that_came_after_the_page_was_loaded_is_not_known(hooked, repo, page, change, cause):
    hooked.take(repo.open(1, body()))
    address = "/decisions" if "inbox" in page else f"{page}/decisions"
    form = {
        "issue": hooked.issue(1).id,
        "mark": "waiting",
        "seen_at": Page(hooked.http.get(page)).field("seen_at"),
    }
    hooked.take(change(repo))
    Page(hooked.http.post(address, data=form))
    assert (hooked.issue(1).return_cause, inbox(hooked)) == (cause, [1] if cause else [])
    Page(hooked.http.post(address, data=form | {"seen_at": Page(hooked.http.get(path(1))).field("seen_at")}))
    assert inbox(hooked) == []


@pytest.mark.parametrize(("decision", "cause"), [("confirmed", None), ("ignored", "worse")])
def test_a_conclusion_that_came_after_the_page_was_loaded_is_not_known(store, decision, cause):
    store.add(issue(1, SIGFPE, SIGFPE_ERROR))
    seen_at = Page(store.http.get(path(1))).field("seen_at")
    store.settle()
    Page(store.http.post(f"{path(1)}/decisions", data={"mark": decision, "seen_at": seen_at}))
    assert store.issue(1).return_cause == cause


def test_a_maintainers_edit_does_not_bring_it_back_but_a_worse_conclusion_does(hooked, repo):
    hooked.take(repo.open(1, body(PASSES)))
    hooked.settle()
    decide(hooked, "done", 1)
    hooked.take(repo.close(1))
    hooked.http.post(f"{path(1)}/edit", data={"code": TOPK, "base": 1}).raise_for_status()
    assert inbox(hooked) == []
    hooked.settle()
    assert (inbox(hooked), hooked.issue(1).return_cause) == ([1], "worse")
    decide(hooked, "done", 1)
    hooked.recompute()
    assert inbox(hooked) == []
    hooked.take(repo.reopen(1))
    assert (inbox(hooked), hooked.issue(1).return_cause) == ([1], "reopened")


@pytest.mark.parametrize(("decision", "returns"), [("confirmed", False), ("ignored", True)])
def test_deciding_before_the_runs_have_ended(store, decision, returns):
    store.add(issue(1, SIGFPE, SIGFPE_ERROR))
    decide(store, decision, 1)
    store.settle()
    assert inbox(store) == [1] * returns


def test_decisions_move_with_a_transfer_and_go_with_a_deletion(hooked, github, repo):
    other = github.repository("acme/other")
    hooked.take(repo.open(1, body()))
    decide(hooked, "ignored", 1, note="It quotes the issue")
    hooked.take(*repo.transfer(1, other, 7))
    assert hooked.issue(7, "acme/other").decision == "ignored"
    hooked.take(other.delete(7))
    assert hooked.rows(DecisionRow) == []


def test_the_lists_form_works_without_scripts_and_gives_a_refused_note_back(store):
    ids = [store.add(issue(number)).id for number in (1, 2)]
    form = {"view": "inbox", "issue": ids, "note": "Keep this", "mark": "duplicate", "original": "99"}
    refused = Page(store.http.post("/decisions", data=form), 422)
    assert "There is no issue acme/nets#99" in refused.text
    assert "Keep this" in refused.values("input", "value")
    page = Page(store.http.post("/decisions", data=form | {"mark": "done"}))
    assert "You marked 2 issues as done." in page.text
    assert "The inbox is empty." in page.text
    made = [found["value"] for _, found in page.elements if found.get("name") == "made"]
    assert Page(store.http.post("/decisions/undo", data={"view": "inbox", "made": made})).issues == [2, 1]


def test_a_script_on_a_closed_issue_brings_it_back_but_words_on_an_edited_one_do_not(hooked, repo):
    hooked.take(repo.open(1, body()), repo.open(2, body(PASSES)), repo.close(1))
    hooked.http.post(f"{path(2)}/edit", data={"code": TOPK, "base": 1}).raise_for_status()
    decide(hooked, "confirmed", 1, 2)
    hooked.take(repo.comment(1, f"Still:\n```python\n{TOPK}```"), repo.edit(2, body=f"{body(PASSES)}Thanks."))
    assert inbox(hooked) == [1]


def test_a_duplicate_follows_a_correction_a_transfer_and_a_deletion(hooked, github, repo):
    other = github.repository("acme/other")
    errors = [POOLING_ERROR, LOADER_ERROR, "Segmentation fault: 11"]
    hooked.take(*(repo.open(number, body(None, error)) for number, error in enumerate(errors, 1)))
    for original in "12":
        decide(hooked, "duplicate", 3, duplicate_of=original)
    hooked.take(*repo.transfer(3, other, 7))
    assert (
        hooked.issue(1).cluster_id != hooked.issue(2).cluster_id == hooked.issue(7, "acme/other").cluster_id
    )
    hooked.take(repo.delete(2))
    assert hooked.issue(7, "acme/other").return_cause == "original_deleted"


def test_another_maintainers_decision_is_not_replaced_unseen(site, repo):
    site.hear(repo.open(1, body()))
    maintainer = site.visitor("maintainer")
    form = {"mark": "ignored", "seen_at": Page(maintainer.get(path(1))).field("seen_at")}
    decide(site, "confirmed", 1)
    assert (
        "as confirmed since you opened" in Page(maintainer.post(f"{path(1)}/decisions", data=form), 409).text
    )
    assert site.issue(1).decision == "confirmed"
