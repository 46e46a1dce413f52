"""What MXNet's traces hold that says nothing about the bug."""

import re

# Python functions where an asynchronous error surfaces, long after the operator that caused it.
WAITING_CALLS = frozenset({
    "asnumpy", "asscalar", "item", "wait_to_read", "wait_to_write", "waitall", "wait_for_pending_work",
    "__repr__", "__str__", "__bool__", "__float__", "__int__", "_sync_copyfrom",
})  # fmt: skip

# Python functions between a caller and the C API.
PLUMBING_CALLS = frozenset({
    "check_call", "_imperative_invoke", "_symbol_creator", "_ufunc_helper", "__call__", "__del__",
    "_with_np_shape", "_with_np_array", "_wrap_np_binary_func", "_wrap_np_unary_func", "<listcomp>",
})  # fmt: skip

# Python functions that run a whole graph, and so name no operator.
GRAPH_CALLS = frozenset({
    "backward", "forward", "hybrid_forward", "grad", "bind", "simple_bind", "eval", "_call_cached_op",
    "infer_shape", "_infer_shape_impl", "infer_type", "__init__",
})  # fmt: skip

# Files whose functions are operators. Generated wrappers live in "<string>".
OPERATOR_FILES = re.compile(r"^<string>$|mxnet/(?:ndarray|numpy|numpy_extension|symbol)/")
LIBRARY_FILES = re.compile(
    r"^<string>$|^<frozen |^/opt/harness|-packages/|/lib/python\d|(?:^|/)python/mxnet/|\.egg/"
)

NOISE_FRAMES = re.compile(
    r"""
      dmlc::(?:LogMessage|StackTrace|Error|parameter) | __DECLARE__ | segfault_logger | SegfaultLogger
    | ^std:: | ^__gnu_cxx | ^__cxa | ^_Unwind | ^gsignal | ^raise$ | ^abort$ | ^_?_(?:GI|libc|pthread|posix)_
    | ^(?:c?free|[mc]alloc|realloc|malloc_\w+|_int_\w+|_mid_\w+|unlink_chunk|operator\ (?:new|delete).*)$
    | ^_?sigtramp | ^start_thread | ^clone3?$ | ^_?start$ | ^main$ | ^execute_native | ^GOMP_ | ^gomp_ | ^__kmp
    | ^_?ffi_ | ^_?ctypes | ^_?Py | ^call_function | ^run_mod | ^__pyx
    | ^mxnet::engine:: | ^mxnet::Engine:: | ^mxnet::imperative::Push | ^mxnet::Imperative::Invoke
    | ^mxnet::exec::\w+Executor::Run | ^mxnet::MKLDNNRun | ^MXImperativeInvoke | ^SetNDInputsOutputs
    | ^MXNDArray(?:Wait|SyncCopy) | ^mxnet::NDArray::(?:Wait|SyncCopy) | ^MXNetFuncCall
    """,
    re.X,
)

# A printed MXNetError looks like any line of the log, and only its words tell.
_COMPLAINT = re.compile(
    r"\b(?:only supports?|not support|unsupported|must|cannot|invalid|unknown|mismatch|failed)", re.I
)
_ADVICE = re.compile(r"warning|fall ?back|deprecated|performance|Cannot decide|will be|Failed to load", re.I)


def sounds_fatal(message: str) -> bool:
    return bool(_COMPLAINT.search(message) and not _ADVICE.search(message))


SIGNAL_HANDLER_FILE = "initialize.cc"

# macOS names the nearest exported symbol, however far away. In stripped wheels these two win.
DECOY_SYMBOLS = frozenset({"MXNDListFree", "MXTVMBridge"})
LARGEST_FUNCTION_BYTES = 16 * 1024

# Macros print these from whichever operator expands them, so the source file is part of the error.
MACRO_MESSAGES = re.compile(
    r"Unknown type enum|This operation (?:does not|only) support|^Not implemented", re.I
)

# Any number of unrelated mistakes end in these. Without an operator they identify no bug.
GENERIC_MESSAGES = re.compile(
    r"""
      CUDA:|cuDNN:|cudaSuccess|cudaMalloc|CUBLAS_STATUS|CUDNN_STATUS|out\ of\ memory|bad_alloc|std::exception
    | Shape\ inconsistent|Incompatible\ attr|could\ not\ be\ broadcast|operands\ shape\ mismatch
    | infer(?:shape|type)\[|InferShape\ pass|Target\ shape\ size|new\ shape\ size|Invalid\ Parameter\ format
    | could\ not\ create\ a|vector::_M_range_check|unordered_map::at|map::at|Check\ failed:\ (?:delay_alloc|ret\ ==)
    | Error\ in\ CustomOp|reinterpret_cast<CustomOp|allow_null|Invalid\ NDArray\ file|type_flag_|Compile\ with\ USE_CUDA
    """,
    re.X,
)

# In a source file's name or a message. A message that only mentions CUDA may well come from a CPU.
GPU_FAILURES = re.compile(
    r"^\S*(?:\.cuh?\b|gpu|cud(?:a|nn))|CUDA:|cuDNN:|cuda[A-Z]\w|(?:CUDNN|CUBLAS|CURAND)_STATUS|CUDA_ERROR|nccl[A-Z]"
)

DTYPES = re.compile(r"(?:b?float|u?int)\d+|bool|half|double")
