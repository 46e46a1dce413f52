"""PyTorch's frames and messages, and which of them say nothing about a bug."""

import re

from app.libraries.library import Traces
from app.libraries.pytorch.checks import CHECK_PREFIX, WRAPPER_MESSAGES, read_check, unwrap
from app.libraries.pytorch.compiling.graph_breaks import read_graph_break

_FRAME_FORMATS = (
    # The first form is printed up to 2.1, and for an uncaught error. The second is `C++ CapturedTraceback`.
    r"^\s*frame #(?P<depth>\d{1,4}): (?:<unknown function>|(?P<name>.*)) \+ 0x[0-9a-f]+ \(0x",
    r"^\s*#(?P<depth>\d{1,4}) (?!0x| )(?:\?\?|(?P<name>.*)) from \S+$",
)
_NATIVE_ERRORS = """
    RuntimeError NotImplementedError IndexError ValueError _LinAlgError LinAlgError OutOfMemoryError AcceleratorError
"""
_WRAPPER_CALLS = """
    __call__ _call_impl _wrapped_call_impl fn _fn wrapper wrapped inner decorate_context __torch_function__
    _engine_run_backward _conv_forward
"""
_RERAISING_CALLS = """
    compile_wrapper call_user_compiler _call_user_compiler _compile_fx_inner unimplemented unimplemented_v2 run_node
    get_fake_value _get_fake_value_impl wrap_fake_exception _wrap_graph_break_with_torch_runtime_err <lambda>
"""
_NOISE_FRAMES = r"""
      ^c10:: | ^torch::(?:autograd::(?:VariableType|THP|Engine)|jit::invoke|detail|impl|unwind|CapturedTraceback)
    | ^at::(?:TensorIteratorBase|internal::|parallel_|_ops::|wrapper_|Tensor::) | ^wrapper_(?:CPU|CUDA)
    | ^pybind11:: | ^THP | callback_fn | ^operator\b | ^cfunction_ | ^method_vectorcall | ^__invoke
"""
_CHANGING_WORDS = r"""
      \(Batch\ element\ \d+\):\  | Most\ certainly\ there\ is\ a\ bug.* | \(Could\ this\ error\ message.*
    | \ ?Run\ workload\ with\ environment.* | (?<=descriptor\ for\ )(?:an?|the)\  | (?<=\w)"\ "(?=\w)
    | \ \(\w+\ at\ \S+:\d+\) | \[enforce\ fail\ at\ [^\]]*\] | \ This\ could\ be\ because\ the\ operator.*
"""
_GENERIC_MESSAGES = r"""
      Tensor-likes\ are\ not | Scalars\ are\ not | CUDA\ error | CUBLAS_STATUS | CUDNN_STATUS | out\ of\ memory
    | can't\ allocate\ memory | bad_alloc | std::exception | must\ match\ the\ (?:size|existing)
    | cannot\ be\ multiplied | C\+\+\ compile\ error
    | is\ invalid\ for\ input\ of\ size | [Ss]ize\ mismatch | Dimension\ out\ of\ range | Expected\ all\ tensors\ to\ be
    | [Ee]xpected\ (?:object\ of\ )?scalar\ type | does\ not\ require\ grad | modified\ by\ an\ inplace
    | DataLoader\ worker | could\ not\ create\ a\ primitive$ | vector::_M_range_check | map::at
"""
_LIMIT_MESSAGES = r"""
      data\ is\ not\ allocated\ yet | Cannot\ access\ data\ pointer | Data-dependent\ branching | Dynamic\ control\ flow
    | Could\ not\ [\w ]{1,40}\ data-dependent | (?:recompile|cache_size)_limit\ reached | ecompile\ limit\ exceeded
"""

TRACES = Traces(
    error_class="terminate called after throwing an instance of 'c10::Error' what()",
    check_prefix=CHECK_PREFIX,
    read_check=read_check,
    unwrap=unwrap,
    native_errors=frozenset(_NATIVE_ERRORS.split()),
    wrapper_messages=WRAPPER_MESSAGES,
    signal_handler_file="signal_handler.cpp",
    frame_formats=tuple(map(re.compile, _FRAME_FORMATS)),
    namespace="at::native::",
    noise_frames=re.compile(_NOISE_FRAMES, re.X),
    source_files=re.compile(r"(?:^|/)pytorch[\w.-]*/torch/|/torchinductor_\w+/|^<eval_with_key>"),
    operator_files=re.compile(r"(?:^|/)torch/(?:nn/functional|functional|_tensor|_ops|_jit_internal)\.py$"),
    waiting_calls=frozenset({"wait_for_pending_work", "synchronize"}),
    wrapper_calls=frozenset(_WRAPPER_CALLS.split()),
    graph_calls=frozenset({"backward", "forward", "grad", "apply", "compile", "run", "run_backward", "step"}),
    operator_in_message=re.compile(r"(?:\btorch\.(?:linalg\.)?(?=\w+: )|Could not run 'aten::)(\w+)"),
    changing_words=re.compile(_CHANGING_WORDS, re.X),
    macro_messages=re.compile(rf"{CHECK_PREFIX}\W*(?:$|\n)"),
    advice=re.compile(
        r"=\S+ for (?:more information|the internal stack trace|C\+\+ stack)|For debugging consider passing"
        r"|For (?:extended logs|C\+\+ stack trace|more information, run)|try setting \S+ to avoid fragmentation"
        r"|To monitor recompilations|guard was triggered from C|Compile with .TORCH_USE_CUDA_DSA. to enable"
    ),
    generic_messages=re.compile(_GENERIC_MESSAGES, re.X),
    limit_messages=re.compile(_LIMIT_MESSAGES, re.X),
    reraising_calls=frozenset({*_WRAPPER_CALLS.split(), *_RERAISING_CALLS.split()}),
    read_identity=read_graph_break,
)
