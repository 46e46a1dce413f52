"""Visitors get no unpublished file, and no output that may hold its data or facts about the host."""

import io
import zipfile

import pytest
from sqlalchemy import delete

from app.reports.issue import Comment
from app.store.tables.runs import ObservationRow
from tests.support.pages import Page
from tests.support.reports import DOT, PASSES, TOPK, also, issue, path
from tests.support.sandboxes import find_sandbox
from tests.support.store import Store

SECRET = "Customer Zebra"
LEAKS = f"{PASSES}print(open('data.txt').read())\nfloat(open('data.txt').read())\n"
AGENT = {"Authorization": "Bearer the agent's token"}


def all_about_the_issue(store, headers=None):
    run = store.runs()[-1].id
    pages = [
        "",
        "?build=1.5.1-cpu",
        f"/runs/{run}/log",
        f"/compare?a={run}&b={run}",
        "/test",
        "/test.py",
        "/script.zip",
    ]
    addresses = [
        *(path(1) + page for page in pages),
        f"/api{path(1)}?logs=true",
        f"/api{path(1)}/claims",
        f"/api/runs/{run}",
        "/",
        "/issues.csv",
        "/clusters",
        "/clusters/1",
    ]
    return "".join(store.anonymous.get(address, headers=headers).text for address in addresses)


def attach(store, data, code=LEAKS):
    form = {"code": code, "base": store.issue(1).revision_id}
    Page(store.http.post(f"{path(1)}/edit", data=form, files={"uploads": ("data.txt", data.encode())}))
    store.settle()
    return {"digest": store.issue(1).report.candidates[0].script.files["data.txt"]}


def public_issue(home, **settings):
    store = Store(home, agent_token="the agent's token", **settings)
    store.add(issue(1, TOPK))
    store.http.post(f"{path(1)}/publish")
    return store


@pytest.mark.both_databases
def test_a_file_and_what_is_printed_of_it_are_hidden_until_it_is_published(home):
    store = public_issue(home)
    file = attach(store, SECRET)
    assert SECRET in store.http.get(f"{path(1)}?build=1.5.1-cpu").text
    assert SECRET not in all_about_the_issue(store) + all_about_the_issue(store, AGENT)

    store.http.post(f"{path(1)}/publish-file", data=file)
    archive = zipfile.ZipFile(io.BytesIO(store.anonymous.get(f"{path(1)}/script.zip").content))
    assert archive.read("data.txt").decode() == SECRET
    assert SECRET in store.anonymous.get(f"{path(1)}/runs/{store.runs()[-1].id}/log").text

    store.http.post(f"{path(1)}/publish-file", data=file | {"public": False})
    assert SECRET not in all_about_the_issue(store)


def test_output_stays_hidden_while_an_upgrade_has_not_recomputed_its_run(home):
    store = public_issue(home)
    attach(store, SECRET)
    with store.service.write() as session:
        session.execute(delete(ObservationRow))
    assert SECRET in store.http.get(f"{path(1)}?build=1.5.1-cpu").text
    assert SECRET not in all_about_the_issue(store)


def test_the_failure_of_a_run_with_hidden_files_is_not_stored_as_the_issues(home):
    store = Store(home)
    store.add(issue(1, TOPK, None))
    store.http.post(f"{path(1)}/publish")
    attach(store, SECRET, f"{PASSES}assert False, open('data.txt').read()\n")
    assert (store.issue(1).status, SECRET in store.http.get(f"/api{path(1)}").json()["signature"]) == (
        "still_broken",
        True,
    )
    assert SECRET not in all_about_the_issue(store)
    assert store.anonymous.get("/api/issues?q=zebra").json()["total"] == 0


def test_a_new_file_of_the_same_name_is_not_published_by_an_old_click(home):
    store = public_issue(home)
    first = attach(store, "harmless")
    store.http.post(f"{path(1)}/publish-file", data=first)
    attach(store, SECRET)
    Page(store.http.post(f"{path(1)}/publish-file", data=first), 409)
    assert SECRET not in all_about_the_issue(store)


@pytest.mark.parametrize("reads_hidden", [False, True])
def test_the_agent_cannot_print_a_file_that_it_may_not_read(home, reads_hidden):
    store = public_issue(home, agent_reads_hidden=reads_hidden)
    attach(store, SECRET)
    trial = store.anonymous.post(
        f"/api{path(1)}/trials", json={"code": f"{LEAKS}# again"}, headers=AGENT
    ).json()
    store.settle()
    answer = store.anonymous.get(f"/api{path(1)}/trials/{trial['id']}?logs=true", headers=AGENT).text
    assert (SECRET in answer, "FileNotFoundError" in answer) == (reads_hidden, not reads_hidden)


@pytest.mark.parametrize(
    ("sandbox", "is_allowed", "is_shown"),
    [("bubblewrap", False, True), ("landlock", False, False), ("landlock", True, True)],
)
def test_a_log_from_landlock_is_public_only_if_the_operator_says_so(
    home, cache, monkeypatch, sandbox, is_allowed, is_shown
):
    monkeypatch.setenv("CRASHGRID_SANDBOX", find_sandbox(cache, sandbox).name)
    store = Store(home, public_landlock_logs=is_allowed, agent_token="the agent's token")
    store.add(issue(1, f"{PASSES}fact = 'of ' + 'the {sandbox} host'\nprint(fact)\nraise OSError(fact)\n"))
    store.http.post(f"{path(1)}/publish")
    store.settle()
    assert store.runs()[-1].outcome.sandbox == sandbox
    assert (f"of the {sandbox} host" in all_about_the_issue(store)) == is_shown
    assert f"of the {sandbox} host" in all_about_the_issue(store, AGENT)


@pytest.mark.parametrize("other", [PASSES, DOT], ids=["it decides", "another claim decides"])
def test_a_claim_tells_nothing_of_private_output(home, other):
    store = Store(home, "1.5.1-cpu 1.6.0-cpu")
    store.add(issue(1, TOPK, None, author="ann", comments=(Comment(also(other, None), "ann"),)))
    store.http.post(f"{path(1)}/publish")
    fails = "if mx.__version__ < '1.6':\n    assert False, open('data.txt').read()\n"
    attach(store, SECRET, TOPK.replace("float16", "float32") + fails)
    page = Page(store.http.get(path(1))).text
    assert (SECRET in page.partition("2 claims")[2], "Only maintainers get it" in page) == (True, True)
    assert SECRET not in all_about_the_issue(store) + store.issue(1).summary
