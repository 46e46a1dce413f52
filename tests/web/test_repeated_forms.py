"""Each form does as one click would when it is sent twice."""

import pytest

from app.store.tables.activity import ActionRow
from app.store.tables.clusters import CorrectionRow
from app.store.tables.scripts import RevisionRow
from tests.support.pages import Page
from tests.support.reports import LOADER_ERROR, PASSES, SIGFPE, TOPK, issue, path

FORMS = {
    "rerun": (f"{path(1)}/runs", {"build": "1.8.0-cpu"}),
    "cancel": (f"{path(1)}/cancel", {}),
    "run all": (f"{path(1)}/run-all", {}),
    "edit": (f"{path(1)}/edit", {"code": SIGFPE, "base": 2}),
    "restore": (f"{path(1)}/revisions/1/restore", {"base": 2}),
    "follow the report": (f"{path(1)}/follow-report", {"base": 2}),
    "overrule": (f"{path(1)}/overrule", {"status": "fixed", "note": "It is"}),
    "publish": (f"{path(1)}/publish", {}),
    "merge": (f"{path(1)}/merge", {"other": "2"}),
    "split": ("/clusters/1/split", {"issue": 3}),
    "rename": ("/clusters/1/rename", {"name": "Loader"}),
    "undo": ("/choices/1/undo", {}),
    "bulk rerun": ("/rerun", {"build": "1.8.0-cpu", "counted": 9}),
}


@pytest.mark.parametrize("name", FORMS)
def test_the_second_changes_nothing_and_is_no_error(store, name):
    def state_after_sending():
        assert store.http.post(FORMS[name][0], data=FORMS[name][1]).status_code == 200
        store.do_jobs()
        return [len(store.rows(table)) for table in (ActionRow, CorrectionRow, RevisionRow)], [
            run.state for run in store.runs()
        ]

    for number, code, error in [(1, TOPK, None), (2, None, LOADER_ERROR), (3, None, LOADER_ERROR)]:
        store.add(issue(number, code, *filter(None, [error])))
        store.do_jobs()
    store.http.post(f"{path(1)}/edit", data={"code": PASSES, "base": 1})
    store.http.post("/clusters/1/rename", data={"name": "Records"}).raise_for_status()
    assert state_after_sending() == state_after_sending()


@pytest.mark.parametrize(("address", "form"), [("overrule", {"status": "fixed"}), ("kind", {"kind": "none"})])
def test_an_old_page_does_not_withdraw_a_newer_correction(store, address, form):
    store.add(issue(1, TOPK))
    shown = Page(store.http.get(path(1))).field("version")
    store.http.post(f"{path(1)}/{address}", data=form | {"note": "Why", "version": shown}).raise_for_status()
    assert store.http.post(f"{path(1)}/{address}", data={"version": shown}).status_code == 409
    assert store.issue(1).overruling or store.issue(1).kind_correction


def test_going_on_twice_starts_nothing_else(store):
    store.add(issue(1, TOPK), run=False)
    store.http.post(f"{path(1)}/runs", data={"build": "1.8.0-cpu"})
    store.http.post(f"{path(1)}/cancel")
    for _ in range(2):
        store.http.post(f"{path(1)}/run-all", data={"was_stopped": True})
    assert [(run.build_id, run.state) for run in store.runs()] == [("1.8.0-cpu", "queued")]
