"""How PyTorch is run: its threads, its compiler and its self-test."""

import re
from pathlib import Path

from app.libraries.library import Running

_BLOCKING = {"CUDA_LAUNCH_BLOCKING": "1"}

_SELF_TEST = """\
import json
import sys
import torch

device = "cuda" if sys.argv[1] == "gpu" else "cpu"
try:
    torch.ones(2, 3) @ torch.ones(2, 3)
    caught = False
except RuntimeError:
    caught = True

total = (torch.tensor([[1.0, 2.0, 3.0]], device=device) @ torch.ones(3, 1, device=device)).sum()
uses_onednn = torch.backends.mkldnn.is_available() and torch.backends.mkldnn.enabled

print(json.dumps({
    "version": str(torch.__version__),
    "backend": "gpu" if total.is_cuda else "mkldnn" if uses_onednn else "cpu",
    "sum": float(total.cpu().numpy()),
    "caught": caught,
}))
"""

_PREPARATION = """\
import torch

if hasattr(torch, "compile"):  # from 2.0
    torch.compile(lambda x: x.sin() + 1)(torch.ones(64))
"""

RUNNING = Running(
    hooks=Path(__file__).with_name("sandbox_hooks.py"),
    self_test=_SELF_TEST,
    default_env={
        "OMP_NUM_THREADS": "2",
        "TORCHINDUCTOR_COMPILE_THREADS": "1",
        "TORCH_DISABLE_ADDR2LINE": "1",  # Without that program, a C++ trace would replace the real error.
        "MPMATH_NOGMPY": "1",  # Once SymPy has loaded gmpy2, SIGFPE becomes SIGABRT.
        "SYMPY_GROUND_TYPES": "python",
    },
    variables=re.compile(
        r"(?:(?:PY)?TORCH(?:DYNAMO|INDUCTOR)?|(?:AOT_)?INDUCTOR|AOTI|TRITON|ATEN|CUBLAS|CUDNN)_\w+"
        r"|(?:OMP|MKL|DNNL|ONEDNN|KMP|MALLOC)_\w+|CUDA_LAUNCH_BLOCKING|CUDA_MODULE_LOADING|NVIDIA_TF32_OVERRIDE"
    ),
    synchronous_name="CUDA_LAUNCH_BLOCKING",
    synchronous_env=_BLOCKING,
    synchronous_log=re.compile(r"CUDA_LAUNCH_BLOCKING=1 python"),
    single_thread_env=_BLOCKING | {"OMP_NUM_THREADS": "1"},
    needs_compiler=re.compile(r"compile|inductor|dynamo|cpp_extension"),
    compiler_modules=("torch._dynamo", "torch._inductor.compile_fx"),
    without_avx512={"ATEN_CPU_CAPABILITY": "avx2", "ONEDNN_MAX_CPU_ISA": "AVX2"},
    preparation=_PREPARATION,
)
