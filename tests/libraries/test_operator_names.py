"""Each library's `operator_names.txt` lists the operators of a real build."""

import pytest

from app.libraries.library import plain_spelling
from app.libraries.mxnet import MXNET
from app.libraries.pytorch import PYTORCH

MXNET_NAMES = """
import re
import mxnet as mx
names = [re.sub("^_(contrib|image|linalg|np[ix]?|random|sparse)_", "", name) for name in mx.operator.get_all_registered_operators()]
names += [name for layers in (mx.gluon.nn, mx.gluon.rnn) for name, value in vars(layers).items() if isinstance(value, type)]
print(*(name for name in names if name[0] != "_" and not re.search("scalar|^quantized_|backward", name)))
"""
PYTORCH_NAMES = """
import torch
native = {name[6:].split(".")[0] for name in torch._C._dispatch_get_all_op_names() if name.startswith("aten::")}
prefixes = {torch: "", torch.Tensor: "", torch.linalg: "linalg_", torch.fft: "fft_", torch.special: "special_"}
names = [name for module, prefix in prefixes.items() for name in dir(module) if prefix + name in native]
names += [name for name, value in vars(torch.nn.functional).items() if name in native or getattr(value, "__module__", "") == "torch.nn.functional"]
names += [name for name, value in vars(torch.nn).items() if isinstance(value, type)]
print(*(name for name in names if not name.startswith(("_", "cudnn_", "fbgemm_", "miopen_"))))
"""


@pytest.mark.long
@pytest.mark.parametrize(
    ("library", "build", "script"),
    [(MXNET, "1.9.1-mkldnn", MXNET_NAMES), (PYTORCH, "torch-2.14.1-cpu", PYTORCH_NAMES)],
    ids=["mxnet", "pytorch"],
)
def test_the_listed_operators_are_those_of_a_real_build(run, library, build, script):
    assert library.operators.names == set(map(plain_spelling, run(script, build).output.split()))
