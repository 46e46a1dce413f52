"""An issue's matrix follows its report and what was asked for it, and no other issue's."""

from datetime import timedelta

import pytest
from sqlalchemy import event, update

from app.builds.build import Backend, Build
from app.store.tables.base import now
from app.store.tables.runs import RunRow
from app.triage.actions.own_builds import add_build
from app.triage.queue import claims
from app.triage.refresh import MAX_REFRESHED_AT_ONCE
from tests.support.github import GitHub
from tests.support.hooked import Hooked
from tests.support.outcomes import made_up_outcome
from tests.support.pages import Page
from tests.support.reports import NEEDS_GPU, PASSES, TOPK, body, issue, path, sleeps
from tests.support.store import Store

pytestmark = pytest.mark.both_databases


def press(store, number, button, **form):
    Page(store.http.post(f"{path(number)}/{button}", data=form))


def test_the_builds_follow_an_edit(home):
    store = Store(home, builds=[])
    usual = set(store.add(issue(1, PASSES)).build_ids)
    store.add(issue(1, body=f"On mxnet 1.4.1.\n{body(PASSES)}"))
    assert store.verdicts(1).keys() - usual == {"1.4.1-cpu", "1.4.1-mkldnn"}
    store.add(issue(1, NEEDS_GPU))
    assert (store.verdicts(1).keys() - usual, store.verdicts(1)["1.9.1-gpu"]) == ({"1.9.1-gpu"}, "waiting")


def test_a_build_that_a_maintainer_asked_for_runs_each_later_script(home):
    store = Store(home, builds="1.6.0-cpu")
    store.add(issue(1, TOPK))
    press(store, 1, "runs", build="1.5.1-cpu")
    press(store, 1, "edit", code=f"{TOPK}# a comment\n", base=store.issue(1).revision_id)
    assert store.verdicts(1) == {"1.5.1-cpu": "queued", "1.6.0-cpu": "queued"}


def test_cancelling_one_issue_leaves_another_with_the_same_script_alone(store):
    store.add(issue(1, TOPK))
    store.add(issue(2, TOPK))
    assert len(store.runs()) == 1
    press(store, 1, "cancel")
    store.settle()
    assert (store.verdicts(1), store.verdicts(2)) == ({"1.5.1-cpu": "cancelled"}, {"1.5.1-cpu": "reproduced"})
    ran = len([run for run in store.runs() if run.state == "done"])
    press(store, 1, "run-all")
    assert (store.verdicts(1), len(store.runs())) == (store.verdicts(2), ran)


def test_a_run_on_another_build_is_only_for_the_issue_that_asked(store):
    store.add(issue(1, PASSES))
    store.add(issue(2, PASSES))
    press(store, 1, "runs", build="1.6.0-cpu")
    store.settle()
    assert [len(store.verdicts(number)) for number in (1, 2)] == [2, 1]


def test_stopped_repeats_are_named_and_can_go_on(home):
    store = Store(home, builds="1.5.1-cpu 1.6.0-cpu")
    store.add(issue(1, TOPK))
    for _ in range(2):
        store.finish(store.claim())
    press(store, 1, "cancel")
    text = Page(store.http.get(path(1))).text
    assert "the repeats that would confirm a fix were cancelled" in text
    assert "Go on with the stopped runs" in text
    press(store, 1, "run-all")
    store.settle()
    assert store.issue(1).status == "fixed"


def test_an_own_build_that_dies_of_a_signal_shows_on_its_page_and_changes_no_conclusion(home, tmp_path):
    store = Store(home, builds="1.5.1-cpu 1.6.0-cpu")
    store.add(issue(1, TOPK))
    store.settle()
    (wheel := tmp_path / "wheel").write_bytes(b"never installed")
    add_build(store.service, Build("mxnet", "1.9.1", Backend.CPU, "mxnet.whl", "nightly", "0" * 64), wheel)
    press(store, 1, "runs", build="nightly")
    claims.record(
        store.service, store.claim(), made_up_outcome(signal="SIGSEGV", imported=True), "a fingerprint"
    )
    assert store.issue(1).status == "fixed"
    assert "Broke 1" in (text := Page(store.http.get("/builds/nightly")).text)
    assert "It dies of SIGSEGV. 1.6.0-cpu passed → other failure" in text


def test_an_own_build_that_passes_fixes_no_issue(store, tmp_path):
    store.add(issue(1, TOPK))
    store.settle()
    (wheel := tmp_path / "wheel").write_bytes(b"never installed")
    for name in ("pr-123", "pr-124"):
        add_build(store.service, Build("mxnet", "1.9.1", Backend.CPU, "mxnet.whl", name, "0" * 64), wheel)
        press(store, 1, "runs", build=name)
        while claim := store.claim():
            if claim.build.name:
                passed = made_up_outcome(exit_code=0, imported=True, finished=True)
                claims.record(store.service, claim, passed, "a fingerprint")
            else:
                store.finish(claim)
        row = store.issue(1)
        assert (row.status, f"It passes on {name}" in row.summary) == ("still_broken", True)
        assert "still broken" in store.http.get(f"{path(1)}/badge.svg").text


def test_with_narrowing_off_the_page_offers_the_build_that_would_settle_it(home):
    store = Store(home, builds="1.5.1-cpu 1.6.0-mkldnn")
    store.add(issue(1, TOPK))
    store.settle()
    assert "Run 1.8.0-cpu" in Page(store.http.get(path(1))).text


def test_an_outcome_updates_a_few_issues_at_once_and_leaves_the_rest_to_a_job(store):
    for number in range(1, 9):
        store.add(issue(number, PASSES))
    store.finish(store.claim())
    assert (
        sum(store.issue(number).status == "not_reproduced" for number in range(1, 9)) == MAX_REFRESHED_AT_ONCE
    )
    store.do_jobs()
    assert {store.issue(number).status for number in range(1, 9)} == {"not_reproduced"}


def test_a_page_reads_only_the_log_that_it_shows(store):
    store.add(issue(1, TOPK))
    store.settle()
    statements = []
    event.listen(
        store.service.database.engine, "before_cursor_execute", lambda *given: statements.append(given[2])
    )
    for address, logs in {path(1): 0, f"/api{path(1)}/runs": 0, f"{path(1)}?build=1.5.1-cpu": 1}.items():
        statements.clear()
        store.http.get(address).raise_for_status()
        assert sum("runs.outcome" in statement for statement in statements) == logs


def test_an_author_whose_scripts_take_long_lets_another_go_first(home):
    with GitHub() as github:
        hooked, repo = Hooked(home, github, builds="1.5.1-cpu 1.6.0-cpu"), github.repository()
        hooked.take(*(repo.open(number, body(sleeps(number)), user="slow") for number in (1, 2)))
        assert "sleep" in hooked.claim().script.code
        with hooked.service.write() as session:
            session.execute(
                update(RunRow).filter_by(state="running").values(started_at=now() - timedelta(seconds=20))
            )
        hooked.take(repo.open(3, body(TOPK), user="quick"))
    assert ["sleep" in hooked.claim().script.code for _ in range(3)] == [False, False, True]
