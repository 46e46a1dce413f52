"""1.5.1 sits on a branch that 1.6.0 does not descend from."""

import pytest

from app.suspects.query import CommitQuery
from app.suspects.ranking import find_suspects
from app.suspects.release_ranges import Direction

ORDERING = ["src/operator/tensor/ordering_op-inl.h"]
FIX = "Fix topk (#20)"


def suspects(clone, on_branch, on_main, direction=Direction.FIX):
    clone.git("switch", "-q", "-c", "v1.5.x")
    for message in on_branch:
        clone.commit(message, ORDERING)
    clone.tag("1.5.1")
    clone.git("switch", "-q", "main")
    clone.commit("Begin 1.6", ["README.md"])
    for message in on_main:
        clone.commit(message, ORDERING)
    clone.tag("1.6.0")
    return find_suspects(
        clone.path, CommitQuery("mxnet", "1.5.1", "1.6.0", direction, operator="topk")
    ).suspects


@pytest.mark.parametrize(
    "backport",
    [FIX, "[v1.5.x] Fix topk (#20) (#25)", "Backport #19 and #20 (#25)", f"Backports (#25)\n\n* {FIX}"],
)
def test_a_commit_that_the_older_release_has_too_is_no_suspect(clone, backport):
    found = suspects(clone, [backport], [FIX, "Fix topk again (#30)"])

    assert found[0].subject == "Fix topk again (#30)"
    assert FIX not in [suspect.subject for suspect in found]


def test_a_cherry_pick_with_no_number_is_known_by_its_subject(clone):
    assert suspects(clone, ["Fix topk"], ["Fix topk"]) == ()


def test_a_backport_that_was_reverted_does_not_count(clone):
    found = suspects(clone, [f"{FIX} (#25)", f'Revert "{FIX} (#25)" (#26)'], [FIX])

    assert found[0].subject == FIX


def test_a_fix_that_stayed_on_the_branch_explains_a_regression(clone):
    (found,) = suspects(clone, [FIX], [], Direction.REGRESSION)

    assert found.reasons[-1] == "It is on the branch of 1.5.1, and 1.6.0 seems to lack it."
