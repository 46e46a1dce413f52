"""Guesses that change the reporter's code count only if a real build then gives the reported failure."""

from pathlib import Path

import pytest

from app.reports.issue import Issue
from app.reports.read import read_report
from app.runs.outcome import Outcome
from app.verdicts.findings import summarize
from app.verdicts.report_json import report_json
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


def test_a_line_that_the_reporter_says_to_uncomment(triage):
    text = (Path(__file__).with_name("misleading") / "commented-out-trigger.md").read_text()
    assessment = triage(text, "1.9.1-mkldnn")
    assert (assessment.conclusion.status, adaptations(assessment)) == (
        "still_broken",
        ["a line was uncommented: `groups = 0`"],
    )


def test_a_script_moved_to_the_cpu_is_never_fixed(triage):
    assessment = triage(body(ON_GPU), OLD, NEW)
    assert [cell.verdict for cell in assessment.cells] == ["reproduced", "passed"]
    assert assessment.conclusion.status == "changed"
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
    assert settle(report, [OLD], pytest.fail)[0].conclusion.status == "blocked"


def test_untrained_weights_confirm_no_check_of_the_values(settle):
    check = 'assert y.max() > 3, "the best class has a low score"'
    error = f'Traceback (most recent call last):\n  File "a.py", line 5, in <module>\n    {check}\nAssertionError: the best class has a low score'
    report = read_report(Issue("It fails", body(f"{PRETRAINED}{check}\n", error)))
    assert settle(report, [OLD], pytest.fail)[0].conclusion.status == "blocked"


def test_no_data_is_invented():
    for code in ("x = mx.nd.load('x.params')", "x = data2.astype('float16')"):
        report = read_report(
            Issue("It crashes", body(f"import mxnet as mx\ndata1 = mx.gpu()\n{code}\nmx.nd.topk(x)\n"))
        )
        assert not any(candidate.adaptations for candidate in report.candidates)


@pytest.mark.parametrize(
    ("broken", "status"),
    [({OLD, "1.5.1-gpu"}, "fixed"), ({OLD}, "changed"), ({"1.5.1-gpu", "1.8.0-gpu"}, "still_broken")],
)
def test_gpu_builds_run_the_reporters_code(settle, broken, status):
    def execute(script, build):
        assert ("mx.gpu" in script.code) == build.endswith("gpu")
        fails = build in broken
        return Outcome(output=TOPK_ERROR * fails, exit_code=int(fails), imported=True, finished=not fails)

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
