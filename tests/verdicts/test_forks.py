"""Which repeats are forked, and that forks never stand in for a fresh process."""

from collections import Counter
from dataclasses import replace

import pytest

from app.reports.read import read_report
from app.runs.observation import observe
from app.runs.run import Purpose, State
from app.verdicts.assess import assess
from tests.support.outcomes import made_up_outcome
from tests.support.reports import POOLING_ERROR, SIGFPE, SIGFPE_ERROR, TOPK, TOPK_ERROR, issue

OLD, NEW = "1.5.1-cpu", "1.6.0-cpu"
PASS, BUG = (
    made_up_outcome("", 0, imported=True, finished=True),
    made_up_outcome(TOPK_ERROR, 1, imported=True),
)


def settle(outcome_of, code=TOPK, error=TOPK_ERROR, builds=(OLD, NEW)):
    """`outcome_of` takes a build's id, and whether the run is forked."""
    report, runs = read_report(issue(1, code, error)), []
    while wanted := assess(report, builds, runs).wanted_runs:
        for run in wanted:
            forked = run.purpose is Purpose.REPEAT
            outcome = replace(outcome_of(run.build_id, forked), forked=forked)
            runs.append(replace(run, state=State.DONE, observation=observe(outcome)))
    counted = [run for run in runs if run.purpose is not Purpose.DIAGNOSE]
    return assess(report, builds, runs), Counter(
        (run.build_id, run.observation.outcome.forked) for run in counted
    )


def test_each_side_of_a_steady_edge_has_one_fresh_process():
    assessment, counts = settle(lambda build, forked: BUG if build == OLD else PASS)
    assert assessment.conclusion.status == "fixed"
    assert counts == {(OLD, False): 1, (OLD, True): 2, (NEW, False): 1, (NEW, True): 4}


@pytest.mark.parametrize(
    ("code", "error", "failure", "old"),
    [
        (SIGFPE, SIGFPE_ERROR, made_up_outcome(signal="SIGFPE", imported=True), OLD),
        (TOPK, TOPK_ERROR, replace(BUG, exit_code=None, signal="SIGABRT"), OLD),
        (f"import os\nos.environ['MXNET_ENGINE_TYPE'] = 'NaiveEngine'\n{TOPK}", TOPK_ERROR, BUG, OLD),
    ],
    ids=["a signal", "an abort", "a variable before the import"],
)
def test_these_keep_their_fresh_processes(code, error, failure, old):
    assessment, counts = settle(lambda build, forked: failure if build == old else PASS, code, error)
    assert (assessment.conclusion.status, counts) == ("fixed", {(old, False): 3, (NEW, False): 5})


@pytest.mark.parametrize(
    ("build", "in_a_fork"), [(OLD, PASS), (NEW, made_up_outcome(POOLING_ERROR, 1, imported=True))]
)
def test_forks_that_disagree_change_no_verdict_and_are_replaced(build, in_a_fork):
    assessment, counts = settle(
        lambda each, forked: in_a_fork if forked and each == build else BUG if each == OLD else PASS
    )
    assert [(cell.verdict, cell.is_flaky) for cell in assessment.cells] == [
        ("reproduced", False),
        ("passed", False),
    ]
    assert (assessment.conclusion.status, counts[NEW, False]) == ("fixed", 5)


def test_a_fork_that_shows_the_bug_prevents_fixed():
    assessment, _ = settle(lambda build, forked: BUG if build == OLD or forked else PASS)
    assert assessment.conclusion.status == "still_broken"
