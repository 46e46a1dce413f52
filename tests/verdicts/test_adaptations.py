"""Guesses that change the reporter's code count only if a real build then gives the reported failure."""

from pathlib import Path

import pytest

from app.reports.adapt.apply import MAX_ADAPTED
from app.reports.issue import Issue
from app.reports.read import read_report
from app.reports.report import Change
from app.verdicts.conclusions.findings import summarize
from app.verdicts.report_json import report_json
from tests.support.outcomes import made_up_outcome
from tests.support.reports import GPU_ERROR, NEEDS_GPU, POOLING_ERROR, TOPK, TOPK_ERROR, body

OLD, NEW = "1.5.1-cpu", "1.8.0-cpu"
ON_GPU = TOPK.replace("dtype=", "ctx=mx.gpu(0), dtype=")
PRETRAINED = (
    "import mxnet as mx\nnet = mx.gluon.model_zoo.vision.squeezenet1_1(pretrained=True)\n"
    "y = net(mx.nd.ones((1, 3, 224, 224))).astype('float16')\nprint(mx.nd.topk(y, k=2).asnumpy())\n"
)


def adaptations(assessment):
    return [each.text for each in assessment.candidate.adaptations] if assessment.candidate else None


@pytest.mark.parametrize(
    ("code", "words"),
    [
        (TOPK.replace("k=2)", "k=2))"), "`y = mx.nd.topk(x, k=2))` became `y = mx.nd.topk(x, k=2)`"),
        (TOPK.replace("'float16')", "'float16'"), "became `x = mx.nd.ones((2, 3), dtype='float16')`"),
        (TOPK.replace("x = ", "scores = ").replace("topk(x", "topk(scoers"), "`scoers` became `scores`"),
        (PRETRAINED, "the weights are untrained"),
    ],
    ids=["stray bracket", "missing bracket", "misspelt name", "untrained weights"],
)
def test_an_adapted_script_that_fails_as_reported_becomes_the_script(triage, code, words):
    assessment = triage(body(code), OLD)
    [adaptation] = adaptations(assessment)
    assert (assessment.conclusion.status, words in adaptation) == ("still_broken", True)
    assert f"The script was adapted: {adaptation.partition(':')[0]}." in summarize(assessment.conclusion)


def test_a_commented_out_setting(triage):
    text = (Path(__file__).with_name("misleading") / "commented-out-trigger.md").read_text()
    assessment = triage(text, "1.9.1-mkldnn")
    assert (assessment.conclusion.status, adaptations(assessment)) == (
        "still_broken",
        ["a line was uncommented: `groups = 0`"],
    )


HALF = "import mxnet as mx\nx = mx.nd.ones((2, 3), dtype='float16')\n"


def guesses(code):
    return [
        [each.text for each in candidate.adaptations]
        for candidate in read_report(Issue("", body(code))).candidates[1:]
    ]


@pytest.mark.parametrize(
    ("code", "adaptation"),
    [
        ("# mx.nd.topk(x).asnumpy()", "a line was uncommented: `mx.nd.topk(x).asnumpy()`"),
        ("# y = mx.nd.topk(x)\ny = x + 1\ny.asnumpy()", "a line was uncommented: `y = mx.nd.topk(x)`"),
        ("def best(k=2):\n    mx.nd.topk(x, k=k).asnumpy()", "an unused function was called: `best()`"),
    ],
    ids=["last line", "variant", "function"],
)
def test_code_that_the_script_never_runs_is_tried(triage, code, adaptation):
    assessment = triage(body(f"{HALF}{code}\n"), OLD)
    assert (assessment.conclusion.status, adaptations(assessment)) == ("still_broken", [adaptation])


def test_a_variant_replaces_the_line_that_would_overwrite_it():
    for below, stays in (("x = mx.nd.ones(1)", False), ("x = x + 1", True)):
        guess = read_report(Issue("", body(f"{HALF}# x = mx.nd.zeros(0)\n{below}\n"))).candidates[1]
        assert (below in guess.script.code) == stays


@pytest.mark.parametrize(
    "code",
    [
        "# array([1., 2.])",
        "# shape (2, 3)",
        "# Expected: x = mx.nd.ones(2)",
        "# mx.nd.topk(unknown)",
        "# unused = 3",
        "def best(k):\n    mx.nd.topk(x, k=k)",
        "def best(*, k):\n    mx.nd.topk(x, k=k)",
        "def forward(self):\n    mx.nd.topk(x)",
        "def main():\n    mx.nd.topk(x)",
    ],
)
def test_what_is_no_guess(code):
    assert guesses(f"{HALF}{code}\n") == []


def test_calls_of_the_library_come_before_prints():
    prints = "".join(f"# print(x, {number})\n\n" for number in range(5))
    assert guesses(f"{HALF}{prints}# mx.nd.topk(x)\n")[0] == ["a line was uncommented: `mx.nd.topk(x)`"]


def test_guesses_do_not_displace_a_move_to_the_cpu():
    unused = "".join(f"# mx.nd.ones({n})\n\ndef make{n}():\n    mx.nd.ones({n})\n" for n in range(5))
    report = read_report(Issue("", body(ON_GPU + unused) + body(NEEDS_GPU + unused)))
    adapted = [each for each in report.candidates if each.adaptations]
    assert [[change.change for change in each.adaptations] for each in adapted].count([Change.ON_CPU]) == 2
    assert len(adapted) == MAX_ADAPTED


def test_a_test_method_without_its_class_runs(triage):
    method = (
        "    def test_best(self):\n        x = mx.nd.ones((2, 3), dtype='float16')\n"
        "        self.assertEqual(mx.nd.topk(x).asnumpy().shape, (2, 1))\n"
    )
    assessment = triage(body(method), OLD, NEW)
    assert (assessment.conclusion.status, adaptations(assessment)) == ("fixed", [])


def test_a_script_moved_to_the_cpu_is_never_fixed(triage):
    assessment = triage(body(ON_GPU), OLD, NEW)
    assert [cell.verdict for cell in assessment.cells] == ["reproduced", "passed"]
    assert assessment.conclusion.status == "likely_fixed"
    assert "no GPU build has shown a fix. The script was adapted: it runs on the CPU" in summarize(
        assessment.conclusion
    )
    shown = report_json(Issue(), read_report(Issue("", body(ON_GPU))), assessment, None)
    assert (shown["needs"], len(shown["script"]["adaptations"])) == (["gpu"], 1)


@pytest.mark.parametrize("error", [POOLING_ERROR, GPU_ERROR, "Segmentation fault", None])
def test_a_gpu_bug_that_a_cpu_lacks_stays_blocked_and_leaves_no_cell(triage, error):
    assessment = triage(body(NEEDS_GPU, error), OLD, NEW)
    assert (assessment.conclusion.status, adaptations(assessment)) == ("blocked", [])
    assert {cell.verdict for cell in assessment.cells} == {"skipped"}


def test_a_mended_script_that_does_not_fail_as_reported_is_no_script(triage):
    assessment = triage(body(TOPK.replace("k=2)", "k=2))"), POOLING_ERROR), OLD)
    assert (assessment.conclusion.status, assessment.cells) == ("no_script", [])


def test_a_general_failure_confirms_no_adaptation(settle):
    report = read_report(Issue("It crashes", body(ON_GPU, "Segmentation fault")))
    assert (
        settle(report, [OLD], lambda *_: made_up_outcome(signal="SIGSEGV", imported=True))[
            0
        ].conclusion.status
        == "blocked"
    )


def test_untrained_weights_confirm_no_check_of_the_values(settle):
    check = 'assert y.max() > 3, "the best class has a low score"'
    error = f'Traceback (most recent call last):\n  File "a.py", line 5, in <module>\n    {check}\nAssertionError: the best class has a low score'
    report = read_report(Issue("It fails", body(f"{PRETRAINED}{check}\n", error)))
    failed = made_up_outcome(error.replace("a.py", "script.py"), 1, imported=True)
    assert settle(report, [OLD], lambda *_: failed)[0].conclusion.status == "blocked"


def test_no_data_is_invented():
    for code in ("x = mx.nd.load('x.params')", "x = data2.astype('float16')"):
        report = read_report(
            Issue("It crashes", body(f"import mxnet as mx\ndata1 = mx.gpu()\n{code}\nmx.nd.topk(x)\n"))
        )
        assert not any(candidate.adaptations for candidate in report.candidates)


@pytest.mark.parametrize(
    ("broken", "status"),
    [({OLD, "1.5.1-gpu"}, "fixed"), ({OLD}, "likely_fixed"), ({"1.5.1-gpu", "1.8.0-gpu"}, "still_broken")],
)
def test_gpu_builds_run_the_reporters_code(settle, broken, status):
    def execute(script, build):
        assert ("mx.gpu" in script.code) == build.endswith("gpu")
        fails = build in broken
        return made_up_outcome(
            output=TOPK_ERROR * fails, exit_code=int(fails), imported=True, finished=not fails
        )

    builds = [OLD, "1.5.1-gpu", NEW, "1.8.0-gpu"]
    assessment, _ = settle(read_report(Issue("It crashes", body(ON_GPU))), builds, execute)
    assert assessment.conclusion.status == status


def test_a_session_that_shows_another_error_is_a_guess(triage):
    typed = "".join(f">>> {line}\n" for line in TOPK.splitlines()[:3])
    other_error = (
        'Traceback (most recent call last):\n  File "<stdin>", line 1, in <module>\nValueError: cut off\n'
    )
    assessment = triage(f"{body(None)}\n```\n{typed}{other_error}```", OLD)
    assert (assessment.conclusion.status, assessment.candidate.is_guess) == (
        "still_broken",
        True,
    )
