"""Small reports whose behaviour on real builds is known."""

from pathlib import Path

from app.reports.issue import Issue

# Reproduces up to 1.5.1, and passes from 1.6.0 on.
TOPK = "import mxnet as mx\nx = mx.nd.ones((2, 3), dtype='float16')\ny = mx.nd.topk(x, k=2)\nprint(y.asnumpy())\n"
TOPK_ERROR = (
    "mxnet.base.MXNetError: [21:32:08] src/operator/tensor/./ordering_op-inl.h:535: "
    "This operation does not support float16"
)
# Dies in line 4 on 1.5.1-cpu.
SIGFPE = (
    "import numpy as np\nimport mxnet as mx\nempty = mx.nd.array(np.zeros((0, 6, 2)))\n"
    "mx.nd.LeakyReLU(empty, slope=0.1)\nmx.nd.waitall()\n"
)
SIGFPE_ERROR = "Floating point exception (core dumped)"
PASSES = "import mxnet as mx\nprint('the sum is', mx.nd.ones(3).sum().asscalar())\n"
NEEDS_GPU = "import mxnet as mx\nprint(mx.nd.ones(3, ctx=mx.gpu(0)).asnumpy())\n"
# It prints [0, 1] on 1.3.0-cpu, and [nan, 1] on 1.8.0-cpu.
RELU = (
    "```python\nimport mxnet as mx\nprint(mx.nd.ones(3))\nx = mx.nd.array([float('nan'), 1])\n"
    "print(mx.nd.relu(x))\n```\nIt gives [0, 1]"
)
# The error is missing on 1.6.0-cpu, and 1.8.0-cpu raises it.
WANTED_ERROR = (Path(__file__).parents[1] / "verdicts/misleading/wanted-error.md").read_text()

GPU_ERROR = "mxnet.base.MXNetError: [10:01:02] src/storage/gpu.cc:7: Check failed: e == cudaSuccess: CUDA: bad address"
POOLING_ERROR = (
    "mxnet.base.MXNetError: [10:01:02] src/operator/nn/pooling.cc:145: Check failed: kernel_fits: "
    "the kernel is wider than the padded input"
)
LOADER_ERROR = (
    "mxnet.base.MXNetError: [11:12:13] src/io/image_io.cc:212: Check failed: stream.good(): "
    "record file ends before its index says"
)


# It fails with DOT_ERROR on every build.
DOT = "import mxnet as mx\nmx.nd.dot(mx.nd.ones((2, 3)), mx.nd.ones((2, 3))).asnumpy()\n"
DOT_ERROR = "mxnet.base.MXNetError: Check failed: L[!Ta].Size() == R[Tb].Size() (3 vs. 2) : dot shape error: [2,3] X [2,3]"


def sleeps(seconds):
    return f"import time\nimport mxnet as mx\ntime.sleep({seconds})\nprint(mx.nd.ones(1))\n"


def body(code=None, error=TOPK_ERROR):
    parts = ["It crashes.", code and f"```python\n{code}```", error and f"```\n{error}\n```"]
    return "\n\n".join(filter(None, parts)) + "\n"


def also(code, error):
    """A comment that makes a second claim."""
    return body(code, error).replace("It crashes.", "This one crashes too:")


def issue(number, code=None, error=TOPK_ERROR, **fields):
    usual = {
        "title": f"Crash {number}",
        "body": body(code, error),
        "repository": "acme/nets",
        "number": number,
    }
    return Issue(**usual | fields)


def github(number, code=None, error=TOPK_ERROR, **fields):
    """As the REST API gives it."""
    return {
        "number": number,
        "title": f"Crash {number}",
        "body": body(code, error),
        "state": "open",
        "html_url": f"https://github.com/acme/nets/issues/{number}",
    } | fields


def path(number):
    return f"/issues/acme/nets/{number}"
