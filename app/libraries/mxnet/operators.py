"""The names of MXNet's operators and types in scripts, source files and commit messages."""

import re
from pathlib import Path

from app.libraries.library import Operators

_COMMON_CALLS = """
    add arange array asnumpy asscalar astype attach_grad backward bind cpu empty format forward full gpu hybridize
    initialize items normal ones record seed set_np simple_bind uniform var Variable wait_to_read waitall zeros
    HybridSequential Sequential
"""
# These are mshadow's type flags, in order. A kernel that lacks a type prints only its number.
_TYPE_FLAGS = ("float32", "float64", "float16", "uint8", "int32", "int8", "int64", "bool")

# Each of Gluon's layers runs one operator.
_LAYERS = {
    r"Conv\dD": "Convolution",
    r"Conv\dDTranspose": "Deconvolution",
    r"(?:Global)?(?:Max|Avg)Pool\dD": "Pooling",
    r"Dense": "FullyConnected",
    r"LSTM|GRU": "RNN",
    r"PReLU|ELU|SELU|GELU": "LeakyReLU",
}

_NICKNAMES = {
    "batchnorm": ("bn",),
    "concatenate": ("concat",),
    "convolution": ("conv",),
    "deconvolution": ("deconv",),
    "fullyconnected": ("fc",),
    "rnn": ("lstm", "gru"),
    "bfloat16": ("bf16",),
    "bool": ("boolean",),
    "float16": ("fp16",),
    "float64": ("fp64",),
}

OPERATORS = Operators(
    names=frozenset(Path(__file__).with_name("operator_names.txt").read_text().split()),
    name_affixes=r"^_*(?:(?:backward|np[ix]?|contrib|sparse)_+)*|_",  # as in `_npx_leaky_relu`
    nicknames=_NICKNAMES,
    layers=_LAYERS,
    common_calls=frozenset(_COMMON_CALLS.split()),
    supporting_calls=frozenset({"abs", "copy", "max", "mean", "min", "reshape", "sum"}),
    dtypes=re.compile(r"(?:b?float|u?int)\d+|bool|half|double"),
    dtypes_in_errors={rf"Unknown type enum {flag}\b": dtype for flag, dtype in enumerate(_TYPE_FLAGS)},
)
