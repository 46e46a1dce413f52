"""A maintainer's edits and overrulings."""

from datetime import UTC, datetime

import pytest

from app.reports.issue import Comment
from app.store.tables.scripts import RevisionRow
from tests.support.pages import Page
from tests.support.reports import PASSES, SIGFPE, TOPK, issue, path

pytestmark = pytest.mark.both_databases
LATER = datetime(2030, 1, 1, tzinfo=UTC)


def save(store, code, base=None, **fields):
    base = (store.issue(1).revision_id or 0) if base is None else base
    return store.http.post(f"{path(1)}/edit", data={"code": code, "base": base} | fields)


def report(store):
    return store.http.get(f"/api{path(1)}").json()


def test_a_script_can_be_written_for_a_report_that_has_none(store):
    store.add(issue(1))
    assert f"{path(1)}/edit" in Page(store.http.get(path(1))).links
    Page(save(store, TOPK.replace("\n", "\r\n"), env="export A='b c'\r\nD=e", args="--f 'g h'"))
    store.settle()
    script = report(store)["script"]
    assert (script["code"], script["env"], script["args"]) == (TOPK, {"A": "b c", "D": "e"}, ["--f", "g h"])
    assert store.issue(1).status == "still_broken"
    assert store.http.get(f"{path(1)}/script.py").text == TOPK
    assert "def test_crash_1(" in store.http.get(f"{path(1)}/test.py").text


def test_the_expected_failure_is_judged_with_no_new_cell_run(store):
    store.add(issue(1, SIGFPE))
    store.settle()
    assert store.verdicts(1) == {"1.5.1-cpu": "other_failure"}
    save(store, SIGFPE, expected="SIGFPE")
    assert store.verdicts(1) == {"1.5.1-cpu": "reproduced"}


def test_an_edit_outlives_new_text_and_new_rules_until_it_is_given_up(store):
    store.add(issue(1, PASSES))
    save(store, TOPK)
    store.add(issue(1, SIGFPE, updated_at=LATER))
    store.recompute()
    assert report(store)["script"]["code"] == TOPK
    assert "-print('the sum" not in (history := store.http.get(f"{path(1)}/revisions").text)
    assert '<ins class="added">y = mx.nd.topk(x, k=2)</ins>' in history

    store.http.post(f"{path(1)}/revisions/1/restore", data={"base": 2})
    assert report(store)["script"]["code"] == PASSES
    assert store.http.post(f"{path(1)}/follow-report", data={"base": 2}).status_code == 409
    store.http.post(f"{path(1)}/follow-report", data={"base": 3})
    assert report(store)["script"]["code"] == SIGFPE
    authors = [row.author for row in sorted(store.rows(RevisionRow), key=lambda row: row.id)]
    assert authors == [None, "the API token's holder", "the API token's holder", None]


def test_another_candidate_can_be_chosen(store):
    store.add(issue(1, TOPK, comments=(Comment(f"This also crashes:\n\n```python\n{SIGFPE}```"),)))
    assert "LeakyReLU" in store.http.get(f"{path(1)}/edit?candidate=2").text.partition("</textarea>\n")[0]
    assert store.http.get(f"{path(1)}/edit?candidate=9").status_code == 404


def test_two_people_who_edit_at_once_lose_nothing(store):
    store.add(issue(1, PASSES))
    save(store, TOPK, base=1)
    second = Page(save(store, SIGFPE, base=1), 409)
    assert "LeakyReLU(empty" in second.html.partition('id="code"')[2].partition("</textarea>")[0]
    assert '<del class="removed">y = mx.nd.topk(x, k=2)</del>' in second.html
    assert report(store)["script"]["code"] == TOPK
    assert '<input type="hidden" name="base" value="2">' in second.html
    for _ in range(2):  # a form that is sent twice is saved once
        Page(save(store, SIGFPE, base=2))
    assert (report(store)["script"]["code"], len(store.rows(RevisionRow))) == (SIGFPE, 3)


def test_a_bad_draft_comes_back_with_its_cause(store):
    store.add(issue(1, PASSES))
    causes = {
        "line 2 is not valid Python": {"code": "mine = 1\nif mine\n"},
        "is not NAME=VALUE": {"env": "A B=1"},
        "no closing quotation": {"args": "'a"},
        "expected failure was not recognised": {"expected": "something odd"},
        "longer than 100,000": {"code": "mine = 1\n" * 12_000},
    }
    for cause, fields in causes.items():
        page = Page(save(store, **{"code": "mine = 1"} | fields), 422)
        assert cause in page.text
        assert "mine = 1" in page.text
    assert len(store.rows(RevisionRow)) == 1


def test_an_overruling_stands_until_it_is_withdrawn_and_the_timeline_tells_it(store):
    store.add(issue(1, TOPK))
    store.settle()
    assert store.http.post(f"{path(1)}/overrule", data={"status": "fixed", "note": " "}).status_code == 422
    assert store.http.post(f"{path(1)}/overrule", data={"status": "pending", "note": "a"}).status_code == 422
    store.http.post(f"{path(1)}/overrule", data={"status": "fixed", "note": "Fixed on @master"})
    store.http.post(f"{path(1)}/runs", data={"build": "1.5.1-cpu"})
    store.settle()
    assert report(store)["conclusion"] == {
        "status": "fixed",
        "summary": "Overruled by the API token's holder: Fixed on @master",
        "introduced": None,
        "resolved": None,
    }
    assert Page(store.http.get("/?view=open-but-fixed")).issues == [1]
    assert "crashgrid: fixed" in store.http.get(f"{path(1)}/badge.svg").text
    comment = store.http.get(path(1)).text.partition('id="own-comment"')[2]
    assert ("A maintainer overruled" in comment, "@master" in comment) == (True, False)

    store.http.post(f"{path(1)}/overrule")
    store.add(issue(1, TOPK, state="closed", updated_at=LATER))
    assert store.issue(1).status == "still_broken"
    timeline = Page(store.http.get(path(1))).text.partition("Timeline")[2].partition("Overrule the")[0]
    steps = [
        "Closed.",
        "withdrew the overruling",
        "overruled it as fixed",
        "Still broken on 1.5.1-cpu",
        "was taken from",
        "Added here.",
    ]
    assert [timeline.rindex(step) for step in steps] == sorted(timeline.rindex(step) for step in steps)
