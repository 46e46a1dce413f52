"""An issue's claims on its page and in the API, and their dismissal."""

import csv
import html
import io
import json
import re
import shlex

import pytest

from app.reports.edits import Edit
from app.reports.issue import Comment
from app.reports.report import Report
from app.reports.script import Script
from app.store.tables.activity import ActionRow
from app.store.tables.issues import load_issue
from app.store.tables.trials import TrialKind
from app.triage.actions.trials import start_trial
from tests.release.dumping import dump
from tests.support.pages import Page
from tests.support.reports import (
    DOT,
    DOT_ERROR,
    PASSES,
    POOLING_ERROR,
    SIGFPE,
    SIGFPE_ERROR,
    TOPK,
    TOPK_ERROR,
    also,
    body,
    issue,
    path,
)
from tests.support.store import Store

BUILDS = "1.5.1-cpu 1.6.0-cpu"
OTHER_CASE = "`mx.nd.Pooling` also fails for me."
SMALLER = TOPK.replace("k=2", "k=1")


def with_second_claim(home, comment):
    store = Store(home, BUILDS)
    store.add(issue(1, TOPK, author="ann", comments=(Comment(comment, "ann"),)))
    store.http.post(f"{path(1)}/publish")
    store.settle()
    return store


def claims(store):
    return store.http.get(f"/api{path(1)}/claims").json()["claims"]


def states(store):
    return store.issue(1).status, [claim["state"] for claim in claims(store)]


def dismiss(store, number, **form):
    response = store.http.post(f"{path(1)}/dismissal", data={"key": claims(store)[number]["key"]} | form)
    store.settle()
    return response


def save(store, code, **form):
    Page(
        store.http.post(
            f"{path(1)}/edit", data={"code": code, "base": store.issue(1).revision_id or 0} | form
        )
    )
    store.settle()


def test_a_single_claim_is_folded_away(store):
    store.add(issue(1, TOPK))
    store.settle()
    page = Page(store.http.get(path(1)))
    assert ("details", {"id": "claims"}) in page.elements
    assert "1 claim: shown" in page.text


def test_each_claim_has_its_state_its_source_and_its_evidence(home):
    store = with_second_claim(home, also(DOT, DOT_ERROR))
    assert states(store) == ("still_broken", ["gone", "shown"])
    text = Page(store.anonymous.get(path(1))).text.partition("2 claims")[2]
    first, _, second = text.partition("By ann in comment 1")
    assert re.search(
        "By ann in the description.*Fixed between.*report says.*float16.*1.5.1-cpu gave.*float16", first
    )
    assert "mx.nd.topk" in first
    assert re.search("report says.*dot shape error.*1.6.0-cpu gave.*dot shape error", second)
    assert "Dismiss" not in text
    listed = store.anonymous.get(f"/api{path(1)}").json()["claims"]
    assert listed == [{"text": each["text"], "state": each["state"]} for each in claims(store)]


def test_a_likely_fix_is_known_everywhere(home):
    store = with_second_claim(home, also(PASSES, f"{POOLING_ERROR} <script>alert(1)</script>"))
    page = Page(store.http.get(path(1)))
    assert all(
        words in page.text for words in ("open but likely fixed", "Its script has not shown it", "dismiss it")
    )
    assert ("<script>alert" in page.html, "<script>alert" in page.text) == (False, True)
    assert Page(store.http.get("/?view=open-but-fixed")).issues == [1]
    assert "1 likely fixed" in Page(store.http.get("/overview")).text
    assert "crashgrid: likely fixed" in store.anonymous.get(f"{path(1)}/badge.svg").text
    [row] = csv.DictReader(io.StringIO(store.http.get("/issues.csv").text))
    assert row["status"] == "likely_fixed"
    store.http.post(
        f"{path(1)}/overrule", data={"status": "likely_fixed", "note": "So it is"}
    ).raise_for_status()


def test_an_undecided_cell_is_listed_and_is_no_pass(store):
    for number in (1, 2):
        store.add(
            issue(number, "import mxnet as mx\nprint(mx.nd.ones(1) * 2)\n", None, title="A wrong result")
        )
    store.settle()
    assert store.verdicts(1) == {"1.5.1-cpu": "undecided"}
    assert "set the wrong and the right result" in Page(store.http.get(path(1))).text
    listed = Page(store.http.get("/?verdict=undecided"))
    assert (listed.issues, "i-undecided" in listed.values("symbol", "id")) == ([2, 1], True)
    store.http.post(f"{path(1)}/merge", data={"other": "2"}).raise_for_status()
    [cluster] = store.http.get("/api/clusters").json()["clusters"]
    assert cluster["matrix"] == {"1.5.1-cpu": "undecided"}


@pytest.mark.both_databases
def test_a_dismissal_is_recorded_once_outlives_new_rules_and_can_be_undone(home):
    store = with_second_claim(home, OTHER_CASE)
    assert states(store) == ("likely_fixed", ["gone", "open"])
    actions = len(store.rows(ActionRow))
    for _ in range(2):
        Page(dismiss(store, 1))
    store.recompute()
    assert (states(store), len(store.rows(ActionRow))) == (("fixed", ["gone", "dismissed"]), actions + 1)
    assert "holder dismissed a claim from comment 1." in Page(store.anonymous.get(path(1))).text
    Page(dismiss(store, 1, dismissed=False, version="that of an older page"), 409)
    Page(dismiss(store, 1, key="of a claim that has changed"), 409)
    for _ in range(2):
        Page(dismiss(store, 1, dismissed=False))
    assert (states(store), len(store.rows(ActionRow))) == (("likely_fixed", ["gone", "open"]), actions + 2)


def test_the_api_dismisses_a_claim(home):
    store = with_second_claim(home, also(DOT, DOT_ERROR))
    address = f"/api{path(1)}/claims/{claims(store)[1]['key']}/dismissal"
    assert store.anonymous.post(address).status_code == 401
    assert store.http.post(address).json()["claims"][1]["dismissed_by"] == "the API token's holder"
    assert store.issue(1).status == "fixed"
    assert store.http.delete(address).json()["claims"][1]["state"] == "shown"


def test_dismissing_the_only_claim_stops_its_runs_until_a_script_is_saved_for_it(store):
    store.add(issue(1, TOPK))
    assert "restore a claim" in Page(dismiss(store, 0)).text
    assert (states(store), store.runs()) == (("not_a_crash", ["dismissed"]), [])
    save(store, SMALLER)
    assert states(store) == ("still_broken", ["shown"])


def test_a_dismissal_moves_with_its_issue_and_goes_with_its_comment(hooked, github, repo):
    hooked.take(repo.open(1, body(TOPK)), repo.comment(1, also(PASSES, POOLING_ERROR)))
    key = claims(hooked)[1]["key"]
    dismiss(hooked, 1)
    other = github.repository("acme/other")
    hooked.take(*repo.transfer(1, other, 7))
    hooked.sync("acme/other")
    assert [claim.is_dismissed for claim in hooked.issue(7, "acme/other").report.claims] == [False, True]
    hooked.take(other.delete_comment(next(iter(other.comments))))
    hooked.settle()
    stored = dump(hooked)
    assert (key in stored, "the kernel is wider" in stored) == (False, False)


@pytest.mark.parametrize("kind", [TrialKind.MINIMIZED, TrialKind.PROPOSAL, TrialKind.EXPERIMENT])
def test_keeping_a_script_leaves_another_claim_open(home, kind):
    store = with_second_claim(home, OTHER_CASE)
    with store.service.write() as session:
        row = load_issue(session, 1)
        trial = start_trial(session, row, kind, Edit(Script(SMALLER)), [], "ada", store.settings)
    store.settle()
    Page(store.http.post(f"{path(1)}/trials/{trial.id}/keep", data={"base": row.revision_id}))
    store.settle()
    assert store.http.get(f"/api{path(1)}").json()["script"]["code"] == SMALLER
    assert states(store) == ("likely_fixed", ["gone", "open"])


def test_a_trial_leaves_out_a_dismissed_claim(home):
    store = with_second_claim(home, OTHER_CASE)
    trial = store.http.post(f"/api{path(1)}/trials", json={"code": SMALLER}).json()
    for status in ("likely_fixed", "fixed"):
        store.settle()
        assert store.http.get(f"/api{path(1)}/trials/{trial['id']}").json()["conclusion"]["status"] == status
        dismiss(store, 1)


def test_an_edit_of_one_claim_is_not_taken_for_the_script_of_another(home):
    store = with_second_claim(home, also(DOT, DOT_ERROR))
    save(store, SMALLER, expected=TOPK_ERROR)
    assert states(store) == ("still_broken", ["gone", "shown"])
    text = Page(store.http.get(path(1))).text
    assert "Its script, from an edit, saved by" in text
    assert "From a code block in comment 1." in text
    assert "saved is for another claim" in text
    trial = store.http.post(f"/api{path(1)}/trials", json={"code": f"{DOT}# again\n"}).json()
    store.settle()
    assert (
        store.http.get(f"/api{path(1)}/trials/{trial['id']}").json()["conclusion"]["status"] == "still_broken"
    )


@pytest.mark.parametrize("repository", ["acme/nets", "pytorch/pytorch"])
def test_an_unreadable_issue_is_judged_on_the_library_of_its_new_script(home, monkeypatch, repository):
    store, address = Store(home, "1.5.1-cpu torch-2.14.1-cpu"), f"/issues/{repository}/1"
    monkeypatch.setattr(
        "app.triage.ingest.reading.reader.read_some", lambda *_: [Report(fault="it is too long")]
    )
    store.add(issue(1, repository=repository))
    code = (
        "import torch\nmatch torch.ones(1).item():\n    case 1:\n        assert False\n"  # too new for MXNet
    )
    Page(store.http.post(f"{address}/edit", data={"code": code}))
    store.settle()
    report = store.http.get(f"/api{address}").json()
    assert (report["library"], report["conclusion"]["status"]) == ("pytorch", "still_broken")
    assert list(report["matrix"]) == ["torch-2.14.1-cpu"]


def test_a_question_that_pastes_a_failure_can_be_run(store):
    store.add(issue(1, TOPK, title="How do I take the top values?", labels=("question",)), run=False)
    assert "Run on the usual builds" in Page(store.http.get(path(1))).text
    Page(store.http.post(f"{path(1)}/run-all"))
    store.settle()
    assert store.issue(1).status == "still_broken"


@pytest.mark.long
@pytest.mark.parametrize(
    ("code", "form"),
    [
        (TOPK, {"expected": TOPK_ERROR}),
        (SIGFPE, {"expected": SIGFPE_ERROR}),
        (
            "import mxnet as mx\nmx.nd.ones(2).asscalar()\n",
            {"expected": "ValueError: The current array is not a scalar"},
        ),
        ("import mxnet as mx\nprint('sum')\nprint(mx.nd.ones(2).asnumpy() * 17)\n", {"wrong": "[17. 17.]"}),
        ("import mxnet as mx\nmx.nd.ones(2).asnumpy()\n", {"right": "ValueError"}),
    ],
)
def test_the_command_of_a_cell_reproduces_it(store, crashgrid, tmp_path, code, form):
    store.add(issue(1, None, None))
    save(store, code, **form)
    assert store.verdicts(1) == {"1.5.1-cpu": "reproduced"}
    page = store.http.get(f"{path(1)}?build=1.5.1-cpu").text
    words = shlex.split(html.unescape(re.search('(?s)<pre id="command".*?>(.*?)</pre>', page)[1]))
    (script := tmp_path / "issue_1.py").write_text(code)
    result = crashgrid("check", script, "--json", *words[words.index(script.name) + 1 :])
    assert result.returncode == 0, result.stderr
    assert json.loads(result.stdout)["reports"][0]["matrix"]["1.5.1-cpu"]["verdict"] == "reproduced"
