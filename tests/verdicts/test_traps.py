"""Ways to a wrong verdict, each on a real build."""

import pytest

from app.failures.clusters import group_issues
from app.reports.issue import Issue
from app.reports.read import read_report
from app.verdicts.cells.cell import describe_cell
from app.verdicts.cluster_evidence import cluster_evidence
from app.verdicts.conclusions.findings import summarize
from app.verdicts.diagnosis import FailingLine, failing_line

BAD_SCALE = "MXNetError: [10:00:00] src/operator/random/./sample_op.h:186: Check failed: param.scale > 0 (-1 vs. 0) : scale parameter in gaussian has to be positive"
NO_FLOAT16 = "MXNetError: [10:00:00] src/operator/tensor/./ordering_op-inl.h:5: This operation does not support float16"
TOPK = "import mxnet as mx\nhalf = mx.nd.ones((2, 3), dtype='float16')\nbest = mx.nd.topk(half)\nprint(best)"


def report(code, failure="", steps=""):
    return f"```python\n{code}\n```\n{steps}\n```\n{failure}\n```"


def verdicts(assessment):
    return [cell.verdict for cell in assessment.cells]


def test_an_error_that_nobody_reads(triage):
    found = triage(
        report("import mxnet as mx\nmx.nd.random.normal(scale=-1)", BAD_SCALE), "1.3.0-cpu", "1.8.0-cpu"
    )
    assert verdicts(found) == ["reproduced", "reproduced"]
    assert "NaiveEngine" in describe_cell(found.cells[0])


def test_a_variable_and_an_argument_from_the_steps(triage):
    code = (
        "import os, sys\nimport mxnet as mx\n"
        "if os.environ.get('STRICT') and sys.argv[1:] == ['--low']:\n    mx.nd.random.normal(scale=-1)"
    )
    assert verdicts(triage(report(code, BAD_SCALE, "Run `STRICT=1 python a.py --low`."), "1.8.0-cpu")) == [
        "reproduced"
    ]


def test_a_required_argument_that_is_not_given(triage):
    code = "import argparse, mxnet\nparser = argparse.ArgumentParser()\nparser.add_argument('size')\nparser.parse_args()"
    assert verdicts(triage(report(code, BAD_SCALE), "1.8.0-cpu")) == ["skipped"]


def test_a_test_function_that_nothing_calls(triage):
    code = "def test_scale():\n    mx.nd.random.normal(scale=-1).asnumpy()"
    assert verdicts(triage(report(code, BAD_SCALE), "1.8.0-cpu")) == ["reproduced"]


def test_an_expression_that_only_a_repl_evaluates(triage):
    code = ">>> class Shy(mx.init.One):\n...     __repr__ = lambda self: 1 / 0\n...\n>>> Shy()"
    assert verdicts(triage(report(code, "ZeroDivisionError: division by zero"), "1.8.0-cpu")) == [
        "reproduced"
    ]


def test_a_wrong_result_that_is_only_printed(triage):
    found = triage(
        "The sum is wrong.\n" + report("import mxnet as mx\nprint(mx.nd.ones(3).sum())"), "1.8.0-cpu"
    )
    assert (verdicts(found), found.conclusion.status) == (["undecided"], "blocked")


def test_an_error_that_the_script_catches_and_prints(triage):
    code = "import mxnet as mx\ntry:\n    mx.nd.random.normal(scale=-1).asnumpy()\nexcept Exception as e:\n    print(e)"
    assert verdicts(triage(report(code, BAD_SCALE), "1.5.1-cpu")) == ["reproduced"]
    assert verdicts(triage(report(code, NO_FLOAT16), "1.5.1-cpu")) == ["other_failure"]


def test_an_error_in_a_thread(triage):
    code = "import threading, mxnet as mx\nthreading.Thread(target=lambda: mx.nd.ones(2).asscalar()).start()"
    assert verdicts(triage(report(code, "Segmentation fault"), "1.8.0-cpu")) == ["other_failure"]


def test_a_script_that_skips_the_final_wait(triage):
    code = "import os, mxnet as mx\nmx.nd.random.normal(scale=-1)\nos._exit(0)"
    assert verdicts(triage(report(code, BAD_SCALE), "1.8.0-cpu")) == ["reproduced"]


def test_the_candidate_that_fails_as_reported_is_kept(triage):
    fine, broken = (f"import mxnet as mx\nmx.nd.random.normal(scale={scale})" for scale in (1, -1))
    found = triage(f"{BAD_SCALE}\n\n```\n{fine}\n```\nand\n```\n{broken}\n```", "1.8.0-cpu")
    assert (verdicts(found), found.candidate.script.code) == (["reproduced"], broken + "\n")


def test_a_control_alone_gives_no_passes(triage):
    found = triage(
        f"{BAD_SCALE}\n\nThis is fine:\n```\nimport mxnet as mx\nmx.nd.ones(1).sum()\n```", "1.8.0-cpu"
    )
    assert (found.candidate, found.cells, found.conclusion.status) == (None, [], "no_script")


@pytest.mark.long
def test_np_may_be_either(triage):
    code = "np.concatenate([np.arange(2) > 0, np.arange(2) > 0])"
    found = triage(report(code, "MXNetError: Unknown type enum 7"), "1.6.0-cpu")
    assert verdicts(found) == ["reproduced"]
    assert "from mxnet import np" in found.candidate.script.code


@pytest.mark.long
def test_an_api_that_2_0_dropped_is_no_fix(triage):
    code = "import mxnet as mx\nx = mx.sym.var('x', dtype='float16')\nprint(mx.sym.argsort(x).simple_bind(mx.cpu(), x=(3,)).forward())"
    found = triage(report(code, NO_FLOAT16), "1.9.1-mkldnn", "2.0.0b1-mkldnn")
    assert (verdicts(found), found.conclusion.status) == (["reproduced", "incompatible"], "still_broken")
    assert "2.0.0b1-mkldnn could not judge it" in summarize(found.conclusion)


def test_gluon_2_refuses_ndarrays(triage):
    code = "net = mx.gluon.nn.Dense(2)\nnet.initialize()\nnet(mx.nd.ones((1, 2)))"
    assert verdicts(triage(report(code, BAD_SCALE), "2.0.0b1-mkldnn")) == ["incompatible"]


@pytest.mark.long
def test_an_argument_that_a_build_lacks(triage):
    code = "mx.nd.softmax(mx.nd.ones(2), dtype='float64')"
    assert verdicts(triage(report(code, BAD_SCALE), "1.3.0-cpu", "1.8.0-cpu")) == ["incompatible", "passed"]


def test_a_type_error_can_be_the_bug(triage):
    code = "mx.nd.zeros(5, stype='csr')"
    assert verdicts(triage(report(code, "TypeError: 'int' object is not iterable"), "1.8.0-cpu")) == [
        "reproduced"
    ]
    assert verdicts(triage(report(code, BAD_SCALE), "1.8.0-cpu")) == ["other_failure"]


@pytest.mark.long
def test_a_clean_new_error_is_a_change(triage):
    code = "mx.nd.ones(3).tostype('csr').asnumpy()"
    found = triage(
        report(code, "MXNetError: Check failed: dns.shape_.ndim() == 2 (1 vs. 2)"), "1.5.1-cpu", "1.8.0-cpu"
    )
    assert (verdicts(found), found.conclusion.status) == (["reproduced", "other_failure"], "changed")


def test_a_check_is_not_the_reported_segfault(triage):
    assert verdicts(triage(report(TOPK, "Segmentation fault: 11"), "1.5.1-cpu")) == ["other_failure"]


@pytest.mark.long
def test_a_pass_on_cpu_says_nothing_about_mkldnn(triage):
    code = "mx.nd.amp_cast(mx.nd.ones((2, 2), dtype='float16'), dtype='float32').asnumpy()"
    found = triage(report(code, "MXNetError: unknown type for MKLDNN :2"), "1.7.0-mkldnn", "1.8.0-cpu")
    assert (verdicts(found), found.conclusion.status) == (["reproduced", "passed"], "still_broken")


def test_a_gpu_script_is_never_run_on_a_cpu(triage):
    found = triage(report("mx.nd.ones(2, mx.gpu()).sum()", BAD_SCALE), "1.8.0-cpu")
    assert (verdicts(found), found.cells[0].runs, found.conclusion.status) == (["skipped"], 0, "blocked")


def test_a_gpu_that_only_running_reveals(triage):
    code = "import mxnet as mx\nmx.nd.ones(2, getattr(mx, 'g' + 'pu')()).asnumpy()"
    found = triage(report(code), "1.8.0-cpu")
    assert verdicts(found) == ["skipped"]
    assert "GPU" in describe_cell(found.cells[0])


@pytest.mark.long
def test_one_message_from_two_files(triage):
    code = "from mxnet import np, npx\nnpx.set_np()\nprint(1 - (np.arange(2) > 0))"
    trace = "MXNetError: [10:00:00] src/operator/{}:1: Unknown type enum 7".format
    assert verdicts(triage(report(code, trace("elemwise_binary_scalar_op.h")), "1.6.0-cpu")) == ["reproduced"]
    assert verdicts(triage(report(code, trace("np_matrix_op-inl.h")), "1.6.0-cpu")) == ["other_failure"]


def test_a_closed_issue_is_judged_like_any_other(settle, run):
    closed = read_report(Issue("Stale", report(TOPK, NO_FLOAT16), state="closed"))
    found, _ = settle(closed, ["1.5.1-cpu"], lambda script, build: run(script.code, build, script.env))
    assert found.conclusion.status == "still_broken"


def test_our_memory_limit_is_no_crash(triage):
    code = "import mxnet as mx\nkept = [mx.nd.ones((1000, 1000, 20)).asnumpy() for _ in range(100)]"
    assert verdicts(triage(report(code, "Segmentation fault"), "1.8.0-cpu", memory_mb=400)) == ["error"]


@pytest.mark.long
def test_only_a_reported_hang_is_reproduced_by_a_timeout(triage):
    stuck = "import time, mxnet\ntime.sleep(600)"
    busy = "import time, mxnet\nwhile True:\n    print('epoch')\n    time.sleep(0.05)"
    assert verdicts(triage(report(stuck, steps="It hangs."), "1.5.1-cpu", seconds=6)) == ["reproduced"]
    assert verdicts(triage(report(busy, steps="It hangs."), "1.5.1-cpu", seconds=3)) == ["timed_out"]
    assert verdicts(triage(report(stuck, BAD_SCALE), "1.5.1-cpu", seconds=2)) == ["timed_out"]


def test_with_no_failure_named_a_crash_counts_and_the_conclusion_says_so(triage):
    found = triage(report(TOPK), "1.5.1-cpu")
    assert verdicts(found) == ["reproduced"]
    assert "names no failure" in summarize(found.conclusion)


def test_a_fix_is_repeated_on_both_sides_and_the_true_line_is_found(triage):
    found = triage(report(TOPK, NO_FLOAT16), "1.5.1-cpu", "1.6.0-mkldnn", "1.8.0-cpu")
    assert summarize(found.conclusion).startswith("Fixed between 1.5.1 and 1.8.0")
    assert [(cell.runs, cell.reproductions) for cell in found.cells] == [(3, 3), (1, 0), (5, 0)]
    assert found.cells[0].observed.calls[-1].line == 4  # the threaded engine blames the print
    assert failing_line(found.diagnosis) == FailingLine(3, "topk")


@pytest.mark.long
def test_silent_crashes_are_told_apart_by_their_operators(triage):
    bodies = {
        "relu": report("mx.nd.LeakyReLU(mx.nd.array(np.zeros((0, 2, 2))))", "Floating point exception"),
        "relu again": report("x = mx.nd.array(np.ones((0, 5, 3)))\nmx.nd.LeakyReLU(x, slope=0.5)", "Floating point exception"),
        "space": report("mx.nd.depth_to_space(mx.nd.ones((1, 1, 1, 1)), -2**31)", "Floating point exception"),
    }  # fmt: skip
    evidence = {
        name: cluster_evidence(read_report(Issue("", body)), triage(body, "1.5.1-cpu"))
        for name, body in bodies.items()
    }
    assert all(found.reproduces_on for found in evidence.values())
    assert sorted(map(sorted, group_issues(evidence))) == [["relu", "relu again"], ["space"]]


@pytest.mark.long
def test_a_script_that_fails_at_random_is_not_called_fixed(triage):
    # 1.5.1 always fails and 1.8.0 nine times in ten: five passes in a row come once in 100,000.
    code = (
        "import random, mxnet as mx\nmx.nd.ones(1)\n"
        "if mx.__version__ < '1.8' or random.random() < 0.9:\n    mx.nd.random.normal(scale=-1)"
    )
    found = triage(report(code, BAD_SCALE), "1.5.1-cpu", "1.8.0-cpu", is_random=True)
    assert (verdicts(found), found.conclusion.status) == (["reproduced", "reproduced"], "still_broken")
