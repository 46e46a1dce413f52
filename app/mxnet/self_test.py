"""The script that every new install must pass. It prints one JSON line."""

SELF_TEST = """\
import json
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

print(json.dumps({
    "version": mx.__version__,
    "backend": "gpu" if "CUDA" in enabled else "mkldnn" if enabled & {"MKLDNN", "ONEDNN"} else "cpu",
    "sum": float(mx.nd.sum(mx.nd.array([1, 2, 3])).asnumpy().sum()),
    "caught": caught,
}))
"""
