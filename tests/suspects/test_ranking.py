from dataclasses import replace

import pytest
from pydantic import TypeAdapter

from app.builds.build import Backend
from app.suspects.query import CommitQuery
from app.suspects.ranking import Suspects, find_suspects
from app.suspects.release_ranges import Direction

POOLING, ORDERING = "src/operator/nn/pooling.cc", "src/operator/tensor/ordering_op-inl.h"
WITHOUT_CHECK = {POOLING: "NNVM_REGISTER_OP(Pooling)\n"}

BARE = CommitQuery("mxnet", "1.5.1", "1.6.0", Direction.FIX)
CHECK = replace(BARE, file="pooling.cc", check="Check failed: fits: the kernel is wider than the input")
TOPK = replace(BARE, operator="topk", called=("topk",), dtypes=("float16",))


@pytest.fixture
def between(clone):
    """Makes these commits from 1.5.1 to 1.6.0, and returns the subjects of a lead's suspects."""

    def between(lead, *commits):
        clone.tag("1.5.1")
        for commit in commits:
            clone.commit(*commit)
        clone.tag("1.6.0")
        return [suspect.subject for suspect in find_suspects(clone.path, lead).suspects]

    return between


def test_removing_the_check_outranks_touching_its_file(between, clone):
    subjects = between(CHECK, ("Relax a limit", WITHOUT_CHECK), ("Tidy", [POOLING]), ("Other", ["src/io.cc"]))
    found = find_suspects(clone.path, CHECK)

    assert (subjects[0], found.commits) == ("Relax a limit", 3)
    assert found.suspects[0].reasons[0] == f"It removes the failure's text in {POOLING}."
    assert (
        found.suspects[0].url == f"https://github.com/apache/mxnet/commit/{clone.git('rev-parse', 'HEAD~2')}"
    )


def test_a_check_that_is_only_wrapped_anew_is_not_removed(between):
    wrapped = 'CHECK(fits)\n  << "the kernel is wider "\n  << "than the input";\nNNVM_REGISTER_OP(Pooling)\n'

    assert between(CHECK, ("Format", {POOLING: wrapped}), ("Tidy", [POOLING])) == []


def test_an_operator_is_found_through_the_file_that_registers_it(between):
    subjects = between(TOPK, ("Let TopK take fp16", [ORDERING]), ("Speed up TopK", [ORDERING]))

    assert subjects == ["Let TopK take fp16", "Speed up TopK"]


@pytest.mark.parametrize(
    ("words", "counts"),
    [
        ("Fixes #101", True),
        ("See https://github.com/apache/incubator-mxnet/issues/101.", True),
        ("It fixes issue 101", True),
        ("Fixes #1010", False),
        ("Takes dmlc/tvm#101", False),
    ],
)
def test_a_reference_to_the_issue(between, words, counts):
    subjects = between(replace(BARE, issue_number=101), (f"A change\n\n{words}", ["src/io.cc"]))

    assert subjects == ["A change"] * counts


@pytest.mark.parametrize(("backend", "subjects"), [(Backend.CPU, []), (Backend.MKLDNN, ["Fix topk, MKLDNN"])])
def test_only_what_goes_into_the_failing_build_counts(between, backend, subjects):
    commits = [
        ("Fix topk's page", ["docs/topk.md"]),
        ("Fix topk's test", ["tests/python/test_topk.py"]),
        ("Fix topk, CUDA", ["src/operator/tensor/ordering_op.cu"]),
        ("Fix topk, MKLDNN", ["src/operator/nn/mkldnn/mkldnn_topk.cc"]),
    ]

    assert between(replace(TOPK, backend=backend), *commits) == subjects


def test_a_sweeping_commit_is_no_suspect(between):
    assert between(CHECK, ("Add licences", [POOLING, *(f"src/{n}.cc" for n in range(40))])) == []


def test_at_most_five_are_shown(between):
    parts = [(f"Fix topk, part {n}", [ORDERING]) for n in range(7)]

    subjects = between(replace(TOPK, issue_number=101), ("Fix topk (#101)", [ORDERING]), *parts)

    assert (len(subjects), subjects[0]) == (5, "Fix topk (#101)")


def test_none_is_shown_where_too_many_are_alike(between):
    assert between(TOPK, *[(f"Fix topk, part {n}", [ORDERING]) for n in range(7)]) == []


def test_words_that_the_file_has_many_times_pick_out_no_check(between, clone):
    lines = [f'LOG(FATAL) << "{what} is not supported";\n' for what in "abcdef"]
    clone.commit("Refuse things", {POOLING: "".join(lines)})
    lead = replace(CHECK, check="int8 is not supported")

    assert between(lead, ("Drop a", {POOLING: "".join(lines[1:])}), *[("Tidy", [POOLING])] * 3) == []


def test_code_for_the_data_type_counts_and_cpps_own_bool_does_not(between):
    kernel = "MSHADOW_TYPE_SWITCH_WITH_BOOL(flag)\n"
    commits = ("Backports", {ORDERING: kernel}), ("Add a shape", {ORDERING: f"{kernel}inline bool Shape()\n"})

    assert between(replace(BARE, file="ordering_op-inl.h", dtypes=("bool",)), *commits) == ["Backports"]


def test_calls_that_only_sum_up_a_result_count_for_less(between):
    lead = replace(BARE, called=("sum", "topk", "max"))

    assert between(lead, ("Fix topk", [ORDERING]), ("Fix sum", ["src/operator/sum.cc"])) == ["Fix topk"]


@pytest.mark.parametrize(
    ("lead", "why"), [(BARE, "names no source file"), (CHECK, "none stands out"), (TOPK, "No commit touches")]
)
def test_weak_evidence_shows_none_and_says_why(between, clone, lead, why):
    assert between(lead, *[(f"Tidy {n}", [POOLING]) for n in range(3)]) == []
    assert why in find_suspects(clone.path, lead).why_none


def test_the_lead_and_the_result_can_be_cached_as_json(between, clone):
    between(CHECK, ("Relax a limit", WITHOUT_CHECK))

    for kind, value in (
        (CommitQuery, CHECK),
        (CommitQuery, TOPK),
        (Suspects, find_suspects(clone.path, CHECK)),
    ):
        loaded = TypeAdapter(kind).validate_json(TypeAdapter(kind).dump_json(value))
        assert {loaded} == {value}


def test_a_close_rival_is_shown_though_it_would_not_be_alone(between):
    commits = ("Fix topk", ["src/io.cc"]), ("Refactor", [ORDERING]), ("Tidy", [ORDERING])

    assert between(TOPK, *commits) == ["Fix topk", "Tidy", "Refactor"]
