"""The search among commits, with dice in place of the builds."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from app.builds.commits import CommitRange, MergedCommit
from app.libraries.record import LibraryRecord, LibrarySettings, Release
from app.libraries.registry import register
from app.reports.issue import Issue
from app.reports.read import read_report
from app.runs.observation import observe
from app.runs.run import Purpose, State
from app.verdicts.assess import assess
from app.verdicts.conclusions.findings import summarize
from tests.support.outcomes import made_up_outcome
from tests.support.scripted import ERRORS, PASS, A, raised

BUILDS = ["tally-1.0-cpu", "tally-1.1-cpu"]
COMMITS = CommitRange(tuple(MergedCommit(f"{place:012x}") for place in range(201)), end=200)
FAILS = raised(ERRORS["a"], "/opt/site-packages/tally/sums.py", library="tally")


def searched(fails_on_commit, fails_on_old=lambda: True, cancels=False):
    releases = tuple(Release(version, python="3.13", dependencies=()) for version in ("1.0", "1.1"))
    register(LibraryRecord(LibrarySettings("tally", clone="/clone"), releases))
    report, runs = (
        read_report(
            Issue("It fails", f"```python\nimport tally\ntally.total([])\n```\n{A}", library="tally")
        ),
        [],
    )
    while (
        found := assess(report, BUILDS, runs, narrow=True, find_commits=lambda old, new: COMMITS)
    ).wanted_runs:
        for run in found.wanted_runs:
            release, _, commit = run.build_id.partition("@")
            fails = fails_on_commit(int(commit, 16)) if commit else release == BUILDS[0] and fails_on_old()
            seen = observe(FAILS if fails else replace(PASS, library="tally"))
            if fails is None:
                seen = observe(made_up_outcome(lacks="a worker that has the library's clone"))
            is_cancelled = cancels and commit
            runs.append(
                replace(run, state=State.CANCELLED)
                if is_cancelled
                else replace(run, state=State.DONE, observation=seen)
            )
    return found, {run.build_id for run in runs if run.purpose is Purpose.BISECT}


@pytest.mark.parametrize("fix", [1, 77, 200])
def test_about_the_logarithm_of_the_commits_is_enough(fix):
    found, tried = searched(lambda place: place < fix)
    assert int(found.resolved.commit.sha, 16) == fix
    assert {f"{BUILDS[0]}@{place:012x}" for place in (fix - 1, fix)} <= tried
    assert len(tried) <= 2 + 8
    assert [cell.build.id for cell in found.cells] == BUILDS


@pytest.mark.parametrize("seed", range(4))
def test_a_flaky_crash_is_repeated_enough(seed):
    dice, first = random.Random(seed), iter([True, False])
    found, _ = searched(
        lambda place: place < 77 and dice.random() < 0.5, lambda: next(first, dice.random() < 0.5)
    )
    assert int(found.resolved.commit.sha, 16) == 77


@pytest.mark.parametrize("fails", [True, False])
def test_no_commit_is_named_if_the_ends_do_not_differ(fails):
    found, tried = searched(lambda place: fails)
    assert (found.resolved.commit, found.conclusion.status) == (None, "fixed")
    assert "do not show the change" in summarize(found.conclusion)
    assert len(tried) <= 4


def test_lucky_passes_name_no_commit_although_every_run_of_the_release_failed():
    counts = Counter()

    def fails(place):
        counts[place] += 1
        return place < 77 and counts[place] > 4 * (place == 76)

    assert int(searched(fails)[0].resolved.commit.sha, 16) == 77


def test_commits_that_cannot_run_are_not_said_to_lack_the_change():
    summary = summarize(searched(lambda place: None)[0].conclusion)
    assert "cannot be searched" in summary
    assert "do not show the change" not in summary


def test_a_search_that_was_cancelled_stays_stopped():
    found, tried = searched(lambda place: place < 77, cancels=True)
    assert (found.conclusion.status, len(tried)) == ("fixed", 1)
    assert "has been stopped" in summarize(found.conclusion)
