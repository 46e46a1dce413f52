"""A build's page compares each issue with the latest earlier release that has judged it."""

from dataclasses import replace

import pytest

from app.libraries.registry import RELEASES
from app.reports.files import digest_of
from app.triage.actions.own_builds import add_build
from app.triage.queue import claims
from tests.support.pages import Page
from tests.support.reports import POOLING_ERROR, RELU, SIGFPE, SIGFPE_ERROR, TOPK, issue
from tests.support.store import Store


def page(store, build, effect):
    return Page(store.http.get(f"/builds/{build}", params={"effect": effect}))


def numbers(store, build, effect):
    links = [link for link in page(store, build, effect).links if link.startswith("/issues/")]
    return [int(link.partition("?")[0].rpartition("/")[2]) for link in links]


def with_own_build(home, tmp_path, release, like, issues):
    """The own build `mine` has the version of `release`, and behaves as the release `like` does."""
    store, wheel = Store(home, release), tmp_path / "mxnet.whl"
    wheel.write_bytes(b"a wheel")
    own = replace(RELEASES.find(release), name="mine", digest=digest_of(b"a wheel"))
    add_build(store.service, own, wheel)
    store.settings.builds = [release, "mine"]
    for each in issues:
        store.add(each)
    while claim := store.claim():
        stand_in = replace(claim, build=RELEASES.find(like)) if claim.build == own else claim
        claims.record(store.service, claim, *store.outcome(stand_in))
    return store


def test_an_own_build_fixes_an_issue_only_if_no_other_claim_is_open(home, tmp_path):
    two_claims = issue(2, TOPK)
    two_claims = replace(two_claims, body=f"{two_claims.body}\nI also get:\n```\n{POOLING_ERROR}\n```")
    store = with_own_build(home, tmp_path, "1.5.1-cpu", "1.6.0-cpu", [issue(1, TOPK), two_claims])
    assert [store.issue(number).status for number in (1, 2)] == ["still_broken"] * 2
    assert [numbers(store, "mine", effect) for effect in ("fixed", "changed")] == [[1], [2]]


def test_a_wrong_result_after_an_undecided_run_is_a_break(home, tmp_path):
    wrong = issue(1, title="A wrong result", body=f"{RELU}.")
    store = with_own_build(home, tmp_path, "1.8.0-cpu", "1.3.0-cpu", [wrong])
    assert store.verdicts(1) == {"1.8.0-cpu": "undecided", "mine": "reproduced"}
    assert numbers(store, "mine", "broke") == [1]


@pytest.mark.both_databases
def test_an_old_signal_is_no_break_and_the_first_release_has_nothing_to_compare_with(home):
    store = Store(home, ["1.5.1-cpu", "1.6.0-cpu"])
    store.add(issue(1, TOPK))
    store.add(issue(2, SIGFPE, SIGFPE_ERROR))
    store.settle()

    assert [numbers(store, "1.6.0-cpu", effect) for effect in ("fixed", "still fails", "broke")] == [
        [1],
        [2],
        [],
    ]
    assert "1.5.1-cpu" in page(store, "1.6.0-cpu", "fixed").text
    assert numbers(store, "1.5.1-cpu", "cannot be compared") == [2, 1]
