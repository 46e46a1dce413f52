"""The names of MXNet's operators and types in scripts, source files and commit messages."""

import re
from pathlib import Path

from app.libraries.library import Operators

_COMMON_CALLS = """
    add arange array asnumpy asscalar astype attach_grad backward bind cpu empty format forward full gpu hybridize
    initialize items normal ones record seed set_np simple_bind uniform var Variable wait_to_read waitall zeros
    HybridSequential Sequential
"""
_DTYPE = re.compile(r"(?:b?float|u?int)\d+|bool|half|double")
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


def _behind_call(called: str) -> str:
    return next((operator for layer, operator in _LAYERS.items() if re.fullmatch(layer, called)), called)


def _canonical_name(name: str) -> str:
    """Give one spelling to `LeakyReLU`, `_npx_leaky_relu` and `_backward_LeakyReLU`."""
    return re.sub(r"^_*(?:(?:backward|np[ix]?|contrib|sparse)_+)*|_", "", name.lower())


def _dtypes_in(code: str, error: str) -> tuple[str, ...]:
    """Leave out float32, because every kernel supports it."""
    flagged = [_TYPE_FLAGS[int(flag)] for flag in re.findall(r"Unknown type enum ([0-7])\b", error)]
    return tuple(sorted({*_DTYPE.findall(code), *flagged} - {"float32"}))


OPERATORS = Operators(
    names=frozenset(Path(__file__).with_name("operator_names.txt").read_text().split()),
    canonical_name=_canonical_name,
    nicknames=_NICKNAMES,
    behind_call=_behind_call,
    common_calls=frozenset(_COMMON_CALLS.split()),
    supporting_calls=frozenset({"abs", "copy", "max", "mean", "min", "reshape", "sum"}),
    dtypes_in=_dtypes_in,
)
