"""PyTorch's scripts that need a change to run: those for a GPU, tests that nothing calls, and missing imports."""

import threading

import pytest

from app.libraries.registry import RELEASES
from app.reports.issue import Issue
from app.reports.packages import requirements_for
from app.reports.read import read_report
from tests.support.matrices import judged
from tests.support.reports import body
from workers.executor import Executor, Supplies

ERROR = "RuntimeError: flip has lost the rows of its input"
WORK = "torch.ones(2).flip(0)"


def candidates(code, text=""):
    report = body(f"import torch\n{code}\n", ERROR)
    return read_report(Issue("flip fails", f"{report}\n{text}")).candidates


def on_cpu(code, text=""):
    own, *others = candidates(code, text)
    assert own.needs == {"gpu"}
    return next((each.script for each in others if not each.needs), None)


@pytest.fixture
def execute(settings_for, cache):
    executor, build = Executor(settings_for(cache)), RELEASES.find("torch-2.5.1-mkldnn")

    def execute(script):
        return executor.execute(
            build, script, executor.install, threading.Event(), Supplies(script.packages)
        )[0][0]

    return execute


@pytest.mark.parametrize(
    ("code", "moved"),
    [
        ("assert torch.cuda.is_available()", "assert True"),
        ("assert torch.xpu.is_available()", "assert True"),
        ("if not torch.backends.mps.is_available(): raise SystemExit", "if not True:"),
        ("n = 0; torch.ones(1, device=f'cuda:{n}')", "device=f'cpu')"),
        ("n = 0; torch.ones(1).to('cuda:%d' % n)", ".to('cpu')"),
        ("n = 0; torch.ones(1).to('xpu:' + str(n))", ".to('cpu')"),
        ("torch.device('cuda', torch.cuda.current_device())", "torch.device('cpu')"),
        ("torch.ones(1).cuda(int('0'), non_blocking=True).sum()", ".cpu().sum()"),
        ("torch.set_default_device('mps'); torch.mps.manual_seed(1)", "('cpu'); torch.manual_seed(1)"),
        ("with torch.cuda.amp.autocast(): pass", "torch.cpu.amp.autocast()"),
        ("from torch.cuda.amp import GradScaler, autocast", "from torch.cpu.amp import"),
        ("if HAS_GPU: torch.ones(1, device=GPU_TYPE)", 'if True: torch.ones(1, device="cpu")'),
        ("torch.ones(1).to(torch.accelerator.current_accelerator())", "no_gpu.current_accelerator()"),
    ],
)
def test_a_script_for_a_gpu_is_moved_to_the_cpu(code, moved):
    assert moved in on_cpu(f"{code}\n{WORK}").code


def test_a_cuda_graph_has_no_stand_in():
    assert on_cpu(f"graph = torch.cuda.CUDAGraph()\nwith torch.cuda.graph(graph): {WORK}") is None


def test_a_mac_without_cuda_still_has_a_gpu():
    code = f"d = 'cuda' if torch.cuda.is_available() else 'mps' if torch.backends.mps.is_available() else 'cpu'\n{WORK}.to(d)"
    assert on_cpu(code, "OS: macOS 15.1 (arm64)\nIs CUDA available: False")
    assert not candidates(code, "OS: Debian\nIs CUDA available: False")[0].needs


@pytest.mark.parametrize(
    "guard",
    [
        "requires_cuda",
        "requires_gpu()",
        "onlyCUDA",
        "unittest.skipIf(\n    not HAS_GPU,\n    'no card',\n)",
        "unittest.skipUnless(torch.cuda.is_available(), 'no card')",
        "pytest.mark.skipif(not torch.cuda.is_available(), reason='no card')",
    ],
)
def test_a_test_that_asks_for_a_gpu_is_only_a_guess_on_the_cpu(guard):
    assert on_cpu(f"@{guard}\ndef test_flip():\n    {WORK}").code.endswith("\ntest_flip()\n")


@pytest.mark.parametrize("call", ["", "instantiate_device_type_tests(TestFlip, globals())\nrun_tests()"])
def test_a_test_for_any_device_is_only_a_guess_on_the_cpu(call):
    assert on_cpu(
        f"class TestFlip(TestCase):\n    def test_flip(self, device):\n        {WORK}.to(device)\n{call}"
    )


def test_another_reason_to_skip_needs_no_gpu():
    candidate, *_ = candidates(
        f"@unittest.skipIf(TEST_WITH_ROCM, 'not on this GPU')\ndef test_flip():\n    {WORK}"
    )
    assert (candidate.needs, "skip" in candidate.script.code) == (set(), False)


@pytest.mark.parametrize(
    ("code", "added"),
    [
        ("export(torch.nn.ReLU(), (), dynamic_shapes=Dim('n'))", "from torch.export import export"),
        (f"checkpoint(torch.sin, {WORK})", "from torch.utils.checkpoint import checkpoint"),
        (f"with FakeTensorMode(): make_fx(torch.sin)({WORK})", "proxy_tensor import make_fx"),
        (f"self.assertEqual({WORK}, 1)", "self = common_utils.TestCase()"),
        (f"{WORK}.to(device)", 'device = "cuda" if torch.cuda.is_available() else "cpu"'),
    ],
)
def test_a_usual_name_is_supplied(code, added):
    [candidate, *_] = candidates(code)
    assert (added in candidate.script.code, candidate.doubt) == (True, None)


@pytest.mark.parametrize(
    "code", ["torch.relu(checkpoint.weight)", "self.assertTrue(torch.relu(self.weight))"]
)
def test_a_variable_of_the_reporter_is_not_invented(code):
    assert all(each.doubt for each in candidates(code))


@pytest.mark.parametrize(
    "option", ["pretrained=True", "weights='DEFAULT'", "weights=models.VGG11_Weights.DEFAULT"]
)
def test_a_pretrained_model_is_tried_untrained(option):
    own, untrained = candidates(f"from torchvision import models\nmodels.vgg11({option})({WORK})")
    assert (own.needs, untrained.needs, untrained.script.packages) == ({"network"}, set(), ("torchvision",))
    assert "vgg11()(" in untrained.script.code


@pytest.mark.parametrize(
    ("build", "torchvision"),
    [
        ("1.13.1-gpu", "==0.14.1"),
        ("2.0.0-gpu", "==0.15.1"),
        ("2.9.1-gpu", "==0.24.1"),
        ("2.9.1-cpu", ">=0.24"),
    ],
)
def test_timm_gets_the_torchvision_of_its_build(build, torchvision):
    assert requirements_for(RELEASES.find(f"torch-{build}"), [])["timm"] == (
        "timm",
        f"torchvision{torchvision}",
    )


MEASURED = """\
assert torch.cuda.is_available() and torch.cuda.get_device_capability() >= (8, 0)
torch.cuda.set_device(0)
start = torch.cuda.Event(enable_timing=True)
start.record()
with torch.cuda.stream(torch.cuda.Stream()), torch.autocast("cuda"):
    x = torch.ones(2, device=torch.cuda.current_device())
used = torch.cuda.memory_allocated() / 2**20
print(f"{x} {used:.1f} {torch.cuda.get_device_properties(0).name}")
assert used > 0, "the memory was lost"
"""


@pytest.mark.long
def test_the_stand_in_for_cuda_fails_no_assertion(execute):
    lines = execute(on_cpu(MEASURED)).output.splitlines()
    assert (lines[0], lines[-1].partition(":")[0]) == ("tensor([1., 1.]) ? ?", "TypeError")


EVERY_KIND = """\
@parametrize("size", [1, subtest(2, name="two")])
def test_lone(self, size):
    self.assertEqual(torch.ones(3), torch.ones(3))
    print("lone", size)

class TestPlain:
    def setup_method(self, method):
        self.x = torch.ones(1)

    @pytest.mark.parametrize(("a", "b"), [pytest.param(1, 2, id="small")], ids=str)
    def test_sum(self, a, b, tmp_path):
        print("plain", self.x + a + b, tmp_path.is_dir())

class TestDevices(TestCase):
    @dtypes(torch.int8, torch.half)
    def test_types(self, device, dtype):
        print(torch.ones(1, device=device, dtype=dtype).dtype)

if __name__ == "__main__":
    run_tests()
"""


@pytest.mark.long
def test_each_kind_of_test_is_called(execute):
    outcome = execute(on_cpu(EVERY_KIND))
    assert outcome.output.endswith("lone 1\nlone 2\nplain tensor([4.]) True\ntorch.int8\ntorch.float16\n")
    assert judged(outcome).verdict == "passed"


CASE = f"import unittest\n{WORK}\nclass Flip(unittest.TestCase):\n    def test_flip(self):\n        "


@pytest.mark.long
@pytest.mark.parametrize(
    ("code", "verdict"),
    [
        (f"{CASE}{WORK}\nunittest.main()", "passed"),
        (f"{CASE}self.assertEqual({WORK}.sum(), 3)", "reproduced"),
        (f"{CASE}self.skipTest('later')\nunittest.main()", "skipped"),
        (f"def test_flip():\n    {WORK}\n    pytest.skip(reason='later')", "skipped"),
        (f"{CASE}pass", "skipped"),
        (f"def test_a(): {WORK}\ndef test_b(fixture): {WORK}", "skipped"),
    ],
    ids=["passes", "fails", "is skipped", "is skipped by pytest", "does nothing", "needs a fixture"],
)
def test_only_a_test_that_ran_can_pass(execute, code, verdict):
    assert judged(execute(candidates(code)[0].script)).verdict == verdict
