"""How PyTorch's reports and errors are read, and how two libraries share a dashboard. No build is needed."""

import pytest

from app.builds.build import Backend, Build
from app.failures.matching import is_same_failure
from app.failures.signature import signature_of
from app.libraries.pytorch import PYTORCH
from app.libraries.registry import runtime_of
from app.reports.edits import read_failure
from app.reports.issue import Issue
from app.reports.read import read_report
from app.verdicts.assess import assess, usual_builds
from app.verdicts.cluster_evidence import cluster_evidence
from app.verdicts.conclusions.findings import summarize
from tests.support.outcomes import made_up_outcome
from tests.support.pages import Page
from tests.support.reports import TOPK, body, issue, path
from workers.builds.install import build_folder

CODE = "import torch\nx = torch.ones(2)\nprint(torch.flip(x, [0]))\n"
TRACEBACK = (
    'Traceback (most recent call last):\n  File "a.py", line 3, in <module>\n    print(torch.flip(x, [0]))\n'
)
ASSERT = 'RuntimeError: n > 0 INTERNAL ASSERT FAILED at "../aten/src/ATen/native/Flip.cpp":12, please report a bug to PyTorch. flip: no rows left'
UNCAUGHT = "terminate called after throwing an instance of 'c10::Error'\n  what():  the pool has already been started\nException raised from start at /src/c10/Pool.cpp:5 (most recent call first):\nframe #0: c10::Error::Error() + 0x68 (0x7f31ce8b5e88 in /lib/libc10.so)\nframe #1: at::start_pool(int) + 0x1 (0x7f31ce8b5e88 in /lib/libtorch_cpu.so)\nAborted (core dumped)"
BUG, FEATURE = "### 🐛 Describe the bug\n\n", "### 🚀 The feature, motivation and pitch\n\n"
TASKS = "- [x] flip\n- [ ] roll\n- [ ] tile\n\n"
ON_EITHER = CODE.replace("ones(2)", 'ones(2, device="cuda" if torch.cuda.is_available() else "cpu")')


def read(text, **fields):
    return read_report(Issue("flip fails", text, **fields))


def failure(text):
    return read_failure(text, PYTORCH)


@pytest.mark.parametrize(
    ("text", "fields", "library"),
    [
        (body(CODE, None), {}, "pytorch"),
        ("PyTorch version: 2.5.1", {}, "pytorch"),
        (ASSERT, {}, "pytorch"),
        ("It crashes.", {"repository": "pytorch/pytorch"}, "pytorch"),
        ("It crashes.", {}, "mxnet"),
        (f"{body(TOPK)}\nIn PyTorch it works:\n{body(CODE, None)}", {}, "mxnet"),
        (body(CODE, None), {"repository": "apache/mxnet"}, "mxnet"),
        (body(TOPK), {"repository": "apache/mxnet", "library": "pytorch"}, "pytorch"),
    ],
)
def test_the_library_of_a_report(text, fields, library):
    assert read(text, **fields).library == library


@pytest.mark.parametrize(
    ("text", "kind", "headline"),
    [
        (TRACEBACK + ASSERT, "check", "n > 0 INTERNAL ASSERT FAILED. flip: no rows left"),
        (ASSERT.replace(" please", "\nplease").replace("at ", "at\n", 1), "check", "n > 0 INTERNAL ASSERT FAILED. flip: no rows left"),
        (UNCAUGHT, "check", "the pool has already been started"),
        (f"{TRACEBACK}torch._dynamo.exc.BackendCompilerFailed: backend='inductor' raised:\nLoweringException: IndexError: no such size\n  target: aten.flip", "exception", "IndexError: no such size"),
        (f"{TRACEBACK}torch._inductor.exc.InductorError: IndexError: no such size", "exception", "IndexError: no such size"),
        (f"{TRACEBACK}RuntimeError: Caught KeyError in DataLoader worker process 0.\nOriginal {TRACEBACK}KeyError: 'label'", "exception", "KeyError: 'label'"),
        ("Unsupported: a call of the builtin id", "exception", "Unsupported: a call of the builtin id"),
        ("Exception has occurred: TypeError\nflip() got no dims\n", "exception", "TypeError: flip() got no dims"),
        ("==7==ERROR: AddressSanitizer: heap-use-after-free on address 0x61", "signal", "SIGSEGV"),
    ],
)  # fmt: skip
def test_an_error_is_read_without_its_wrappers(text, kind, headline):
    found = failure(text)
    assert (found.kind, found.headline[: len(headline)]) == (kind, headline)


def test_both_forms_of_a_native_trace_give_frames():
    captured = "\nC++ CapturedTraceback:\n#4 ?? from /lib/libtorch_cpu.so:53\n#5 at::native::flip(at::Tensor const&) from Flip.cpp:0"
    assert failure(ASSERT + captured).frames == ("at::native::flip",)
    assert failure(UNCAUGHT).frames[-1] == "at::start_pool"
    assert failure("UserWarning: slow (Triggered internally at ../aten/src/ATen/Context.cpp:848.)") is None


@pytest.mark.parametrize(
    ("reported", "observed", "is_same"),
    [
        (ASSERT, ASSERT.replace("Flip.cpp", "Utils.h").replace("flip: ", "flip: (Batch element 0): "), True),
        (ASSERT, "RuntimeError: flip: no rows left in the input", False),
        (UNCAUGHT, "RuntimeError: the pool has already been started", False),
        (ASSERT.partition(" flip:")[0], ASSERT.replace("Flip.cpp", "Sort.cpp"), False),
        ('RuntimeError: "log2" "_cpu" not implemented for \'Half\'', "NotImplementedError: \"log2_cpu\" not implemented for 'Half'", True),
        ("RuntimeError: \"log2_cpu\" not implemented for 'Half'", "RuntimeError: \"exp_cpu\" not implemented for 'Half'", False),
    ],
)  # fmt: skip
def test_the_same_failure(reported, observed, is_same):
    assert is_same_failure(failure(reported), failure(observed)) == is_same


@pytest.mark.parametrize(
    ("text", "version"),
    [
        ("Python version: 3.11.9\nPyTorch version: 2.7.0.dev20250112+cu124", "2.7.0"),
        ("[pip3] pytorch-lightning==2.2.5\n[pip3] torch==2.1.0a0+git1c0ffee", "2.1.0"),
        (" - PyTorch Version (e.g., 1.0): 1.9.0", "1.9.0"),
        (" - PyTorch Version (e.g., 1.0):\n - OS: Linux", None),
        ("With torchvision 0.19.1 and torch 2.4.1", "2.4.1"),
    ],
)
def test_the_version(text, version):
    assert read(f"{body(CODE, ASSERT)}\n{text}").version == version


@pytest.mark.parametrize(
    ("code", "text", "needs_gpu"),
    [
        (CODE, "Is CUDA available: True", False),
        (CODE + "assert x.device.type != 'cuda'\ntorch.cuda.manual_seed(0)\n", "", False),
        (CODE.replace("ones(2)", "ones(2).cuda() > 0"), "", True),
        (CODE.replace("ones(2)", "ones(2, device='mps')"), "Is CUDA available: False", True),
        (ON_EITHER, "Is CUDA available: True", True),
        (ON_EITHER, "", True),
        (ON_EITHER, "Is CUDA available: False", False),
    ],
)
def test_whether_it_needs_a_gpu(code, text, needs_gpu):
    report = read(f"{body(code, ASSERT)}\n{text}")
    assert report.likeliest.needs == ({"gpu"} if needs_gpu else set())
    assert any(each.avoided and not each.needs for each in report.candidates) == needs_gpu


@pytest.mark.parametrize(
    ("is_defect", "title", "text"),
    [
        (False, "UNSTABLE nightly / linux-arm / build", "It keeps failing."),
        (True, "DISABLED gradients are still computed", "The result is wrong."),
        (False, "flip for sparse tensors", f"{FEATURE}NotImplementedError: flip has no sparse kernel"),
        (False, "A timeout for barriers", f"{FEATURE}Without one, a lost rank hangs forever."),
        (False, "Wrong formula for flip", "### 📚 The doc issue\r\n\r\nIt is incorrect."),
        (False, "flip fails for lists", "## 🚀 Feature\n\nIt raises an error."),
        (True, "flip fails for lists", "## Feature\n\nIt raises an error."),
        (True, "flip for empty tensors", f"{FEATURE}```\n{ASSERT}\n```"),
        (True, "[Bug] flip fails for lists", f"{FEATURE}It raises an error."),
        (True, "flip fails for lists", f"{BUG}It raises an error.\n\n{FEATURE}"),
        (False, "[export] Tracking: models that fail", "ValueError: the mask has no rows"),
        (True, "The memory tracker crashes", ""),
        (False, "Operators that fail on empty input", TASKS),
        (True, "Operators that fail on empty input", f"{TASKS}{body(CODE, None)}"),
        (True, "flip reorders the names", f"{BUG}The first name comes last."),
        (False, "Names after flip", f"{BUG}I would like an option to keep them."),
    ],
)
def test_templates_and_tags_tell_whether_it_is_a_defect(is_defect, title, text):
    assert read_report(Issue(title, text, library="pytorch")).kind.is_defect == is_defect


def test_a_request_that_pastes_its_scripts_error_is_still_run():
    report = read(FEATURE + body(CODE, "NotImplementedError: flip has no sparse kernel"))
    assert (report.kind, report.is_run) == ("none", True)


def test_a_notice_about_a_disabled_test_is_neither_run_nor_clustered():
    report = read_report(Issue("DISABLED test_flip (__main__.TestShapes)", body(CODE, ASSERT)))
    assessment = assess(report, ["torch-2.14.1-cpu"], [])
    assert (report.kind, assessment.conclusion.status, assessment.cells) == ("none", "not_a_crash", [])
    assert not cluster_evidence(report, assessment).keys


def test_a_fuzzers_script_and_a_bare_layer_are_completed():
    text = "It raises an exception instead:\n" + body(
        "results['cpu'] = LazyLinear(3)(torch.ones(2))\n", ASSERT
    )
    assert read(text).likeliest.script.code.startswith(
        "results = {}\nimport torch\nfrom torch.nn import LazyLinear\n"
    )


def test_each_report_gets_the_builds_of_its_own_library():
    report = read(f"{body(CODE, ASSERT)}\nPyTorch version: 2.6.1")
    assert {"torch-2.6.0-mkldnn", "torch-2.14.1-cpu"} < set(usual_builds(report, ["1.5.1-cpu"]))
    assert usual_builds(report, ["1.5.1-cpu", "torch-2.9.1-cpu"]) == ["torch-2.9.1-cpu"]
    assert not any("torch" in each for each in usual_builds(read(body(TOPK)), ["torch-2.9.1-cpu"]))
    conclusion = assess(report, ["1.5.1-cpu"], []).conclusion
    assert (conclusion.status, "PyTorch" in summarize(conclusion)) == ("blocked", True)


def test_a_pass_is_repeated_where_memory_is_damaged(settle):
    report = read(body(CODE, "free(): invalid next size (fast)"))
    signals = iter([None, None, "SIGSEGV"])

    def execute(script, build):
        signal = next(signals, "SIGSEGV")
        return made_up_outcome(
            exit_code=None if signal else 0, signal=signal, imported=True, finished=True, library="pytorch"
        )

    assert settle(report, ["torch-2.5.1-cpu"], execute)[0].conclusion.status == "still_broken"


def test_the_backends_of_a_version_share_an_install_and_an_own_wheel_brings_its_python(tmp_path):
    cpu, mkldnn, gpu = (build_folder(tmp_path, build) for build in PYTORCH.releases.builds[:3])
    assert cpu == mkldnn != gpu
    wheel = "torch-2.15.0.dev1+cu130-cp313-cp313-manylinux_2_28_x86_64.whl"
    runtime = runtime_of(Build("pytorch", "2.15.0.dev1", Backend.GPU, wheel, "nightly", "a digest"))
    assert (runtime.python, runtime.cuda.version, runtime.cuda.missing_toolkit()) == ("3.13", "13.0", None)


def test_one_dashboard_keeps_two_libraries_apart(store):
    error = "ValueError: the stride of the kernel is too large"
    store.add(issue(1, TOPK, error))
    store.add(issue(2, CODE, error))
    store.add(issue(3, CODE + "x += 1\n", error))
    store.do_jobs()
    first, second, third = (store.issue(number) for number in (1, 2, 3))
    assert first.cluster_id != second.cluster_id == third.cluster_id
    assert signature_of(first.failure).key != signature_of(second.failure).key
    assert Page(store.http.get("/?library=pytorch")).issues == [3, 2]
    assert "1.5.1-cpu" not in store.http.get(path(2)).text
    assert "torch-" not in store.http.get(path(1)).text
    assert "another library" in store.http.post(f"{path(2)}/runs", data={"build": "1.5.1-cpu"}).text
    assert "1 run for 1 issue" in Page(store.http.get("/rerun?build=1.8.0-cpu")).text
