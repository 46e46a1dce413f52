"""The messages are written after MXNet's and CUDA's; no GPU produced them."""

import pytest

from app.failures.parse.traces import read_failures
from app.libraries.mxnet import MXNET
from app.runs.outcome import Outcome
from app.verdicts.reasons import describe_reason
from tests.support.matrices import judged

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
    assert judged(Outcome(trace(seen), exit_code=1, imported=True), failure, on_gpu).verdict == verdict


def test_a_wheel_that_aborts_for_being_too_old_has_not_crashed():
    output = f"terminate called after throwing an instance of 'dmlc::Error'\n  what():  [10:00:00] a.cu:1: {TOO_OLD}\n"
    judgement = judged(Outcome(output, signal="SIGABRT", imported=True), None, on_gpu=True)
    assert judgement.verdict == "skipped"
    assert "too old for the card" in describe_reason(judgement)
