from dataclasses import replace
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.failures.clusters import Evidence, group_issues


def evidence(keys, operator=None, reproduces="", passes="", is_vague=False):
    return Evidence(frozenset(keys), operator, frozenset(reproduces), frozenset(passes), is_vague)


def groups(**issues):
    return sorted("".join(sorted(group)) for group in group_issues(issues))


def test_an_issue_with_two_signatures_links_both():
    assert groups(a=evidence("k"), b=evidence("kl"), c=evidence("l"), d=evidence("m")) == ["abc", "d"]


def test_empty_evidence_never_matches():
    assert groups(a=evidence(""), b=evidence("")) == ["a", "b"]


def test_different_behaviour_or_operators_keep_issues_apart():
    assert groups(a=evidence("k", reproduces="1", passes="2"), b=evidence("k", reproduces="12")) == ["a", "b"]
    assert groups(a=evidence("k", "topk"), b=evidence("k", "topk"), c=evidence("k", "sort")) == ["ab", "c"]


def test_a_report_that_fits_two_bugs_joins_neither():
    issues = {"a": evidence("k", "topk"), "c": evidence("k"), "d": evidence("k")}
    assert groups(**issues) == ["acd"]
    assert groups(**issues, b=evidence("k", "sort")) == ["a", "b", "c", "d"]


def test_vague_reports_join_a_firm_one_but_not_each_other():
    vague = {"a": evidence("k", is_vague=True), "b": evidence("k", is_vague=True)}
    assert groups(**vague) == ["a", "b"]
    assert groups(**vague, c=evidence("k", "topk")) == ["abc"]


@st.composite
def any_evidence(draw):
    builds = draw(st.dictionaries(st.sampled_from("123"), st.booleans()))
    reproduces = {build for build, fails in builds.items() if fails}
    keys, operator = (
        draw(st.sets(st.sampled_from("klmn"), max_size=2)),
        draw(st.sampled_from([None, None, "x", "y"])),
    )
    return evidence(keys, operator, reproduces, builds.keys() - reproduces, draw(st.booleans()))


@pytest.mark.long
@given(st.lists(any_evidence(), max_size=9), st.randoms())
def test_no_order_matters_and_no_cluster_hides_a_disagreement(found, random):
    issues = list(enumerate(found))
    expected = sorted(map(sorted, group_issues(dict(issues))))
    random.shuffle(issues)
    assert sorted(map(sorted, group_issues(dict(issues)))) == expected
    assert sorted(issue for group in expected for issue in group) == list(range(len(found)))
    assert not any(
        found[a].reason_to_keep_apart(found[b]) for group in expected for a, b in combinations(group, 2)
    )


def test_one_error_at_two_stages_is_two_bugs():
    stages = {1: "dynamo", 2: "inductor", 3: "inductor", 4: None}
    evidence = {number: Evidence(frozenset("k"), stage=stage) for number, stage in stages.items()}
    assert sorted(group_issues(evidence), key=min) == [{1}, {2, 3}, {4}]


def test_wrong_results_are_alike_only_at_one_stage_and_on_the_same_builds():
    one = Evidence(stage="inductor", wrong_in=frozenset({"AvgPool2d", "relu"}), reproduces_on=frozenset("ab"))
    other = replace(one, wrong_in=frozenset({"avg_pool2d"}), reproduces_on=frozenset("a"))
    assert one.shared_wrong_operators(other) == ["AvgPool2d"]
    for change in [{"stage": None}, {"passes_on": frozenset("b")}, {"reproduces_on": frozenset("c")}]:
        assert one.shared_wrong_operators(replace(other, **change)) == []
