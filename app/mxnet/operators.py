"""The names under which one operator goes in scripts, sources and commit messages."""

import re

# Nearly every script makes, converts and reads arrays, so these calls point nowhere.
MUNDANE_CALLS = frozenset({
    "add", "arange", "array", "asnumpy", "asscalar", "astype", "attach_grad", "backward", "bind", "cpu", "empty",
    "format", "forward", "full", "gpu", "hybridize", "initialize", "items", "normal", "ones", "record", "seed",
    "set_np", "simple_bind", "uniform", "var", "Variable", "wait_to_read", "waitall", "zeros",
    "HybridSequential", "Sequential",
})  # fmt: skip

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
