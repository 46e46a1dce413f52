"""Experiments and typed results, from the editor."""

import pytest

from app.store.tables.activity import ActionRow
from app.store.tables.runs import RunRow
from app.store.tables.scripts import RevisionRow
from app.store.tables.trials import TrialRow
from tests.support.pages import Page
from tests.support.reports import PASSES, TOPK, issue, path
from tests.support.store import Store

OLD, NEW = "1.5.1-cpu", "1.8.0-cpu"
AS_FLOAT32 = TOPK.replace("float16", "float32")


def submit(store, status=303, **form):
    form = {"code": TOPK, "builds": [OLD], "base": store.issue(1).revision_id or 0} | form
    page = Page(store.http.post(f"{path(1)}/edit", data=form, follow_redirects=False), status)
    store.settle()
    return page


def press(store, button, **form):
    form = {"base": store.issue(1).revision_id} | form
    store.http.post(f"{path(1)}/trials/{store.rows(TrialRow)[-1].id}/{button}", data=form).raise_for_status()
    store.settle()


def state(store):
    report = store.http.get(f"/api{path(1)}").json()
    return report, store.issue(1).summary, len(store.rows(RevisionRow))


@pytest.fixture
def broken(store):
    store.add(issue(1, TOPK))
    store.settle()
    return store


@pytest.mark.both_databases
def test_a_change_is_shown_beside_the_script_and_changes_nothing_until_it_is_kept(broken):
    before = state(broken)
    submit(broken, code=AS_FLOAT32, env="OMP_NUM_THREADS=1", builds=[OLD, NEW], is_experiment=True)
    text = Page(broken.http.get(path(1))).text
    assert "# environment: OMP_NUM_THREADS=1" in text
    assert f"{OLD} reproduced passed differs" in text
    assert f"{NEW} passed passed It ran" in text
    assert state(broken) == before

    runs = len(broken.rows(RunRow))
    press(broken, "keep")
    assert (broken.issue(1).status, broken.verdicts(1)) == ("not_reproduced", {OLD: "passed", NEW: "passed"})
    assert (broken.rows(TrialRow), len(broken.rows(RevisionRow))) == ([], 2)
    assert len(broken.rows(RunRow)) <= runs


def test_another_build_counts_only_once_it_is_kept(broken):
    before, runs = state(broken), len(broken.rows(RunRow))
    submit(broken, builds=[OLD, NEW], is_experiment=True)
    assert "Fixed between 1.5.1 and 1.8.0" in Page(broken.http.get(path(1))).text
    assert state(broken) == before
    press(broken, "discard")
    assert (state(broken), len(broken.rows(RunRow))) == (before, runs)

    for _ in range(2):  # a form that is sent twice
        submit(broken, builds=[OLD, NEW], is_experiment=True)
    press(broken, "keep")
    assert (broken.issue(1).status, len(broken.rows(RevisionRow)), broken.rows(TrialRow)) == ("fixed", 1, [])


def test_visitors_see_no_experiment(broken):
    broken.http.post(f"{path(1)}/publish")
    submit(broken, code=f"{PASSES}# a private thought\n", is_experiment=True)
    assert "a private thought" in broken.http.get(path(1)).text
    assert "a private thought" not in broken.anonymous.get(path(1)).text
    assert {run["script_hash"] for run in broken.anonymous.get("/api/runs").json()["runs"]} == {
        broken.runs()[0].script_hash
    }
    assert broken.anonymous.get(f"/api{path(1)}/trials").status_code == 401


def test_an_experiment_is_erased_with_its_issue(broken):
    submit(broken, code=PASSES, is_experiment=True)
    broken.http.post(f"{path(1)}/delete", data={"confirmed": True})
    broken.do_jobs()
    assert broken.rows(TrialRow) == broken.rows(RunRow) == []


def test_a_maintainer_sets_the_wrong_and_the_right_result(home):
    code = "import mxnet as mx\nprint(mx.nd.relu(mx.nd.array([float('nan'), 1])))\n"
    store = Store(home, "1.3.0-cpu,1.8.0-cpu")
    store.add(issue(1, code, None, title="relu gives a wrong result"))
    submit(store, code=code, wrong="[0, 1]")
    assert (store.issue(1).status, store.verdicts(1)[NEW]) == ("likely_fixed", "undecided")
    submit(store, code=code, wrong="[0, 1]", right="[nan, 1]")
    assert store.issue(1).status == "fixed"
    cell = Page(store.http.get(f"{path(1)}?build={NEW}")).text
    assert "[0, 1][nan, 1] [nan 1.]" in cell.replace("] [nan,", "][nan,")
    assert "'--wrong=[0. 1.]" in cell
    assert "either an expected failure or results" in submit(store, 422, wrong="1", expected="SIGSEGV").text


def test_an_edit_that_leaves_the_gpu_is_not_fixed(home):
    store = Store(home, f"{OLD},{NEW}")
    store.add(issue(1, TOPK.replace("dtype=", "ctx=mx.gpu(0), dtype=")))
    submit(store)
    assert (store.issue(1).status, "reported on a GPU" in store.issue(1).summary) == ("likely_fixed", True)


def test_a_cleared_expectation_stays_cleared(broken):
    submit(broken, expected="SIGSEGV")
    assert broken.verdicts(1) == {OLD: "other_failure"}
    submit(broken, is_experiment=True)
    assert f"{OLD} other failure reproduced differs" in Page(broken.http.get(path(1))).text
    press(broken, "keep")
    assert (broken.verdicts(1), broken.rows(RevisionRow)[-1].expected) == ({OLD: "reproduced"}, None)


def test_an_experiment_needs_a_build(broken):
    assert "tick at least one build" in submit(broken, 422, builds=[], is_experiment=True).text
    assert broken.rows(TrialRow) == []


def test_the_runs_of_an_experiment_can_be_cancelled_and_resumed(broken):
    broken.http.post(f"{path(1)}/edit", data={"code": AS_FLOAT32, "builds": OLD, "is_experiment": True})
    assert "Cancel the unfinished runs" in Page(broken.http.get(path(1))).text
    assert "Go on with the stopped runs" in Page(broken.http.post(f"{path(1)}/cancel")).text
    assert broken.claim() is None
    broken.http.post(f"{path(1)}/run-all")
    broken.settle()
    assert f"{OLD} reproduced passed differs" in Page(broken.http.get(path(1))).text


def test_going_on_repeats_a_cancelled_rerun_and_is_recorded_only_if_it_adds_a_run(broken):
    broken.http.post(f"{path(1)}/runs", data={"build": OLD})
    broken.http.post(f"{path(1)}/cancel")
    broken.http.post(f"{path(1)}/run-all", data={"was_stopped": True})
    assert broken.runs()[-1].state == "queued"
    broken.settle()
    actions = [row.description for row in broken.rows(ActionRow)]
    assert actions[-1] == "went on with its stopped runs"
    for button in ("run-all", "cancel"):
        broken.http.post(f"{path(1)}/{button}")
    assert [row.description for row in broken.rows(ActionRow)] == actions


def test_keeping_a_discarded_experiment_says_so(broken):
    submit(broken, code=AS_FLOAT32, is_experiment=True)
    address, before = f"{path(1)}/trials/{broken.rows(TrialRow)[0].id}", state(broken)
    press(broken, "discard")
    refusal = broken.http.post(f"{address}/keep", data={"base": broken.issue(1).revision_id})
    assert ("kept or discarded" in Page(refusal, 409).text, state(broken)) == (True, before)
