import pytest

from app.failures.alignment import align
from app.failures.failure import Failure, Kind
from app.failures.parse.traces import read_failures
from app.failures.signature import is_specific, signature_of
from app.failures.similarity import MIN_SIMILARITY, similarity
from app.libraries.mxnet import MXNET

LIBRARY = '  File "/usr/lib/python3/site-packages/mxnet/ndarray/ndarray.py", line 9, in {}\n    ...\n'.format


def signature(text):
    return signature_of(read_failures(text, MXNET)[0])


def segfault(*functions):
    return "Segmentation fault: 11\n" + "".join(
        f"[bt] ({n}) a.so({name}()+0x1) [0x1]\n" for n, name in enumerate(functions)
    )


def test_it_survives_version_platform_wrapper_and_line():
    signatures = {
        signature(text).key
        for text in [
            "mxnet.base.MXNetError: [10:00:00] src/operator/./convolution-inl.h:575: Check failed: d.Size() == 1U (4 vs. 1) No dilation",
            "RuntimeError: simple_bind error. Arguments:\nx: (1, 2)\nError in operator c0: [10:00:00] C:\\ci\\src\\nn\\convolution.cc:242: Check failed: d.Size() == 1U (9 vs. 1) : No dilation",
            'MXNetError: Traceback (most recent call last):\n  File "../src/convolution.cc", line 7\nMXNetError: Check failed: d.Size() == 1 (2 vs. 1) : No dilation',
        ]
    }
    assert len(signatures) == 1
    assert None not in signatures


def test_it_is_readable():
    text = "MXNetError: [10:00:00] src/a/pool.cc:7: Check failed: k[0] <= shape[2] (7 vs. 2) : kernel size (7) exceeds input"
    assert signature(text).text == "pool.cc · Check failed: k[N] <= shape[N]: kernel size (N) exceeds input"


@pytest.mark.parametrize(
    "text",
    [
        "Segmentation fault (core dumped)",
        segfault("mxnet::engine::ThreadedEngine::ExecuteOprBlock", "std::thread::_M_run", "MXNDArrayWaitAll"),
        "free(): invalid pointer\n" + segfault("mxnet::op::A", "mxnet::op::B").partition("\n")[2],
        LIBRARY("asnumpy") + "mxnet.base.MXNetError: std::exception",
        LIBRARY("asnumpy") + "MXNetError: [10:00:00] pool.h:1: cudaMalloc failed: out of memory",
        "MXNetError: Unknown type enum 7",
        "MXNetError: [10:00:00] a.h:1: Check failed: a == b: shapes do not match\n[bt] (0) a.so(mxnet::TBlob::get()+0x1)",
        '  File "/envs/mxnet/lib/python3/site-packages/numpy/a.py", line 1, in f\nIndexError: index out of range',
        "TypeError: 'NoneType' object is not iterable",
        'Traceback (most recent call last):\n  File "a.py", line 1, in f\nAssertionError: the result is not right',
    ],
)
def test_generic_evidence_matches_nothing(text):
    assert signature(text).key is None


def test_one_message_from_two_files_is_two_signatures():
    a, b = (
        signature(f"MXNetError: [10:00:00] src/{file}:1: Unknown type enum 7").key for file in ("a.h", "b.h")
    )
    assert a != b


def test_named_frames_identify_a_signal_in_either_order():
    reversed_frames = (
        "Segmentation fault\n[bt] (1) a.so(mxnet::op::B()+0x9) [0x9]\n[bt] (0) a.so(mxnet::op::A()+0x9) [0x9]"
    )
    key = signature(segfault("dmlc::StackTrace", "mxnet::op::A", "mxnet::op::B")).key
    assert key
    assert key == signature(reversed_frames).key != signature(segfault("mxnet::op::C", "mxnet::op::B")).key


def test_the_operator_is_not_the_call_that_waited():
    error = "MXNetError: [10:00:00] src/a.cc:1: Check failed: ready"
    assert signature(LIBRARY("topk") + '  File "<string>", line 5, in topk\n' + error).operator == "topk"
    assert signature(LIBRARY("asnumpy") + error).operator is None
    assert signature(LIBRARY("backward") + error).operator is None


def crash(*frames):
    return Failure(Kind.SIGNAL, signal="SIGSEGV", frames=frames)


def test_shallow_frames_weigh_more():
    own = crash("A", "B", "C", "D")
    top, bottom = (
        similarity(own, other, lambda term: 0).score
        for other in (crash("A", "B", "X", "Y"), crash("X", "Y", "C", "D"))
    )
    assert top > MIN_SIMILARITY > bottom


def test_rare_frames_weigh_more():
    def score(share_of_a):
        return similarity(
            crash("A", "B"), crash("A", "X"), lambda term: share_of_a * (term == "frame A")
        ).score

    assert score(0.001) > MIN_SIMILARITY > score(0.5)


def test_two_bare_segfaults_are_not_even_similar():
    assert similarity(crash(), crash(), lambda term: 0).score == 0


def test_aligned_traces_share_rows_and_fold_noise():
    runs = align([crash("A", "std::x", "std::y", "C"), crash("B", "A", "C")])
    assert [[(row.frame, row.present) for row in run] for run in runs] == [
        [("B", (False, True)), ("A", (True, True))],
        [("std::x", (True, False)), ("std::y", (True, False))],
        [("C", (True, True))],
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("MXNetError: Check failed: rows > 0: a batch needs a row", True),
        ("KeyError: 'kernel'", True),
        ("Floating point exception (core dumped)", True),
        ("Segmentation fault (core dumped)", False),
        ("MXNetError: Error in operator fc: Shape inconsistent, Provided = [1], inferred shape=(3,)", False),
        ("ValueError: cannot reshape array of size 4 into shape (3,)", False),
        ("TypeError: 'NoneType' object is not iterable", False),
        ("NameError: name 'net' is not defined", False),
        ("AssertionError: Items are not equal", False),
    ],
)
def test_which_failures_can_confirm_a_guess(text, expected):
    assert is_specific(read_failures(text, MXNET)[0]) == expected
