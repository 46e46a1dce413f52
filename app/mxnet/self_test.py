"""The script that every new install must pass. Its argument is `cpu` or `gpu`, and it prints one JSON line."""

SELF_TEST = """\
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

# On a GPU, the product takes cuBLAS, and the sum one of MXNet's own kernels.
device = mx.Context(sys.argv[1])
total = mx.nd.sum(mx.nd.dot(mx.nd.array([[1, 2, 3]], device), mx.nd.ones((3, 1), device)))

print(json.dumps({
    "version": mx.__version__,
    "backend": "gpu" if "CUDA" in enabled else "mkldnn" if enabled & {"MKLDNN", "ONEDNN"} else "cpu",
    "sum": float(total.asnumpy().sum()),
    "caught": caught,
}))
"""
