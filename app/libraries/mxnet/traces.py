"""MXNet's frames and messages, and which of them say nothing about a bug."""

import re

from app.libraries.library import Traces
from app.libraries.mxnet.checks import read_check

_FRAME_FORMATS = (
    # dmlc on macOS, and on Linux
    r"^\s*\[bt\] \((?P<depth>\d{1,4})\) \d+ +\S+ +0x[0-9a-f]+ (?P<name>.*) \+ (?P<offset>\d{1,20})",
    r"^\s*\[bt\] \((?P<depth>\d{1,4})\) [^(]*(?:\((?P<name>[^+]*))?",
    # the signal handler of 2.0
    r"^\s*/\S+ \( (?P<name>[^+]*)\+ 0x[0-9a-f]+ *\) +\[0x",
)
_WAITING_CALLS = """
    asnumpy asscalar item wait_to_read wait_to_write waitall wait_for_pending_work __repr__ __str__ __bool__
    __float__ __int__ _sync_copyfrom
"""
_WRAPPER_CALLS = """
    check_call _imperative_invoke _symbol_creator _ufunc_helper __call__ __del__ _with_np_shape _with_np_array
    _wrap_np_binary_func _wrap_np_unary_func <listcomp>
"""
_GRAPH_CALLS = """
    backward forward hybrid_forward grad bind simple_bind eval _call_cached_op infer_shape _infer_shape_impl
    infer_type __init__
"""
_NOISE_FRAMES = r"""
      dmlc::(?:LogMessage|StackTrace|Error|parameter) | __DECLARE__ | segfault_logger | SegfaultLogger
    | ^mxnet::engine:: | ^mxnet::Engine:: | ^mxnet::imperative::Push | ^mxnet::Imperative::Invoke
    | ^mxnet::exec::\w+Executor::Run | ^mxnet::MKLDNNRun | ^MXImperativeInvoke | ^SetNDInputsOutputs
    | ^MXNDArray(?:Wait|SyncCopy) | ^mxnet::NDArray::(?:Wait|SyncCopy) | ^MXNetFuncCall | ^mxnet::TBlob::
"""
_GENERIC_MESSAGES = r"""
      CUDA:|cuDNN:|cudaSuccess|cudaMalloc|CUBLAS_STATUS|CUDNN_STATUS|out\ of\ memory|bad_alloc|std::exception
    | Shape\ inconsistent|Incompatible\ attr|could\ not\ be\ broadcast|operands\ shape\ mismatch
    | Incompatible\ \w+\ shape|[Ss]hapes?\ (?:mismatch|error|do(?:es)?\ not\ match)|[Cc]annot\ reshape
    | infer(?:shape|type)\[|InferShape\ pass|Target\ shape\ size|new\ shape\ size|Invalid\ Parameter\ format
    | could\ not\ create\ a|vector::_M_range_check|unordered_map::at|map::at|Check\ failed:\ (?:delay_alloc|ret\ ==)
    | Error\ in\ CustomOp|reinterpret_cast<CustomOp|allow_null|Invalid\ NDArray\ file|type_flag_|Compile\ with\ USE_CUDA
"""

TRACES = Traces(
    error_class="MXNetError",
    read_check=read_check,
    wrapper_messages=re.compile(
        r"simple_bind error.*|Deferred initialization failed(?: because shape cannot be inferred)?"
    ),
    signal_handler_file="initialize.cc",
    frame_formats=tuple(map(re.compile, _FRAME_FORMATS)),
    namespace="mxnet::",
    noise_frames=re.compile(_NOISE_FRAMES, re.X),
    # macOS names the nearest exported symbol, however far away. In a stripped wheel it is one of these.
    misleading_frames=frozenset({"MXNDListFree", "MXTVMBridge"}),
    source_files=re.compile(r"(?:^|/)python/mxnet/"),
    # The operators that MXNet generates at import are in "<string>".
    operator_files=re.compile(r"^<string>$|mxnet/(?:ndarray|numpy|numpy_extension|symbol)/"),
    waiting_calls=frozenset(_WAITING_CALLS.split()),
    wrapper_calls=frozenset(_WRAPPER_CALLS.split()),
    graph_calls=frozenset(_GRAPH_CALLS.split()),
    operator_in_message=re.compile(r"(?:^Operator|[Ii]n operator(?= \S+\()|for operator) [`'\"]?(\w+)"),
    changing_words=re.compile(
        r"^(?:Error in operator \S*: |\w*Error: )+|(?<=in node) \S*(?= at)|(?<=name=)\"[^\"]*\""
    ),
    macro_messages=re.compile(
        r"(?i)Unknown type enum|This operation (?:does not|only) support|^Not implemented"
    ),
    advice=re.compile(r" to 0 to (?:disable\)|suppress this warning)|and run with debugger \(i\.e\. gdb\)"),
    generic_messages=re.compile(_GENERIC_MESSAGES, re.X),
)
