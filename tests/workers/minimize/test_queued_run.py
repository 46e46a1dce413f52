"""A search in the service, from the request to the trial that it offers, on real builds."""

import threading

import pytest

from app.errors import InputError
from app.store.tables.issues import load_issue
from app.store.tables.runs import MinimizationRow
from app.triage.actions.minimizing import start_minimizing
from app.triage.maintenance.erasing import erase_leftovers
from app.triage.queue import claims
from app.triage.queue.requests import issue_runs
from app.triage.refresh import assessment_of
from app.triage.trials import judge_trial, select_trials
from tests.support.reports import RELU, TOPK, TOPK_ERROR, WANTED_ERROR, issue
from tests.support.store import Store
from workers.builds.install import ensure_build
from workers.executor import Executor
from workers.minimize.queued_run import minimize_run

pytestmark = pytest.mark.long

NOISE = "print(mx.nd.zeros(4))\n"
NOISY_TOPK = TOPK.replace("x = ", f"{NOISE}x = ")


def request_search(home, builds, title, body):
    store = Store(home, builds)
    store.add(issue(1, title=title, body=body))
    store.settle()
    with store.service.write() as session:
        start_minimizing(session, load_issue(session, store.issue(1).id), store.settings)
    return store


def finish_search(store):
    """Return the issue's assessment, and the trials."""
    claim = store.claim()
    environment = ensure_build(store.settings.cache, claim.build)
    outcome, smaller = minimize_run(
        Executor(store.settings), environment, claim, 600, threading.Event(), print
    )
    claims.record(store.service, claim, outcome, environment.fingerprint, smaller)
    store.settle()
    with store.service.read() as session:
        row = load_issue(session, store.issue(1).id)
        own, runs = assessment_of(session, row, store.settings), issue_runs(session, row)
        return own, [judge_trial(session, row, each, own, runs) for each in select_trials(session, row)]


CASES = {
    "the right result": ("1.3.0-cpu", "A wrong result", f"{RELU}, not [nan, 1].", "wrong_result", "fixed"),
    "a missing error": (
        "1.6.0-cpu",
        "np.vsplit accepts a vector",
        WANTED_ERROR.replace(">>> mx.np.vsplit", f">>> {NOISE}>>> mx.np.vsplit"),
        "no_error",
        "fixed",
    ),
    "a quoted error": (
        "1.5.1-cpu",
        "topk fails",
        f"```python\n{NOISY_TOPK}```\nIt crashes, and says that this operation does not support float16.",
        "quoted",
        "fixed",
    ),
    "a marked line": (
        "1.5.1-cpu",
        "It crashes",
        f"```python\n{NOISY_TOPK.replace('asnumpy())', 'asnumpy())  # error')}```",
        "marked_line",
        "fixed",
    ),
}


@pytest.mark.parametrize(("build", "title", "body", "reason", "status"), CASES.values(), ids=CASES)
@pytest.mark.thorough
def test_the_trial_is_judged_like_the_original(home, build, title, body, reason, status):
    own, [trial] = finish_search(request_search(home, [build, "1.8.0-cpu"], title, body))
    assert own.cells[0].reason.name.lower() == reason
    assert len(trial.edit.script.code) < len(own.candidate.script.code)
    assert [cell.verdict for cell in trial.assessment.cells] == [cell.verdict for cell in own.cells]
    assert (own.conclusion.status, trial.assessment.conclusion.status) == (status, status)


def test_a_missing_error_needs_a_build_that_raises_it(home):
    with pytest.raises(InputError, match="only with a build that raises the error"):
        request_search(home, ["1.6.0-cpu"], "np.vsplit accepts a vector", WANTED_ERROR)


def test_the_smaller_script_never_replaces_that_of_another_claim(home):
    other = "import mxnet as mx\nprint(mx.nd.topk(mx.nd.ones(2, dtype='float32')))\n"
    body = f"```python\n{NOISY_TOPK}```\n```\n{TOPK_ERROR}\n```\nThis also crashes:\n```python\n{other}```"
    store = request_search(home, ["1.5.1-cpu", "1.8.0-cpu"], "topk fails", body)
    own, [trial] = finish_search(store)
    assert [each.claim.is_edited for each in trial.assessment.claims] == [True, False]
    assert store.rows(MinimizationRow)[0].defect == own.cells[0].observed


def test_erasing_drops_a_waiting_search_that_quotes_the_report(home):
    store = request_search(home, ["1.3.0-cpu", "1.8.0-cpu"], "A wrong result", f"{RELU}.")
    assert store.rows(MinimizationRow)[0].defect.results[0].wrong == "[0, 1]"
    with store.service.write() as session:
        row = load_issue(session, store.issue(1).id)
        row.must_erase = True
        erase_leftovers(session, row)
    assert store.rows(MinimizationRow) == []
