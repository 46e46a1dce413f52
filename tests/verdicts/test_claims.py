"""An issue is fixed only when every claim was shown, and is gone on a later build than it was made on."""

from dataclasses import replace
from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.builds.build import Backend, Build
from app.builds.catalogue import Catalogue
from app.libraries.registry import RELEASES
from app.reports.edits import Edit, apply_edit
from app.reports.issue import Comment
from app.reports.kind import ReportKind
from app.reports.origin import Origin, OriginKind
from app.reports.report import Report
from app.reports.script import Script
from app.verdicts.conclusions.findings import summarize
from tests.support.outcomes import made_up_outcome
from tests.support.scripted import (
    BUILDS,
    ERRORS,
    PASS,
    SEGFAULT,
    A,
    B,
    by_operator,
    code,
    raised,
    read,
    settled,
)

RELU = code("relu") + A


def judged(report, **letters):
    found = settled(report, by_operator(**letters))[0]
    return found.conclusion.status, [each.state for each in found.claims], summarize(found.conclusion)


def edited(report, *operators, kind=OriginKind.EDIT, **typed):
    calls = "".join(f"y = mx.nd.{name}(mx.nd.ones(1))\n" for name in operators)
    return apply_edit(report, Edit(Script(f"import mxnet as mx\n{calls}"), **typed), Origin(kind))


def test_a_script_with_its_failure_is_one_claim_however_often_that_is_pasted():
    report = read(f"{RELU}Shorter:\n```\nValueError: the mask has no\n```\n", Comment(f"Me too:\n{A}", "bob"))
    assert [claim.text for claim in report.claims] == [ERRORS["a"]]
    assert judged(report, relu="ap")[:2] == ("fixed", ["gone"])


def test_the_summary_names_every_open_claim_in_one_sentence():
    report = read(f"{RELU}On a GPU I get\n{B}", "tanh crashes too.", f"This fails:\n{code('exp')}")
    status, states, summary = judged(report, relu="ap")
    assert (status, states) == ("likely_fixed", ["gone", "open", "open", "open"])
    [sentence] = [each for each in summary.split(". ") if each.startswith("However")]
    assert all(words in sentence for words in ("padding cannot", "`tanh`", "in comment 2"))


def test_a_dismissed_claim_no_longer_counts():
    report = read(RELU, f"This fails:\n{code('exp')}{B}")
    second = report.claims[1].key
    assert judged(report, relu="ap", exp="aa")[0] == "still_broken"
    assert judged(report.with_dismissed([second]), relu="ap", exp="aa")[:2] == (
        "fixed",
        ["gone", "dismissed"],
    )
    assert judged(report.with_dismissed([each.key for each in report.claims]))[0] == "not_a_crash"


def test_a_commenters_script_does_not_answer_for_the_reporters():
    on_gpu = code("relu").replace("ones(2)", "ones(2, mx.gpu())") + SEGFAULT
    status, _, summary = judged(
        read(on_gpu, Comment(f"This reproduces it:\n{code('tanh')}", "bob")), tanh="sp"
    )
    assert (status, "only a commenter's script" in summary) == ("likely_fixed", True)


@pytest.mark.parametrize(
    ("words", "comment", "day", "status"),
    [
        ("mxnet 1.5.1", "", None, "fixed"),
        ("mxnet 1.8.0", "", None, "likely_fixed"),
        ("mxnet 1.8", "", None, "likely_fixed"),
        ("mxnet 1.8.0b20200901", "", None, "fixed"),
        ("mxnet 1.9.0b20210401", "", None, "likely_fixed"),
        ("mxnet 1.5.1", "It still crashes on 1.8.0.", None, "likely_fixed"),
        ("mxnet 1.5.1", "It works on 1.8.0.", None, "fixed"),
        ("", "", datetime(2020, 1, 1, tzinfo=UTC), "fixed"),
        ("", "", datetime(2021, 6, 1, tzinfo=UTC), "likely_fixed"),
        ("mxnet 1.5.1", "", datetime(2021, 6, 1, tzinfo=UTC), "fixed"),
    ],
)
def test_a_fix_must_come_after_the_version_of_the_claim(words, comment, day, status):
    assert judged(read(RELU + words, Comment(comment, "ann"), created_at=day), relu="ap")[0] == status


def test_passes_on_older_builds_say_nothing_about_a_nightly():
    status, _, summary = judged(read(f"{RELU}mxnet 1.9.0b20210401"))
    assert (status, "a nightly of 1.9.0" in summary) == ("blocked", True)


def test_text_that_was_not_read_is_an_open_claim():
    log = "epoch 1: loss 0.5, and so on for the rest of this line\n" * 4000
    status, states, summary = judged(
        read(RELU, log, log, f"This still crashes:\n{code('tanh')}"), relu="ap", tanh="aa"
    )
    assert (status, states, "was not read" in summary) == ("likely_fixed", ["gone", "open"], True)


@pytest.mark.parametrize("kind", [OriginKind.EDIT, OriginKind.MINIMIZED, OriginKind.PROPOSAL])
def test_an_edit_replaces_the_script_of_one_claim(kind):
    report = read(RELU, "tanh crashes too.")
    assert judged(edited(report, "relu", kind=kind), relu="ap")[:2] == ("likely_fixed", ["gone", "open"])
    assert judged(edited(report, "tanh", kind=kind), relu="ap", tanh="ap")[:2] == ("fixed", ["gone", "gone"])
    assert judged(edited(report, "tanh", kind=kind), relu="aa", tanh="ap")[0] == "still_broken"


def test_an_edit_that_expects_another_failure_says_so():
    found = settled(edited(read(RELU), "relu", expected=ERRORS["b"]), by_operator(relu="bb"))[0]
    assert "an edit expects, and not by the report's" in summarize(found.conclusion)


def test_an_issue_that_could_not_be_read_is_judged_by_a_maintainers_script():
    edit = Edit(Script("import torch\ntorch.ones(2).flip(0)\n"), ERRORS["a"])
    report = apply_edit(Report(fault="it took too long"), edit, Origin(OriginKind.EDIT))
    found = settled(report, lambda *_: raised(ERRORS["a"], library="pytorch"), ["torch-2.14.1-mkldnn"])[0]
    assert (report.library, found.conclusion.status) == ("pytorch", "still_broken")


def test_own_builds_decide_nothing():
    own = [Build("mxnet", f"2.{n}.0", Backend.CPU, "a.whl", f"pr-{n}", "0" * 64) for n in (1, 2)]
    catalogue = Catalogue([*RELEASES.builds.values(), *own])
    execute = lambda _, build: PASS if build.startswith("pr") else raised(ERRORS["a"])  # noqa: E731
    conclusion = settled(read(RELU), execute, [*BUILDS, "pr-1", "pr-2"], catalogue)[0].conclusion
    assert (conclusion.status, "passes on pr-2" in summarize(conclusion)) == ("still_broken", True)


def test_a_bug_that_may_stay_on_one_backend_has_one_answer_with_and_without_narrowing(settle):
    def execute(script, build):
        return raised(ERRORS["a"]) if build.endswith("cpu") or build < "1.7" else PASS

    builds = ["1.6.0-cpu", "1.6.0-mkldnn", "1.9.1-mkldnn"]
    answers = {settle(read(RELU), builds, execute, narrow)[0].conclusion.status for narrow in (False, True)}
    assert answers == {"likely_fixed"}


def test_a_crash_that_became_an_ordinary_error_is_likely_fixed():
    status, _, summary = judged(read(code("relu") + SEGFAULT), relu="sb")
    assert (status, "refuses the input with `ValueError: padding" in summary) == ("likely_fixed", True)
    assert judged(read(RELU), relu="ab")[0] == "changed"


def test_a_traceback_that_ends_in_a_package_blames_it():
    trace = raised(ERRORS["a"], "/env/site-packages/numpy/_core/numeric.py").output.replace(
        "call()", "mx.nd.relu(mx.nd.ones(2))"
    )
    status, _, summary = judged(read(f"{code('relu')}```\n{trace}\n```"))
    assert (status, "NumPy" in summary) == ("blocked", True)


def test_a_failure_that_comes_with_a_new_numpy_is_not_called_a_regression():
    error = "ValueError: Unable to avoid copy while creating an array"
    report = read(
        f"```python\nimport numpy, torch\nnumpy.array(torch.ones(2), copy=False)\n```\n```\n{error}\n```"
    )
    old, new = replace(PASS, library="pytorch"), raised(error, "script.py", library="pytorch")
    builds = ["torch-2.3.1-mkldnn", "torch-2.4.1-mkldnn"]
    conclusion = settled(report, lambda _, build: old if build == builds[0] else new, builds)[0].conclusion
    assert (conclusion.regression, "NumPy (1.26.4 and 2.1.3)" in summarize(conclusion)) == (False, True)


def test_a_guess_that_gets_further_on_the_newest_build_is_not_still_broken():
    report = read(
        f"{A}```python\nimport mxnet as mx\nmx.nd.relu(mx.nd.ones(2))\ndef later():\n    return size\nlater()\n```"
    )
    further = raised("NameError: name 'size' is not defined", "script.py", line=5)
    found = settled(report, lambda _, build: raised(ERRORS["a"]) if build == BUILDS[0] else further)[0]
    assert (found.candidate.is_guess, found.conclusion.status) == (True, "likely_fixed")


@pytest.mark.parametrize(("letters", "status"), [("aa", "still_broken"), ("pp", "not_a_crash")])
def test_a_question_is_run_once_it_has_a_pasted_failure(letters, status):
    report = replace(read(RELU), kind=ReportKind.NONE)
    assert judged(report, relu=letters)[0] == status


@pytest.mark.parametrize(("newest", "status"), [("3", "not_a_crash"), ("2", "likely_fixed")])
def test_the_output_in_a_question_is_a_defect_once_the_library_has_changed_it(newest, status):
    body = "```python\nimport mxnet as mx\nprint(mx.nd.ones(2).sum())\n```\n```\n3\n```\nIs there a way to round it?"
    printed = dict(zip(BUILDS, ["3", newest], strict=True))
    found = settled(
        read(body, title="How to sum?"), lambda _, build: replace(PASS, printed=(((2,), printed[build]),))
    )[0]
    assert (found.cells[0].verdict, found.conclusion.status) == ("reproduced", status)


OPERATORS = ["relu", "tanh", "sigmoid", "softmax"]
operators = st.sampled_from(OPERATORS)
failures = st.sampled_from(["", A, B, SEGFAULT])
intros = st.sampled_from(
    ["", "This fails:", "This works:", "## Workaround", "I have a similar problem.", "Fixed!"]
)
posts = st.one_of(
    st.builds(lambda intro, name, failure: f"{intro}\n{code(name)}{failure}", intros, operators, failures),
    operators.map("{} crashes too.".format),
    st.sampled_from(["This is fixed on 1.8.0.", "Please ignore the above.", "Works for me.", B]),
)
comments = st.builds(Comment, posts, st.sampled_from(["ann", "bob", None]))
outcomes = st.fixed_dictionaries(
    dict.fromkeys(OPERATORS, st.sampled_from(["ap", "ap", "pp", "aa", "bp", "sp", "ss"]))
)
descriptions = st.builds(
    lambda failure, rest: code("relu") + failure + "\n".join(rest),
    st.sampled_from([A, SEGFAULT]),
    st.lists(posts, max_size=2),
)
quick = settings(max_examples=100)


def unproved(found):
    return {each.claim.key for each in found.claims if each.state != "gone"}


@quick
@given(descriptions, st.lists(comments, max_size=2), comments, outcomes)
def test_a_comment_closes_no_claim_unless_its_script_shows_it(body, earlier, comment, letters):
    before, after = (
        settled(read(body, *some), by_operator(**letters))[0] for some in (earlier, [*earlier, comment])
    )
    if after.conclusion.status == "fixed":
        assert not unproved(after)
        assert {each.claim.text for each in before.claims} <= {each.claim.text for each in after.claims}
        assert before.conclusion.status == "fixed" or "```python" in comment.body


@quick
@given(
    descriptions, st.lists(comments, max_size=2), operators, st.sampled_from(list(OriginKind)[-4:]), outcomes
)
def test_an_edit_or_a_kept_script_closes_only_claims_that_it_shows(body, thread, operator, kind, letters):
    report = read(body, *thread)
    before, after = (
        settled(each, by_operator(**letters))[0] for each in (report, edited(report, operator, kind=kind))
    )
    if after.conclusion.status == "fixed":
        assert not unproved(after)
        closed = [each for each in after.claims if each.claim.key in unproved(before)]
        assert all(
            each.tried.candidate.origin.kind is kind
            for each in closed
            if not each.claim.is_edited
            and each.claim.key in {c.claim.key for c in before.claims if c.state == "open"}
        )
        assert sum(claim.is_edited for claim in (each.claim for each in after.claims)) == 1


@quick
@given(descriptions, st.lists(comments, max_size=6), outcomes)
def test_no_offered_script_is_unrun_or_failing_in_a_fixed_issue(body, thread, letters):
    report = read(body, *thread)
    found, runs = settled(report, by_operator(**letters))
    if found.conclusion.status == "fixed":
        on_newest = {run.script_hash: run.observation.outcome for run in runs if run.build_id == BUILDS[-1]}
        offered = [each.script.hash for each in report.candidates if not each.is_guess]
        assert all(on_newest.get(script_hash, made_up_outcome()).finished for script_hash in offered)


@pytest.mark.parametrize("author", ["ann", "bob"])
def test_an_error_in_a_comment_is_a_claim_that_no_other_script_has_to_avoid(author):
    report = read(code("relu") + SEGFAULT, Comment(f"With another input I get\n{B}", author))
    assert judged(report, relu="sp")[:2] == ("likely_fixed", ["gone", "open"])
    assert judged(report, relu="sb")[0] == "likely_fixed"


def test_a_commenters_script_is_judged_by_the_error_below_it():
    assert (
        judged(read(RELU, Comment(f"This fails:\n{code('tanh')}{B}", "bob")), relu="ap", tanh="bb")[0]
        == "still_broken"
    )


def test_a_regression_is_not_taken_for_the_error_that_a_report_misses():
    assert (
        judged(read(f"{RELU}With mxnet 1.8.0. Before that there was no error."), relu="pa")[0]
        == "still_broken"
    )
    assert judged(read(f"{RELU}Before that there was no error."), relu="pa")[0] == "still_broken"


PADDING = "We train a large network on many images every night. " * 130
LOGS = "".join(f"```\n{f'step {number} is done, and ' * 22}\n```\n\n" for number in range(70))


@pytest.mark.parametrize(
    "posts",
    [
        ["MXNet 1.5.1\n\n" + RELU, f"{PADDING}It still crashes on 1.9.1."],
        [f"MXNet 1.5.1\n\n{RELU}\n{PADDING}\n\nIt still crashes on 1.9.1."],
        [f"MXNet 1.5.1\n\n{RELU}\n{PADDING}tanh crashes too."],
    ],
    ids=["a version in a comment", "a version in the description", "another case"],
)
def test_a_long_text_hides_no_reason_to_doubt_a_fix(posts):
    assert judged(read(*posts), relu="ap")[0] == "likely_fixed"


def test_long_logs_leave_room_for_what_the_report_calls_right():
    report = read(f"{code('relu')}{SEGFAULT}\n{LOGS}Expected output:\n```\n{'[1. 2. 3.] ' * 60}\n```\n")
    assert [quote.side for quote in report.quotes].count("right") == 1
