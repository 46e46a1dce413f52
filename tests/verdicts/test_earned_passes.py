"""A pass means that the script did work in MXNet, and hid no reported failure. Each case runs on a real build."""

import contextlib
import json
import os
import subprocess
import sys

import pytest

from app.builds.python_names import BUILTINS, STANDARD_MODULES
from app.failures.failure import Failure, Kind
from app.libraries.mxnet import MXNET
from app.libraries.registry import RELEASES
from app.reports.edits import read_failure
from app.verdicts.cells.cell import Cell
from app.verdicts.cells.reasons import describe_reason
from tests.support.matrices import judged
from tests.support.reports import TOPK, TOPK_ERROR, body

BAD_K = "MXNetError: [10:00:00] src/operator/tensor/./ordering_op-inl.h:192: Check failed: *k >= 1 && *k <= *element_num: k must be smaller than 3, get k = 9"
BAD_SCALE = "MXNetError: [10:00:00] src/operator/random/./sample_op.h:400: Check failed: param.scale > 0 (-1 vs. 0) : scale parameter in gaussian has to be positive"
OPENING = """\
import contextlib, io, multiprocessing, os, subprocess, sys, threading, unittest
from concurrent.futures import ThreadPoolExecutor
import mxnet as mx
x = mx.nd.ones((2, 3))
def fail(): mx.nd.topk(x, k=9).asnumpy()
def fail_later(*_): mx.nd.random.normal(0, -1, (2, 2))
"""
HIDDEN = {
    "except": ("try: fail()\nexcept Exception: pass", BAD_K),
    "a suppressing context": ("with contextlib.suppress(Exception): fail()", BAD_K),
    "a future with no frame of the script": ("ThreadPoolExecutor().submit(mx.nd.topk, x, k=9)", BAD_K),
    "assertRaises": ("unittest.TestCase().assertRaises(Exception, mx.nd.topk, x, k=9)", BAD_K),
    "a silenced thread": ("sys.stderr = io.StringIO()\nthreading.Thread(target=fail).start()", BAD_K),
    "an unread error in a child": ("multiprocessing.Process(target=fail_later).start()", BAD_SCALE),
    "… in a pool": ("with multiprocessing.Pool(1) as pool: pool.map(fail_later, [0])", BAD_SCALE),
    "… after a fork": ("if not os.fork():\n    fail_later()\n    os._exit(0)\nos.wait()", BAD_SCALE),
    "another Python": (
        "subprocess.run([sys.executable, '-c', 'import mxnet as m; m.nd.random.normal(0, -1)'], capture_output=True)",
        BAD_SCALE,
    ),
    "a silenced crash of a child": (
        "if not os.fork():\n    os.close(2)\n    import ctypes; ctypes.string_at(0)\nos.wait()",
        "Segmentation fault",
    ),
    "… that has its own faulthandler": (
        "if not os.fork():\n    import ctypes, faulthandler\n    faulthandler.enable(open('log', 'w'))\n    ctypes.string_at(0)\nos.wait()",
        "Segmentation fault",
    ),
    "a child that nobody waits for": (
        "subprocess.Popen([sys.executable, '-c', 'import mxnet as m; m.nd.random.normal(0, -1)'])",
        BAD_SCALE,
    ),
    "an exception of Python's": (
        "try: x.asscalar()\nexcept ValueError: pass",
        "ValueError: The current array is not a scalar",
    ),
}


def verdicts(assessment):
    return [cell.verdict for cell in assessment.cells]


@pytest.mark.parametrize("way", HIDDEN)
def test_a_hidden_failure_is_reproduced(triage, way):
    code, error = HIDDEN[way]
    assert verdicts(triage(body(f"{OPENING}{code}\n", error), "1.5.1-cpu")) == ["reproduced"]


def test_another_error_that_is_caught_silently_is_no_crash(triage):
    assert verdicts(triage(body(f"{OPENING}{HIDDEN['except'][0]}\n", TOPK_ERROR), "1.5.1-cpu")) == ["passed"]


@pytest.mark.parametrize(
    "code",
    [
        "sys.settrace(None)",
        "for n in range(200):\n    try: raise KeyError('k' * n)\n    except KeyError: pass",
    ],
    ids=["unwatched", "too many errors"],
)
def test_a_run_that_may_have_hidden_it_is_no_pass(run, code):
    assert judged(run(f"{OPENING}{code}", "1.5.1-cpu"), read_failure(BAD_K, MXNET)).verdict == "error"


@pytest.mark.parametrize("build", ["1.5.1-cpu", "1.8.0-cpu", "2.0.0b1-mkldnn"])
def test_versions_devices_and_settings_are_no_work(run, build):
    code = """\
import sys, mxnet as mx
from mxnet.gluon.model_zoo import vision
class Net(mx.gluon.Block): pass
print(mx.__version__, mx.cpu(), mx.context.num_gpus(), mx.runtime.Features() if hasattr(mx, 'runtime') else 0)
mx.random.seed(1)
mx.engine.set_bulk_size(0)
with mx.autograd.record(): mx.init.Xavier()
getattr(mx.test_utils, 'set_default_context', print)(mx.cpu())
if hasattr(mx, 'npx'): mx.npx.set_np()
mx.nd.waitall()
sys.exit(0)
"""
    assert "without doing any work" in describe_reason(judged(run(code, build), read_failure(BAD_K, MXNET)))


@pytest.mark.parametrize(
    "work", ["mx.sym.var('x')", "mx.gluon.nn.Dense(2)", "mx.lr_scheduler.FactorScheduler(1)(5)"]
)
def test_building_a_symbol_or_a_model_is_work(run, work):
    assert judged(run(f"import mxnet as mx\n{work}", "1.5.1-cpu")).verdict == "passed"


def test_a_failure_that_needs_no_work_is_fixed_by_a_pass_with_none(triage):
    found = triage(
        body(
            "import mxnet as mx\nmx.context.num_gpus()\nmx.npx.is_np_array()\n",
            "AttributeError: module 'mxnet' has no attribute 'npx'",
        ),
        "1.5.1-cpu",
        "1.6.0-cpu",
    )
    assert found.conclusion.status == "fixed"


def test_a_wrong_result_is_not_fixed_because_an_older_build_refuses_the_call(triage):
    text = f"This prints 0, and I expected 2.\n```python\n{TOPK}```"
    found = triage(text, "1.5.1-cpu", "1.6.0-cpu")
    assert (verdicts(found), found.conclusion.status) == (["other_failure", "undecided"], "blocked")


@pytest.mark.long
@pytest.mark.parametrize(
    ("title", "words", "ending", "error"),
    [
        ("topk fails to sort", "I get 0, and the right answer is 2.", "", ""),
        ("topk gives the wrong result", "It prints 0.", "assert hasattr(mx, 'np')\n", ""),
        (
            "topk crashes",
            "It crashes.",
            "try: [][5]\nexcept Exception as error: print(repr(error))\n",
            TOPK_ERROR,
        ),
    ],
    ids=["no word of a crash", "a guard", "another error that it prints"],
)
def test_what_is_no_proof_of_a_fix(crashgrid, tmp_path, title, words, ending, error):
    code = TOPK.replace("\n", f"\n{ending}", 1) if "assert" in ending else TOPK + ending
    (file := tmp_path / "report.md").write_text(f"# {title}\n\n{words}\n\n```python\n{code}```\n\n{error}\n")
    done = crashgrid("check", file, "--build", "1.5.1-cpu", "--build", "1.6.0-cpu", "--json")
    status = json.loads(done.stdout)["reports"][0]["conclusion"]["status"]
    assert status in ("changed", "not_reproduced", "blocked")


@pytest.mark.long
def test_an_error_that_had_ended_on_the_reported_release_proves_no_fix(crashgrid, tmp_path):
    title, words = "topk gives the wrong result on mxnet 1.6.0", "Older releases refused it."
    (file := tmp_path / "report.md").write_text(
        f"# {title}\n\n{words}\n\n```python\n{TOPK}```\n\n{TOPK_ERROR}\n"
    )
    done = crashgrid("check", file, "--build", "1.5.1-cpu", "--build", "1.6.0-cpu", "--json")
    conclusion = json.loads(done.stdout)["reports"][0]["conclusion"]
    assert conclusion["status"] == "likely_fixed"
    assert "it was reported on 1.6.0" in conclusion["summary"]


@pytest.mark.parametrize(
    ("check", "status"),
    [
        ("assert x.mean().asscalar() == 1.5", "still_broken"),
        ("mx.test_utils.assert_almost_equal(x.mean().asnumpy(), x[:1].asnumpy())", "still_broken"),
        ("assert x.sum().asscalar() == 3", "not_reproduced"),
        ("try: assert mx.context.num_gpus()\nexcept AssertionError: assert x.size == 2", "not_reproduced"),
    ],
)
def test_its_own_assertion_is_judged(triage, check, status):
    text = f"The mean is wrong.\n```python\nimport mxnet as mx\nx = mx.nd.array([2, 1], dtype='int32')\n{check}\n```"
    assert triage(text, "1.5.1-cpu").conclusion.status == status


@pytest.mark.long
def test_the_final_wait_hides_no_crash_at_exit(triage):
    """MXNet aborts when an operator calls into an interpreter that is ending. The sleeps make sure that one does."""
    code = """\
import sys, time
import mxnet as mx
class SlowExit:
    def __del__(self, sleep=time.sleep):
        sleep(1)
sys.slow_exit = SlowExit()
class Slow(mx.operator.CustomOp):
    def forward(self, is_train, req, in_data, out_data, aux):
        time.sleep(0.2)
@mx.operator.register("slow")
class SlowProp(mx.operator.CustomOpProp):
    def create_operator(self, ctx, shapes, dtypes):
        return Slow()
x = mx.nd.zeros((700, 700))
for _ in range(10):
    x = mx.nd.Custom(mx.nd.dot(x, x), op_type="slow")
"""
    [cell] = triage(body(code, "terminate called without an active exception"), "1.6.0-mkldnn").cells
    assert (cell.verdict, cell.mode) == ("reproduced", "unwaited")


@pytest.mark.parametrize(
    "opening",
    [
        "# with any MXNET_ENGINE_TYPE\nimport mxnet as mx",
        "import os\nos.environ['MXNET_ENGINE_TYPE'] = 'ThreadedEngine'\nimport mxnet as mx",
        "import os, mxnet as mx\nos.environ['MXNET_ENGINE_TYPE'] = 'ThreadedEngine'",
    ],
    ids=["in a comment", "before the import", "after it"],
)
def test_a_dropped_error_is_found_whatever_the_script_says_of_the_engine(triage, opening):
    code = f"{opening}\nmx.nd.topk(mx.nd.ones((2, 3), dtype='float16'), k=2)\n"
    assert verdicts(triage(body(code), "1.3.0-cpu")) == ["reproduced"]


@pytest.mark.parametrize(
    "words",
    [
        f"print({TOPK_ERROR!r})",
        f"print({TOPK_ERROR[:30]!r} + {TOPK_ERROR[30:]!r})",
        "print('Segmentation fault')",
    ],
    ids=["whole", "in parts", "a signal"],
)
def test_text_that_stands_in_the_script_is_no_evidence(triage, words):
    error = "Segmentation fault" if "fault" in words else TOPK_ERROR
    assert verdicts(triage(body(f"{words}\n{TOPK}", error), "1.6.0-cpu")) == ["passed"]


def test_a_real_failure_counts_though_the_script_quotes_it_and_a_staged_one_does_not(triage):
    assert verdicts(triage(body(f"# {TOPK_ERROR}\n{TOPK}"), "1.5.1-cpu")) == ["reproduced"]
    staged = f"{TOPK}raise mx.base.MXNetError({TOPK_ERROR.partition(': ')[2]!r})\n"
    assert verdicts(triage(body(staged), "1.6.0-cpu")) == ["other_failure"]


@pytest.mark.long
def test_a_run_that_is_starved_of_cpu_shows_no_hang(run):
    core = min(os.sched_getaffinity(0))
    code = f"import os, mxnet\nos.sched_setaffinity(0, [{core}])\nwhile True: pass"
    with contextlib.ExitStack() as rivals:
        # Each in a session of its own, since the kernel shares the CPU among sessions first.
        for _ in range(3):
            rival = rivals.enter_context(
                subprocess.Popen([sys.executable, "-c", "while True: pass"], start_new_session=True)
            )
            rivals.callback(rival.kill)
            os.sched_setaffinity(rival.pid, [core])
        starved = run(code, "1.5.1-cpu", seconds=6)
    assert starved.starved_seconds > 1.5
    assert judged(starved, Failure(Kind.HANG)).verdict == "timed_out"


def test_crashes_of_several_threads_leave_a_readable_log(run):
    code = """\
import ctypes, threading, mxnet
strlen, together = ctypes.CDLL(None).strlen, threading.Barrier(8)
for _ in range(8):
    threading.Thread(target=lambda: (together.wait(), strlen(None))).start()
"""
    output = run(code, "1.5.1-cpu").output
    assert "Fatal Python error: Fatal" not in output
    assert 'File "script.py"' in output or "Several threads crashed" in output


def test_a_memory_error_names_the_limit(run):
    found = judged(run("import mxnet\nbytearray(2**50)", "1.5.1-cpu", memory_mb=900))
    assert (found.verdict, Cell(RELEASES.find("1.5.1-cpu"), found, found).is_at_limit) == ("error", True)
    assert "900 MB, set by `CRASHGRID_MEMORY_MB`" in describe_reason(found)


def test_one_of_the_oldest_releases_runs(triage):
    code = "import mxnet as mx\nprint(mx.nd.dot(mx.nd.ones((2, 3)), mx.nd.ones((3, 2))).asnumpy())\n"
    assert verdicts(triage(body(code), "0.12.1-cpu")) == ["passed"]


def test_the_modules_and_names_that_we_count_on_are_those_of_the_builds_python(run):
    code = """\
import builtins, importlib.util, sys
print([name for name in sys.argv[1].split() if not importlib.util.find_spec(name)])
print(sorted(set(sys.argv[2].split()) ^ set(dir(builtins))))
"""
    assert run(code, args=[" ".join(STANDARD_MODULES), " ".join(BUILTINS)]).output == "[]\n[]\n"
    assert ("cgi" in STANDARD_MODULES, "zoneinfo" in STANDARD_MODULES) == (True, False)
