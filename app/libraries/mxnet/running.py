"""How MXNet is run: its engine, its threads and its self-test."""

import re
from pathlib import Path

from app.libraries.library import Running

_NAIVE_ENGINE = {"MXNET_ENGINE_TYPE": "NaiveEngine"}

_SELF_TEST = """\
import json
import sys
import mxnet as mx

try:
    from mxnet.runtime import Features
    enabled = {name for name, feature in Features().items() if feature.enabled}
except ImportError:  # before 1.5, only the loaded libraries tell
    with open("/proc/self/maps") as maps:
        loaded = maps.read()
    enabled = {name for name, library in [("MKLDNN", "libmkldnn"), ("CUDA", "libcuda")] if library in loaded}

try:
    mx.nd.dot(mx.nd.ones((2, 3)), mx.nd.ones((2, 3))).asnumpy()
    caught = False
except mx.base.MXNetError:
    caught = True

# On a GPU, the product uses cuBLAS, and the sum uses one of MXNet's own kernels.
device = mx.Context(sys.argv[1])
total = mx.nd.sum(mx.nd.dot(mx.nd.array([[1, 2, 3]], device), mx.nd.ones((3, 1), device)))

print(json.dumps({
    "version": mx.__version__,
    "backend": "gpu" if "CUDA" in enabled else "mkldnn" if enabled & {"MKLDNN", "ONEDNN"} else "cpu",
    "sum": float(total.asnumpy().sum()),
    "caught": caught,
}))
"""

RUNNING = Running(
    hooks=Path(__file__).with_name("sandbox_hooks.py"),
    self_test=_SELF_TEST,
    default_env={
        "MXNET_OMP_MAX_THREADS": "2",
        "DMLC_INTERFACE": "lo",  # A distributed KVStore does not choose loopback by itself.
    },
    variables=re.compile(r"(?:MXNET|OMP|MKL|MKLDNN|DNNL|ONEDNN|KMP|MALLOC)_\w+"),
    wait_calls={"mxnet": "nd.waitall()", "mxnet.nd": "waitall()", "mxnet.npx": "waitall()"},
    synchronous_name="NaiveEngine",
    synchronous_env=_NAIVE_ENGINE,
    synchronous_log=re.compile("MXNet start using engine: NaiveEngine"),
    # When two OpenMP threads crash at once, the second ends the process before the first has printed its trace.
    single_thread_env=_NAIVE_ENGINE | {"MXNET_OMP_MAX_THREADS": "1", "OMP_NUM_THREADS": "1"},
)
