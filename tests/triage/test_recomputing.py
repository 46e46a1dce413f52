"""After a change of rules, opinions are derived again from the stored evidence."""

from dataclasses import replace
from datetime import UTC, datetime
from unittest import mock

import pytest
from sqlalchemy import delete, text, update

from app.reader_process import reader
from app.reports.read import read_report
from app.store.tables.activity import EventRow
from app.store.tables.clusters import ClusterRow, TermRow
from app.store.tables.issues import IssueRow
from app.store.tables.queue import Priority
from app.triage import derived, rules_version
from app.verdicts.conclusions.findings import Status
from tests.support.reports import LOADER_ERROR, PASSES, POOLING_ERROR, SIGFPE, SIGFPE_ERROR, TOPK, issue, path
from tests.support.store import Store
from workers.triage_worker import TriageWorker

pytestmark = pytest.mark.both_databases


@pytest.fixture
def upgrade(store, monkeypatch):
    """What a test stores before it calls this is the work of older rules."""
    today = rules_version.RULES_VERSION
    monkeypatch.setattr(rules_version, "RULES_VERSION", "older")

    def upgrade():
        monkeypatch.setattr(rules_version, "RULES_VERSION", today)
        TriageWorker(store.service, "a worker").work()

    return upgrade


def misread(store, right, wrong):
    store.add_misread(right, read_report(replace(right, body=wrong.body)))
    store.settle()


def test_verdicts_change_with_no_new_run(store, upgrade):
    store.add(issue(2, SIGFPE, SIGFPE_ERROR))  # so that the script's diagnosis is there already
    misread(store, issue(1, SIGFPE, SIGFPE_ERROR), issue(1, SIGFPE, POOLING_ERROR))
    assert store.verdicts(1) == {"1.5.1-cpu": "other_failure"}
    runs = len(store.runs())
    upgrade()
    row = store.issue(1)
    assert (row.report.failure.signal, row.status) == ("SIGFPE", "still_broken")
    assert row.cluster_id == store.issue(2).cluster_id
    assert store.verdicts(1) == {"1.5.1-cpu": "reproduced"}
    assert len(store.runs()) == runs


def test_a_changed_script_runs_behind_everything_else(store, upgrade):
    misread(store, issue(1, SIGFPE), issue(1, PASSES))
    upgrade()
    assert [(run.state, run.priority) for run in store.runs()[1:]] == [("queued", Priority.RECOMPUTE)]


def ignore(store):
    store.http.post(
        "/api/decisions", json={"issues": ["acme/nets#1"], "decision": "ignored"}
    ).raise_for_status()


def outcome(store):
    row = store.issue(1)
    return row.status, row.decision, row.return_cause


@pytest.mark.parametrize("read_before", [issue(1, TOPK, POOLING_ERROR), issue(1, PASSES), issue(1, None)])
def test_a_decided_issue_does_not_come_back_for_new_rules(store, upgrade, read_before):
    """The first needs no new run. The others settle as worse only after theirs."""
    misread(store, issue(1, TOPK), read_before)
    ignore(store)
    upgrade()
    store.settle()
    assert outcome(store) == ("still_broken", "ignored", None)
    store.add(issue(1, TOPK))
    store.settle()
    assert outcome(store) == ("still_broken", "ignored", None)


def test_runs_for_new_rules_may_wait_first(make_site, repo):
    site = make_site(require_approval=True)
    with mock.patch.object(reader, "read_some", return_value=[read_report(issue(1))]):
        site.hear(repo.open(1, issue(1, TOPK).body))
    ignore(site)
    site.recompute()
    site.settle()
    site.http.post(f"{path(1)}/approve", data={"script": site.issue(1).report.likeliest.script.hash})
    site.settle()
    assert outcome(site) == ("still_broken", "ignored", None)


def test_new_text_that_arrives_with_new_rules_still_brings_it_back(store, upgrade):
    store.add(issue(1, TOPK, POOLING_ERROR))
    store.settle()
    ignore(store)
    with mock.patch.object(store, "read"):
        store.add(issue(1, TOPK, updated_at=datetime(2030, 1, 1, tzinfo=UTC)))
    upgrade()
    store.settle()
    assert outcome(store) == ("still_broken", None, "worse")


@pytest.mark.parametrize("is_a_setting", [False, True])
def test_another_build_still_brings_it_back_after_new_rules(home, is_a_setting):
    store = Store(home, "1.3.0-cpu")
    store.add(
        issue(
            1,
            f"{PASSES}if mx.__version__ > '1.5':\n    mx.nd.topk(mx.nd.ones(3, dtype='float16')).asnumpy()\n",
        )
    )
    store.settle()
    ignore(store)
    store.recompute()
    if is_a_setting:
        store = Store(home, "1.3.0-cpu 1.5.1-cpu")
        store.recompute()
    else:
        store.http.post(f"{path(1)}/runs", data={"build": "1.5.1-cpu"})
    store.settle()
    assert outcome(store) == ("still_broken", None, "worse")


def test_every_issue_is_reached_and_indexed_anew(store, upgrade):
    for number in range(1, 26):  # more than a batch
        store.add(issue(number, error=POOLING_ERROR))
    terms = len(store.rows(TermRow))
    with store.service.write() as session:
        session.execute(delete(TermRow).where(~TermRow.is_key))
    assert len(store.rows(TermRow)) < terms
    upgrade()
    assert len(store.rows(TermRow)) == terms


def test_opinions_in_an_older_shape_are_replaced(store, upgrade):
    store.add(issue(1, PASSES))
    store.settle()
    with store.service.write() as session:
        session.execute(text("UPDATE issues SET report = '[]', failure = '{}', evidence = '7'"))
        session.execute(text("UPDATE observations SET found = '{}', rules_version = 'older'"))
    upgrade()
    assert store.issue(1).report == read_report(issue(1, PASSES))
    assert len(store.runs()) == 1


def test_a_rule_that_raises_on_one_issue_holds_up_no_other(store, upgrade, monkeypatch, caplog):
    store.add(issue(1, PASSES, POOLING_ERROR))
    store.add_misread(issue(2, SIGFPE), read_report(issue(2, SIGFPE, LOADER_ERROR)))
    cluster_evidence = derived.cluster_evidence

    def faulty(report, assessment):
        return cluster_evidence(report, assessment) if report.failure.file != "pooling.cc" else 1 / 0

    monkeypatch.setattr(derived, "cluster_evidence", faulty)
    upgrade()
    store.settle()
    assert store.issue(2).report == read_report(issue(2, SIGFPE))
    assert store.verdicts(2) == {"1.5.1-cpu": "other_failure"}
    assert all(run.state == "done" for run in store.runs())
    assert "ZeroDivisionError" in caplog.text
    assert "crashgrid failed on this report" in store.issue(1).summary


def test_a_dry_run_shows_a_cluster_change_and_stores_nothing(store, upgrade, crashgrid):
    store.add(issue(1, error=POOLING_ERROR))
    store.do_jobs()
    misread(store, issue(2, error=POOLING_ERROR), issue(2, error=LOADER_ERROR))
    change = "cluster 2 → cluster 1: acme/nets#2"

    preview = crashgrid("recompute", "--dry-run").stdout
    assert change in preview
    assert "nothing was stored" in preview
    assert (store.issue(2).cluster_id, store.issue(2).rules_version) == (2, "older")

    assert crashgrid("recompute").stdout.splitlines()[:-1] == preview.splitlines()[:-1]
    assert store.issue(2).cluster_id == 1
    assert len(store.rows(ClusterRow)) == 2


@pytest.mark.parametrize(("old_status", "is_news"), [("no_script", False), ("blocked", True)])
def test_a_conclusion_that_is_only_reworded_is_no_event(store, old_status, is_news):
    first = store.add(issue(1, None))
    with store.service.write() as session:
        session.execute(
            update(IssueRow).values(
                status=Status(old_status), summary="Old words.", last_conclusion="Old words."
            )
        )
    events = len(store.rows(EventRow))
    store.recompute()
    assert store.issue(1).summary == first.summary
    assert (len(store.rows(EventRow)) > events, store.issue(1).changed_at > first.changed_at) == (
        is_news,
        is_news,
    )
