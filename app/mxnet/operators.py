"""The names under which one operator goes in scripts, sources and commit messages."""

import re

from app.mxnet.traces import DTYPES

# Nearly every script makes, converts and reads arrays, so these calls point nowhere.
MUNDANE_CALLS = frozenset({
    "add", "arange", "array", "asnumpy", "asscalar", "astype", "attach_grad", "backward", "bind", "cpu", "empty",
    "format", "forward", "full", "gpu", "hybridize", "initialize", "items", "normal", "ones", "record", "seed",
    "set_np", "simple_bind", "uniform", "var", "Variable", "wait_to_read", "waitall", "zeros",
    "HybridSequential", "Sequential",
})  # fmt: skip

# These mostly shape an input or sum up a result, though any of them can be the one that fails.
INCIDENTAL_CALLS = frozenset({"abs", "copy", "max", "mean", "min", "reshape", "sum"})

# mshadow's type flags, in order. A kernel that lacks a type gives only its number.
_TYPE_FLAGS = ("float32", "float64", "float16", "uint8", "int32", "int8", "int64", "bool")

# Gluon's layers, and the operators behind them.
_LAYERS = {
    r"Conv\dD": "Convolution",
    r"Conv\dDTranspose": "Deconvolution",
    r"(?:Global)?(?:Max|Avg)Pool\dD": "Pooling",
    r"Dense": "FullyConnected",
    r"LSTM|GRU": "RNN",
    r"PReLU|ELU|SELU|GELU": "LeakyReLU",
}

# What commit messages write for a name, both in plain spelling.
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


def operator_behind(called: str) -> str:
    return next((operator for layer, operator in _LAYERS.items() if re.fullmatch(layer, called)), called)


def plain(name: str) -> str:
    """One spelling for `LeakyReLU`, `_npx_leaky_relu` and `_backward_LeakyReLU`."""
    return re.sub(r"^_*(?:(?:backward|np[ix]?|contrib|sparse)_+)*|_", "", name.lower())


def spellings(name: str) -> set[str]:
    return {plain(name), *_NICKNAMES.get(plain(name), ())}


def dtypes_in(code: str, check: str) -> tuple[str, ...]:
    """Those that a script or its failure names, but for the default, which every kernel has."""
    flagged = [_TYPE_FLAGS[int(flag)] for flag in re.findall(r"Unknown type enum ([0-7])\b", check)]
    return tuple(sorted({*DTYPES.findall(code), *flagged} - {_TYPE_FLAGS[0]}))
