import pytest

from app.failures.matching import is_same_failure
from app.failures.parse.traces import read_failures
from app.libraries.mxnet import MXNET

SAME = [
    ("MXNetError: [10:00:00] a/x.cc:5: Check failed: n == 2U (1 vs. 2) too few", "MXNetError: [11:00:00] b/y.h:90: Check failed: n == 2 (7 vs. 2) : too few"),
    ("MXNetError: Error in operator conv0: Shape inconsistent, Provided = [1,2], inferred shape=(3,)", "MXNetError: Shape inconsistent, Provided = [4], inferred shape=[5,6]"),
    ("MXNetError: Check failed: outputs[0].type_flag_ == kFlo", "MXNetError: Check failed: outputs[0].type_flag_ == kFloat32 (2 vs. 0) dot only supports it"),
    ("MXNetError: Check failed: ready", "MXNetError: Check failed: ready: call Init first"),
    ("MXNetError: Dilate is not supported in 3d convolution", "MXNetError: Check failed: dilate.Size() == 1 (4 vs. 1) : Dilate is not supported in 3d convolution"),
    ("RuntimeError: Parameter 'dense0_weight' has not been initialized", "RuntimeError: Parameter 'dense12_weight' has not been initialized"),
    ("OSError: cannot map /home/a/data/x.bin at 0x7f00", "OSError: cannot map /tmp/x.bin at 0x55aa"),
    ("TypeError: type <type 'list'> not supported", "TypeError: type <class 'list'> not supported"),
    ("RuntimeError: keypoint0_weight is not set up", "RuntimeError: keypoint3_weight is not set up"),
    ("RuntimeError: padding must be smaller than the kernel size", "RuntimeError: padding must always be smaller than the kernel size"),
    ("RuntimeError: the input padding must be smaller than the kernel size", "RuntimeError: the padding must be smaller than the whole kernel size"),
    ("RuntimeError: the lenght of the mask must equal the batch size", "RuntimeError: the length of the mask must equal the batch size"),
    ("RuntimeError: a sparse array can not be resized while it is in use", "RuntimeError: a sparse array cannot be resized while it is in use"),
    ("RuntimeError: pooling expect an input with at least three axes", "RuntimeError: Pooling expected an input with at least three axes"),
    ("RuntimeError: the argument axis is out of range for this array", "RuntimeError: the argument `axis` is out of range for this array"),
    ("RuntimeError: padding must be smaller than half of the ker", "RuntimeError: padding must always be smaller than half of the kernel"),
    ("RecursionError: maximum recursion depth exceeded while calling a Python object", "RecursionError: maximum recursion depth exceeded in comparison"),
    ("Segmentation fault: 11", "Fatal Python error: Segmentation fault"),
    ("Segmentation fault (core dumped)", "free(): invalid pointer"),
    ("FloatingPointError: Floating point exception", "Floating point exception (core dumped)"),
]  # fmt: skip
DIFFERENT = [
    ("MXNetError: Operator _copyto inferring shapes failed.", "MXNetError: Operator _zeros inferring shapes failed."),
    ("MXNetError: Check failed: assign(&a, b): Incompatible attr in node x at 1-th input: expected float32, got float16", "MXNetError: Check failed: assign(&a, b): Incompatible attr in node x at 1-th input: expected [1,2], got [2,2]"),
    ("MXNetError: [10:00:00] a/x.cc:5: Check failed: delay_alloc", "MXNetError: [10:00:00] a/x.cc:5: Check failed: !is_view"),
    ("MXNetError: Check failed: lhs.ndim() == 2 (1 vs. 2)", "MXNetError: Check failed: rhs.ndim() == 2 (1 vs. 2)"),
    ("MXNetError: Not implemented for operator topk on this kind of storage yet", "MXNetError: Not implemented for operator sort on this kind of storage yet"),
    ("ValueError: float16 is not supported.", "ValueError: int8 is not supported."),
    ("AttributeError: 'NDArray' object has no attribute 'tolist'", "AttributeError: 'NDArray' object has no attribute 'item'"),
    ("terminate called after throwing\n  what():  vector::reserve", "terminate called after throwing\n  what():  stoi"),
    ("RuntimeError: mat1 and mat2 must have the same dtype, but got Half and Float", "RuntimeError: mat1 and mat2 must have the same dtype, but got Long and Double"),
    ("RuntimeError: mat1 and mat2 must have the same dtype, but got Half and Float", "RuntimeError: mat1 and mat2 must have the same dtype, but got Float and Half"),
    ("RuntimeError: both inputs must have the same dtype, but got Half, Float", "RuntimeError: both inputs must have the same dtype, but got Float, Double"),
    ("RuntimeError: padding must be smaller than half of the size of the kernel", "RuntimeError: stride must be smaller than half of the size of the kernel"),
    ("RuntimeError: the padding must be smaller than half of the input", "RuntimeError: the kernel size must be smaller than half of the input"),
    ("RuntimeError: the weight must be positive in every layer of the model", "RuntimeError: the height must be positive in every layer of the model"),
    ("RuntimeError: the gradient of cos is not defined on sparse arrays", "RuntimeError: the gradient of cosh is not defined on sparse arrays"),
    ("RuntimeError: the gradient of conv2d is not defined on sparse arrays", "RuntimeError: the gradient of conv3d is not defined on sparse arrays"),
    ("RuntimeError: there is no way to trace the function `getpid`", "RuntimeError: there is no way to trace the function `getppid`"),
    ("KeyError: 'w'", "IndexError: 'w'"),
    ("Segmentation fault", "Floating point exception"),
    ("Segmentation fault", "Aborted (core dumped)"),
    ("Segmentation fault", "MXNetError: Check failed: ready"),
]  # fmt: skip


@pytest.mark.parametrize(("reported", "observed"), SAME)
def test_numbers_paths_and_wrappers_may_differ(reported, observed):
    assert is_same_failure(read_failures(reported, MXNET)[0], read_failures(observed, MXNET)[0])


@pytest.mark.parametrize(("reported", "observed"), DIFFERENT)
def test_the_subject_may_not(reported, observed):
    assert not is_same_failure(read_failures(reported, MXNET)[0], read_failures(observed, MXNET)[0])


def test_bare_assertions_are_told_apart_by_their_line():
    def failed(line):
        return read_failures(
            f'Traceback (most recent call last):\n  File "a.py", line 3, in f\n    {line}\nAssertionError',
            MXNET,
        )[0]

    assert is_same_failure(failed("assert x.sum() == 3"), failed("assert x.sum() == 3"))
    assert not is_same_failure(failed("assert x.sum() == 3"), failed("assert y.shape == (3,)"))
