"""How MXNet's users write scripts, and which names they leave unimported."""

import re
from collections.abc import Set

from app.libraries.library import Imports, Scripts

_TEST_UTILS = """
    almost_equal assert_allclose assert_almost_equal assert_exception check_consistency check_numeric_gradient
    check_symbolic_backward check_symbolic_forward default_context list_gpus rand_ndarray rand_shape_2d
    rand_shape_3d rand_shape_nd rand_sparse_ndarray same set_default_context use_np
"""
_FROM = {
    "mxnet": "autograd gluon init initializer nd ndarray npx profiler sym symbol test_utils",
    "mxnet.base": "MXNetError",
    "mxnet.gluon": "Block HybridBlock Parameter SymbolBlock Trainer nn rnn",
    "mxnet.gluon.data": "ArrayDataset DataLoader Dataset",
    "mxnet.gluon.model_zoo": "vision",
    "mxnet.gluon.nn": "BatchNorm Conv2D Dense HybridSequential Sequential",
    "mxnet.ndarray": "NDArray",
    "mxnet.test_utils": _TEST_UTILS,
}
_IMPORTS = {
    "mx": "import mxnet as mx",
    "mxnet": "import mxnet",
    "ag": "from mxnet import autograd as ag",
    "gluoncv": "import gluoncv",
    **{name: f"from {module} import {name}" for module, names in _FROM.items() for name in names.split()},
}
_SILENT_CALLS = """
    add append attach_grad backward bind cast exit export fit help hybridize init_optimizer init_params initialize
    print reset_np save save_parameters seed set_data set_np set_np_shape step update wait_to_read waitall
"""

_MXNET_NUMPY: Imports = {"np": "from mxnet import np"}
# These show that `np` is `mxnet.np`: first in a script, and then in the rest of a report.
_MXNET_NUMPY_CODE = re.compile(r"(?<![\w.])npx\.|@use_np\b|(?<![\w.])np\.\w+\([^\n]{0,200}\bctx=")
_MXNET_NUMPY_TEXT = re.compile(
    r"mxnet[/\\.](?:numpy|np)\b|operator[/\\]numpy|from mxnet import (?:\w+, ?)*np\b|set_np\(|\[numpy\]|deep ?numpy"
    r"|test_numpy_|_npi_|mx\.np\b",
    re.I,
)
# Only MXNet's arrays have these methods.
_ARRAY_METHODS = re.compile(r"\.(?:attach_grad|asnumpy|wait_to_read|as_nd_ndarray|as_in_ctx|backward)\(")
# Scripts that use these modules mean NumPy itself by `np`.
_BESIDE_NUMPY = re.compile(r"\b(?:nd|ndarray|sym|symbol|io|mod)\.\w|\b(?:mx|mxnet)\.(?:np|numpy)\b")


def _guess_imports(code: str, text: str, unimported: Set[str]) -> list[Imports]:
    """An unimported `np` is NumPy or `mxnet.np`. Where the report does not say, return both, the likelier first."""
    if "np" not in unimported:
        return [{}]
    if _MXNET_NUMPY_CODE.search(code):
        return [{} if re.search(r"\bmx\.np\.", code) else _MXNET_NUMPY]
    if _BESIDE_NUMPY.search(code):
        return [{}]
    is_likely = _ARRAY_METHODS.search(code) or _MXNET_NUMPY_TEXT.search(text)
    return [_MXNET_NUMPY, {}] if is_likely else [{}, _MXNET_NUMPY]


def _setup_for(code: str, imports: Imports) -> tuple[Imports, list[str]]:
    """`mxnet.np` behaves like NumPy only after `npx.set_np()`."""
    if _MXNET_NUMPY.items() <= imports.items() and not re.search(r"\b(?:set|use)_np", code):
        return {"npx": _IMPORTS["npx"]}, ["npx.set_np()"]
    return {}, []


SCRIPTS = Scripts(
    alias="mx",
    imports=_IMPORTS,
    guess_imports=_guess_imports,
    setup_for=_setup_for,
    used_by=re.compile(r"\b(?:mxnet|gluon\w+|horovod|keras|sockeye|d2l)\b"),
    installed=frozenset({"mxnet", "numpy", "requests", "graphviz"}),
    silent_calls=frozenset(_SILENT_CALLS.split()),
    array_note=re.compile(r"<\w*NDArray ([\dx]*) ?@[^<>]{1,30}>|,\s*(?:ctx|device)=\w+\(\d+\)"),
    after_recording=re.compile(r"\.(?:backward|step)\(|\bprint\b|waitall"),
    test_decorators=re.compile(rf"{Scripts.test_decorators.pattern}|(?:with_seed|retry|xfail_\w+)\b"),
)
