"""The names of PyTorch's operators and types in scripts, source files and commit messages."""

import re
from pathlib import Path

from app.libraries.library import Operators

_COMMON_CALLS = """
    append arange as_tensor clone compile cpu cuda detach device empty eval finfo float format from_numpy full iinfo
    item manual_seed no_grad numpy ones ones_like parameters rand randint randn randn_like requires_grad_ size Size
    tensor Tensor to tolist zeros zeros_like Sequential assert_close allclose equal array
"""
_SUPPORTING_CALLS = """
    abs all any backward contiguous half isclose isinf isnan max mean numel Parameter reshape stride sum view
"""
# Errors name a type as C++ does.
_IN_ERRORS = {"Half": "float16", "BFloat16": "bfloat16", "Byte": "uint8", "Char": "int8", "Bool": "bool"}
_NICKNAMES = {
    "batchnorm": ("bn",),
    "conv": ("convolution",),
    "lstm": ("rnn",),
    "gru": ("rnn",),
    "bfloat16": ("bf16",),
    "float16": ("fp16", "half"),
    "half": ("fp16", "float16"),
}

OPERATORS = Operators(
    names=frozenset(Path(__file__).with_name("operator_names.txt").read_text().split()),
    name_affixes=r"^linalg_|_(?:out|cpu|cuda|kernel)$|_",  # as in `max_pool2d_out`
    nicknames=_NICKNAMES,
    layers={r"[Cc]onv\dd": "conv"},
    common_calls=frozenset(_COMMON_CALLS.split()),
    supporting_calls=frozenset(_SUPPORTING_CALLS.split()),
    dtypes=re.compile(r"(?:b?float|u?int|complex)\d+|bool|half|double|long"),
    dtypes_in_errors={f"'{name}'": dtype for name, dtype in _IN_ERRORS.items()},
)
