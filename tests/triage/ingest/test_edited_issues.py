"""Runs belong to scripts, so only a new script costs new runs."""

from datetime import UTC, datetime

import pytest

from app.store.tables.scripts import RevisionRow
from tests.support.reports import PASSES, SIGFPE, SIGFPE_ERROR, body, issue

pytestmark = pytest.mark.both_databases


def test_edited_prose_keeps_the_runs(store):
    store.add(issue(1, PASSES))
    store.settle()
    store.add(issue(1, body=f"Sorry, a typo.\n\n{body(PASSES)}", state="closed"))
    assert (store.issue(1).state, store.verdicts(1)) == ("closed", {"1.5.1-cpu": "passed"})
    assert len(store.runs()) == len(store.rows(RevisionRow)) == 1


def test_an_edited_failure_is_judged_against_the_old_outcomes(store):
    store.add(issue(1, SIGFPE))
    store.settle()
    assert store.verdicts(1) == {"1.5.1-cpu": "other_failure"}
    store.add(issue(1, SIGFPE, SIGFPE_ERROR))
    assert store.verdicts(1) == {"1.5.1-cpu": "reproduced"}
    assert sum(run.purpose == "cell" for run in store.runs()) == 1


def test_an_edited_script_is_run_and_its_cells_forget_the_old_one(store):
    store.add(issue(1, SIGFPE, SIGFPE_ERROR))
    store.settle()
    store.add(issue(1, PASSES, SIGFPE_ERROR))
    assert store.verdicts(1) == {"1.5.1-cpu": "queued"}
    store.settle()
    assert store.verdicts(1) == {"1.5.1-cpu": "passed"}
    assert len(store.rows(RevisionRow)) == 2


def test_a_replaced_script_leaves_the_queue_unless_another_issue_has_it(store):
    store.add(issue(1, SIGFPE))
    store.add(issue(2, SIGFPE))
    store.add(issue(1, PASSES))
    assert len(store.runs()) == 2
    store.add(issue(2, PASSES))
    assert [claim.script.code for claim in iter(store.claim, None)] == [PASSES]


def test_an_older_export_does_not_undo_an_edit(store):
    store.add(issue(1, PASSES, updated_at=datetime(2021, 1, 1, tzinfo=UTC)))
    store.add(issue(1, SIGFPE, updated_at=datetime(2020, 1, 1, tzinfo=UTC)))
    assert [claim.script.code for claim in iter(store.claim, None)] == [PASSES]


def test_issues_with_one_script_share_its_runs_and_keep_their_own_verdicts(store):
    store.add(issue(1, SIGFPE, SIGFPE_ERROR))
    store.add(issue(2, SIGFPE))
    store.settle()
    assert [store.verdicts(n)["1.5.1-cpu"] for n in (1, 2)] == ["reproduced", "other_failure"]
    assert sum(run.purpose == "cell" for run in store.runs()) == 1
