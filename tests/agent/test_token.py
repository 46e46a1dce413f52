"""What the agent's token may do, and the limits on its tries."""

import re

import pytest

from app.agent.answers import describe_trial
from app.settings import SECRET_VARIABLES
from app.store.tables.queue import Priority
from app.store.tables.trials import TrialRow
from app.triage.queue.recovery import sweep
from tests.release.dumping import dump
from tests.support.pages import Page, all_routes
from tests.support.reports import DOT, DOT_ERROR, PASSES, TOPK, TOPK_ERROR, issue, path
from tests.support.store import Store

AGENT = {"Authorization": "Bearer the agent's token"}
TRIALS = f"/api{path(1)}/trials"


@pytest.fixture
def make_store(home):
    def make_store(public=True, **settings):
        store = Store(home, agent_token="the agent's token", **settings)
        store.add(issue(1))
        if public:
            store.http.post(f"{path(1)}/publish")
        return store

    return make_store


def try_script(store, code=TOPK, status=202):
    response = store.anonymous.post(TRIALS, json={"code": code}, headers=AGENT)
    assert response.status_code == status, response.text
    return response.json()


def propose(store, trial):
    return store.anonymous.post(
        f"{TRIALS}/{trial['id']}/proposal", json={"note": "It <b>fails</b>."}, headers=AGENT
    )


def test_it_is_refused_for_every_other_write(make_store):
    store = make_store(agent_reads_hidden=True)
    store.add(issue(2))
    store.do_jobs()
    try_script(store)
    before, names = dump(store), {"owner": "acme", "repo": "nets"}
    form = dict.fromkeys(["base", "issue", "other", "name", "script", "note", "title", "body", "key"], "1")
    form |= {"code": TOPK, "build": "1.5.1-cpu", "token": "the agent's token", "scope": "query"}
    statuses = {}
    for route, methods in all_routes().items():
        address = re.sub(r"{(\w+)}", lambda name: names.get(name[1], "1"), route)
        for method in methods - {"GET"} if not route.startswith("/api/") or "/trials" not in route else ():
            content = {"json" if route.startswith("/api/") else "data": form}
            response = store.anonymous.request(
                method, address, headers=AGENT, follow_redirects=False, **content
            )
            statuses[f"{method} {route}"] = response.status_code
    assert len(statuses) > 25
    others = {route: status for route, status in statuses.items() if status not in (401, 403)}
    assert others == {"POST /search": 303, "POST /sign-out": 303}  # These two store nothing.
    assert dump(store) == before


@pytest.mark.parametrize("reads_hidden", [False, True])
def test_it_reads_what_visitors_read_unless_the_operator_allows_more(make_store, reads_hidden):
    store = make_store(public=False, agent_reads_hidden=reads_hidden)
    statuses = {
        store.anonymous.get(f"/api{path(1)}{part}", headers=AGENT).status_code
        for part in ("", "/text", "/trials")
    }
    assert statuses == {200 if reads_hidden else 404}
    assert store.anonymous.get("/api/issues", headers=AGENT).json()["total"] == reads_hidden
    try_script(store, status=202 if reads_hidden else 404)


def test_it_sees_no_experiment_of_a_maintainer(make_store):
    store = make_store()
    experiment = store.http.post(TRIALS, json={"code": PASSES}).json()
    assert store.anonymous.get(TRIALS, headers=AGENT).json() == {"trials": []}
    assert store.anonymous.get(f"{TRIALS}/{experiment['id']}", headers=AGENT).status_code == 404
    assert propose(store, experiment).status_code == 404


def test_its_runs_wait_behind_a_maintainers_and_have_an_hourly_limit(make_store):
    store = make_store(agent_runs_per_hour=2)
    for number in range(2):
        try_script(store, f"{PASSES}# {number}\n")
    assert "hourly limit of 2" in try_script(store, status=429)["detail"]
    store.http.post(TRIALS, json={"code": TOPK})
    assert store.claim().script.code == TOPK
    assert {run.priority for run in store.runs()[:2]} == {Priority.AGENT}


def test_where_approval_is_required_a_try_waits_for_it(make_store):
    store = make_store(require_approval=True)
    first, _ = try_script(store), try_script(store, PASSES)
    sweep(store.service, workers_are_up=False)
    assert store.claim() is None
    assert "Approve and run" in Page(store.http.get(path(1))).text
    store.http.post(f"{path(1)}/trials/{first['id']}/approve")
    assert (store.claim().script.code, store.claim()) == (TOPK, None)

    store.http.post(f"{path(1)}/approve-agent")
    try_script(store, f"{PASSES}# later\n")
    assert store.claim().script.code == PASSES
    store.http.post(f"{path(1)}/approve-agent", data={"approved": False})
    assert store.claim() is None


@pytest.mark.both_databases
def test_a_proposal_changes_nothing_until_a_maintainer_accepts_it(make_store):
    store = make_store()
    rejected, accepted = try_script(store, PASSES), try_script(store)
    propose(store, rejected).raise_for_status()
    store.http.post(f"{path(1)}/trials/{rejected['id']}/discard")
    assert "has rejected" in propose(store, rejected).text
    propose(store, accepted).raise_for_status()
    store.settle()
    assert store.issue(1).status == "no_script"
    assert "has been proposed for acme/nets#1" in Page(store.http.get("/")).text
    assert "It <b>fails</b>. import mxnet" in Page(store.http.get(path(1))).text
    assert "nd.topk" not in Page(store.anonymous.get(path(1))).text

    runs = len(store.runs())
    store.http.post(f"{path(1)}/trials/{accepted['id']}/keep")
    assert (store.issue(1).status, len(store.runs())) == ("still_broken", runs)
    assert "From the agent's proposal" in Page(store.anonymous.get(path(1))).text
    assert [row.id for row in store.rows(TrialRow)] == [rejected["id"]]


def test_every_secret_setting_is_kept_from_script_workers():
    names = ("API_TOKEN", "AGENT_TOKEN", "WEBHOOK_SECRET", "GITHUB_TOKEN", "GITHUB_CLIENT_SECRET")
    assert {f"CRASHGRID_{name}" for name in names} <= SECRET_VARIABLES


def test_an_old_page_neither_rejects_nor_accepts_a_proposal_that_has_changed(make_store):
    store = make_store()
    replaced, rejected = try_script(store, PASSES), try_script(store)
    for trial in (replaced, rejected):
        propose(store, trial)
    store.http.post(f"{path(1)}/trials/{rejected['id']}/discard", data={"was_proposal": True})
    before = dump(store)
    for trial, words in [(replaced, "has proposed another script"), (rejected, "has rejected this script")]:
        for button in ("keep", "discard"):
            answer = store.http.post(f"{path(1)}/trials/{trial['id']}/{button}", data={"was_proposal": True})
            assert words in Page(answer, 409).text
    assert dump(store) == before
    Page(store.http.post(f"{path(1)}/trials/{rejected['id']}/keep", data={"was_rejected": True}))
    assert store.issue(1).report.likeliest.script.code == TOPK


def test_a_proposal_that_is_older_than_an_edit_shows_what_it_would_drop(make_store):
    store = make_store()
    propose(store, try_script(store))
    assert "replaces the issue's script" not in Page(store.http.get(path(1))).text
    edit = {"code": PASSES, "env": "A=1", "expected": "SIGSEGV"}
    text = Page(store.http.post(f"{path(1)}/edit", data=edit, files={"uploads": ("in.txt", b"x")})).text
    assert "has changed since this was written" in text
    assert "drops the file in.txt, the variable A, the expected failure." in text


CHILD_DIES = f"""{PASSES}import subprocess, sys
subprocess.run([sys.executable, "-X", "faulthandler", "-c", "import ctypes; ctypes.string_at(0)"])
"""


@pytest.mark.parametrize(
    ("error", "body", "words"),
    [
        (TOPK_ERROR, {"code": DOT, "expected": DOT_ERROR}, "which is not what the report pasted"),
        ("Segmentation fault: 11", {"code": CHILD_DIES}, "in a child process"),
    ],
)
def test_a_try_that_only_resembles_the_report_says_how(home, error, body, words):
    store = Store(home, agent_token="the agent's token", agent_reads_hidden=True)
    store.add(issue(1, None, error))
    trial = store.anonymous.post(TRIALS, json=body, headers=AGENT).json()
    store.settle()
    assert words in describe_trial(
        store.anonymous.get(f"{TRIALS}/{trial['id']}?logs=1", headers=AGENT).json()
    )
    assert words in Page(store.http.get(path(1))).text
