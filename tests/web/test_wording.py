"""Pages say what is so, and their forms start from what there is."""

import html
from datetime import UTC, datetime

import pytest

from tests.support.pages import Page
from tests.support.reports import PASSES, POOLING_ERROR, SIGFPE, SIGFPE_ERROR, TOPK, issue, path


def text(store, address):
    return Page(store.http.get(address)).text


@pytest.mark.parametrize("line", ["mx.nd.sum(net(batch))", "y = mx.nd.ones(2)).sum()"])
def test_the_editor_starts_from_code_that_is_no_script_beside_the_report(store, line):
    store.add(issue(1, f"import mxnet as mx\n{line}\n"))
    editor = store.http.get(f"{path(1)}/edit").text
    assert line in html.unescape(editor.partition('<textarea id="code"')[2].partition("</textarea>")[0])
    assert "It crashes." in editor
    assert "None was found" not in text(store, path(1))


def test_the_editor_takes_the_message_beside_it_and_refuses_newer_syntax(store):
    store.add(issue(1, PASSES))
    form = {"code": TOPK, "expected": "This operation does not support float16", "base": 1}
    refused = store.http.post(f"{path(1)}/edit", data=form | {"code": f"{TOPK}(n := 1)"})
    assert "line 5 is not valid Python 3.7" in Page(refused, 422).text
    Page(store.http.post(f"{path(1)}/edit", data=form))
    store.settle()
    assert store.verdicts(1) == {"1.5.1-cpu": "reproduced"}


@pytest.mark.both_databases
def test_a_search_finds_a_reference_a_part_of_a_name_and_the_signature_first(store):
    store.add(issue(104, error=POOLING_ERROR, title="LeakyReLU dies"))
    store.add(
        issue(105, error=None, body="Check failed kernel_fits, the kernel is wider than the padded input")
    )
    store.add(issue(104, repository="acme/other"))
    for words in [
        "acme/nets#104",
        "https://github.com/acme/nets/issues/104",
        f"http://localhost{path(104)}",
        "relu",
    ]:
        assert [
            found["path"] for found in store.http.get("/api/issues", params={"q": words}).json()["issues"]
        ] == [path(104)]
    page = Page(store.http.post("/search", data={"q": POOLING_ERROR}))
    assert (page.issues, page.text.count("same signature")) == ([104, 105], 1)


def test_the_overview_adds_up_and_keeps_an_operators_spelling(store):
    store.add(issue(1, SIGFPE, SIGFPE_ERROR, created_at=datetime(2019, 5, 1, tzinfo=UTC)))
    store.add(issue(2, PASSES))
    store.add(issue(3, title="A question", body="", created_at=datetime(2019, 5, 2, tzinfo=UTC)))
    store.settle()
    overview = text(store, "/overview")
    assert all(
        words in overview for words in ("2 open crashes", "1 still broken", "1 not reproduced", "LeakyReLU")
    )
    assert "2019-05: 2 reports, 2 still open" in overview
    assert Page(store.http.get("/?operator=LeakyReLU")).issues == [1]


def test_empty_lists_say_why(store):
    store.add(issue(1))
    store.do_jobs()
    assert "There is no page 9" in text(store, "/clusters?page=9")
    assert ["try fewer" in text(store, address) for address in ("/?label=none", "/?q=two+words")] == [
        False,
        True,
    ]


def test_a_pasted_script_is_shown_as_code_and_a_second_paste_says_that_it_is_known(store):
    pasted = {"body": f"{PASSES}# the end\n"}
    first, second = (store.http.post("/new", data=pasted) for _ in range(2))
    assert "<h1>the end</h1>" not in first.text
    assert ["was here already" in page.text for page in (first, second)] == [False, True]
    assert "added just now" in Page(first).text


def test_runs_are_compared_with_their_revisions_and_verdicts_and_revisions_outlast_the_script(store):
    for code in (TOPK, PASSES):
        store.add(issue(1, code))
        store.settle()
    compared = text(store, f"{path(1)}/compare?a=1&b={store.runs()[-1].id}")
    assert all(words in compared for words in ("revision 1: reproduced", "revision 2 (current): passed"))
    store.add(issue(1))
    assert f"{path(1)}/revisions" in Page(store.http.get(path(1))).links


def test_a_variable_with_a_space_is_quoted(store):
    store.add(issue(1, PASSES))
    store.http.post(f"{path(1)}/edit", data={"code": TOPK, "env": "A='b c'", "base": 1})
    shown = text(store, f"{path(1)}?build=1.5.1-cpu")
    assert all(
        words in shown for words in ("A='b c' python", "uv run crashgrid check issue_1.py", "'--env=A=b c'")
    )
