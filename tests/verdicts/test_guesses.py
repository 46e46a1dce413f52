"""Runs decide between the scripts of an issue. Here a script's outcome depends on the operator that it calls."""

import pytest

from app.reports.extract.candidates import MAX_CANDIDATES
from app.reports.issue import Comment, Issue
from app.reports.read import read_report
from app.verdicts.cluster_evidence import cluster_evidence
from app.verdicts.conclusions.findings import summarize
from app.verdicts.explanation import explain
from tests.support.outcomes import made_up_outcome
from tests.support.scripted import BUILDS, ERRORS, GENERAL, SEGFAULT, A, B, by_operator, code, read


@pytest.fixture
def judge(settle):
    def judge(body, *comments, title="It crashes", **letters):
        report = read(body, *comments, title=title)
        return report, *settle(report, BUILDS, by_operator(**letters))

    return judge


NOT_OFFERED = {
    "a comment": ("{failure}", f"You could write it so:\n{code('relu')}"),
    "a stranger's problem": ("{failure}", f"I have a similar problem. My code:\n{code('relu')}"),
    "said to work": (f"{{failure}}This works:\n{code('relu')}",),
    "a workaround": (f"{{failure}}## Workaround\n{code('relu')}",),
    "a sentence": ("{failure}I call `mx.nd.relu(mx.nd.ones(2))` somewhere.",),
}


@pytest.mark.parametrize("layout", NOT_OFFERED)
@pytest.mark.parametrize(
    ("failure", "letters", "status"),
    [
        (A, "aa", "still_broken"),
        (A, "pp", "no_script"),
        (GENERAL, "gg", "no_script"),
        (SEGFAULT, "ss", "no_script"),
    ],
    ids=["specific", "passes", "general", "segfault"],
)
def test_a_guess_counts_only_if_it_gives_a_specific_failure(judge, layout, failure, letters, status):
    body, *comments = NOT_OFFERED[layout]
    _, found, runs = judge(body.replace("{failure}", failure), *comments, relu=letters)
    if layout in ("said to work", "a workaround") and letters != "pp":
        status = "still_broken"  # Only words doubt the reporter's own script, and they may be misread.
    assert (found.conclusion.status, bool(runs)) == (status, True)
    assert ("Ask the reporter for a complete script" in summarize(found.conclusion)) == (
        status == "no_script"
    )


def test_code_that_the_traceback_does_not_quote_is_a_guess(judge):
    trace = f'```\nTraceback (most recent call last):\n  File "fit.py", line 8, in <module>\n    net.fit(data)\n{A[4:]}'
    assert judge(f"{trace}My layer:\n{code('relu')}")[1].conclusion.status == "no_script"
    assert judge(f"{trace}## To reproduce\n{code('relu')}")[1].conclusion.status == "not_reproduced"


def test_a_later_correction_is_used_when_the_first_script_does_not_fail_as_reported(judge):
    correction = Comment(f"Sorry, this is the one that fails:\n{code('tanh')}", "ann")
    _, found, _ = judge(code("relu") + A, correction, tanh="ap")
    assert (found.conclusion.status, found.candidate.origin.posts) == ("fixed", (1,))


def test_runs_choose_between_a_setting_that_cures_and_one_that_causes(settle):
    report = read_report(
        Issue("", f"{code('relu')}{SEGFAULT}```\nMXNET_A=1 python a.py\nMXNET_B=1 python a.py\n```")
    )

    def execute(script, build):
        crashes = "MXNET_B" in script.env or ("MXNET_A" in script.env and build == BUILDS[0])
        return (
            made_up_outcome(signal="SIGSEGV", imported=True)
            if crashes
            else made_up_outcome(exit_code=0, imported=True, finished=True)
        )

    found, _ = settle(report, BUILDS, execute)
    assert (found.conclusion.status, found.candidate.script.env) == ("still_broken", {"MXNET_B": "1"})


@pytest.mark.parametrize(
    ("rest", "letters", "status", "says"),
    [
        (code("tanh") + B, "bp", "fixed", "Fixed between"),
        (code("tanh") + B, "bb", "still_broken", "Still broken"),
        (code("tanh") + B, "pp", "likely_fixed", "no run has shown the"),
        (f"On a GPU I get\n{B}", "pp", "likely_fixed", "no run has shown the"),
        (f"This one crashes too:\n{code('tanh')}", "ss", "likely_fixed", "no run has shown the claim"),
        (
            f"And this gives a wrong value:\n{code('tanh')}",
            "pp",
            "likely_fixed",
            "no run has shown the claim",
        ),
        (f"Using tanh instead is no better:\n{code('tanh')}", "aa", "still_broken", "The script is a guess"),
        ("The same happens with `tanh`.", "pp", "likely_fixed", "other cases are said to fail too"),
        (
            "These all give it:\n\n- `mx.nd.relu`\n- `mx.nd.tanh`\n",
            "pp",
            "likely_fixed",
            "other cases are said to fail too",
        ),
        (
            "```python\n# mx.nd.tanh(x)  # fails too\n```",
            "pp",
            "likely_fixed",
            "other cases are said to fail too",
        ),
        (
            "Both mx.nd.relu and mx.nd.tanh (any size) crash.",
            "pp",
            "likely_fixed",
            "other cases are said to fail too",
        ),
        ("mx.nd.tanh fails on these inputs.", "pp", "likely_fixed", "other cases are said to fail too"),
        (
            "Affected operators:\n- `relu`\n- `tanh` with a view\n",
            "pp",
            "likely_fixed",
            "other cases are said to fail too",
        ),
        ("`tanh` crashes too, but `exp` works.", "pp", "likely_fixed", "other cases are said to fail too"),
        ("mx.nd.relu crashes, but mx.nd.tanh works.", "pp", "fixed", "Fixed between"),
        ("These all work:\n- `mx.nd.tanh`\n- `mx.nd.exp`\n", "pp", "fixed", "Fixed between"),
        ("It fails with mxnet.base.MXNetError if `size` is 0.", "pp", "fixed", "Fixed between"),
        ("All of this is about `relu`. Both `tanh` and `exp` work.", "pp", "fixed", "Fixed between"),
        (f"A separate one, also on 1.5.1:\n{B}", "pp", "likely_fixed", "no run has shown the failure"),
        (f"This works:\n{code('tanh')}", "pp", "fixed", "Fixed between"),
        (f"With 1.2.0 the message is\n{B}", "pp", "likely_fixed", "the failure `ValueError: padding"),
        (f"I tried a list instead, and got\n{B}", "pp", "likely_fixed", "the failure `ValueError: padding"),
        ("```\nAborted (core dumped)\n```", "pp", "fixed", "Fixed between"),
    ],
)
def test_fixed_is_true_of_everything_in_the_description(judge, rest, letters, status, says):
    conclusion = judge(code("relu") + A + rest, relu="ap", tanh=letters)[1].conclusion
    assert (conclusion.status, says in summarize(conclusion)) == (status, True)


OTHER_CASES = [
    "relu and tanh crash on an empty array.",
    "Crash in ReLU/tanh.",
    "There is a segfault in tanh, exp and mx.nd.relu.",
    "The same happens with tanh.",
    "Same problem for the tanh operator on int8.",
    "Same for `tanh`!",
    "Also in mx.nd.tanh and mx.nd.exp",
    "It also crashes with sum, but exp works.",
    "FYI `tanh` suffers from the same issue.",
    "relu is fixed on master but mx.nd.tanh still crashes.",
    "tanh crashes too, exp works",
    "relu, where and exp crash",
    "relu_ crashes as well",
    "The pull request fixed relu and `tanh` still crashes.",
    "I tried tanh as a workaround, but it crashes too.",
    "mx.np.tanh crashes too.",
    "sum has the same problem.",
    "The sum operator crashes too.",
    "Same problem with **take** on CUDA.",
    "tanh gives ValueError: the mask has no rows",
    "Same with:\n1. tanh \n2. exp",
    "I see that it fails for tanh as well.",
    "This also affects tanh.",
    "It also happens with:\n\n- tanh\n- exp\n",
    "tanh crashes too.",
    "relu crashes. And tanh too.",
    "- Also in tanh",
    "`tanh()` and exp are also affected.",
    "The tanh operator has the same bug.",
]
NO_OTHER_CASES = [
    "I call relu and it crashes.",
    "It calls relu and crashes.",
    "I call relu, and then it crashes.",
    "I use relu, which fails.",
    "relu and tanh work on 1.2.",
    "relu crashes, but tanh is fine too.",
    "My model has relu and tanh layers.",
    "The same happens with ReLU.",
    "The same happens with master.",
    "Same problem with MXNet 1.4, and the same error with python3.",
    "Same issue with version 1.4.1",
    "I have the same problem in my project.",
    "Sadly, it also happens here.",
    "Does it crash? The same with tanh works.",
    "I am also in favour.",
    "Me too!",
    "Same issue with Colab",
    "The sum is wrong, and I get the same stack trace in the log.",
    "np.tanh gives the same warning.",
    "The bug is in tanh-inl.h",
    "For me the message is ValueError: the mask has no rows in broadcast_add",
]


@pytest.mark.parametrize("author", ["ann", "bob"])
@pytest.mark.parametrize("words", OTHER_CASES + NO_OTHER_CASES)
def test_anyone_can_name_another_case_in_plain_words(judge, words, author):
    found = judge(code("relu") + A, Comment(words, author=author), relu="ap")[1]
    assert found.conclusion.status == ("likely_fixed" if words in OTHER_CASES else "fixed")


@pytest.mark.parametrize(
    ("line", "status"),
    [("print(max(1, 2))", "likely_fixed"), ("max = 2", "likely_fixed"), ("x = mx.nd.ones(2).max()", "fixed")],
)
def test_only_a_use_of_the_operator_covers_another_case(judge, line, status):
    script = code("relu").replace("as mx\n", f"as mx\n{line}\n")
    assert judge(f"{script}{A}mx.nd.max crashes too.", relu="ap")[1].conclusion.status == status


@pytest.mark.parametrize(
    ("title", "author", "comment", "status"),
    [
        ("mx.nd.relu and mx.nd.tanh on an empty array", "ann", "Any news?", "likely_fixed"),
        ("relu and tanh overflow", "ann", "Any news?", "likely_fixed"),
        ("relu on an empty array or list", "ann", "Any news?", "fixed"),
        ("mx.nd.relu on an empty array", "ann", "It is the same with `tanh`.", "likely_fixed"),
        ("mx.nd.relu on an empty array", "bob", "Its code is the same as that of `Kernel`.", "fixed"),
        ("mx.nd.relu on an empty array", "ann", "It also crashes with float16.", "likely_fixed"),
        (
            "mx.nd.relu on an empty array",
            "ann",
            "I get ValueError: the mask has no rows. The same with mx.nd.tanh.",
            "likely_fixed",
        ),
    ],
)
def test_the_title_and_the_reporters_comments_can_name_other_cases(judge, title, author, comment, status):
    found = judge(code("relu") + A, Comment(comment, author=author), title=title, relu="ap")[1]
    assert found.conclusion.status == status


@pytest.mark.parametrize("author", ["ann", "bob"])
@pytest.mark.parametrize(("failure", "letter"), [(A, "a"), (SEGFAULT, "s")])
def test_a_script_in_a_comment_is_a_claim_of_its_own(judge, failure, letter, author):
    comment = Comment(f"This one still crashes:\n{code('tanh')}", author)
    found = judge(code("relu") + failure, comment, relu=f"{letter}p", tanh=letter * 2)[1]
    assert (found.conclusion.status, "tanh" in found.candidate.script.code) == ("still_broken", True)


def test_an_issue_with_two_failures_joins_only_the_cluster_of_the_one_that_speaks(judge):
    report, found, _ = judge(code("relu") + A + code("tanh") + B, relu="ap", tanh="ab")
    keys = " ".join(cluster_evidence(report, found).keys)
    assert ("padding" in keys, "mask" in keys) == (True, False)


def test_the_candidates_and_their_runs_are_capped_and_unrun_scripts_prevent_a_fix(judge):
    report, found, runs = judge(
        code("relu") + A + "".join(f"Or\n{code(f'op{n}')}" for n in range(30)), relu="ap"
    )
    assert len({run.script_hash for run in runs}) == len(report.candidates) == MAX_CANDIDATES
    assert len([run for run in runs if run.script_hash != found.candidate.script.hash]) == 2 * (
        MAX_CANDIDATES - 1
    )
    assert found.conclusion.status == "likely_fixed"


@pytest.mark.parametrize(
    ("body", "letters", "says"),
    [
        (code("relu") + A, "bb", "never failed as reported"),
        (code("relu"), "ap", "Ask the reporter for the text of the error"),
    ],
)
def test_a_script_that_fails_in_some_other_way_is_not_called_not_reproduced(judge, body, letters, says):
    conclusion = judge(body, relu=letters)[1].conclusion
    assert (conclusion.status, says in summarize(conclusion)) == ("blocked", True)


def test_a_blamed_package_prevents_a_fix_only_if_it_changes_with_the_build(judge, settle):
    report, found, _ = judge(code("relu") + A, title="relu fails with NumPy 1.14", relu="ap")
    assert found.conclusion.status == "fixed"
    failed = made_up_outcome(f"Traceback (most recent call last):\n{ERRORS['a']}", 1, imported=True)
    passed = made_up_outcome(exit_code=0, imported=True, finished=True)
    found, _ = settle(
        report, ["1.3.0-cpu", "1.8.0-cpu"], lambda _, build: failed if build < "1.4" else passed
    )
    assert (
        found.conclusion.status,
        "also differ in NumPy (1.14.6 and 1.18.5)" in summarize(found.conclusion),
    ) == ("likely_fixed", True)


def test_each_failure_of_a_session_has_its_own_script(judge):
    session = "".join(f">>> mx.nd.{name}(mx.nd.ones(2))\n{ERRORS['a']}\n" for name in ("relu", "tanh"))
    _, found, _ = judge(f"```\n>>> import mxnet as mx\n{session}```", relu="ap", tanh="aa")
    assert (found.conclusion.status, "relu" in found.candidate.script.code) == ("still_broken", False)


def test_the_reporter_may_add_a_second_bug_in_a_comment():
    comments = (Comment(f"And this:\n{code('tanh')}{B}", "ann"), Comment(code("exp") + A, "bob"))
    report = read_report(Issue("It crashes", code("relu") + A, comments, author="ann"))
    assert [failure.headline for failure in report.failures] == [ERRORS["a"], ERRORS["b"]]


def test_a_hang_in_the_title_is_a_second_failure(judge):
    assert (
        judge(code("relu") + A, title="relu raises, and backward hangs", relu="ap")[1].conclusion.status
        == "likely_fixed"
    )


def test_a_strangers_code_never_shows_a_fix(judge):
    conclusion = judge(A, f"I have a similar problem:\n{code('tanh')}{A}", tanh="ap")[1].conclusion
    assert (conclusion.status, "only a commenter's script" in summarize(conclusion)) == ("likely_fixed", True)


@pytest.mark.parametrize(
    ("body", "comment", "status"),
    [
        (f"{code('relu')}If I change the type to float16, I get\n{A}", "", "blocked"),
        (f"The loop is too long to paste.\n{code('relu')}{A}", "", "blocked"),
        (A, f"I can't reproduce the crash with this:\n{code('relu')}", "no_script"),
        (A, f"Tell us whether this crashes:\n{code('relu')}", "no_script"),
        (f"{code('relu')}{A}Pinning `numpy<1.24` helps.", "", "blocked"),
        (f"{code('relu')}{A}numpy 1.24, Python 3.10", "", "not_reproduced"),
    ],
)
def test_a_pass_is_no_comfort_unless_the_script_is_the_one_that_fails(judge, body, comment, status):
    assert judge(body, comment)[1].conclusion.status == status


@pytest.mark.parametrize(
    ("title", "says"),
    [
        ("relu is slow", "performance"),
        ("How to use relu?", "question"),
        ("Build fails with CMake", "building"),
    ],
)
def test_a_report_of_no_defect_is_not_run(judge, title, says):
    report, found, runs = judge(code("relu"), title=title, relu="ss")
    assert (found.conclusion.status, says in summarize(found.conclusion), runs) == ("not_a_crash", True, [])
    assert not cluster_evidence(report, found).keys


def test_the_explanation_tells_the_fate_of_each_block(judge):
    fragment = "```python\nmx.nd.dot(weights, batch)\n```\n"
    report, found, _ = judge(f"This works:\n{code('tanh')}but\n{code('relu')}{A}", fragment, relu="aa")
    assert [(block.place, block.fate) for block in explain(report, found).blocks] == [
        (
            "the description",
            "Kept as a guess, because its code is said to work. "
            "It is not run, because another script comes first or replaces it.",
        ),
        ("the description", "Kept, as offered to show the defect. It is the issue's script."),
        ("the description", "Dropped, because it is read as the reported failure."),
        ("comment 1", "Dropped, because its code uses `batch`, `weights` without defining it."),
    ]


@pytest.mark.parametrize(("letters", "verdict"), [("ao", "other_failure"), ("po", "skipped")])
def test_a_request_for_a_build_option_is_a_new_failure_if_the_bug_needed_none(judge, letters, verdict):
    assert judge(code("relu") + A, relu=letters)[1].cells[-1].verdict == verdict


def test_a_comment_may_use_the_descriptions_definition_although_another_comment_replaced_it(judge):
    define = (
        "```python\nimport mxnet as mx\ndef layer():\n    return mx.nd.{}(mx.nd.ones(shape))\n```\n".format
    )
    call = "This fails:\n```python\nshape = 2\nlayer()\n```"
    _, found, _ = judge(define("relu") + A, f"Write it so:\n{define('tanh')}", call, relu="aa")
    assert (found.conclusion.status, found.candidate.origin.posts) == ("still_broken", (0, 2))


def test_an_import_that_works_here_is_not_called_not_reproduced(settle):
    report = read_report(Issue("", f"```python\nimport mxnet\n```\n{SEGFAULT}"))
    found, _ = settle(
        report, BUILDS, lambda *_: made_up_outcome(exit_code=0, imported=True, finished=True, was_idle=True)
    )
    assert (found.conclusion.status, "how the library was installed" in summarize(found.conclusion)) == (
        "blocked",
        True,
    )


def test_a_guess_that_only_fails_in_a_new_way_leaves_a_fix_alone(judge):
    _, found, _ = judge(f"{code('relu')}{A}This works:\n{code('tanh')}", relu="ap", tanh="ab")
    assert (found.conclusion.status, found.candidate.is_guess) == ("fixed", False)


@pytest.mark.parametrize(("author", "status"), [("ann", "fixed"), ("bob", "likely_fixed")])
def test_a_smaller_script_shows_a_fix_with_no_word_that_it_fails(judge, author, status):
    comment = Comment(f"One call is enough:\n{code('tanh')}", author)
    assert judge(A, comment, tanh="ap")[1].conclusion.status == status
