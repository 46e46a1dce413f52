"""The names that MXNet's users leave unimported, and what a build offers besides MXNet."""

import re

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
    "collections": "OrderedDict defaultdict namedtuple",
    "copy": "deepcopy",
    "functools": "partial reduce",
}
IMPORTS = {
    "mx": "import mxnet as mx",
    "mxnet": "import mxnet",
    "ag": "from mxnet import autograd as ag",
    "np": "import numpy as np",
    "onp": "import numpy as onp",
    "_np": "import numpy as _np",
    "numpy": "import numpy",
    "mp": "import multiprocessing as mp",
    "cv2": "import cv2",
    "pd": "import pandas as pd",
    "plt": "import matplotlib.pyplot as plt",
    "scipy": "import scipy.sparse",
    "torch": "import torch",
    "gluoncv": "import gluoncv",
    **{name: f"from {module} import {name}" for module, names in _FROM.items() for name in names.split()},
}
MXNET_NUMPY = "from mxnet import np"
NUMPY_MODE = "npx.set_np()"

# Signs in a script, then in the rest of a report, that `np` is `mxnet.np`.
MXNET_NUMPY_CODE = re.compile(r"(?<![\w.])npx\.|@use_np\b|(?<![\w.])np\.\w+\([^\n]{0,200}\bctx=")
MXNET_NUMPY_TEXT = re.compile(
    r"mxnet[/\\.](?:numpy|np)\b|operator[/\\]numpy|from mxnet import (?:\w+, ?)*np\b|set_np\(|\[numpy\]|deep ?numpy"
    r"|test_numpy_|_npi_|mx\.np\b",
    re.I,
)
# Only MXNet's arrays have these methods.
ARRAY_METHODS = re.compile(r"\.(?:attach_grad|asnumpy|wait_to_read|as_nd_ndarray|as_in_ctx|backward)\(")
# These take real NumPy arrays, or stand beside them.
BESIDE_NUMPY = re.compile(r"\b(?:nd|ndarray|sym|symbol|io|mod)\.\w|\b(?:mx|mxnet)\.(?:np|numpy)\b")

USES_MXNET = re.compile(r"\b(?:mxnet|gluon\w+|horovod|keras|sockeye|d2l)\b")
PACKAGES = frozenset({"mxnet", "numpy", "requests", "graphviz"})

# Calls that return nothing, so that a REPL prints nothing for them.
PROCEDURES = frozenset({
    "add", "append", "attach_grad", "backward", "bind", "cast", "exit", "export", "fit", "help", "hybridize",
    "init_optimizer", "init_params", "initialize", "print", "reset_np", "save", "save_parameters", "seed",
    "set_data", "set_np", "set_np_shape", "step", "update", "wait_to_read", "waitall",
})  # fmt: skip

# The call that waits for all pending work, by the module that a script has imported.
WAIT_FOR_ALL = {"mxnet": "nd.waitall()", "mxnet.nd": "waitall()", "mxnet.npx": "waitall()"}

# Decorators and modules from MXNet's own test suite, which no wheel holds. None changes what a test does.
TEST_DECORATORS = re.compile(
    r"(?:with_seed|retry|unittest\.skip\w*|pytest\.mark\.(?!parametrize)\w+|xfail_\w+)\b"
)

# Environment variables that change how MXNet or its libraries run.
VARIABLES = re.compile(r"(?:MXNET|OMP|MKL|MKLDNN|DNNL|ONEDNN|KMP|MALLOC)_\w+")
HOST_VARIABLES = re.compile(r"\w+_(?:HOME|PATH|DIR|ROOT|REPO|VERSION|VERBOSE)")
NAIVE_ENGINE = {"MXNET_ENGINE_TYPE": "NaiveEngine"}
# When two OpenMP threads crash at once, the second ends the process before the first has printed its trace.
ONE_THREAD = NAIVE_ENGINE | {"MXNET_OMP_MAX_THREADS": "1", "OMP_NUM_THREADS": "1"}
ENGINE_LOG = re.compile(r"MXNet start using engine: (NaiveEngine)")
