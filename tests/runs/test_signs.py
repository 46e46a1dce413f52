"""The messages are written after those of MXNet, PyTorch, Triton and CUDA; no GPU produced them."""

from dataclasses import replace

import pytest

from app.failures.failure import Failure, Kind
from app.failures.parse.traces import read_failures
from app.libraries.mxnet import MXNET
from app.libraries.pytorch import PYTORCH
from app.libraries.registry import RELEASES
from app.reports.edits import read_failure
from app.runs.observation import observe
from app.runs.signs import asks_about_the_build
from app.verdicts.cells.cell import Cell
from app.verdicts.cells.judge import judge
from app.verdicts.cells.reasons import describe_reason
from app.verdicts.comparison import Side
from app.verdicts.oracles.raises import Raises
from tests.support.matrices import judged
from tests.support.outcomes import made_up_outcome

NO_KERNEL = "Operator _foo is not implemented for GPU."
TOO_OLD = "Check failed: err == cudaSuccess (209 vs. 0) : Name: mxnet_generic_kernel ErrStr:no kernel image is available for execution on the device"
NO_MEMORY = "cudaMalloc retry failed: out of memory"
SECOND_CARD = "Check failed: e == cudaSuccess || e == cudaErrorCudartUnloading: CUDA: invalid device ordinal"


def trace(message):
    return f"mxnet.base.MXNetError: [10:00:00] src/storage/storage.cc:10: {message}\n"


@pytest.mark.parametrize(
    ("seen", "reported", "on_gpu", "verdict"),
    [
        (NO_KERNEL, NO_KERNEL, False, "skipped"),
        (NO_KERNEL, NO_KERNEL, True, "reproduced"),
        (NO_KERNEL, NO_MEMORY, True, "other_failure"),
        (TOO_OLD, None, True, "skipped"),
        (TOO_OLD, TOO_OLD, True, "skipped"),
        (SECOND_CARD, None, True, "skipped"),
        (NO_MEMORY, NO_KERNEL, True, "error"),
        (NO_MEMORY, None, True, "error"),
        (NO_MEMORY, NO_MEMORY, True, "reproduced"),
    ],
)
def test_a_failure_on_a_gpu(seen, reported, on_gpu, verdict):
    failure = read_failures(trace(reported), MXNET)[-1] if reported else None
    assert (
        judged(made_up_outcome(trace(seen), exit_code=1, imported=True), failure, on_gpu).verdict == verdict
    )


def test_a_wheel_that_aborts_for_being_too_old_has_not_crashed():
    output = f"terminate called after throwing an instance of 'dmlc::Error'\n  what():  [10:00:00] a.cu:1: {TOO_OLD}\n"
    judgement = judged(made_up_outcome(output, signal="SIGABRT", imported=True), None, on_gpu=True)
    assert judgement.verdict == "skipped"
    assert "too old for the card" in describe_reason(judgement)


TRACEBACK = 'Traceback (most recent call last):\n  File "script.py", line 3, in <module>\n    f(x)\n'
COMPILER = "torch._dynamo.exc.BackendCompilerFailed: backend='inductor' raised:\n"
CARD_IS_FULL = "torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 2.00 GiB. GPU 0 has 15.77 GiB"
CARD_IS_BUSY = "RuntimeError: CUDA error: CUDA-capable device(s) is/are busy or unavailable"
OLD_CARD = "RuntimeError: torch._scaled_mm is only supported on CUDA devices with compute capability >= 9.0"
SHORTAGES = [
    CARD_IS_FULL,
    CARD_IS_BUSY,
    "RuntimeError: CUDA error: all CUDA-capable devices are busy or unavailable",
    "torch.AcceleratorError: CUDA error: out of memory",
    "RuntimeError: Triton Error [CUDA]: out of memory",
    "RuntimeError: cuFFT error: CUFFT_ALLOC_FAILED",
    "RuntimeError: CUDA error: CUBLAS_STATUS_NOT_INITIALIZED when calling `cublasCreate(handle)`",
    "torch.distributed.DistBackendError: NCCL error, unhandled cuda error\nCuda failure 2 'out of memory'",
    f"{COMPILER}OutOfResources: out of resource: shared memory, Required: 98304, Hardware limit: 65536.",
    trace("Memory allocation failed out of memory"),
    trace("Check failed: err == cudaSuccess (2 vs. 0) : Name: MapPlanKernel ErrStr:out of memory"),
    trace("Check failed: e == cudaSuccess: CUDA: all CUDA-capable devices are busy or unavailable"),
]
UNFIT_CARDS = [
    OLD_CARD,
    "RuntimeError: No CUDA GPUs are available",
    "RuntimeError: Found no NVIDIA driver on your system.",
    "RuntimeError: The NVIDIA driver on your system is too old (found version 11040).",
    "torch._inductor.exc.GPUTooOldForTriton: Found Tesla P4 which is too old",
    f"{COMPILER}RuntimeError: Found Tesla P4 which is too old to be supported by the triton GPU compiler",
    "RuntimeError: Internal Triton PTX codegen error\nptxas a.ptx: Feature '.bf16' requires .target sm_80 or higher",
    "RuntimeError: FlashAttention only supports Ampere GPUs or newer.",
    "RuntimeError: Expected is_sm90 || is_sm8x to be true, but got false.",
    "RuntimeError: Current CUDA Device does not support bfloat16. Please switch dtype to float16.",
    "RuntimeError: CUDA error: no kernel image is available for execution on the device",
    "RuntimeError: CUDA error: the provided PTX was compiled with an unsupported toolchain.",
    "AssertionError: Invalid device id",
    trace("Check failed: err == cudaSuccess (8 vs. 0) Name: MapPlanKernel ErrStr:invalid device function"),
    trace("Check failed: device_count_ > 0 (-1 vs. 0) GPU usage requires at least 1 GPU"),
]


def ended_by(error, way="raised"):
    library, text = "mxnet" if "MXNetError" in error else "pytorch", f"{TRACEBACK}{error}\n"
    is_caught = way != "raised"
    return made_up_outcome(
        "" if way == "hidden" else text,
        exit_code=0 if is_caught else 1,
        imported=True,
        finished=is_caught,
        raised=(text,),
        library=library,
    )


@pytest.mark.parametrize("way", ["raised", "printed", "hidden"])
@pytest.mark.parametrize("error", SHORTAGES + UNFIT_CARDS)
def test_a_shortage_or_an_unfit_card_is_not_the_librarys_failure(error, way):
    judgement = judged(ended_by(error, way), None, on_gpu=True)
    assert judgement.verdict == ("error" if error in SHORTAGES else "skipped")
    cell = Cell(RELEASES.find("1.9.1-gpu"), judgement, judgement)
    assert not Side.of(cell).fails


@pytest.mark.parametrize(
    "error",
    [
        "RuntimeError: CUDA error: an illegal memory access was encountered",
        "RuntimeError: CUDA error: CUBLAS_STATUS_EXECUTION_FAILED when calling `cublasSgemm`",
        "RuntimeError: CUDA error: too many resources requested for launch",
        "AssertionError: Torch not compiled with CUDA enabled",
    ],
)
def test_other_errors_on_a_gpu_are_the_librarys(error):
    outcome = ended_by(error)
    outcome = replace(outcome, output=f"compute capability: 8.6, sm_86\n{outcome.output}")
    assert judged(outcome, read_failure(CARD_IS_FULL, PYTORCH), on_gpu=True).verdict == "other_failure"


@pytest.mark.parametrize(
    ("error", "verdict"), [(CARD_IS_FULL, "reproduced"), (CARD_IS_BUSY, "error"), (OLD_CARD, "skipped")]
)
def test_a_report_about_that_very_error(error, verdict):
    assert judged(ended_by(error), read_failure(error, PYTORCH), on_gpu=True).verdict == verdict


def test_a_script_that_falls_back_to_the_cpu_has_not_passed_on_the_gpu():
    warning = "cuda/__init__.py:174: UserWarning: CUDA initialization: CUDA unknown error\n"
    outcome = made_up_outcome(warning, 0, imported=True, finished=True, library="pytorch")
    assert [judged(outcome, on_gpu=on_gpu).verdict for on_gpu in (True, False)] == ["skipped", "passed"]


def test_an_abort_for_a_shortage_is_not_the_reported_abort():
    output = f"terminate called after throwing an instance of 'dmlc::Error'\n  what():  [10:00:00] a.cu:1: {NO_MEMORY}\n"
    reported = read_failure("Aborted (core dumped)", MXNET)
    assert (
        judged(made_up_outcome(output, signal="SIGABRT", imported=True), reported, on_gpu=True).verdict
        == "error"
    )


def test_a_shortage_is_not_the_error_that_a_report_asks_for():
    expected = Raises(Failure(Kind.EXCEPTION, exception="RuntimeError", library="pytorch"))
    errors = ["RuntimeError: the size must be positive", "RuntimeError: CUDA error: out of memory"]
    assert [judge(observe(ended_by(error)), expected, True).verdict for error in errors] == [
        "passed",
        "error",
    ]


def test_a_shortage_of_the_hosts_memory_counts_if_the_script_prints_it():
    error = "RuntimeError: DefaultCPUAllocator: can't allocate memory: you tried to allocate 800000 bytes."
    assert judged(ended_by(error, "printed")).verdict == "error"


def test_an_error_that_follows_from_a_caught_shortage_is_that_shortage():
    outcome = ended_by("NameError: name 'x' is not defined")
    outcome = replace(outcome, raised=(*ended_by(CARD_IS_FULL).raised, *outcome.raised))
    assert judged(outcome, on_gpu=True).verdict == "error"


@pytest.mark.parametrize(
    "error",
    [
        "OSError: libmxnet.so: cannot enable executable stack as shared object requires: Invalid argument",
        "RuntimeError: [enforce fail at device.cc:83] ifa != nullptr. Unable to find address for: eth0",
        "RuntimeError: Failed to find C compiler. Please specify via CC environment variable.",
        trace("Check failed: !ip.empty(): failed to get ip"),
    ],
)
def test_what_the_sandbox_lacks_is_skipped(error):
    assert judged(ended_by(error)).verdict == "skipped"


@pytest.mark.parametrize(
    ("code", "asks"), [("hasattr(mx.nd, 'topk')", True), ("hasattr(mx.nd.ones(2), '__dict__')", False)]
)
def test_hasattr_asks_about_the_build_unless_it_is_about_a_result(code, asks):
    assert asks_about_the_build(code, MXNET) == asks
